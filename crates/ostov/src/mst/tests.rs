//! Every engine, thread count and instruction set against a naive Kruskal, edge for edge.

use std::ops::Range;

use rand::prelude::*;

use crate::testing::engines;
use crate::testing::shapes::{SHAPES, give_directions};
use crate::testing::{METRICS, naive};
use crate::{Algorithm, Builder, Metric, Points};

/// Checks each shape and metric at a random size.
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
            let mut values = shape(rng, rows, columns);
            give_directions(&mut values, columns, metric);
            let distances = naive::distances(&values, columns, metric);
            let pairs = (rows, naive::pairs(rows, |a, b| distances[a][b]));
            let build =
                |builder: Builder| builder.spanning_tree(Points::new(&values, columns)?, metric);
            engines::check_with_cores(
                (name, rows, columns, metric),
                build,
                pairs,
                &Algorithm::ALL,
                rng,
            );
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
        let values = shape(rng, rows, columns);
        let build = |builder: Builder| {
            builder.spanning_tree(Points::new(&values, columns)?, Metric::Euclidean)
        };
        let expected = build(Builder::new().algorithm(Algorithm::Prim).threads(2)).unwrap().edges;
        assert!(
            expected.is_sorted_by(|a, b| (a.weight, a.low, a.high) < (b.weight, b.low, b.high))
        );
        engines::check((name, rows, columns), build, &expected, algorithms, rng);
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

/// Past the sizes at which core distances are found behind heads and the bound on whole blocks.
#[test]
fn long_inputs_give_one_tree_under_mutual_reachability() {
    let rng = &mut StdRng::seed_from_u64(8);
    for ((name, shape), columns) in SHAPES.into_iter().zip([100, 3, 12].into_iter().cycle()) {
        let values = shape(rng, 5300, columns);
        let build = |builder: Builder| {
            builder.min_samples(12).spanning_tree(Points::new(&values, columns)?, Metric::Euclidean)
        };
        let expected = build(Builder::new().algorithm(Algorithm::Boruvka)).unwrap().edges;
        engines::check(name, build, &expected, &[Algorithm::Kruskal], rng);
    }
}
