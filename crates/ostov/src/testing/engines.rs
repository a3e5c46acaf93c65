//! Every way to run a build, against the edges that it should give.

use std::fmt::Debug;

use fearless_simd::Level;
use rand::prelude::*;

use super::{levels, naive};
use crate::{Algorithm, Builder, Edge, Error, Tree};

/// Checks each of the `algorithms` with an instruction set drawn at random.
pub fn check(
    case: impl Debug,
    build: impl Fn(Builder) -> Result<Tree, Error>,
    expected: &[Edge],
    algorithms: &[Algorithm],
    rng: &mut StdRng,
) {
    for &algorithm in algorithms {
        check_one(&case, &build, expected, (algorithm, *levels().choose(rng).unwrap()), rng);
    }
}

/// Checks the plain forest of some `edges`, and then their forest under mutual reachability.
pub fn check_with_cores(
    case: impl Debug,
    build: impl Fn(Builder) -> Result<Tree, Error>,
    (items, edges): (usize, Vec<Edge>),
    algorithms: &[Algorithm],
    rng: &mut StdRng,
) {
    check(&case, &build, &naive::of_edges(items, edges.clone()), algorithms, rng);
    let min_samples = items.min(*[2, 3, 5, 10, 70].choose(rng).unwrap());
    let expected = naive::of_reaches(items, edges, min_samples);
    check(
        (&case, min_samples),
        |builder| build(builder.min_samples(min_samples)),
        &expected,
        algorithms,
        rng,
    );
}

/// Checks the whole forest, and an early stop at the weight of one of its edges.
fn check_one(
    case: impl Debug,
    build: impl Fn(Builder) -> Result<Tree, Error>,
    expected: &[Edge],
    (algorithm, level): (Algorithm, Level),
    rng: &mut StdRng,
) {
    let threads = rng.random_range(1..=4);
    for stop in [None, expected.choose(rng).map(|edge| edge.weight)] {
        let context = format!("{case:?}, {algorithm} on {threads} of {level:?} up to {stop:?}");
        let builder = Builder::new().algorithm(algorithm).level(level).threads(threads);
        let tree = build(stop.into_iter().fold(builder, Builder::max_distance));
        if let Err(Error::ShareThreshold(1.0..)) = tree {
            continue;
        }
        let edges = tree.unwrap_or_else(|error| panic!("{context}: {error}")).edges;
        let last = expected.iter().rposition(|edge| stop.is_none_or(|stop| edge.weight == stop));
        let difference = edges.iter().zip(expected).find(|(ours, theirs)| ours != theirs);
        assert_eq!((difference, edges.len()), (None, last.map_or(0, |last| last + 1)), "{context}");
    }
}
