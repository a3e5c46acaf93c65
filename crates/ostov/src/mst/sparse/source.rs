//! Edges that an engine can read again and again, without a copy of them all.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use crate::items::check_item_count;
use crate::run::{Cancelled, Run, ranges};
use crate::{Edge, Error, Graph, MAX_ITEMS, Weighting};

pub(super) const TASK_EDGES: usize = 1 << 15;
/// A batch stays in the first-level cache.
const BATCH_EDGES: usize = 1 << 9;

/// Unless their number is stated, more items than both of these are taken for a mistake.
const ALWAYS_ALLOWED: usize = 10_000_000;
const ITEMS_PER_EDGE: usize = 100;

/// The number of `items` that the highest in so many `edges` implies, unless it is a mistake.
pub(crate) fn implied_items(items: usize, edges: usize) -> Result<usize, Error> {
    check_item_count(items)?;
    if items > ALWAYS_ALLOWED.max(ITEMS_PER_EDGE.saturating_mul(edges)) {
        return Err(Error::SparseNumbers { highest: items - 1, edges });
    }
    Ok(items)
}

pub(crate) trait Source: Sync {
    fn len(&self) -> usize;

    /// Shows `visit` the edges of `range`, in batches. An edge from an item to itself is no edge.
    fn scan(&self, range: Range<usize>, visit: &mut dyn FnMut(&[Edge]));
}

impl dyn Source + '_ {
    pub(super) fn tasks(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        ranges(self.len(), TASK_EDGES)
    }

    /// Shows `visit` each edge in turn.
    pub(super) fn for_each(
        &self,
        mut visit: impl FnMut(&Edge),
        run: &Run,
    ) -> Result<(), Cancelled> {
        self.tasks().try_for_each(|range| {
            self.scan(range, &mut |edges| {
                edges.iter().filter(|edge| edge.low != edge.high).for_each(&mut visit)
            });
            run.check()
        })
    }

    /// The edges that pass `test`, in parts.
    pub(super) fn filter(
        &self,
        test: impl Fn(&Edge) -> bool + Sync,
        run: &Run,
    ) -> Result<Vec<Vec<Edge>>, Cancelled> {
        run.map(self.tasks(), |range| {
            let (mut kept, mut passed) = (Vec::new(), [Edge::default(); BATCH_EDGES]);
            self.scan(range, &mut |edges| {
                let mut count = 0;
                for edge in edges {
                    passed[count % BATCH_EDGES] = *edge;
                    count += usize::from(test(edge));
                }
                kept.extend(&passed[..count]);
            });
            kept
        })
    }
}

impl Source for Vec<Edge> {
    fn len(&self) -> usize {
        self.len()
    }

    fn scan(&self, range: Range<usize>, visit: &mut dyn FnMut(&[Edge])) {
        self[range].chunks(BATCH_EDGES).for_each(visit);
    }
}

/// A graph that is checked as it is read, which spares a pass over memory.
pub(super) struct Checked<'a> {
    graph: Graph<'a>,
    weighting: Weighting,
    level: Level,
    pub items: usize,
    /// The index of the first bad edge seen.
    first_fault: AtomicUsize,
}

impl<'a> Checked<'a> {
    pub fn new(graph: Graph<'a>, weighting: Weighting, run: &Run) -> Result<Self, Error> {
        let (level, first_fault) = (run.level, AtomicUsize::new(usize::MAX));
        let items = graph.items.unwrap_or(MAX_ITEMS);
        let mut checked = Self { graph, weighting, level, items, first_fault };
        if graph.items.is_none() {
            let counts = run.map(ranges(graph.edges, TASK_EDGES), |range| {
                let mut count = 0;
                checked.scan(range, &mut |edges| {
                    count = edges.iter().fold(count, |count, edge| count.max(edge.high + 1));
                });
                count as usize
            })?;
            checked.finish()?;
            checked.items = implied_items(counts.into_iter().max().unwrap_or(0), graph.edges)?;
        }
        Ok(checked)
    }

    /// Refuses the graph if an edge that was read is bad.
    pub fn finish(&self) -> Result<(), Error> {
        let index = Some(self.first_fault.load(Relaxed)).filter(|&index| index != usize::MAX);
        index.and_then(|index| self.graph.fault(index)).map_or(Ok(()), Err)
    }
}

impl Source for Checked<'_> {
    fn len(&self) -> usize {
        self.graph.edges
    }

    fn scan(&self, range: Range<usize>, visit: &mut dyn FnMut(&[Edge])) {
        dispatch!(self.level, simd => scan(simd, self, range, visit));
    }
}

#[simd]
fn scan<S: Simd>(_: S, checked: &Checked, range: Range<usize>, visit: &mut dyn FnMut(&[Edge])) {
    let Checked { graph, weighting, first_fault, .. } = checked;
    let (items, reach) = (checked.items as u32, weighting.reach());
    let mut batch = vec![Edge::default(); BATCH_EDGES.min(range.len())];
    let scratch = &mut Vec::new();
    for start in range.clone().step_by(BATCH_EDGES) {
        let edges = &mut batch[..BATCH_EDGES.min(range.end - start)];
        graph.load(start, weighting.sign(), scratch, edges);
        let is_good = |edge: &Edge| (edge.high < items) & edge.weight.is_finite();
        if !edges.iter().fold(true, |all, edge| all & is_good(edge) & (edge.weight <= reach)) {
            for (edge, index) in edges.iter_mut().zip(start..) {
                if !is_good(edge) && graph.fault(index).is_some() {
                    first_fault.fetch_min(index, Relaxed);
                    *edge = Edge::default();
                } else if edge.weight > reach {
                    edge.low = edge.high;
                }
            }
        }
        visit(edges);
    }
}
