//! The first two principal components, by power iteration on a sample of the rows.

use ostov::{Metric, Points};

const SAMPLE_VALUES: usize = 1 << 20;
const LEAST_SAMPLE: usize = 200;
const ROUNDS: usize = 40;

/// Each row's two components, and the share of the variance that each holds.
pub fn project(points: Points, metric: Metric) -> (Vec<[f64; 2]>, [f64; 2]) {
    let (rows, columns) = (points.rows(), points.columns());
    let load = |row: usize, out: &mut [f64]| {
        points.copy_row(row, out);
        if metric == Metric::Correlation {
            let mean = out.iter().sum::<f64>() / columns as f64;
            out.iter_mut().for_each(|value| *value -= mean);
        }
        if matches!(metric, Metric::Cosine | Metric::Correlation) {
            normalise(out);
        }
    };
    let count = (SAMPLE_VALUES / columns).max(LEAST_SAMPLE).min(rows);
    let mut sample = vec![0.0; count * columns];
    let mut mean = vec![0.0; columns];
    for (index, values) in sample.chunks_mut(columns).enumerate() {
        load(index * rows / count, values);
        add(&mut mean, values, 1.0 / count as f64);
    }
    sample.chunks_mut(columns).for_each(|values| add(values, &mean, -1.0));
    // In units of the whole sample's length, no square overflows or vanishes.
    let unit = normalise(&mut sample);

    let first = leading_axis(&sample, &vec![0.0; columns]);
    let axes = [leading_axis(&sample, &first), first];
    let (mut values, mut squares) = (vec![0.0; columns], [0.0; 3]);
    let position = |row| {
        load(row, &mut values);
        values.iter_mut().zip(&mean).for_each(|(value, mean)| *value = (*value - mean) / unit);
        let [y, x] = [dot(&values, &axes[0]), dot(&values, &axes[1])];
        add(&mut squares, &[x * x, y * y, dot(&values, &values)], 1.0);
        [x * unit, y * unit]
    };
    let positions = (0..rows).map(position).collect();
    (positions, [0, 1].map(|axis| squares[axis] / squares[2].max(f64::MIN_POSITIVE)))
}

/// The direction of most variance at right angles to `taken`, or zeros if there is none.
fn leading_axis(sample: &[f64], taken: &[f64]) -> Vec<f64> {
    let mut axis: Vec<_> = (0..taken.len()).map(|column| (column as f64).sin() + 0.5).collect();
    for _ in 0..ROUNDS {
        let mut next = vec![0.0; taken.len()];
        sample.chunks(taken.len()).for_each(|values| add(&mut next, values, dot(values, &axis)));
        let overlap = dot(&next, taken);
        add(&mut next, taken, -overlap);
        if dot(&next, &next) < 1e-28 {
            return vec![0.0; taken.len()];
        }
        normalise(&mut next);
        axis = next;
    }
    axis
}

/// Scales to length 1 and returns the length before, or 1 for zeros.
fn normalise(values: &mut [f64]) -> f64 {
    let largest = values.iter().fold(0.0, |largest, value| value.abs().max(largest));
    if largest == 0.0 {
        return 1.0;
    }
    values.iter_mut().for_each(|value| *value /= largest);
    let length = dot(values, values).sqrt();
    values.iter_mut().for_each(|value| *value /= length);
    largest * length
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn add(sums: &mut [f64], values: &[f64], factor: f64) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
}
