//! The largest absolute difference.

use fearless_simd::{f64x8, prelude::*};

use super::{Costs, NarrowNorm, Norm};
use crate::bound::{Bound, Differences};
use crate::coordinates::Coordinates;
use crate::run::{Cancelled, Run};

#[derive(Clone, Copy)]
pub(crate) struct Chebyshev;

impl Norm for Chebyshev {
    #[inline(always)]
    fn fold(self, reduced: f64, difference: f64) -> f64 {
        reduced.max(difference.abs())
    }

    #[inline(always)]
    fn fold_lanes<S: Simd>(self, reduced: f64x8<S>, difference: f64x8<S>) -> f64x8<S> {
        reduced.max(difference.abs())
    }

    #[inline(always)]
    fn join(self, a: f64, b: f64) -> f64 {
        a.max(b)
    }

    fn keeps_whole(self) -> bool {
        true
    }

    fn costs(self) -> Costs {
        Costs { exact: 0.18, estimate: 0.19, bound: 0.065, has_head: false }
    }

    fn bound(self, coordinates: &Coordinates, run: &Run) -> Result<impl Bound, Cancelled> {
        Ok(Differences::new(coordinates, self, run.level))
    }
}

impl NarrowNorm for Chebyshev {
    #[inline(always)]
    fn fold_narrow<S: Simd>(self, reduced: S::f32s, difference: S::f32s) -> S::f32s {
        reduced.max(difference.abs())
    }
}
