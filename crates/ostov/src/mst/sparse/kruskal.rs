//! Filter-Kruskal: sort and merge only the lightest edges, drop the rest that they make useless,
//! and repeat.

use super::source::Source;
use crate::Edge;
use crate::mst::merge::merge_into;
use crate::run::{Cancelled, Run};
use crate::sample::spread;
use crate::sets::Sets;

/// The first round takes about this many edges per item, which connect most of a random graph.
const FIRST_PER_ITEM: f64 = 1.7;
const SAMPLE: usize = 512;

/// The forest's edges, sorted.
pub(super) fn forest(source: &dyn Source, items: usize, run: &Run) -> Result<Vec<Edge>, Cancelled> {
    let mut sets = Sets::new(items);
    let (mut forest, mut parts) = (Vec::new(), Vec::new());
    let mut wanted = FIRST_PER_ITEM * items as f64;
    loop {
        let pivot = pivot(source, wanted, &mut sets);
        let last = pivot.unwrap_or(u128::MAX);
        let light = if forest.is_empty() {
            source.filter(|edge| (edge.low != edge.high) & (edge.rank() <= last), run)
        } else {
            let part = |item: u32| parts[item as usize];
            source.filter(|edge| (part(edge.low) != part(edge.high)) & (edge.rank() <= last), run)
        }?;
        let joined = merge_into(&mut sets, light, run)?;
        if forest.is_empty() {
            forest = joined
        } else {
            forest.extend(joined)
        }
        if pivot.is_none() || forest.len() + 1 == items {
            return Ok(forest);
        }
        parts = run.buffer(items, |item| sets.find(item) as u32);
        // So there are few rounds, however the weights lie.
        wanted *= 2.0;
        run.advance(0.3 * FIRST_PER_ITEM * items as f64 / wanted);
    }
}

/// The rank below which about `wanted` edges join two sets, unless that is most of those that do.
fn pivot(source: &dyn Source, wanted: f64, sets: &mut Sets) -> Option<u128> {
    let per_sample = wanted / 32.0;
    let count = ((source.len() as f64 / per_sample) as usize).max(SAMPLE);
    if source.len() < 16 * count {
        return None;
    }
    let mut ranks = Vec::new();
    for index in spread(count, source.len(), 0) {
        source.scan(index..index + 1, &mut |edges| {
            let joins =
                |edge: &&Edge| sets.root(edge.low as usize) != sets.root(edge.high as usize);
            ranks.extend(edges.iter().filter(joins).map(Edge::rank));
        });
    }
    let place = (wanted / source.len() as f64 * count as f64) as usize;
    (3 * place < 2 * ranks.len()).then(|| *ranks.select_nth_unstable(place).1)
}
