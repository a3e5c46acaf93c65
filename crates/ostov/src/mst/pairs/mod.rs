//! Forests of items under any distance, which the engines know only as [`Pairs`].

mod boruvka;
pub(crate) mod index;
mod prim;
mod repeats;
mod triangle;

pub(crate) use repeats::Repeats;
pub(crate) use triangle::Triangle;

use super::{Algorithm, Plan, kruskal};
use crate::bound::{Blocks, Bound};
use crate::run::{Cancelled, Run};
use crate::sort::sort_edges;
use crate::{Edge, Error};

/// Items and their deciding distance, which is infinite where there is no edge.
pub(crate) trait Pairs: Sync {
    /// The number of rows.
    fn len(&self) -> usize;

    /// Edges above this are not wanted.
    fn max_distance(&self) -> f64;

    /// Sets the weight of each edge.
    fn weigh(&self, edges: &mut [Edge]);

    /// The distance of each of `rows` to each of `columns`, which may be far cheaper per pair.
    fn weigh_all(&self, rows: &[u32], columns: &[u32]) -> Vec<f64> {
        let pairs = rows.iter().flat_map(|&a| columns.iter().map(move |&b| Edge::new(a, b, 0.0)));
        let mut edges: Vec<_> = pairs.collect();
        self.weigh(&mut edges);
        edges.into_iter().map(|edge| edge.weight).collect()
    }

    /// A bound on the blocks that these items make, in order, if the distance has one.
    fn blocks(&self, _: &[u32], _: &Run) -> Result<Option<Box<dyn Blocks + '_>>, Cancelled> {
        Ok(None)
    }

    /// The rows that are copies of earlier ones.
    fn repeats(&self, _: &Run) -> Result<Repeats, Cancelled> {
        Ok(Repeats::none(self.len()))
    }

    /// The sorted forest of some `items`, if an index finds their close pairs without a pass.
    fn indexed(&self, _items: &[u32], _: &Run) -> Result<Option<Vec<Edge>>, Cancelled> {
        Ok(None)
    }
}

/// The sorted edges of the minimum spanning forest.
pub(crate) fn solve<B: Bound>(
    pairs: &dyn Pairs,
    bound: impl FnOnce() -> Result<B, Cancelled>,
    plan: &Plan,
    run: &Run,
) -> Result<Vec<Edge>, Error> {
    let repeats = pairs.repeats(run)?;
    let items = &repeats.distinct;
    let forest = match plan.algorithm {
        Algorithm::Prim | Algorithm::Boruvka => unfiltered(pairs, items, plan.algorithm, run)?,
        Algorithm::Auto | Algorithm::Kruskal => match pairs.indexed(items, run)? {
            Some(forest) => forest,
            None => kruskal::forest(pairs, bound()?, items, run)?,
        },
    };
    Ok(repeats.attach(forest, run)?)
}

/// The sorted forest by one of the algorithms that weigh every pair.
fn unfiltered(
    pairs: &dyn Pairs,
    items: &[u32],
    algorithm: Algorithm,
    run: &Run,
) -> Result<Vec<Edge>, Cancelled> {
    match algorithm {
        Algorithm::Boruvka => boruvka::forest(pairs, items, run),
        _ => sort_edges(prim::forest(pairs, items, run)?, run),
    }
}
