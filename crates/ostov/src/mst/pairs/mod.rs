//! Forests of items under any distance, which the engines know only as [`Pairs`].

mod boruvka;
pub(crate) mod index;
mod nearest;
mod prim;
mod repeats;
pub(crate) mod table;
mod triangle;

pub(crate) use repeats::Repeats;
pub(crate) use triangle::Triangle;

use super::kruskal::{self, extension};
use super::{Algorithm, Plan, Task};
use crate::bound::{Blocks, Bound, Exact};
use crate::reach::{self, Cores, Reach};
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

    /// A limit that every distance below this one is within, and that bounds can tell from it.
    fn below(&self, _distance: f64) -> Option<f64> {
        None
    }

    /// A bound on the blocks that these items make, in order, if the distance has one.
    fn blocks(&self, _: &[u32], _: &Run) -> Result<Option<Box<dyn Blocks + '_>>, Cancelled> {
        Ok(None)
    }

    /// The rows that are copies of earlier ones.
    fn repeats(&self, _: &Run) -> Result<Repeats, Cancelled> {
        Ok(Repeats::none(self.len()))
    }

    /// Whether the `max_distance` is small enough for an index.
    fn has_index(&self) -> bool {
        false
    }

    /// The sorted forest of some `items`, if an index finds their close pairs without a pass.
    fn indexed(&self, _items: &[u32], _: &Run) -> Result<Option<Vec<Reach>>, Cancelled> {
        Ok(None)
    }
}

/// The bound for a distance that has no cheaper one.
pub(crate) fn exact(pairs: &dyn Pairs) -> impl Bound {
    Exact(|rows: &[u32], columns: &[u32]| pairs.weigh_all(rows, columns))
}

/// The sorted edges of the minimum spanning forest.
pub(crate) fn solve<B: Bound>(
    pairs: &dyn Pairs,
    bound: impl Fn() -> Result<B, Cancelled>,
    plan: &Plan,
    run: &Run,
) -> Result<Vec<Edge>, Error> {
    let extends = || {
        matches!(plan.algorithm, Algorithm::Auto | Algorithm::Kruskal)
            && plan.weighting.min_samples == 1
            && !pairs.has_index()
    };
    let extended = match plan.task {
        Task::Nearest { rows, known } => return Ok(nearest::edges(pairs, rows, known, run)?),
        Task::Extend(tree) if extends() => extension::forest(pairs, &bound()?, tree, run)?,
        Task::Join { known, split } if extends() => {
            extension::join(pairs, bound()?, known, split, run)?
        }
        _ => None,
    };
    if let Some(forest) = extended {
        return Ok(reach::edges(forest));
    }
    let repeats = pairs.repeats(run)?;
    let (items, min_samples) = (&repeats.distinct, plan.weighting.min_samples);
    let (forest, cores) = if let Algorithm::Prim | Algorithm::Boruvka = plan.algorithm {
        let cores = kruskal::cores(pairs, &repeats, min_samples, run)?;
        (unfiltered(pairs, &cores, items, plan.algorithm, run)?, cores)
    } else if min_samples == 1
        && let Some(forest) = pairs.indexed(items, run)?
    {
        (forest, Cores::default())
    } else {
        let bound = bound()?;
        match plan.gpu.map_or(Ok(None), |gpu| bound.on_gpu(gpu, run))? {
            Some(tensors) => {
                kruskal::gpu::forest(pairs, (&bound, &tensors), &repeats, min_samples, run)?
            }
            None => kruskal::forest(pairs, bound, &repeats, min_samples, run)?,
        }
    };
    Ok(reach::edges(repeats.attach(forest, &cores, run)?))
}

/// The sorted forest by one of the algorithms that weigh every pair.
fn unfiltered(
    pairs: &dyn Pairs,
    cores: &Cores,
    items: &[u32],
    algorithm: Algorithm,
    run: &Run,
) -> Result<Vec<Reach>, Cancelled> {
    let edges = match algorithm {
        Algorithm::Boruvka => boruvka::forest(pairs, cores, items, run)?,
        _ => prim::forest(pairs, cores, items, run)?,
    };
    sort_edges(edges, run)
}
