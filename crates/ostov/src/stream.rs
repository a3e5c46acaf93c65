//! A forest of more edges than memory holds.

use crate::items::check_item_count;
use crate::mst::sparse::{self, Known, Neighbourhoods};
use crate::mst::{Job, Plan};
use crate::reach::Reach;
use crate::run::{Cancelled, Run};
use crate::{Edge, Error, MAX_ITEMS, Tree};

/// Edges wait for a merge until there are this many for each item, [`LEAST_BATCH`], and twice as
/// many as the last merge kept.
const BATCH_PER_ITEM: usize = 4;
const LEAST_BATCH: usize = 1 << 18;

/// Takes edges one by one, in memory that follows the number of items. It has the rules of a
/// [`Graph`](crate::Graph).
///
/// ```
/// let mut stream = ostov::Builder::new().similarity(true).stream()?;
/// for (a, b, score) in [(0, 1, 0.95), (1, 2, 0.4), (0, 2, 0.7)] {
///     stream.push(a, b, score)?;
/// }
/// let tree = stream.finish(0)?;
///
/// assert_eq!(tree.cut(ostov::Cut::Threshold(0.95))?.labels(), [0, 0, 1]);
/// # Ok::<(), ostov::Error>(())
/// ```
pub struct EdgeStream {
    plan: Plan<'static>,
    items: usize,
    /// Those that the last merge kept, and then those that wait.
    edges: Vec<Edge>,
    kept: Known,
    /// No edge above this rank can enter the forest, until there is a new item.
    reach: u128,
}

impl EdgeStream {
    pub(crate) fn new(plan: Plan<'static>) -> Self {
        Self { plan, items: 0, edges: Vec::new(), kept: Known::default(), reach: 0 }
    }

    /// Adds an edge between two items, which are numbered from 0.
    ///
    /// # Errors
    /// If the weight is not finite, or a number is not below [`MAX_ITEMS`].
    #[inline]
    pub fn push(&mut self, a: u32, b: u32, weight: f64) -> Result<(), Error> {
        let edge = Edge::new(a, b, self.plan.weighting.distance(weight));
        if a != b && !weight.is_finite() {
            return Err(Error::BadDistance { rows: (a as usize, b as usize), value: weight });
        }
        if edge.high as usize >= self.items {
            if edge.high as usize >= MAX_ITEMS {
                return Err(Error::TooManyItems { items: edge.high as usize + 1 });
            }
            self.items = edge.high as usize + 1;
            self.reach = Reach::after(self.plan.weighting.reach()).edge.rank();
        }
        if a != b && edge.rank() <= self.reach {
            self.edges.push(edge);
            let batch = LEAST_BATCH.max(BATCH_PER_ITEM * self.items).max(2 * self.kept.edges);
            if self.edges.len() >= batch {
                self.merge()?;
            }
        }
        Ok(())
    }

    /// The forest on every item seen, or on `items` if that is more.
    ///
    /// # Errors
    /// If there are no items, too many, or fewer than `min_samples`.
    pub fn finish(self, items: usize) -> Result<Tree, Error> {
        self.finish_with(items, |_| {})
    }

    /// The forest and, under mutual reachability, a few edges that can stand for all those so far,
    /// as the forest's own do otherwise.
    pub(crate) fn finish_with_essential(
        self,
        items: usize,
    ) -> Result<(Tree, Option<Vec<Edge>>), Error> {
        let (weighting, mut essential) = (self.plan.weighting, None);
        let as_given = |edge: &Edge| Edge { weight: weighting.distance(edge.weight), ..*edge };
        let tree = self.finish_with(items, |near| {
            essential = Some(near.nearest.iter().chain(&near.settled).map(as_given).collect());
        })?;
        Ok((tree, essential))
    }

    fn finish_with(
        mut self,
        items: usize,
        inspect: impl FnOnce(&Neighbourhoods),
    ) -> Result<Tree, Error> {
        self.items = self.items.max(items);
        check_item_count(self.items)?;
        self.plan.weighting.check_items(self.items)?;
        let forest = match self.neighbourhoods()? {
            Some(near) => {
                self.edges = Vec::new();
                inspect(&near);
                self.run(near.nearest.len(), |run| near.forest(run))?
            }
            None => self.forest()?,
        };
        Ok(self.plan.tree(self.items, forest))
    }

    #[cold]
    fn merge(&mut self) -> Result<(), Error> {
        let (forest, nearest) = match self.neighbourhoods()? {
            Some(Neighbourhoods { cores, nearest, settled }) => {
                self.kept.cores = cores.0;
                (settled, nearest)
            }
            None => (self.forest()?, Vec::new()),
        };
        if let Some(heaviest) = forest.last().filter(|_| forest.len() + 1 == self.items) {
            self.reach = heaviest.rank();
        }
        self.edges.clear();
        self.edges.extend(forest.into_iter().chain(nearest));
        self.kept.edges = self.edges.len();
        Ok(())
    }

    fn forest(&self) -> Result<Vec<Edge>, Error> {
        let Self { edges, items, plan, .. } = self;
        self.run(edges.len(), |run| sparse::forest(edges, *items, plan.algorithm, run))
    }

    /// `None` if distances stay as they are.
    fn neighbourhoods(&self) -> Result<Option<Neighbourhoods>, Error> {
        let Self { edges, items, kept, plan, .. } = self;
        let find = |run: &Run| Neighbourhoods::new(edges, *items, kept.clone(), plan, run);
        (plan.weighting.min_samples > 1).then(|| self.run(edges.len(), find)).transpose()
    }

    /// Does some `work` on this many edges.
    fn run<T: Send>(
        &self,
        edges: usize,
        work: impl FnOnce(&Run) -> Result<T, Cancelled> + Send,
    ) -> Result<T, Error> {
        Job { plan: self.plan, progress: None }.run(sparse::is_brief(edges), |run| Ok(work(run)?))
    }
}
