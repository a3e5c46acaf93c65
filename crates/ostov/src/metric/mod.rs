//! The distances, by name and by definition.

mod chebyshev;
mod cosine;
pub(crate) mod estimate;
mod euclidean;
mod manhattan;
mod minkowski;
mod norm;

use std::fmt;

pub(crate) use chebyshev::Chebyshev;
pub(crate) use cosine::{Direction, Projection};
pub(crate) use euclidean::Squares;
pub(crate) use manhattan::Manhattan;
pub(crate) use minkowski::Minkowski;
pub(crate) use norm::{Costs, DOUBT, Key, NarrowNorm, Norm};

use crate::Error;

/// A distance between vectors. The names and meanings are SciPy's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Metric {
    /// The straight-line distance.
    #[default]
    Euclidean,
    /// The sum of squared differences.
    SquaredEuclidean,
    /// The sum of absolute differences.
    Manhattan,
    /// The largest absolute difference.
    Chebyshev,
    /// The `p`-th root of the sum of absolute differences to the power `p`.
    Minkowski {
        /// From 0.001 to 1000, or infinity.
        p: f64,
    },
    /// One minus the cosine of the angle between the vectors.
    Cosine,
    /// One minus Pearson's correlation of the vectors.
    Correlation,
}

/// The options that go with a metric's name.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MetricOptions {
    /// The power of `minkowski`; 2 if absent.
    pub p: Option<f64>,
}

const NAMED: [(&str, Metric); 8] = [
    ("euclidean", Metric::Euclidean),
    ("sqeuclidean", Metric::SquaredEuclidean),
    ("manhattan", Metric::Manhattan),
    ("cityblock", Metric::Manhattan),
    ("chebyshev", Metric::Chebyshev),
    ("minkowski", Metric::Minkowski { p: 2.0 }),
    ("cosine", Metric::Cosine),
    ("correlation", Metric::Correlation),
];

impl Metric {
    /// Every name that [`Metric::from_name`] accepts.
    pub const NAMES: &[&str] = &{
        let mut names = [""; NAMED.len()];
        let mut index = 0;
        while index < names.len() {
            names[index] = NAMED[index].0;
            index += 1;
        }
        names
    };

    /// Looks a metric up by name, in any letter case.
    ///
    /// # Errors
    /// If the name is unknown, or an option is out of range or belongs to another metric.
    pub fn from_name(name: &str, options: &MetricOptions) -> Result<Self, Error> {
        let named = NAMED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let &(_, metric) = named.ok_or_else(|| Error::UnknownMetric(name.to_owned()))?;
        match (metric, options.p) {
            (_, None) => Ok(metric),
            (Self::Minkowski { .. }, Some(p)) => Minkowski::new(p).map(|_| Self::Minkowski { p }),
            (_, Some(_)) => Err(Error::UnusedOption { option: "p", metric }),
        }
    }

    /// Runs `job` with this metric's definition: a norm, after an optional projection of each row.
    pub(crate) fn define<J: NormJob>(self, job: J) -> Result<J::Output, Error> {
        match self {
            Self::Euclidean | Self::Minkowski { p: 2.0 } => job.run(Squares::Root, None),
            Self::SquaredEuclidean => job.run(Squares::Whole, None),
            Self::Manhattan | Self::Minkowski { p: 1.0 } => job.run(Manhattan, None),
            Self::Chebyshev | Self::Minkowski { p: f64::INFINITY } => job.run(Chebyshev, None),
            Self::Minkowski { p } => job.run(Minkowski::new(p)?, None),
            Self::Cosine => job.run(Squares::Half, Some(Projection::Unit)),
            Self::Correlation => job.run(Squares::Half, Some(Projection::CentredUnit)),
        }
    }
}

/// Work that is compiled once for each kind of norm.
pub(crate) trait NormJob {
    type Output;

    fn run<N: Norm>(self, norm: N, projection: Option<Projection>) -> Result<Self::Output, Error>;
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = std::mem::discriminant(self);
        let named = NAMED.iter().find(|(_, metric)| std::mem::discriminant(metric) == kind);
        f.pad(named.expect("every metric has a name").0)
    }
}
