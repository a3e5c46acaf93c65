//! A norm in a periodic box, where each difference is taken the short way round.

use fearless_simd::{Simd, f64x8};

use super::chebyshev::Chebyshev;
use super::formula::Measured;
use super::manhattan::Manhattan;
use super::minkowski::Minkowski;
use super::{Costs, Norm, Squares};
use crate::bound::{Bound, Exact};
use crate::coordinates::Coordinates;
use crate::mst::pairs::Pairs;
use crate::mst::{self, Job};
use crate::run::{Cancelled, Run};
use crate::{Error, Points, Tree};

/// A norm that is chosen as it runs, so that the engines are compiled for boxes only once.
#[derive(Clone, Copy)]
pub(super) enum AnyNorm {
    Squares(Squares),
    Manhattan(Manhattan),
    Chebyshev(Chebyshev),
    Minkowski(Minkowski),
}

macro_rules! with_norm {
    ($any:expr, $norm:ident => $body:expr) => {
        match $any {
            AnyNorm::Squares($norm) => $body,
            AnyNorm::Manhattan($norm) => $body,
            AnyNorm::Chebyshev($norm) => $body,
            AnyNorm::Minkowski($norm) => $body,
        }
    };
}
pub(super) use with_norm;

pub(super) fn build(points: Points, norm: AnyNorm, job: Job) -> Result<Tree, Error> {
    let (plan, columns) = (job.plan, points.columns());
    let norm = Periodic { sides: &sides(points), norm };
    job.run(mst::is_brief(points.rows(), columns, norm, &plan), |run| {
        mst::span(Points::new(&wrapped(points, run)?, columns)?, norm, None, &plan, run)
    })
}

/// The side of the box in each column. An open one is the greatest number.
pub(super) fn sides(points: Points) -> Vec<f64> {
    let sides = if points.sides.is_empty() { &[f64::MAX] } else { points.sides };
    sides.iter().map(|side| side.min(f64::MAX)).cycle().take(points.columns()).collect()
}

/// The values of the points, moved into their box.
pub(super) fn wrapped(points: Points, run: &Run) -> Result<Vec<f64>, Error> {
    points.check_exact()?;
    points.check_finite(run)?;
    let sides = sides(points);
    Ok(run.buffer(points.rows() * sides.len(), |index| {
        let (value, side) = (points.values.get(index), sides[index % sides.len()]);
        // The remainder of a tiny negative value rounds up to the whole side.
        if (0.0..side).contains(&value) || side == f64::MAX {
            value
        } else {
            value.rem_euclid(side) % side
        }
    }))
}

#[derive(Clone, Copy)]
pub(super) struct Periodic<'a> {
    pub sides: &'a [f64],
    pub norm: AnyNorm,
}

impl Norm for Periodic<'_> {
    #[inline(always)]
    fn side(self, column: usize) -> Option<f64> {
        Some(self.sides[column])
    }

    #[inline(always)]
    fn fold(self, reduced: f64, difference: f64) -> f64 {
        with_norm!(self.norm, norm => norm.fold(reduced, difference))
    }

    #[inline(always)]
    fn fold_lanes<S: Simd>(self, reduced: f64x8<S>, difference: f64x8<S>) -> f64x8<S> {
        with_norm!(self.norm, norm => norm.fold_lanes(reduced, difference))
    }

    #[inline(always)]
    fn distance(self, reduced: f64) -> f64 {
        with_norm!(self.norm, norm => norm.distance(reduced))
    }

    #[inline(always)]
    fn distance_lanes<S: Simd>(self, reduced: f64x8<S>) -> f64x8<S> {
        with_norm!(self.norm, norm => norm.distance_lanes(reduced))
    }

    fn reduce(self, distance: f64) -> f64 {
        with_norm!(self.norm, norm => norm.reduce(distance))
    }

    fn greatest_difference(self, reduced: f64, columns: usize) -> f64 {
        with_norm!(self.norm, norm => norm.greatest_difference(reduced, columns))
    }

    fn costs(self) -> Costs {
        let exact = with_norm!(self.norm, norm => norm.costs().exact) + 0.15;
        Costs { exact, estimate: exact, bound: exact, has_head: false }
    }

    fn bound(self, coordinates: &Coordinates, run: &Run) -> Result<impl Bound, Cancelled> {
        let measured =
            Measured { formula: self, coordinates, max_distance: f64::MAX, level: run.level };
        Ok(Exact(move |rows: &[u32], columns: &[u32]| measured.weigh_all(rows, columns)))
    }
}
