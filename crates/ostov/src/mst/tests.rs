//! Every engine, thread count and instruction set against a naive Kruskal, edge for edge.

use std::ops::Range;

use fearless_simd::Level;
use rand::prelude::*;

use crate::testing::shapes::{SHAPES, Shape, give_directions};
use crate::testing::{METRICS, levels, naive};
use crate::{Algorithm, Builder, Edge, Metric, Points};

#[derive(Debug)]
struct Case {
    #[expect(dead_code, reason = "it names the case in a failure")]
    shape: &'static str,
    rows: usize,
    columns: usize,
    metric: Metric,
}

impl Case {
    fn values(&self, shape: Shape, rng: &mut StdRng) -> Vec<f64> {
        let mut values = shape(rng, self.rows, self.columns);
        give_directions(&mut values, self.columns, self.metric);
        values
    }

    fn edges(&self, values: &[f64], engine: Engine, max_distance: Option<f64>) -> Vec<Edge> {
        let Engine { algorithm, level, threads } = engine;
        let points = Points::new(values, self.columns).unwrap();
        let builder = Builder::new().algorithm(algorithm).level(level).threads(threads);
        let tree = max_distance
            .into_iter()
            .fold(builder, Builder::max_distance)
            .spanning_tree(points, self.metric);
        tree.unwrap_or_else(|error| panic!("{self:?} {engine:?}: {error}")).edges
    }

    /// Checks the whole tree, and an early stop at the weight of one of its edges.
    fn check(&self, values: &[f64], engine: Engine, expected: &[Edge], rng: &mut StdRng) {
        let stop = expected.choose(rng).map_or(0.0, |edge| edge.weight);
        for max_distance in [None, Some(stop)] {
            let wanted = expected.partition_point(|e| max_distance.is_none_or(|t| e.weight <= t));
            let edges = self.edges(values, engine, max_distance);
            let difference = edges.iter().zip(expected).find(|(ours, theirs)| ours != theirs);
            let context = format!("{self:?} {engine:?} up to {max_distance:?}");
            assert_eq!((difference, edges.len()), (None, wanted), "{context}");
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Engine {
    algorithm: Algorithm,
    level: Level,
    threads: usize,
}

/// Checks each shape and metric at a random size, on every algorithm and instruction set.
fn check_against_naive(
    seed: u64,
    metrics: &[Metric],
    size: impl Fn(&mut StdRng) -> (usize, usize),
) {
    let rng = &mut StdRng::seed_from_u64(seed);
    for (name, shape) in SHAPES {
        for &metric in metrics {
            let (rows, columns) = size(rng);
            let columns = columns + usize::from(metric == Metric::Correlation);
            let case = Case { shape: name, rows, columns, metric };
            let values = case.values(shape, rng);
            let expected = naive::kruskal(&values, columns, metric);
            for level in levels() {
                for algorithm in Algorithm::ALL {
                    let engine = Engine { algorithm, level, threads: rng.random_range(1..=4) };
                    case.check(&values, engine, &expected, rng);
                }
            }
        }
    }
}

#[test]
fn tiny_inputs_match_naive_kruskal() {
    for seed in 0..3 {
        check_against_naive(seed, &METRICS, |rng| {
            (rng.random_range(1..40), rng.random_range(1..6))
        });
    }
}

#[test]
fn narrow_inputs_match_naive_kruskal() {
    check_against_naive(3, &METRICS, |rng| (rng.random_range(40..900), rng.random_range(1..7)));
}

#[test]
fn wide_inputs_match_naive_kruskal() {
    check_against_naive(4, &METRICS, |rng| (rng.random_range(40..400), rng.random_range(7..70)));
}

#[test]
fn inputs_of_many_cells_and_tiles_match_naive_kruskal() {
    let size = |rng: &mut StdRng| (rng.random_range(1500..2500), rng.random_range(1..20));
    check_against_naive(5, &[Metric::Euclidean, Metric::Chebyshev], size);
}

/// Checks each shape on the `algorithms`. Prim's, checked above, stands in for the naive one.
fn check_against_prim(
    seed: u64,
    algorithms: &[Algorithm],
    rows: Range<usize>,
    columns: Range<usize>,
) {
    let rng = &mut StdRng::seed_from_u64(seed);
    for (name, shape) in SHAPES {
        let (rows, columns) = (rng.random_range(rows.clone()), rng.random_range(columns.clone()));
        let case = Case { shape: name, rows, columns, metric: Metric::Euclidean };
        let values = case.values(shape, rng);
        let prim = Engine { algorithm: Algorithm::Prim, level: Level::new(), threads: 2 };
        let expected = case.edges(&values, prim, None);
        assert!(
            expected.is_sorted_by(|a, b| (a.weight, a.low, a.high) < (b.weight, b.low, b.high))
        );
        for &algorithm in algorithms {
            let engine = Engine { algorithm, level: *levels().choose(rng).unwrap(), threads: 3 };
            case.check(&values, engine, &expected, rng);
        }
    }
}

/// Past the sizes at which splits, sorts and Prim's steps are shared between threads.
#[test]
fn long_inputs_match_prim() {
    check_against_prim(6, &[Algorithm::Boruvka, Algorithm::Kruskal], 33_000..36_000, 2..5);
}

/// Past the sizes at which heads are tried, and a k-d tree is probed.
#[test]
fn long_and_wide_inputs_match_prim() {
    check_against_prim(7, &[Algorithm::Auto, Algorithm::Kruskal], 5200..6000, 96..130);
}
