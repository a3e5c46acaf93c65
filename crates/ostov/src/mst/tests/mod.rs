//! Every engine, thread count and instruction set against a naive Kruskal, edge for edge.

mod naive;
mod shapes;

use fearless_simd::Level;
use rand::prelude::*;

use self::shapes::{SHAPES, Shape};
use crate::run::levels;
use crate::{Algorithm, Builder, Edge, Metric, Points};

const METRICS: [Metric; 9] = [
    Metric::Euclidean,
    Metric::SquaredEuclidean,
    Metric::Manhattan,
    Metric::Chebyshev,
    Metric::Minkowski { p: 3.0 },
    Metric::Minkowski { p: 1.5 },
    Metric::Minkowski { p: 0.5 },
    Metric::Cosine,
    Metric::Correlation,
];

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
        if matches!(self.metric, Metric::Cosine | Metric::Correlation) {
            let flat =
                values.chunks_mut(self.columns).filter(|row| row.iter().all(|&v| v == row[0]));
            flat.for_each(|row| row[0] = 2.0 * row[0].abs() + 1.0);
        }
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

/// Past the sizes at which splits, sorts and Prim's steps are shared between threads. Prim's
/// algorithm, checked above, stands in for the naive one.
#[test]
fn large_inputs_agree_across_engines() {
    let rng = &mut StdRng::seed_from_u64(6);
    for (name, shape) in SHAPES {
        let (rows, columns) = (rng.random_range(33_000..36_000), rng.random_range(2..5));
        let case = Case { shape: name, rows, columns, metric: Metric::Euclidean };
        let values = case.values(shape, rng);
        let engine = |algorithm, threads| Engine { algorithm, level: Level::new(), threads };
        let expected = case.edges(&values, engine(Algorithm::Prim, 2), None);
        assert!(
            expected.is_sorted_by(|a, b| (a.weight, a.low, a.high) < (b.weight, b.low, b.high))
        );
        case.check(&values, engine(Algorithm::Boruvka, 3), &expected, rng);
        case.check(&values, engine(Algorithm::Kruskal, 3), &expected, rng);
    }
}
