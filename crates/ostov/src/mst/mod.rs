//! The engines, and the choice among them.

mod boruvka;
mod choose;
mod kruskal;
mod merge;
mod prim;
mod problem;

use std::fmt;
use std::str::FromStr;

pub(crate) use choose::Model;
pub(crate) use problem::Problem;

use crate::metric::Norm;
use crate::run::Run;
use crate::sort::sort_edges;
use crate::{Edge, Error};

/// How the tree is built. All give the same edges, in linear memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// Whichever suits the data.
    #[default]
    Auto,
    /// One pass over all pairs, merging those that a rough tree cannot rule out. Best for wide data.
    Kruskal,
    /// One item at a time, against all the others. Best for small inputs.
    Prim,
    /// Rounds of merging components on a k-d tree. Best for narrow data.
    Boruvka,
}

impl Algorithm {
    /// Every name that parses.
    pub const NAMES: &[&str] = &["auto", "kruskal", "prim", "boruvka"];
    const ALL: [Self; 4] = [Self::Auto, Self::Kruskal, Self::Prim, Self::Boruvka];
}

impl FromStr for Algorithm {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let index = Self::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name));
        index.map(|index| Self::ALL[index]).ok_or_else(|| Error::UnknownAlgorithm(name.to_owned()))
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize])
    }
}

/// The sorted edges of the minimum spanning forest.
pub(crate) fn solve<N: Norm>(
    problem: &Problem<N>,
    algorithm: Algorithm,
    run: &Run,
) -> Result<Vec<Edge>, Error> {
    let edges = match algorithm {
        Algorithm::Auto => return solve(problem, choose::choose(problem, run)?, run),
        Algorithm::Prim => prim::forest(problem, run)?,
        Algorithm::Boruvka => boruvka::forest(problem, run)?,
        Algorithm::Kruskal => {
            let (items, mut edges) = problem.distinct(run)?;
            let bound = problem.norm.bound(problem.coordinates, run)?;
            edges.extend(kruskal::forest(problem, bound, &items, run)?);
            edges
        }
    };
    Ok(sort_edges(edges, run)?)
}

#[cfg(test)]
mod tests;
