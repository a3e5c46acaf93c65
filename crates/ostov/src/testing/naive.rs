//! The definition: every pair, sorted, and joined unless that closes a cycle.

use crate::metric::Projection;
use crate::{Edge, Metric};

pub fn kruskal(values: &[f64], columns: usize, metric: Metric) -> Vec<Edge> {
    let table = distances(values, columns, metric);
    let mut pairs = Vec::new();
    for (high, distances) in table.iter().enumerate() {
        pairs.extend((0..high).map(|low| (distances[low].to_bits(), low, high)));
    }
    pairs.sort_unstable();
    let mut labels: Vec<_> = (0..table.len()).collect();
    let mut edges = Vec::new();
    for (weight, low, high) in pairs {
        let (kept, lost) = (labels[low], labels[high]);
        if kept != lost {
            labels.iter_mut().filter(|label| **label == lost).for_each(|label| *label = kept);
            edges.push(Edge { weight: f64::from_bits(weight), low: low as u32, high: high as u32 });
        }
    }
    edges
}

pub fn distances(values: &[f64], columns: usize, metric: Metric) -> Vec<Vec<f64>> {
    let points: Vec<_> = values.chunks(columns).map(|row| prepare(row, metric)).collect();
    points.iter().map(|a| points.iter().map(|b| distance(a, b, metric)).collect()).collect()
}

fn prepare(row: &[f64], metric: Metric) -> Vec<f64> {
    let mut point = row.to_vec();
    let projection = match metric {
        Metric::Cosine => Projection::Unit,
        Metric::Correlation => Projection::CentredUnit,
        _ => return point,
    };
    projection.direction(&mut row.to_vec()).unwrap().apply(&mut point);
    point
}

fn distance(a: &[f64], b: &[f64], metric: Metric) -> f64 {
    let differences = a.iter().zip(b).map(|(a, b)| (a - b).abs());
    let squares = || differences.clone().map(|d| d * d).sum::<f64>();
    match metric {
        Metric::Euclidean => squares().sqrt(),
        Metric::SquaredEuclidean => squares(),
        Metric::Cosine | Metric::Correlation => squares() / 2.0,
        Metric::Manhattan => differences.sum(),
        Metric::Chebyshev => differences.fold(0.0, f64::max),
        Metric::Minkowski { p } => differences.map(|d| d.powf(p)).sum::<f64>().powf(1.0 / p),
        _ => unreachable!("{metric} is not a norm"),
    }
}
