//! Distances made of the sum of squared differences.

use std::f64::consts::FRAC_PI_2;

use fearless_simd::{f64x8, prelude::*};

use super::{Costs, Norm};
use crate::bound::{Bound, Dots};
use crate::coordinates::Coordinates;
use crate::run::{Cancelled, Run};

/// What is taken of the sum of squares.
#[derive(Clone, Copy)]
pub(crate) enum Squares {
    Root,
    Whole,
    /// Between unit vectors, this is one minus their cosine.
    Half,
    /// Between unit vectors, the great-circle distance on a sphere.
    Arc {
        diameter: f64,
    },
}

impl Norm for Squares {
    #[inline(always)]
    fn fold(self, reduced: f64, difference: f64) -> f64 {
        reduced + difference * difference
    }

    #[inline(always)]
    fn fold_lanes<S: Simd>(self, reduced: f64x8<S>, difference: f64x8<S>) -> f64x8<S> {
        reduced + difference * difference
    }

    #[inline(always)]
    fn estimate_lanes<S: Simd>(self, reduced: f64x8<S>, difference: f64x8<S>) -> f64x8<S> {
        difference.mul_add(difference, reduced)
    }

    #[inline(always)]
    fn distance(self, reduced: f64) -> f64 {
        match self {
            Self::Root => reduced.sqrt(),
            Self::Whole => reduced,
            Self::Half => reduced / 2.0,
            Self::Arc { diameter } => diameter * (reduced.sqrt() / 2.0).min(1.0).asin(),
        }
    }

    #[inline(always)]
    fn distance_lanes<S: Simd>(self, reduced: f64x8<S>) -> f64x8<S> {
        match self {
            Self::Root => reduced.sqrt(),
            _ => f64x8::from_fn(reduced.simd, |lane| self.distance(reduced[lane])),
        }
    }

    #[inline(always)]
    fn reduce(self, distance: f64) -> f64 {
        match self {
            Self::Root => distance * distance,
            Self::Whole => distance,
            Self::Half => distance * 2.0,
            Self::Arc { diameter } => match distance / diameter {
                half_angle @ ..FRAC_PI_2 => (2.0 * half_angle.sin()).powi(2),
                _ => f64::INFINITY,
            },
        }
    }

    #[inline(always)]
    fn length(self, reduced: f64) -> f64 {
        reduced.sqrt()
    }

    fn greatest_difference(self, reduced: f64, columns: usize) -> f64 {
        (reduced / columns as f64).sqrt()
    }

    fn keeps_whole(self) -> bool {
        true
    }

    fn costs(self) -> Costs {
        Costs { exact: 0.18, estimate: 0.15, bound: 0.0085, has_head: true }
    }

    fn bound(self, coordinates: &Coordinates, run: &Run) -> Result<impl Bound, Cancelled> {
        Dots::new(coordinates, self, run)
    }
}
