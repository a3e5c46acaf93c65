//! Refusals, progress and cancellation, through the public interface.

use std::ops::ControlFlow;

use ostov::{Algorithm, Builder, Error, Metric, MetricOptions, Points, RowFault, ValueFault};
use rand::prelude::*;

fn algorithms() -> impl Iterator<Item = Algorithm> {
    Algorithm::NAMES.iter().map(|name| name.parse().unwrap())
}

fn weights<T: ostov::Element>(
    values: &[T],
    columns: usize,
    metric: Metric,
) -> Result<Vec<f64>, Error> {
    let tree = ostov::spanning_tree(Points::new(values, columns)?, metric)?;
    Ok(tree.edges().iter().map(|edge| edge.weight).collect())
}

fn place_of_fault(result: Result<Vec<f64>, Error>) -> (usize, usize, ValueFault) {
    match result {
        Err(Error::BadValue { row, column, fault, .. }) => (row, column, fault),
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_first_bad_value_is_named() {
    for metric in [Metric::Euclidean, Metric::Chebyshev, Metric::Cosine] {
        for (index, bad) in [(0, f32::NAN), (50_001, f32::INFINITY), (50_002, f32::NAN)] {
            let mut values = vec![1.0; 90_000];
            (values[index], values[89_999]) = (bad, f32::NAN);
            let expected = (index / 3, index % 3, ValueFault::NotFinite);
            assert_eq!(place_of_fault(weights(&values, 3, metric)), expected);
        }
    }
}

#[test]
fn integers_are_exact_or_refused() {
    assert_eq!(weights(&[0, 1i64 << 60], 1, Metric::Manhattan), Ok(vec![2f64.powi(60)]));
    let fault = place_of_fault(weights(&[0, (1u64 << 53) + 1], 1, Metric::Manhattan));
    assert_eq!(fault, (1, 0, ValueFault::InexactInteger));
}

#[test]
fn squares_that_overflow_or_vanish_are_refused() {
    let fault = place_of_fault(weights(&[0.0, 1e200, 3e200], 1, Metric::Euclidean));
    assert_eq!(fault, (1, 0, ValueFault::TooLarge));
    assert_eq!(weights(&[0.0, 1e200], 1, Metric::Manhattan), Ok(vec![1e200]));

    let tiny: Vec<_> = (0..3000).flat_map(|i| [1.0, f64::from(i) * 1e-200]).collect();
    for algorithm in algorithms() {
        for builder in [Builder::new(), Builder::new().max_distance(0.0)] {
            let points = Points::new(&tiny, 2).unwrap();
            let result = builder.algorithm(algorithm).spanning_tree(points, Metric::Euclidean);
            assert!(matches!(result, Err(Error::OutOfRange { column: 1, .. })), "{algorithm}");
        }
    }
}

#[test]
fn cosine_takes_any_length_but_zero() {
    let values = [1e-310, 0.0, 0.0, 1e308, 0.0, 2.0];
    let found = weights(&values, 2, Metric::Cosine).unwrap();
    assert!(found[0] < 1e-30 && (found[1] - 1.0).abs() < 1e-15, "{found:?}");
    let zero = Error::BadRow { row: 1, fault: RowFault::Zero };
    assert_eq!(weights(&[1, 2, 0, 0], 2, Metric::Cosine), Err(zero));
    let constant = Error::BadRow { row: 1, fault: RowFault::Constant };
    assert_eq!(weights(&[1, 2, 7, 7], 2, Metric::Correlation), Err(constant));
}

#[test]
fn shapes_and_options_are_checked() {
    assert_eq!(weights(&[5.0], 1, Metric::Euclidean), Ok(vec![]));
    assert_eq!(weights::<f64>(&[], 2, Metric::Euclidean), Err(Error::NoItems));
    assert_eq!(weights(&[1], 0, Metric::Euclidean), Err(Error::NoColumns));
    assert_eq!(
        weights(&[1, 2, 3], 2, Metric::Euclidean),
        Err(Error::Ragged { values: 3, columns: 2 })
    );
    let result = weights(&[1, 2], 1, Metric::Minkowski { p: 0.0 });
    assert!(matches!(result, Err(Error::BadParameter { name: "p", .. })));
    let result = Metric::from_name("Cosine", &MetricOptions { p: Some(3.0), ..Default::default() });
    assert_eq!(result, Err(Error::UnusedOption { option: "p", metric: Metric::Cosine }));
}

#[test]
fn progress_rises_and_can_cancel() {
    // Many seconds of work for any engine.
    let mut values = vec![0u8; 400_000 * 40];
    StdRng::seed_from_u64(0).fill(&mut values[..]);
    for algorithm in algorithms() {
        let mut reports = Vec::new();
        let progress = |done| {
            reports.push(done);
            if done > 0.0 && reports.len() > 2 {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let builder = Builder::new().algorithm(algorithm).progress(progress);
        let result = builder.spanning_tree(Points::new(&values, 40).unwrap(), Metric::Euclidean);
        assert_eq!(result, Err(Error::Cancelled));
        assert!(reports.is_sorted() && reports.last() < Some(&1.0), "{algorithm}: {reports:?}");
    }
}

/// Each split of such data peels off little, so the k-d tree comes to split at medians.
#[test]
fn repeats_join_their_first_row_however_deep_the_splits() {
    let (rows, kinds) = (3000, 100);
    let values: Vec<_> =
        (0..rows * kinds).map(|i| u8::from(i % kinds == i / kinds % kinds)).collect();
    for algorithm in algorithms() {
        let points = Points::new(&values, kinds).unwrap();
        let tree =
            Builder::new().algorithm(algorithm).spanning_tree(points, Metric::Euclidean).unwrap();
        let repeats = &tree.edges()[..rows - kinds];
        assert!(repeats.iter().all(|edge| edge.low == edge.high % kinds as u32), "{algorithm}");
    }
}

#[test]
fn extreme_minkowski_powers_are_refused_by_every_algorithm() {
    let rng = &mut StdRng::seed_from_u64(1);
    let values: Vec<f64> = (0..3 * 2000).map(|_| rng.random()).collect();
    for algorithm in algorithms() {
        let build = |p| {
            let builder = Builder::new().algorithm(algorithm);
            builder.spanning_tree(Points::new(&values, 3).unwrap(), Metric::Minkowski { p })
        };
        assert!(matches!(build(0.001), Err(Error::BadValue { fault: ValueFault::TooLarge, .. })));
        assert!(matches!(build(230.5), Err(Error::OutOfRange { .. })), "{algorithm}");
    }
}

#[test]
fn an_offset_does_not_change_a_correlation() {
    let values = [0.0, 1.0, 3.0, 7.0, 2.0].map(|value| [value, value + 1e12]);
    let values: Vec<_> = (0..10).map(|i| values[i % 5][i / 5]).collect();
    assert_eq!(weights(&values, 5, Metric::Correlation), Ok(vec![0.0]));
}
