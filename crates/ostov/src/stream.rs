//! A forest of more edges than memory holds.

use crate::items::check_item_count;
use crate::mst::sparse::{self, Neighbourhoods};
use crate::mst::{Job, Plan};
use crate::{Edge, Error, MAX_ITEMS, Tree};

/// Edges wait for a merge until there are this many for each item, or [`LEAST_BATCH`].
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
    /// The forest so far, and then the edges that wait.
    edges: Vec<Edge>,
    /// No edge above this distance can enter the forest, until there is a new item.
    reach: f64,
    near: Option<Neighbourhoods>,
}

impl EdgeStream {
    pub(crate) fn new(plan: Plan<'static>) -> Self {
        let near = Neighbourhoods::new(plan.weighting.min_samples);
        Self { plan, items: 0, edges: Vec::new(), reach: plan.weighting.reach(), near }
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
            (self.items, self.reach) = (edge.high as usize + 1, self.plan.weighting.reach());
        }
        if a != b && edge.weight <= self.reach {
            match &mut self.near {
                Some(near) => near.push(edge, &mut self.edges),
                None => self.edges.push(edge),
            }
            if self.edges.len() >= LEAST_BATCH.max(BATCH_PER_ITEM * self.items) {
                self.merge()?;
            }
        }
        Ok(())
    }

    /// The forest on every item seen, or on `items` if that is more.
    ///
    /// # Errors
    /// If there are no items, too many, or fewer than `min_samples`.
    pub fn finish(mut self, items: usize) -> Result<Tree, Error> {
        self.items = self.items.max(items);
        check_item_count(self.items)?;
        self.plan.weighting.check_items(self.items)?;
        let mut forest = self.forest()?;
        drop(self.edges);
        if let Some(near) = self.near {
            let job = Job { plan: self.plan, progress: None };
            forest = job.run(sparse::is_brief(self.items), |run| Ok(near.finish(forest, run)?))?;
        }
        Ok(self.plan.tree(self.items, forest))
    }

    /// Under mutual reachability, a few edges that can stand for all those so far, as the tree's
    /// own do otherwise.
    pub(crate) fn essential(&self) -> Result<Option<Vec<Edge>>, Error> {
        let Some(near) = &self.near else { return Ok(None) };
        let edges = near.held().chain(self.forest()?);
        Ok(Some(
            edges
                .map(|edge| Edge { weight: self.plan.weighting.distance(edge.weight), ..edge })
                .collect(),
        ))
    }

    #[cold]
    fn merge(&mut self) -> Result<(), Error> {
        let forest = self.forest()?;
        if let Some(heaviest) = forest.last().filter(|_| forest.len() + 1 == self.items) {
            self.reach = heaviest.weight;
        }
        self.edges.clear();
        self.edges.extend(forest);
        Ok(())
    }

    fn forest(&self) -> Result<Vec<Edge>, Error> {
        Job { plan: self.plan, progress: None }.run(sparse::is_brief(self.edges.len()), |run| {
            Ok(sparse::forest(&self.edges, self.items, self.plan.algorithm, run)?)
        })
    }
}
