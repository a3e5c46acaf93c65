//! Filter-Kruskal: sort and merge only the lightest edges, drop the rest that they make useless,
//! and repeat.

use super::source::Source;
use crate::Edge;
use crate::kernel::memory;
use crate::mst::merge::merge_into;
use crate::run::{Cancelled, Run};
use crate::sample::spread;
use crate::sets::Sets;

/// A round takes at least this many edges, and its pivot is chosen from this many of them.
const LEAST_ROUND: f64 = 16_384.0;
const SAMPLE: f64 = 256.0;

/// The forest's edges, sorted.
pub(super) fn forest(source: &dyn Source, items: usize, run: &Run) -> Result<Vec<Edge>, Cancelled> {
    let mut sets = Sets::new(items);
    let (mut forest, mut parts) = (memory::with_capacity(items.min(source.len())), Vec::new());
    // In a random graph, so many edges leave few of the rest that still join two parts.
    let per_item = 0.9 + 0.28 * (source.len() as f64 / items as f64).log2().max(0.0);
    let (mut wanted, mut share) = (LEAST_ROUND.max(per_item * items as f64), 0.6);
    loop {
        let pivot = pivot(source, wanted, &mut sets);
        let last = pivot.unwrap_or(u128::MAX);
        let light = if parts.is_empty() {
            source.filter(|edge| (edge.low != edge.high) & (edge.rank() <= last), run)
        } else {
            let part = |item: u32| parts[item as usize];
            source.filter(|edge| (part(edge.low) != part(edge.high)) & (edge.rank() <= last), run)
        }?;
        merge_into(&mut sets, light, &mut forest, run)?;
        if pivot.is_none() || forest.len() + 1 == items {
            return Ok(forest);
        }
        parts = run.buffer(items, |item| sets.find(item) as u32);
        run.advance(share);
        // Doubling keeps the rounds few, however the weights lie.
        (wanted, share) = (2.0 * wanted, share / 3.0);
    }
}

/// The rank below which about `wanted` edges join two sets, unless that is most of those that do.
fn pivot(source: &dyn Source, wanted: f64, sets: &mut Sets) -> Option<u128> {
    let count = (source.len() as f64 / wanted * SAMPLE) as usize;
    let mut ranks = Vec::new();
    for index in spread(count, source.len(), 0) {
        source.scan(index..index + 1, &mut |edges| {
            let joins =
                |edge: &&Edge| sets.root(edge.low as usize) != sets.root(edge.high as usize);
            ranks.extend(edges.iter().filter(joins).map(Edge::rank));
        });
    }
    let place = SAMPLE as usize;
    (4 * place < 3 * ranks.len()).then(|| *ranks.select_nth_unstable(place).1)
}
