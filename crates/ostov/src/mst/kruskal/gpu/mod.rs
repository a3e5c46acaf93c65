//! The same rough forest and pass, with a GPU to look at the pairs. It only rules pairs out: what it
//! lets through is weighed and merged as usual, so the edges are the same.

mod cores;
mod neighbours;
mod pass;
mod rough;
mod scan;
#[cfg(test)]
mod tests;

use super::pass::complete;
use super::tiles::Tiles;
use super::{share_beside_cores, with_cores};
use crate::Error;
use crate::bound::{Bound, Tensors};
use crate::mst::pairs::{Pairs, Repeats};
use crate::reach::{Cores, Reach};
use crate::run::Run;

const ROUGH_SHARE: f64 = 0.35;

/// As [`super::forest`].
pub(in crate::mst) fn forest(
    pairs: &dyn Pairs,
    (bound, tensors): (&impl Bound, &Tensors),
    repeats: &Repeats,
    min_samples: usize,
    run: &Run,
) -> Result<(Vec<Reach>, Cores), Error> {
    let items = &repeats.distinct;
    let share = share_beside_cores(min_samples);
    let rough = rough::forest(pairs, tensors, items, share * ROUGH_SHARE, run)?;
    let (rough, cores) = with_cores(pairs, items, rough, min_samples, run, |lineup| {
        if min_samples > cores::MOST_SAMPLES {
            let tiles = &Tiles::new(pairs, bound, lineup, run)?;
            return Ok(super::cores::find(tiles, repeats, min_samples, run)?);
        }
        cores::find(&Tiles::fine(pairs, bound, lineup, run)?, tensors, repeats, min_samples, run)
    })?;
    let share = share * (1.0 - ROUGH_SHARE);
    let forest = complete(pairs, &cores, items, rough, share, run, |lineup, sieve| {
        pass::advance(sieve, &Tiles::fine(pairs, bound, lineup, run)?, tensors)
    })?;
    Ok((forest, cores))
}
