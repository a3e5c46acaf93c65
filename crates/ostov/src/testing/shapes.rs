//! Random inputs, each awkward in its own way.

use rand::prelude::*;
use rand_distr::StandardNormal;

use crate::Metric;

/// Makes the values for a number of rows and columns.
pub type Shape = fn(&mut StdRng, usize, usize) -> Vec<f64>;

pub const SHAPES: [(&str, Shape); 17] = [
    ("noise", noise),
    ("blobs", |rng, n, d| around_centres(rng, n, d, 7, |_| 0.05)),
    ("repeats", |rng, n, d| around_centres(rng, n, d, n / 5 + 1, |_| 0.0)),
    ("near-duplicates", |rng, n, d| around_centres(rng, n, d, n / 20 + 1, |_| 1e-7)),
    ("nested scales", |rng, n, d| around_centres(rng, n, d, 16, |i| 0.1f64.powi(i as i32))),
    ("integer grid", |rng, n, d| grid(rng, n, d, 1.0)),
    ("decimal grid", |rng, n, d| grid(rng, n, d, 0.1)),
    ("offset", |rng, n, d| map(noise(rng, n, d), |_, x| 1e9 + x)),
    ("huge column", |rng, n, d| map(noise(rng, n, d), |i, x| if i % d == 0 { 1e9 * x } else { x })),
    ("outliers", |rng, n, d| map(noise(rng, n, d), |i, x| if i % 997 == 5 { 1e25 * x } else { x })),
    ("lengths", |rng, n, d| map(noise(rng, n, d), |i, x| x * 10f64.powi((i / d % 13) as i32 - 6))),
    ("halving", |rng, n, d| map(noise(rng, n, d), |i, x| x * 0.5f64.powi((i / d % 250) as i32))),
    ("all pairs across tied", |rng, n, d| {
        map(noise(rng, n, d), |i, x| if i % d == 0 { 1e20 * (i / d % 3) as f64 } else { x })
    }),
    ("correlated", correlated),
    ("sparse bits", |rng, n, d| map(noise(rng, n, d), |_, x| f64::from(x > 2.0))),
    ("one-hot", |_, n, d| map(vec![0.0; n * d], |i, _| f64::from(i % d == i / d % d))),
    ("curve", |_, n, d| map(vec![0.0; n * d], |i, _| ((i / d).pow(2) * (i % d + 1) + 1) as f64)),
];

/// Changes the rows that have no cosine or correlation, if the metric needs one.
pub fn give_directions(values: &mut [f64], columns: usize, metric: Metric) {
    if matches!(metric, Metric::Cosine | Metric::Correlation) {
        let flat = values.chunks_mut(columns).filter(|row| row.iter().all(|&v| v == row[0]));
        flat.for_each(|row| row[0] = 2.0 * row[0].abs() + 1.0);
    }
}

fn noise(rng: &mut StdRng, rows: usize, columns: usize) -> Vec<f64> {
    (0..rows * columns).map(|_| rng.sample(StandardNormal)).collect()
}

fn map(values: Vec<f64>, change: impl Fn(usize, f64) -> f64) -> Vec<f64> {
    values.into_iter().enumerate().map(|(index, value)| change(index, value)).collect()
}

/// Each row is a random walk, so a few directions hold most of the variance.
fn correlated(rng: &mut StdRng, rows: usize, columns: usize) -> Vec<f64> {
    let mut values = noise(rng, rows, columns);
    for index in (0..values.len()).filter(|index| index % columns > 0) {
        values[index] += values[index - 1];
    }
    values
}

fn around_centres(
    rng: &mut StdRng,
    rows: usize,
    columns: usize,
    count: usize,
    spread: fn(usize) -> f64,
) -> Vec<f64> {
    let centres = noise(rng, count, columns);
    let chosen: Vec<_> = (0..rows).map(|_| rng.random_range(0..count)).collect();
    map(noise(rng, rows, columns), |index, value| {
        let centre = chosen[index / columns];
        centres[centre * columns + index % columns] + spread(centre) * value
    })
}

/// About as many grid points as rows, so that there are ties, gaps and duplicates.
fn grid(rng: &mut StdRng, rows: usize, columns: usize, step: f64) -> Vec<f64> {
    let side = (rows as f64).powf(1.0 / columns as f64) as i32 + 1;
    (0..rows * columns).map(|_| f64::from(rng.random_range(0..side)) * step).collect()
}
