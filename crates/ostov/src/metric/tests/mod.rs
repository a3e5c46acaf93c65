//! Each distance that is not a plain norm against its definition, edge for edge.

mod counts;
mod matrices;
mod strings;
mod vectors;

use std::fmt::Debug;

use rand::prelude::*;

use crate::testing::{engines, naive};
use crate::{Algorithm, Builder, Items, Metric};

/// From one item, through several blocks, to several panels.
const SIZES: [usize; 6] = [1, 2, 9, 70, 330, 1150];

fn check<'a>(
    case: impl Debug,
    items: impl Into<Items<'a>>,
    metric: Metric,
    distance: impl Fn(usize, usize) -> f64,
    rng: &mut StdRng,
) {
    let items = items.into();
    let pairs = (items.count(), naive::pairs(items.count(), distance));
    let build = |builder: Builder| builder.spanning_tree(items.clone(), metric);
    let algorithms = if items.count() < 400 { &Algorithm::ALL[..] } else { &[Algorithm::Auto; 2] };
    engines::check_with_cores((case, items.count(), metric), build, pairs, algorithms, rng);
}

/// Rows that each descend from an earlier one by a few `change`s, none, or now and then many.
fn family<T: Clone>(
    rng: &mut StdRng,
    rows: usize,
    first: Vec<T>,
    change: impl Fn(&mut StdRng, &mut Vec<T>),
) -> Vec<Vec<T>> {
    let mut family = vec![first];
    while family.len() < rows {
        let mut child = family.choose(rng).unwrap().clone();
        for _ in 0..*[0, 1, 1, 2, 2, 3, 5, 40].choose(rng).unwrap() {
            change(rng, &mut child);
        }
        family.push(child);
    }
    family.shuffle(rng);
    family
}

/// A `family` of rows of one width, whose cells are drawn by `cell`.
fn table<T: Clone>(
    rng: &mut StdRng,
    rows: usize,
    width: usize,
    cell: impl Fn(&mut StdRng) -> T,
) -> Vec<Vec<T>> {
    let first = (0..width).map(|_| cell(rng)).collect();
    family(rng, rows, first, |rng, row| *row.choose_mut(rng).unwrap() = cell(rng))
}

fn count<T>(a: &[T], b: &[T], counts: impl Fn(&T, &T) -> bool) -> f64 {
    a.iter().zip(b).filter(|(a, b)| counts(a, b)).count() as f64
}
