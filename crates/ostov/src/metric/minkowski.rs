//! The p-th root of the sum of absolute differences to the power p.

use fearless_simd::{f64x8, prelude::*};

use super::{Costs, NarrowNorm, Norm};
use crate::Error;
use crate::bound::{Bound, Differences};
use crate::coordinates::Coordinates;
use crate::kernel::power;
use crate::run::{Cancelled, Run};

#[derive(Clone, Copy)]
pub(crate) struct Minkowski {
    p: f64,
}

impl Minkowski {
    pub fn new(p: f64) -> Result<Self, Error> {
        // Outside this range, the powers or the root of nearly any data leave float64.
        if (1e-3..=1e3).contains(&p) || p == f64::INFINITY {
            Ok(Self { p })
        } else {
            Err(Error::BadParameter { name: "p", value: p, expected: "from 0.001 to 1000, or inf" })
        }
    }
}

impl Norm for Minkowski {
    #[inline(always)]
    fn fold(self, reduced: f64, difference: f64) -> f64 {
        reduced + difference.abs().powf(self.p)
    }

    #[inline(always)]
    fn fold_lanes<S: Simd>(self, reduced: f64x8<S>, difference: f64x8<S>) -> f64x8<S> {
        f64x8::from_fn(reduced.simd, |lane| self.fold(reduced[lane], difference[lane]))
    }

    #[inline(always)]
    fn estimate_lanes<S: Simd>(self, reduced: f64x8<S>, difference: f64x8<S>) -> f64x8<S> {
        reduced + power::estimate(difference.abs(), self.p)
    }

    fn distance(self, reduced: f64) -> f64 {
        reduced.powf(self.p.recip())
    }

    fn reduce(self, distance: f64) -> f64 {
        distance.powf(self.p)
    }

    fn length(self, reduced: f64) -> f64 {
        if self.p < 1.0 { reduced } else { self.distance(reduced) }
    }

    fn greatest_difference(self, reduced: f64, columns: usize) -> f64 {
        self.distance(reduced / columns as f64).min(reduced)
    }

    fn costs(self) -> Costs {
        let (estimate, bound) = if self.p.fract() == 0.0 { (0.7, 0.3) } else { (6.0, 5.0) };
        Costs { exact: 40.0, estimate, bound, has_head: false }
    }

    fn bound(self, coordinates: &Coordinates, run: &Run) -> Result<impl Bound, Cancelled> {
        Ok(Differences::new(coordinates, self, run.level))
    }
}

impl NarrowNorm for Minkowski {
    #[inline(always)]
    fn fold_narrow<S: Simd>(self, reduced: S::f32s, difference: S::f32s) -> S::f32s {
        reduced + power::estimate_narrow::<S>(difference.abs(), self.p)
    }
}
