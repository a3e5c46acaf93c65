//! Prim's algorithm on a table of all pairs, for so few items that no filter pays for itself.

use fearless_simd::{dispatch, f64x8, prelude::*};
use fearless_simd_macros::simd;

use crate::Edge;
use crate::kernel::lanes::{LANES, Lanes};
use crate::mst::{Algorithm, Plan, Task};
use crate::run::{Cancelled, Run};
use crate::sort::sort_edges;

const MOST_ITEMS: usize = 256;
/// The weight of an item that is in the tree. It is neither below nor equal to anything.
const TAKEN: f64 = f64::NAN;

pub(crate) fn suits(items: usize, plan: &Plan) -> bool {
    items <= MOST_ITEMS
        && plan.weighting.min_samples == 1
        && matches!((plan.task, plan.algorithm), (Task::Span, Algorithm::Auto | Algorithm::Prim))
}

/// The sorted tree of a square, symmetric table. Infinite distances are edges like any other.
pub(crate) fn tree(mut table: Vec<f64>, run: &Run) -> Result<Vec<Edge>, Cancelled> {
    let items = table.len().isqrt();
    // A row is read in whole lines, and so a little past its end.
    table.extend([0.0; LANES]);
    sort_edges(dispatch!(run.level, simd => grow(simd, &table, items)), run)
}

#[simd]
fn grow<S: Simd>(simd: S, table: &[f64], items: usize) -> Vec<Edge> {
    let none = Lanes::EMPTY.load(simd);
    // Each outside item's lightest edge to the tree: its weight, and its rows as one number.
    let mut reaches = vec![[Lanes::EMPTY; 2]; items.div_ceil(LANES)];
    (items..reaches.len() * LANES)
        .for_each(|past| reaches[past / LANES][0].0[past % LANES] = TAKEN);
    let (mut edges, mut newest) = (Vec::with_capacity(items), 0);
    for _ in 1..items {
        reaches[newest / LANES][0].0[newest % LANES] = TAKEN;
        let own = f64x8::splat(simd, newest as f64);
        let mut others = f64x8::load_array_ref(simd, &std::array::from_fn(|lane| lane as f64));
        let mut least = none;
        for ([weights, pairs], row) in reaches.iter_mut().zip(table[newest * items..].as_chunks().0)
        {
            let (weight, held) = (f64x8::load_array_ref(simd, row), weights.load(simd));
            let pair = own.min(others) * MOST_ITEMS as f64 + own.max(others);
            let wins = weight.simd_lt(held) | weight.simd_eq(held) & pair.simd_lt(pairs.load(simd));
            let weight = wins.select(weight, held);
            weights.store(weight);
            pairs.store(wins.select(pair, pairs.load(simd)));
            least = weight.simd_lt(least).select(weight, least);
            others += LANES as f64;
        }
        let (weight, mut first) = (least.reduce_min(), none);
        for [weights, pairs] in &reaches {
            first = first.min(weights.load(simd).simd_eq(weight).select(pairs.load(simd), none));
        }
        let pair = first.reduce_min() as usize;
        let (low, high) = (pair / MOST_ITEMS, pair % MOST_ITEMS);
        newest = if reaches[low / LANES][0].0[low % LANES].is_nan() { high } else { low };
        edges.push(Edge::new(low as u32, high as u32, weight));
    }
    edges
}
