use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rand::prelude::*;

use super::{SIZES, check};
use crate::testing::shapes::SHAPES;
use crate::testing::{engines, naive};
use crate::{Algorithm, Builder, Condensed, Metric, Points};

#[test]
fn matrices_match_naive_kruskal() {
    let rng = &mut StdRng::seed_from_u64(0);
    for ((name, shape), rows) in
        SHAPES.into_iter().flat_map(|shape| [shape; 2]).zip(SIZES[1..].iter().cycle())
    {
        let table = naive::distances(&shape(rng, *rows, 3), 3, Metric::Manhattan);
        let distance = |a: usize, b: usize| table[a][b];
        check(
            name,
            Points::new(&table.concat(), *rows).unwrap(),
            Metric::Precomputed,
            distance,
            rng,
        );
        let above = table.iter().enumerate().flat_map(|(row, cells)| &cells[row + 1..]);
        let narrow: Vec<_> = above.map(|&cell| cell as f32 - 1.0).collect();
        let distance = |a, b| f64::from(distance(a, b) as f32 - 1.0);
        check(name, Condensed::new(&narrow).unwrap(), Metric::Precomputed, distance, rng);
    }
}

#[test]
fn a_function_of_similarity_matches_naive_kruskal() {
    let rng = &mut StdRng::seed_from_u64(1);
    for rows in SIZES {
        let items: Vec<u32> = (0..rows).map(|_| rng.random()).collect();
        let score = |a: &u32, b: &u32| f64::from((a & b).count_ones()) - 14.0;
        let mut expected = naive::of_pairs(rows, |a, b| -score(&items[a], &items[b]));
        expected.iter_mut().for_each(|edge| edge.weight = -edge.weight);
        let build = |builder: Builder| builder.similarity(true).spanning_tree_by(&items, score);
        engines::check(rows, build, &expected, &Algorithm::ALL, rng);
    }
}

#[test]
fn a_function_is_called_once_for_each_pair() {
    let (items, calls) = (Vec::from_iter(0..500u32), AtomicUsize::new(0));
    let distance = |a: &u32, b: &u32| {
        calls.fetch_add(1, Relaxed);
        f64::from((b - a) % 17)
    };
    Builder::new().spanning_tree_by(&items, distance).unwrap();
    assert_eq!(calls.into_inner(), 500 * 499 / 2);
}
