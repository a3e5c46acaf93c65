//! Metrics by name, and their options.

use std::fmt;

use super::minkowski::Minkowski;
use crate::{Error, Metric, Unit};

/// The options that go with a metric's name. Fill the rest with `..Default::default()`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MetricOptions {
    /// The power of `minkowski`; 2 if absent.
    pub p: Option<f64>,
    /// Of `haversine`; kilometres if absent.
    pub unit: Option<Unit>,
    /// Of `mismatches` and `hamming`; 0 if absent.
    pub tolerance: Option<f64>,
    /// For `mismatches`, `hamming`, `jaccard` and `dice`.
    pub packed: bool,
    /// Of `alleles` and `snps`; 0.5 if absent.
    pub min_called: Option<f64>,
}

const NAMED: [(&str, Metric); 22] = [
    ("euclidean", Metric::Euclidean),
    ("sqeuclidean", Metric::SquaredEuclidean),
    ("manhattan", Metric::Manhattan),
    ("cityblock", Metric::Manhattan),
    ("chebyshev", Metric::Chebyshev),
    ("minkowski", Metric::Minkowski { p: 2.0 }),
    ("cosine", Metric::Cosine),
    ("correlation", Metric::Correlation),
    ("canberra", Metric::Canberra),
    ("braycurtis", Metric::BrayCurtis),
    ("seuclidean", Metric::StandardEuclidean),
    ("mahalanobis", Metric::Mahalanobis),
    ("haversine", Metric::Haversine { unit: Unit::Kilometres }),
    ("mismatches", Metric::Mismatches { tolerance: 0.0, packed: false }),
    ("hamming", Metric::Hamming { tolerance: 0.0, packed: false }),
    ("jaccard", Metric::Jaccard { packed: false }),
    ("tanimoto", Metric::Jaccard { packed: false }),
    ("dice", Metric::Dice { packed: false }),
    ("alleles", Metric::Alleles { min_called: 0.5 }),
    ("snps", Metric::Snps { min_called: 0.5 }),
    ("levenshtein", Metric::Levenshtein),
    ("precomputed", Metric::Precomputed),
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
        let &(_, mut metric) = named.ok_or_else(|| Error::UnknownMetric(name.to_owned()))?;
        let mut left = *options;
        match &mut metric {
            Self::Minkowski { p } => *p = left.p.take().unwrap_or(*p),
            Self::Haversine { unit } => *unit = left.unit.take().unwrap_or(*unit),
            Self::Mismatches { tolerance, packed } | Self::Hamming { tolerance, packed } => {
                *tolerance = left.tolerance.take().unwrap_or(*tolerance);
                *packed = std::mem::take(&mut left.packed);
            }
            Self::Jaccard { packed } | Self::Dice { packed } => {
                *packed = std::mem::take(&mut left.packed);
            }
            Self::Alleles { min_called } | Self::Snps { min_called } => {
                *min_called = left.min_called.take().unwrap_or(*min_called);
            }
            _ => {}
        }
        let unused = [
            ("p", left.p.is_some()),
            ("unit", left.unit.is_some()),
            ("tolerance", left.tolerance.is_some()),
            ("packed", left.packed),
            ("min_called", left.min_called.is_some()),
        ];
        match unused.into_iter().find(|(_, is_given)| *is_given) {
            Some((option, _)) => Err(Error::UnusedOption { option, metric }),
            None => metric.check().map(|()| metric),
        }
    }

    /// The options that give this metric with its name.
    pub fn options(self) -> MetricOptions {
        let none = MetricOptions::default();
        match self {
            Self::Minkowski { p } => MetricOptions { p: Some(p), ..none },
            Self::Haversine { unit } => MetricOptions { unit: Some(unit), ..none },
            Self::Mismatches { tolerance, packed } | Self::Hamming { tolerance, packed } => {
                MetricOptions { tolerance: Some(tolerance), packed, ..none }
            }
            Self::Jaccard { packed } | Self::Dice { packed } => MetricOptions { packed, ..none },
            Self::Alleles { min_called } | Self::Snps { min_called } => {
                MetricOptions { min_called: Some(min_called), ..none }
            }
            _ => none,
        }
    }

    /// Refuses options that are out of range.
    pub(super) fn check(self) -> Result<(), Error> {
        let require = |holds: bool, name, value, expected| {
            if holds { Ok(()) } else { Err(Error::BadParameter { name, value, expected }) }
        };
        match self {
            Self::Minkowski { p } => Minkowski::new(p).map(drop),
            Self::Mismatches { tolerance, packed } | Self::Hamming { tolerance, packed } => {
                require(tolerance >= 0.0, "tolerance", tolerance, "at least 0")?;
                require(tolerance == 0.0 || !packed, "tolerance", tolerance, "0 for packed bits")
            }
            Self::Alleles { min_called } | Self::Snps { min_called } => {
                require((0.0..=1.0).contains(&min_called), "min_called", min_called, "from 0 to 1")
            }
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = std::mem::discriminant(self);
        let named = NAMED.iter().find(|(_, metric)| std::mem::discriminant(metric) == kind);
        f.pad(named.expect("every metric has a name").0)
    }
}
