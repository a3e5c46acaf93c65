//! The great-circle distance. It grows with the chord between unit vectors, so the Euclidean
//! engines find its tree.

use std::fmt;
use std::str::FromStr;

use super::Squares;
use crate::mst::{self, Job};
use crate::run::Run;
use crate::{Error, Points, Tree, ValueFault};

const EARTH_RADIUS_KM: f64 = 6371.0088;
const KM_PER_MILE: f64 = 1.609344;

/// What a great-circle distance is measured in: along the Earth, or as an angle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Unit {
    #[default]
    Kilometres,
    Metres,
    Miles,
    Degrees,
    Arcseconds,
}

impl Unit {
    /// Every name that parses.
    pub const NAMES: &[&str] = &["km", "m", "mi", "deg", "arcsec"];
    const ALL: [Self; 5] =
        [Self::Kilometres, Self::Metres, Self::Miles, Self::Degrees, Self::Arcseconds];

    /// Between unit vectors.
    pub(super) fn norm(self) -> Squares {
        Squares::Arc { diameter: 2.0 * self.per_radian() }
    }

    fn per_radian(self) -> f64 {
        match self {
            Self::Kilometres => EARTH_RADIUS_KM,
            Self::Metres => EARTH_RADIUS_KM * 1000.0,
            Self::Miles => EARTH_RADIUS_KM / KM_PER_MILE,
            Self::Degrees => 1f64.to_degrees(),
            Self::Arcseconds => 3600f64.to_degrees(),
        }
    }
}

impl FromStr for Unit {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        crate::choice(name, Self::NAMES, &Self::ALL)
            .ok_or_else(|| Error::UnknownUnit(name.to_owned()))
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize])
    }
}

pub(super) fn build(places: Points, unit: Unit, job: Job) -> Result<Tree, Error> {
    let (plan, norm) = (job.plan, unit.norm());
    job.run(mst::is_brief(places.rows(), 3, norm, &plan), |run| {
        let vectors = unit_vectors(places, run)?;
        mst::span(Points::new(vectors.as_flattened(), 3)?, norm, None, &plan, run)
    })
}

pub(super) fn unit_vectors(places: Points, run: &Run) -> Result<Vec<[f64; 3]>, Error> {
    if places.columns() != 2 {
        return Err(Error::NotPlaces { columns: places.columns() });
    }
    places.check_finite(run)?;
    let vectors = run.buffer(places.rows(), |row| {
        let mut place = [0.0; 2];
        places.load(row, &mut place);
        unit_vector(place)
    });
    match vectors.iter().position(|vector| vector[0].is_nan()) {
        Some(row) if places.value(row, 0).abs() > 90.0 => {
            Err(places.bad_value(row, 0, ValueFault::NotLatitude))
        }
        Some(row) => Err(places.bad_value(row, 1, ValueFault::NotLongitude)),
        None => Ok(vectors),
    }
}

/// NaN if the place is not on the globe.
fn unit_vector([latitude, longitude]: [f64; 2]) -> [f64; 3] {
    if latitude.abs() > 90.0 || longitude.abs() > 360.0 {
        return [f64::NAN; 3];
    }
    let ((z, radius), (sine, cosine)) = (sin_cos(latitude), sin_cos(longitude));
    [radius * cosine, radius * sine, z]
}

/// Right angles are taken off exactly, so a pole, or longitudes 180 and −180, are one place.
fn sin_cos(degrees: f64) -> (f64, f64) {
    let quarters = (degrees / 90.0 + 4.5) as i32 - 4;
    let rest = degrees - 90.0 * f64::from(quarters);
    // A smaller angle would vanish when squared.
    let (sine, cosine) = if rest.abs() < 1e-100 { (0.0, 1.0) } else { rest.to_radians().sin_cos() };
    [(sine, cosine), (cosine, -sine), (-sine, -cosine), (-cosine, sine)][(quarters & 3) as usize]
}
