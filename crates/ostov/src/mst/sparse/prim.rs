//! Prim's algorithm with a priority queue, from each item that no tree has reached.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::source::Source;
use crate::Edge;
use crate::run::{Cancelled, Run};

/// No edge has this rank, so none can improve on it.
const TAKEN: u128 = 0;

/// The forest's edges, unsorted.
pub(super) fn forest(source: &dyn Source, items: usize, run: &Run) -> Result<Vec<Edge>, Cancelled> {
    let (starts, links) = adjacency(source, items, run)?;
    let mut reaches = vec![u128::MAX; items];
    let mut queue = BinaryHeap::new();
    let mut forest = Vec::new();
    for root in 0..items {
        queue.push(Reverse((u128::MAX, root, None)));
        while let Some(Reverse((_, item, link))) = queue.pop() {
            if std::mem::replace(&mut reaches[item], TAKEN) == TAKEN {
                continue;
            }
            run.check()?;
            run.advance(0.8 / items as f64);
            forest.extend(link.map(|link: usize| links[link]));
            for (link, edge) in (starts[item]..).zip(&links[starts[item]..starts[item + 1]]) {
                let other = (edge.low ^ edge.high) as usize ^ item;
                if edge.rank() < reaches[other] {
                    reaches[other] = edge.rank();
                    queue.push(Reverse((edge.rank(), other, Some(link))));
                }
            }
        }
    }
    Ok(forest)
}

/// Each item's edges, one item after another, and where they start.
fn adjacency(
    source: &dyn Source,
    items: usize,
    run: &Run,
) -> Result<(Vec<usize>, Vec<Edge>), Cancelled> {
    let mut starts = vec![0; items + 1];
    source.for_each(
        |edge| [edge.low, edge.high].into_iter().for_each(|end| starts[end as usize] += 1),
        run,
    )?;
    for item in 0..items {
        starts[item + 1] += starts[item];
    }
    let mut links = run.buffer(starts[items], |_| Edge::default());
    let place = |edge: &Edge| {
        for end in [edge.low, edge.high] {
            starts[end as usize] -= 1;
            links[starts[end as usize]] = *edge;
        }
    };
    source.for_each(place, run)?;
    Ok((starts, links))
}
