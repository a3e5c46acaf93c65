//! Points as positions in a space where boxes bound distances, for the metrics that have one.

use super::periodic::{self, AnyNorm, Periodic};
use super::{Norm, haversine};
use crate::coordinates::Coordinates;
use crate::run::Run;
use crate::{Error, Metric, Points};

/// Covers the rounding of a distance, and of the way back to a reduced one.
const MARGIN: f64 = 1e-6;

/// The coordinates that the engines see, and their norm.
pub(crate) struct Space<'a> {
    pub coordinates: &'a Coordinates<'a>,
    norm: Periodic<'a>,
}

impl Metric {
    /// Whether [`Self::in_space`] takes this metric.
    pub(crate) fn has_space(self) -> bool {
        matches!(self, Self::Haversine { .. }) || self.norm().is_some()
    }

    /// Checks the points, and does `work` in their space.
    pub(crate) fn in_space<T>(
        self,
        points: Points,
        run: &Run,
        work: impl FnOnce(&Space) -> T,
    ) -> Result<T, Error> {
        let (vectors, wrapped);
        let (points, (norm, projection)) = match self {
            _ if !points.sides.is_empty() => {
                let norm = self.box_norm()?;
                wrapped = periodic::wrapped(points, run)?;
                (Points::new(&wrapped, points.columns())?.in_box(points.sides)?, (norm, None))
            }
            Self::Haversine { unit } => {
                vectors = haversine::unit_vectors(points, run)?;
                (Points::new(vectors.as_flattened(), 3)?, (AnyNorm::Squares(unit.norm()), None))
            }
            _ => {
                let items = "positions in space";
                (points, self.norm().ok_or(Error::WrongItems { metric: self, items })?)
            }
        };
        let norm = Periodic { sides: &periodic::sides(points), norm };
        Ok(work(&Space { coordinates: &Coordinates::new(points, projection, norm, run)?, norm }))
    }
}

impl Space<'_> {
    /// A [`gap`](Self::gap) that no two points up to this distance apart are beyond.
    pub fn reach(&self, distance: f64) -> f64 {
        // Distances too small to trust must be seen, so that they are refused.
        self.norm.reduce(distance.max(Coordinates::least_distance(self.norm))) * (1.0 + MARGIN)
    }

    /// The reach of a distance that is `factor` times as long as that of another.
    pub fn widened(&self, reach: f64, factor: f64) -> f64 {
        self.norm.reduce(self.norm.distance(reach) * factor)
    }

    /// The least reduced distance between two boxes, each a low and a high side per column.
    #[inline]
    pub fn gap(&self, a: &[[f64; 2]], b: &[[f64; 2]]) -> f64 {
        let columns = a.iter().zip(b).zip(self.norm.sides);
        columns.fold(0.0, |reduced, ((a, b), side)| {
            let (open, farthest) = ((a[0] - b[1]).max(b[0] - a[1]), (a[1] - b[0]).max(b[1] - a[0]));
            self.norm.fold(reduced, open.min(side - farthest).max(0.0))
        })
    }
}
