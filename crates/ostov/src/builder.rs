//! The way in: settings, and the steps from points to a tree.

use std::ops::ControlFlow;

use fearless_simd::Level;

use crate::coordinates::Coordinates;
use crate::metric::{Norm, NormJob, Projection};
use crate::mst::{self, Model, Problem};
use crate::run::{Progress, Run};
use crate::{Algorithm, Error, Metric, Points, Tree};

/// Builds the minimum spanning tree of `points` with the default settings of [`Builder`].
///
/// # Errors
/// As for [`Builder::spanning_tree`].
pub fn spanning_tree(points: Points, metric: Metric) -> Result<Tree, Error> {
    Builder::new().spanning_tree(points, metric)
}

/// Settings for building a tree.
///
/// ```
/// use std::ops::ControlFlow;
/// use ostov::{Builder, Metric, Points};
///
/// let forest = Builder::new()
///     .threads(4)
///     .max_distance(2.0)
///     .progress(|done| {
///         eprintln!("{:.0}%", 100.0 * done);
///         ControlFlow::Continue(())
///     })
///     .spanning_tree(Points::new(&[0, 1, 3, 7], 1)?, Metric::Manhattan)?;
///
/// assert_eq!(forest.parts(), 2);
/// # Ok::<(), ostov::Error>(())
/// ```
#[derive(Default)]
#[must_use]
pub struct Builder<'a> {
    algorithm: Algorithm,
    threads: usize,
    max_distance: Option<f64>,
    progress: Option<Box<Progress<'a>>>,
    /// The instruction set, if not the processor's best.
    level: Option<Level>,
}

impl<'a> Builder<'a> {
    /// The whole tree, by [`Algorithm::Auto`], on every core.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the algorithm. Every one gives the same edges.
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Sets the number of threads; 0 is one per core. Small inputs start none.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Stops early: only edges up to and including this distance are found.
    pub fn max_distance(self, max_distance: f64) -> Self {
        Self { max_distance: Some(max_distance), ..self }
    }

    /// Calls `progress` with the share of the work done, every 50 ms, on the calling thread.
    /// Returning [`ControlFlow::Break`] ends the build with [`Error::Cancelled`].
    pub fn progress(self, progress: impl FnMut(f64) -> ControlFlow<()> + 'a) -> Self {
        Self { progress: Some(Box::new(progress)), ..self }
    }

    #[cfg(test)]
    pub(crate) fn level(self, level: Level) -> Self {
        Self { level: Some(level), ..self }
    }

    /// Builds the exact minimum spanning tree of `points`.
    ///
    /// # Errors
    /// If a value is not finite, a row has no distance under the metric, distances overflow or
    /// vanish in float64, a setting is out of range, or the build is cancelled.
    pub fn spanning_tree(self, points: Points, metric: Metric) -> Result<Tree, Error> {
        if let Some(value) = self.max_distance.filter(|value| value.is_nan() || *value < 0.0) {
            return Err(Error::BadParameter {
                name: "max_distance",
                value,
                expected: "at least 0",
            });
        }
        metric.define(Build { settings: self, points })
    }
}

struct Build<'a> {
    settings: Builder<'a>,
    points: Points<'a>,
}

impl NormJob for Build<'_> {
    type Output = Tree;

    fn run<N: Norm>(self, norm: N, projection: Option<Projection>) -> Result<Tree, Error> {
        let Self {
            settings: Builder { algorithm, threads, max_distance, progress, level },
            points,
        } = self;
        let level = level.unwrap_or_else(Level::new);
        let build = |run: &Run| {
            let coordinates = &Coordinates::new(points, projection, norm, run)?;
            // Distances too small to trust must reach the check below, however early the stop.
            let least = Coordinates::least_distance(norm);
            let reach = max_distance.map_or(f64::INFINITY, |limit| limit.max(least));
            let problem = Problem { coordinates, norm, max_distance: reach, level };
            let mut edges = mst::solve(&problem, algorithm, run)?;
            coordinates.check_resolved(&edges, norm)?;
            if let Some(max_distance) = max_distance {
                edges.truncate(edges.partition_point(|edge| edge.weight <= max_distance));
                edges.shrink_to_fit();
            }
            Ok(Tree { items: points.rows(), edges, max_distance })
        };
        if Model::new(points.rows(), points.columns(), norm, level).is_brief(algorithm) {
            return build(&Run::serial(level));
        }
        let mut progress = progress.unwrap_or_else(|| Box::new(|_| ControlFlow::Continue(())));
        Run::threaded(level, threads, &mut progress, build)
    }
}
