//! Mutual reachability on edges.
//!
//! Core distances only fall as more edges arrive. So an edge that is inside the core of neither end
//! keeps its weight for good, and can be merged like any other. Each item's nearest edges and the
//! forest of those *settled* ones stand for the whole list.

use std::ops::Range;

use super::source::{Source, TASK_EDGES};
use crate::Edge;
use crate::edge::ordinal;
use crate::mst::Plan;
use crate::mst::merge::merge_parts;
use crate::reach::{self, Cores};
use crate::run::{Cancelled, Run};

/// Items are searched in up to this many ranges, each a task.
const RANGES: usize = 1 << 9;
/// On a dense graph, one task in this many first gives bounds that rule out most of the edges.
const THINNING: usize = 4;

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

/// What an earlier search leaves to the next.
#[derive(Clone, Default)]
pub(crate) struct Known {
    /// Of the first items.
    pub cores: Vec<f64>,
    /// So many edges at the start of the source gave those cores.
    pub edges: usize,
}

impl Neighbourhoods {
    pub fn new(
        source: &dyn Source,
        items: usize,
        Known { cores: mut bounds, edges: known }: Known,
        plan: &Plan,
        run: &Run,
    ) -> Result<Self, Cancelled> {
        bounds.resize(items, f64::INFINITY);
        let size = plan.weighting.min_samples - 1;
        let enough = TASK_EDGES.max(size.saturating_mul(items));
        let thinnings = ((source.len() - known) / enough).max(1).ilog(THINNING);
        let mut lists = Vec::new();
        for step in (0..=thinnings).rev().map(|times| THINNING.pow(times)) {
            lists = search(source, known, step, size, &lists, &mut bounds, run)?;
        }
        let core = |item: u32| bounds[item as usize];
        let nearest = run.map(lists, |ends| {
            // Of an edge that is on both lists, one copy is enough.
            let is_copy = |end: &End| end.item > end.other && end.weight < core(end.other);
            let ends = ends.into_iter().filter(|end| !is_copy(end));
            Vec::from_iter(ends.map(|end| Edge::new(end.item, end.other, end.weight)))
        })?;
        let settled =
            super::forest(&Settled { source, cores: &bounds }, items, plan.algorithm, run)?;
        Ok(Self { cores: Cores(bounds), nearest: run.concat(nearest)?, settled })
    }

    /// The sorted forest under mutual reachability.
    pub fn forest(self, run: &Run) -> Result<Vec<Edge>, Cancelled> {
        let Self { cores, nearest, settled } = self;
        let mut parts = run.map(nearest.chunks(TASK_EDGES), |edges| {
            let mut raised = cores.raise_all(edges.iter().copied(), f64::MAX);
            // The forest of the settled edges stands for the rest.
            raised.retain(|reach| reach.plain < reach.edge.weight);
            raised
        })?;
        drop(nearest);
        parts.push(run.buffer(settled.len(), |at| Cores::default().raise(settled[at])));
        merge_parts(cores.0.len(), parts, run).map(reach::edges)
    }
}

/// The edges that are inside no core. The others read as loops, which are no edges.
struct Settled<'a> {
    source: &'a dyn Source,
    cores: &'a [f64],
}

impl Source for Settled<'_> {
    fn len(&self) -> usize {
        self.source.len()
    }

    fn scan(&self, range: Range<usize>, visit: &mut dyn FnMut(&[Edge])) {
        let (core, mut batch) = (|item: u32| self.cores[item as usize], Vec::new());
        self.source.scan(range, &mut |edges| {
            batch.clear();
            batch.extend(edges.iter().map(|&edge| {
                let is_settled = edge.weight >= core(edge.low).max(core(edge.high));
                Edge { high: if is_settled { edge.high } else { edge.low }, ..edge }
            }));
            visit(&batch);
        });
    }
}

/// Each item's `size` nearest ends, among its `earlier` ones and those below its bound in one of
/// each `step` tasks. They lower that bound.
fn search(
    source: &dyn Source,
    known: usize,
    step: usize,
    size: usize,
    earlier: &[Vec<End>],
    bounds: &mut [f64],
    run: &Run,
) -> Result<Vec<Vec<End>>, Cancelled> {
    let ranges = (source.len() >> 10).clamp(1, RANGES);
    let width = bounds.len().div_ceil(ranges).next_power_of_two();
    let parts = run.map(source.tasks().step_by(step), |task| {
        let mut ends = Vec::with_capacity(2 * task.len());
        // An end that only ties with a bound changes no core. Those that gave the bound stay, since
        // a saved catalogue finds its cores again from its edges alone.
        let takes_ties = task.start < known;
        let is_near = |end: &End| {
            let bound = bounds[end.item as usize];
            end.weight < bound || takes_ties && end.weight == bound
        };
        source.scan(task, &mut |edges| {
            for &Edge { weight, low, high } in edges.iter().filter(|edge| edge.low != edge.high) {
                let both =
                    [(low, high), (high, low)].map(|(item, other)| End { weight, item, other });
                ends.extend(both.into_iter().filter(is_near));
            }
        });
        Groups::new(ends.iter(), ranges, |end| end.item as usize >> width.ilog2())
    })?;
    run.map(bounds.chunks_mut(width).enumerate(), |(range, bounds)| {
        let ends = parts.iter().flat_map(|part| &part.ends[part.of(range)]);
        let ends = ends.chain(earlier.get(range).into_iter().flatten());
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

    fn of(&self, group: usize) -> Range<usize> {
        self.starts[group]..self.starts[group + 1]
    }
}
