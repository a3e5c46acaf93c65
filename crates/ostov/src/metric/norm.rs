//! What an engine needs to know about a distance between vectors.

use fearless_simd::{f64x8, prelude::*};

use crate::bound::Bound;
use crate::coordinates::Coordinates;
use crate::run::{Cancelled, Run};

/// A distance that grows with the difference in each coordinate.
///
/// The differences are folded, in column order, into a *reduced* distance, such as the sum of
/// squares. Engines compare those, and take the root only where the order of two edges needs it.
pub(crate) trait Norm: Copy + Send + Sync {
    /// Folds one coordinate's difference into a reduced distance.
    fn fold(self, reduced: f64, difference: f64) -> f64;

    /// [`Norm::fold`] in each lane, bit for bit.
    fn fold_lanes<S: Simd>(self, reduced: f64x8<S>, difference: f64x8<S>) -> f64x8<S>;

    /// [`Norm::fold_lanes`], or something faster that is within one part in 2²⁹ of it.
    #[inline(always)]
    fn estimate_lanes<S: Simd>(self, reduced: f64x8<S>, difference: f64x8<S>) -> f64x8<S> {
        self.fold_lanes(reduced, difference)
    }

    /// The distance for a reduced distance. It never falls as the latter grows.
    #[inline(always)]
    fn distance(self, reduced: f64) -> f64 {
        reduced
    }

    #[inline(always)]
    fn distance_lanes<S: Simd>(self, reduced: f64x8<S>) -> f64x8<S> {
        f64x8::from_fn(reduced.simd, |lane| self.distance(reduced[lane]))
    }

    /// The inverse of [`Norm::distance`], up to rounding.
    #[inline(always)]
    fn reduce(self, distance: f64) -> f64 {
        distance
    }

    /// A measure of a reduced distance that obeys the triangle inequality.
    #[inline(always)]
    fn length(self, reduced: f64) -> f64 {
        reduced
    }

    /// The reduced distance over two sets of columns.
    #[inline(always)]
    fn join(self, a: f64, b: f64) -> f64 {
        a + b
    }

    /// A difference that `columns` coordinates can all have without passing `reduced`.
    fn greatest_difference(self, reduced: f64, columns: usize) -> f64 {
        reduced / columns as f64
    }

    /// Whether whole differences fold to whole numbers, exactly while those are small.
    fn keeps_whole(self) -> bool {
        false
    }

    /// The fastest lower bound on this distance.
    fn bound(self, coordinates: &Coordinates, run: &Run) -> Result<impl Bound, Cancelled>;

    fn costs(self) -> Costs;

    /// The length after which a column repeats, in a periodic box.
    #[inline(always)]
    fn side(self, _column: usize) -> Option<f64> {
        None
    }

    /// A difference in a column, taken the short way round.
    #[inline(always)]
    fn wrap(self, column: usize, difference: f64) -> f64 {
        self.side(column).map_or(difference, |side| difference.abs().min(side - difference.abs()))
    }

    #[inline(always)]
    fn wrap_lanes<S: Simd>(self, column: usize, difference: f64x8<S>) -> f64x8<S> {
        self.wrap_gaps(column, difference, difference.abs())
    }

    /// The least such difference between two ranges, given the least and the greatest in open space.
    #[inline(always)]
    fn wrap_gaps<S: Simd>(self, column: usize, least: f64x8<S>, greatest: f64x8<S>) -> f64x8<S> {
        match self.side(column) {
            Some(side) => least.abs().min(-greatest + side),
            None => least,
        }
    }

    /// The deciding reduced distance, for the differences in open space.
    #[inline(always)]
    fn reduced(self, differences: impl Iterator<Item = f64>) -> f64 {
        let step =
            |reduced, (column, difference)| self.fold(reduced, self.wrap(column, difference));
        differences.enumerate().fold(0.0, step)
    }
}

/// Cycles per pair and coordinate, for choosing an engine.
#[derive(Clone, Copy)]
pub(crate) struct Costs {
    /// Of [`Norm::fold_lanes`].
    pub exact: f64,
    /// Of [`Norm::estimate_lanes`].
    pub estimate: f64,
    /// Of [`Norm::bound`].
    pub bound: f64,
    /// Whether that bound can test leading principal components alone.
    pub has_head: bool,
}

/// A norm that can be folded in float32, with each term within 1000 roundings.
pub(crate) trait NarrowNorm: Norm {
    fn fold_narrow<S: Simd>(self, reduced: S::f32s, difference: S::f32s) -> S::f32s;
}

/// Reduced distances, or estimates of them, that differ by more than this share belong to
/// different distances, in the same order.
pub(crate) const DOUBT: f64 = 1e-8;

/// The leading 32 bits of a reduced distance: a compact stand-in that orders like it.
///
/// A step is at least one part in 2²¹, far more than an estimate's error or a root's rounding. So
/// keys more than [`Key::SLACK`] apart belong to different distances, in the same order. Closer
/// keys are settled by the deciding distances.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key(pub u32);

impl Key {
    pub const SLACK: u32 = 1;

    /// Above every reduced distance that checked coordinates have, and finite with slack added.
    pub const FAR: Self = Self::of(1e307);

    #[inline(always)]
    pub const fn of(reduced: f64) -> Self {
        Self((reduced.to_bits() >> 32) as u32)
    }

    /// A key that no distance up to `max_distance` is clearly above.
    pub fn limit(norm: impl Norm, max_distance: f64) -> Self {
        Self::of(norm.reduce(max_distance)).min(Self::FAR)
    }

    #[inline(always)]
    pub fn clearly_above(self, other: Self) -> bool {
        self.0 > other.0 + Self::SLACK
    }

    /// The least reduced distance whose key is clearly above this one.
    #[inline(always)]
    pub fn ceiling(self) -> f64 {
        f64::from_bits(u64::from(self.0 + Self::SLACK + 1) << 32)
    }
}
