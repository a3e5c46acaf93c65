//! Forests of edge lists.

mod boruvka;
mod kruskal;
mod neighbourhoods;
mod prim;
mod source;

pub(crate) use self::neighbourhoods::{Known, Neighbourhoods};
pub(crate) use self::source::implied_items;
use self::source::{Checked, Source};
use super::{Algorithm, Job};
use crate::run::{Cancelled, Run};
use crate::sort::sort_edges;
use crate::{Edge, Error, Graph, Tree};

/// Whether so few edges are done sooner than threads would pay for themselves.
pub(crate) fn is_brief(edges: usize) -> bool {
    edges < 30_000
}

pub(crate) fn build(graph: Graph, job: Job) -> Result<Tree, Error> {
    let plan = job.plan;
    job.run(is_brief(graph.edges), |run| {
        let checked = Checked::new(graph, plan.weighting, run)?;
        plan.weighting.check_items(checked.items)?;
        let edges = match plan.weighting.min_samples {
            1 => forest(&checked, checked.items, plan.algorithm, run)?,
            _ => Neighbourhoods::new(&checked, checked.items, Known::default(), &plan, run)?
                .forest(run)?,
        };
        checked.finish()?;
        Ok(plan.tree(checked.items, edges))
    })
}

/// The sorted edges of the minimum spanning forest.
pub(crate) fn forest(
    source: &dyn Source,
    items: usize,
    algorithm: Algorithm,
    run: &Run,
) -> Result<Vec<Edge>, Cancelled> {
    let edges = match algorithm {
        Algorithm::Auto | Algorithm::Kruskal => return kruskal::forest(source, items, run),
        Algorithm::Boruvka => boruvka::forest(source, items, run)?,
        Algorithm::Prim => prim::forest(source, items, run)?,
    };
    sort_edges(edges, run)
}

#[cfg(test)]
mod tests;
