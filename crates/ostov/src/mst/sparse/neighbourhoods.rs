//! Mutual reachability on edges.
//!
//! Core distances only fall as more edges arrive. So an edge that is inside the core of neither end
//! keeps its weight for good, and can be merged like any other. Each item's nearest edges and the
//! forest of those *settled* ones stand for the whole list.

use super::source::{Source, TASK_EDGES};
use crate::Edge;
use crate::edge::ordinal;
use crate::mst::Plan;
use crate::mst::merge::merge;
use crate::reach::{self, Cores};
use crate::run::{Cancelled, Run};

/// Items are searched in up to this many ranges, each a task.
const RANGES: usize = 1 << 9;
/// On a dense graph, one task in this many first gives bounds that rule out most of the edges.
const THINNING: usize = 8;

pub(crate) struct Neighbourhoods {
    /// Infinite for an item with too few neighbours.
    pub cores: Cores,
    pub nearest: Vec<Edge>,
    /// Sorted.
    pub settled: Vec<Edge>,
}

/// An edge as one of its items sees it.
#[derive(Clone, Copy, Default)]
struct End {
    weight: f64,
    item: u32,
    other: u32,
}

impl Neighbourhoods {
    /// `bounds` are the core distances of the first items among only some of the edges.
    pub fn new(
        source: &dyn Source,
        items: usize,
        Cores(mut bounds): Cores,
        plan: &Plan,
        run: &Run,
    ) -> Result<Self, Cancelled> {
        bounds.resize(items, f64::INFINITY);
        let size = plan.weighting.min_samples - 1;
        let enough = TASK_EDGES.max(size.saturating_mul(items));
        let thinnings = (source.len() / enough).max(1).ilog(THINNING);
        let mut lists = Vec::new();
        for step in (0..=thinnings).rev().map(|times| THINNING.pow(times)) {
            lists = search(source, step, size, &mut bounds, run)?;
        }
        let core = |item: u32| bounds[item as usize];
        let nearest = run.map(lists, |ends| {
            // Of an edge that is on both lists, one copy is enough.
            let is_copy = |end: &End| end.item > end.other && end.weight < core(end.other);
            let ends = ends.into_iter().filter(|end| !is_copy(end));
            Vec::from_iter(ends.map(|end| Edge::new(end.item, end.other, end.weight)))
        })?;
        let is_settled = |edge: &Edge| edge.weight >= core(edge.low).max(core(edge.high));
        let settled = run.concat(source.filter(is_settled, run)?)?;
        let settled = super::forest(&settled, items, plan.algorithm, run)?;
        Ok(Self { cores: Cores(bounds), nearest: run.concat(nearest)?, settled })
    }

    /// The sorted forest under mutual reachability.
    pub fn forest(self, run: &Run) -> Result<Vec<Edge>, Cancelled> {
        let chunks = self.nearest.chunks(TASK_EDGES).chain(self.settled.chunks(TASK_EDGES));
        let raised = run.map(chunks, |edges| self.cores.raise_all(edges.to_vec(), f64::MAX))?;
        merge(self.cores.0.len(), run.concat(raised)?, run).map(reach::edges)
    }
}

/// Each item's `size` nearest ends in one of each `step` tasks, which lower its bound.
fn search(
    source: &dyn Source,
    step: usize,
    size: usize,
    bounds: &mut [f64],
    run: &Run,
) -> Result<Vec<Vec<End>>, Cancelled> {
    let ranges = (source.len() >> 10).clamp(1, RANGES);
    let width = bounds.len().div_ceil(ranges).next_power_of_two();
    let parts = run.map(source.tasks().step_by(step), |task| {
        let mut ends = Vec::with_capacity(2 * task.len());
        source.scan(task, &mut |edges| {
            for &Edge { weight, low, high } in edges.iter().filter(|edge| edge.low != edge.high) {
                let both =
                    [(low, high), (high, low)].map(|(item, other)| End { weight, item, other });
                ends.extend(both.into_iter().filter(|end| weight <= bounds[end.item as usize]));
            }
        });
        Groups::new(ends.iter(), ranges, |end| end.item as usize >> width.ilog2())
    })?;
    run.map(bounds.chunks_mut(width).enumerate(), |(range, bounds)| {
        let ends = parts.iter().flat_map(|part| &part.ends[part.of(range)]);
        let mut groups = Groups::new(ends, bounds.len(), |end| end.item as usize & (width - 1));
        let mut kept = Vec::new();
        for (item, bound) in bounds.iter_mut().enumerate() {
            let places = groups.of(item);
            *bound = bound.min(keep_nearest(&mut groups.ends[places], size, &mut kept));
        }
        kept
    })
}

/// Adds the ends to the `size` nearest distinct items to `kept`, and returns the core distance.
fn keep_nearest(ends: &mut [End], size: usize, kept: &mut Vec<End>) -> f64 {
    let first = kept.len();
    ends.sort_unstable_by_key(|end| end.other);
    let repeats = ends.chunk_by(|a, b| a.other == b.other);
    kept.extend(repeats.flat_map(|ends| ends.iter().min_by_key(|end| ordinal(end.weight))));
    if kept.len() - first < size {
        return f64::INFINITY;
    }
    kept[first..].select_nth_unstable_by_key(size - 1, |end| ordinal(end.weight));
    kept.truncate(first + size);
    kept[first + size - 1].weight
}

/// Ends in order of a small number.
struct Groups {
    ends: Vec<End>,
    starts: Vec<usize>,
}

impl Groups {
    fn new<'a>(
        ends: impl Iterator<Item = &'a End> + Clone,
        count: usize,
        group: impl Fn(&End) -> usize,
    ) -> Self {
        let mut starts = vec![0; count + 1];
        ends.clone().for_each(|end| starts[group(end)] += 1);
        (0..count).for_each(|group| starts[group + 1] += starts[group]);
        let mut sorted = vec![End::default(); starts[count]];
        ends.for_each(|end| {
            starts[group(end)] -= 1;
            sorted[starts[group(end)]] = *end;
        });
        Self { ends: sorted, starts }
    }

    fn of(&self, group: usize) -> std::ops::Range<usize> {
        self.starts[group]..self.starts[group + 1]
    }
}
