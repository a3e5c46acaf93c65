//! The definition: every pair, sorted, and joined unless that closes a cycle.

use crate::metric::Projection;
use crate::{Edge, Metric};

/// The forest of all pairs at a finite distance.
pub fn of_pairs(items: usize, distance: impl Fn(usize, usize) -> f64) -> Vec<Edge> {
    of_edges(items, pairs(items, distance))
}

pub fn pairs(items: usize, distance: impl Fn(usize, usize) -> f64) -> Vec<Edge> {
    let pairs = (0..items).flat_map(|high| (0..high).map(move |low| (low, high)));
    let edges = pairs.map(|(low, high)| Edge::new(low as u32, high as u32, distance(low, high)));
    edges.filter(|edge| edge.weight.is_finite()).collect()
}

pub fn of_edges(items: usize, mut edges: Vec<Edge>) -> Vec<Edge> {
    let order = |edge: &Edge| (edge.weight, edge.low, edge.high);
    edges.sort_unstable_by(|a, b| order(a).partial_cmp(&order(b)).unwrap());
    join(items, edges)
}

/// The forest under mutual reachability.
pub fn of_reaches(items: usize, mut edges: Vec<Edge>, min_samples: usize) -> Vec<Edge> {
    edges.retain(|edge| edge.low != edge.high);
    edges.sort_unstable_by(|a, b| (a.rows(), a.weight).partial_cmp(&(b.rows(), b.weight)).unwrap());
    edges.dedup_by_key(|edge| edge.rows());
    let mut around = vec![vec![f64::NEG_INFINITY]; items];
    for edge in &edges {
        around[edge.low as usize].push(edge.weight);
        around[edge.high as usize].push(edge.weight);
    }
    around.iter_mut().for_each(|distances| distances.sort_unstable_by(f64::total_cmp));
    let core =
        |item: u32| around[item as usize].get(min_samples - 1).copied().unwrap_or(f64::INFINITY);
    let reach = |edge: &Edge| edge.weight.max(core(edge.low)).max(core(edge.high));
    let mut ranked: Vec<_> =
        edges.iter().map(|edge| (reach(edge), edge.weight, edge.low, edge.high)).collect();
    ranked.sort_unstable_by(|a, b| a.partial_cmp(b).unwrap());
    let edges = ranked.into_iter().map(|(weight, _, low, high)| Edge { weight, low, high });
    join(items, edges.filter(|edge| edge.weight.is_finite()).collect())
}

/// Those of the `edges` that, taken in order, close no cycle.
fn join(items: usize, mut edges: Vec<Edge>) -> Vec<Edge> {
    let mut labels: Vec<_> = (0..items).collect();
    let mut members: Vec<_> = (0..items).map(|item| vec![item]).collect();
    edges.retain(|edge| {
        let mut ends = [labels[edge.low as usize], labels[edge.high as usize]];
        ends.sort_by_key(|&label| members[label].len());
        let [lost, kept] = ends;
        for item in if lost == kept { Vec::new() } else { std::mem::take(&mut members[lost]) } {
            labels[item] = kept;
            members[kept].push(item);
        }
        lost != kept
    });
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
    norm(a.iter().zip(b).map(|(a, b)| (a - b).abs()), metric)
}

pub fn norm(differences: impl Iterator<Item = f64> + Clone, metric: Metric) -> f64 {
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
