//! What a build is asked for, and where it runs.

use std::ops::ControlFlow;

use fearless_simd::Level;

use crate::run::{Progress, Run};
use crate::{Algorithm, Edge, Error, Tree, Weighting};

/// The checked settings of a [`Builder`](crate::Builder).
#[derive(Clone, Copy)]
pub(crate) struct Plan {
    pub algorithm: Algorithm,
    pub weighting: Weighting,
    pub threads: usize,
    pub level: Level,
}

impl Plan {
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

pub(crate) struct Job<'a> {
    pub plan: Plan,
    pub progress: Option<Box<Progress<'a>>>,
}

impl Job<'_> {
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
