//! What a build is asked for, and where it runs.

use std::ops::ControlFlow;

use fearless_simd::Level;

use crate::kernel::cuda::Gpu;
use crate::run::{Progress, Run};
use crate::{Algorithm, Edge, Error, Tree, Weighting};

/// Which edges a build is to find.
#[derive(Clone, Copy)]
pub(crate) enum Task<'a> {
    Span,
    /// The same, given the tree of the first rows.
    Extend(&'a Tree),
    /// The same, given the trees of the rows before `split` and of the rest, as one forest.
    Join {
        known: &'a Tree,
        split: usize,
    },
    /// The lightest from each of some rows to the first `known`.
    Nearest {
        rows: &'a [u32],
        known: usize,
    },
}

impl<'a> Task<'a> {
    /// The cheaper way to add this many rows. New rows change old core distances, and a pass over
    /// a great many of them gains nothing on a new build.
    pub fn adding(rows: usize, tree: &'a Tree) -> Self {
        let pays = tree.weighting.min_samples == 1
            && rows > 0
            && 2 * rows * tree.items <= tree.distinct_pairs();
        if pays { Self::Extend(tree) } else { Self::Span }
    }
}

/// The checked settings of a [`Builder`](crate::Builder).
#[derive(Clone, Copy)]
pub(crate) struct Plan<'a> {
    pub task: Task<'a>,
    pub algorithm: Algorithm,
    pub weighting: Weighting,
    pub threads: usize,
    pub level: Level,
    pub gpu: Option<Gpu>,
}

impl Plan<'_> {
    /// The tree for an engine's sorted edges.
    pub fn tree(&self, items: usize, mut edges: Vec<Edge>) -> Tree {
        let weighting = self.weighting;
        edges.truncate(edges.partition_point(|edge| edge.weight <= weighting.reach()));
        edges.shrink_to_fit();
        if weighting.similarity {
            edges.iter_mut().for_each(|edge| edge.weight = weighting.distance(edge.weight));
        }
        Tree { items, edges, weighting }
    }
}

pub(crate) struct Job<'a, 'b> {
    pub plan: Plan<'b>,
    pub progress: Option<Box<Progress<'a>>>,
}

impl Job<'_, '_> {
    /// Does `work` on new threads or, if it is brief, on this one.
    pub fn run<T: Send>(
        self,
        is_brief: bool,
        work: impl FnOnce(&Run) -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        let Plan { threads, level, .. } = self.plan;
        if is_brief {
            return work(&Run::serial(level));
        }
        let mut progress = self.progress.unwrap_or_else(|| Box::new(|_| ControlFlow::Continue(())));
        Run::threaded(level, threads, &mut progress, work)
    }

    /// The tree of the sorted edges that `solve` finds, in about this many cycles per pair.
    pub fn tree(
        self,
        items: usize,
        pair_cost: usize,
        solve: impl FnOnce(&Plan, &Run) -> Result<Vec<Edge>, Error> + Send,
    ) -> Result<Tree, Error> {
        let plan = self.plan;
        let is_brief = items as f64 * (items as f64 / 2.0 + 500.0) * (pair_cost as f64) < 2e6;
        Ok(plan.tree(items, self.run(is_brief, |run| solve(&plan, run))?))
    }
}
