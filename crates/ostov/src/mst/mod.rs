//! The engines, and the choice among them.

mod boruvka;
mod choose;
mod contract;
mod job;
mod kruskal;
pub(crate) mod lineup;
mod merge;
pub(crate) mod pairs;
mod prim;
mod problem;
pub(crate) mod sparse;

use std::fmt;
use std::str::FromStr;

use self::choose::Model;
pub(crate) use self::job::{Job, Plan, Task};
use self::problem::Problem;
use crate::coordinates::Coordinates;
use crate::metric::{Norm, Projection};
use crate::run::Run;
use crate::sort::sort_edges;
use crate::{Edge, Error, Points, Tree, Weighting};

/// How the tree is built. All give the same edges, in linear memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// Whichever suits the data.
    #[default]
    Auto,
    /// One pass over all pairs, merging those that a rough tree cannot rule out. Best for wide data.
    /// On a graph, Filter-Kruskal.
    Kruskal,
    /// One item at a time, against all the others. Best for small inputs.
    /// On a graph, it uses a priority queue.
    Prim,
    /// Rounds of merging components on a k-d tree. Best for narrow data.
    /// On a graph, it contracts them.
    Boruvka,
}

impl Algorithm {
    /// Every name that parses.
    pub const NAMES: &[&str] = &["auto", "kruskal", "prim", "boruvka"];
    pub(crate) const ALL: [Self; 4] = [Self::Auto, Self::Kruskal, Self::Prim, Self::Boruvka];
}

impl FromStr for Algorithm {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        crate::choice(name, Self::NAMES, &Self::ALL)
            .ok_or_else(|| Error::UnknownAlgorithm(name.to_owned()))
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize])
    }
}

/// Whether the tree of such points is done sooner than threads would pay for themselves.
pub(crate) fn is_brief(rows: usize, columns: usize, norm: impl Norm, plan: &Plan) -> bool {
    let is_light = rows * (plan.weighting.min_samples - 1) < 30_000;
    is_light && Model::new(rows, columns, norm, plan.level).is_brief(plan.algorithm)
}

/// The tree of points under a norm, after an optional projection of each row.
pub(crate) fn span<N: Norm>(
    points: Points,
    norm: N,
    projection: Option<Projection>,
    plan: &Plan,
    run: &Run,
) -> Result<Tree, Error> {
    let coordinates = &Coordinates::new(points, projection, norm, run)?;
    // Distances too small to trust must reach the check below, however early the stop.
    let least = Coordinates::least_distance(norm);
    let max_distance = plan.weighting.max_distance.map_or(f64::INFINITY, |limit| limit.max(least));
    let problem = &Problem { coordinates, norm, max_distance, level: run.level };
    if coordinates.may_vanish && plan.weighting.min_samples > 1 {
        // Core distances would hide such distances.
        let plain = Plan { weighting: Weighting::default(), ..*plan };
        coordinates.check_resolved(&solve(problem, plain, run)?, norm)?;
    }
    let edges = solve(problem, *plan, run)?;
    coordinates.check_resolved(&edges, norm)?;
    Ok(plan.tree(points.rows(), edges))
}

/// The sorted edges of the minimum spanning forest.
fn solve<N: Norm>(problem: &Problem<N>, plan: Plan, run: &Run) -> Result<Vec<Edge>, Error> {
    let min_samples = plan.weighting.min_samples;
    match if let Task::Nearest { .. } = plan.task { Algorithm::Kruskal } else { plan.algorithm } {
        Algorithm::Auto => {
            solve(problem, Plan { algorithm: choose::choose(problem, &plan, run)?, ..plan }, run)
        }
        Algorithm::Boruvka => Ok(boruvka::forest(problem, min_samples, run)?),
        Algorithm::Prim if min_samples == 1 => Ok(sort_edges(prim::forest(problem, run)?, run)?),
        Algorithm::Prim | Algorithm::Kruskal => {
            pairs::solve(problem, || problem.norm.bound(problem.coordinates, run), &plan, run)
        }
    }
}

#[cfg(test)]
mod tests;
