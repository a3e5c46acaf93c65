//! The way in: settings, and a method for each kind of input.

use std::ops::ControlFlow;

use fearless_simd::Level;

use crate::items::check_item_count;
use crate::kernel::cuda::Gpu;
use crate::metric::Function;
use crate::mst::{Job, Plan, Task, sparse};
use crate::run::Progress;
use crate::{Algorithm, Device, EdgeStream, Error, Graph, Items, Metric, Tree, Weighting};

/// Builds the minimum spanning tree of `items` with the default settings of [`Builder`].
///
/// # Errors
/// As for [`Builder::spanning_tree`].
pub fn spanning_tree<'a>(items: impl Into<Items<'a>>, metric: Metric) -> Result<Tree, Error> {
    Builder::new().spanning_tree(items, metric)
}

/// Builds the minimum spanning forest of `graph` with the default settings of [`Builder`].
///
/// # Errors
/// As for [`Builder::spanning_forest`].
pub fn spanning_forest(graph: Graph) -> Result<Tree, Error> {
    Builder::new().spanning_forest(graph)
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
    device: Device,
    threads: usize,
    weighting: Weighting,
    progress: Option<Box<Progress<'a>>>,
    /// The instruction set, if not the processor's best.
    level: Option<Level>,
    /// Takes less of a GPU than it has.
    limit_gpu: Option<fn(Gpu) -> Gpu>,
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

    /// Chooses what filters the pairs of wide data. Under [`Algorithm::Auto`], narrow data and small
    /// inputs stay on the processor, where they are faster.
    pub fn device(self, device: Device) -> Self {
        Self { device, ..self }
    }

    /// Sets the number of threads; 0 is one per core. Small inputs start none.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Stops early: only edges up to and including this distance are found. For similarities,
    /// it is the least score wanted.
    pub fn max_distance(self, max_distance: f64) -> Self {
        Self { weighting: Weighting { max_distance: Some(max_distance), ..self.weighting }, ..self }
    }

    /// Takes the numbers of a graph, a matrix or a function as similarities: higher is closer.
    /// The tree keeps the scores themselves, highest first.
    pub fn similarity(self, similarity: bool) -> Self {
        Self { weighting: Weighting { similarity, ..self.weighting }, ..self }
    }

    /// Above 1, builds the tree of *mutual reachability*, which HDBSCAN uses: no edge is lighter
    /// than the distance from either end to its `min_samples`-th nearest item, itself included.
    /// Ties go by the plain distance. An item with too few neighbours has no edges.
    pub fn min_samples(self, min_samples: usize) -> Self {
        Self { weighting: Weighting { min_samples, ..self.weighting }, ..self }
    }

    /// Calls `progress` with the share of the work done, every 50 ms, on the calling thread.
    /// Returning [`ControlFlow::Break`] ends the build with [`Error::Cancelled`].
    pub fn progress(self, progress: impl FnMut(f64) -> ControlFlow<()> + 'a) -> Self {
        Self { progress: Some(Box::new(progress)), ..self }
    }

    pub(crate) fn weighting(self, weighting: Weighting) -> Self {
        Self { weighting, ..self }
    }

    #[cfg(test)]
    pub(crate) fn level(self, level: Level) -> Self {
        Self { level: Some(level), ..self }
    }

    #[cfg(test)]
    pub(crate) fn limit_gpu(self, limit: fn(Gpu) -> Gpu) -> Self {
        Self { limit_gpu: Some(limit), ..self }
    }

    /// Builds the exact minimum spanning tree of `items`.
    ///
    /// # Errors
    /// If the metric does not suit the items, a value is not finite, a row has no distance under
    /// the metric, distances overflow or vanish in float64, a setting is out of range, or the build
    /// is cancelled.
    pub fn spanning_tree<'b>(
        self,
        items: impl Into<Items<'b>>,
        metric: Metric,
    ) -> Result<Tree, Error> {
        self.measure(&items.into(), metric, Task::Span)
    }

    pub(crate) fn measure(
        mut self,
        items: &Items,
        metric: Metric,
        task: Task,
    ) -> Result<Tree, Error> {
        self.weighting.shares = metric.is_share();
        self.weighting.check_items(items.count())?;
        if self.device == Device::Cuda
            && matches!(items, Items::Points(points) if !points.sides.is_empty())
        {
            return Err(Error::NotOnGpu("a periodic box".to_owned()));
        }
        let Job { plan, progress } = self.job(Some(metric))?;
        metric.build(items, Job { plan: Plan { task, ..plan }, progress })
    }

    /// Builds the tree of any `items` under a symmetric `distance`, which is given the earlier
    /// item first. By default it is called once for each pair, or
    /// about three times with [`Builder::min_samples`].
    ///
    /// ```
    /// let words = ["a", "the", "of", "between"];
    /// let by_length = |a: &&str, b: &&str| a.len().abs_diff(b.len()) as f64;
    /// let tree = ostov::Builder::new().spanning_tree_by(&words, by_length)?;
    ///
    /// assert_eq!(tree.weight(), Some(6.0));
    /// # Ok::<(), ostov::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::BadDistance`] as soon as a distance is NaN or infinite, and as for
    /// [`Builder::spanning_tree`].
    pub fn spanning_tree_by<T: Sync>(
        self,
        items: &[T],
        distance: impl Fn(&T, &T) -> f64 + Sync,
    ) -> Result<Tree, Error> {
        check_item_count(items.len())?;
        self.weighting.check_items(items.len())?;
        let fill = |row: usize, first: usize, out: &mut [f64]| {
            for (out, other) in out.iter_mut().zip(&items[first..]) {
                *out = distance(&items[row], other);
                if !out.is_finite() {
                    return;
                }
            }
        };
        Function::build(items.len(), &fill, self.job(None)?)
    }

    /// Builds the minimum spanning forest of `graph`.
    ///
    /// # Errors
    /// If a weight is not finite, an item number or a setting is out of range, or the build is
    /// cancelled.
    pub fn spanning_forest(self, graph: Graph) -> Result<Tree, Error> {
        sparse::build(graph, self.job(None)?)
    }

    /// Starts a forest whose edges arrive one by one. It reports no progress.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn stream(self) -> Result<EdgeStream, Error> {
        Ok(EdgeStream::new(self.job(None)?.plan))
    }

    pub(crate) fn job(self, metric: Option<Metric>) -> Result<Job<'a, 'static>, Error> {
        let Self { algorithm, device, threads, weighting, progress, level, limit_gpu } = self;
        weighting.check()?;
        let level = level.unwrap_or_else(Level::new);
        let gpu = device.open(metric, algorithm)?.map(limit_gpu.unwrap_or(|gpu| gpu));
        let plan = Plan { task: Task::Span, algorithm, weighting, threads, level, gpu };
        Ok(Job { plan, progress })
    }
}
