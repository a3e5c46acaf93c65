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

/// Makes [`Metric`], and all that follows from the list of them.
macro_rules! metrics {
    (
        |$given:ident, $job:ident|
        $(
            $(#[$about:meta])*
            $variant:ident $({ $($(#[$meaning:meta])* $option:ident: $type:ty = $default:expr,)+ })?:
            $($name:literal)|+ => $build:expr,
        )+
    ) => {
        /// A distance between items. SciPy's names keep SciPy's meanings.
        ///
        /// Each measures [`Points`](crate::Points) unless it says otherwise.
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        #[non_exhaustive]
        pub enum Metric {
            $($(#[$about])* $variant $({ $($(#[$meaning])* $option: $type,)+ })?,)+
        }

        impl Metric {
            /// Every name that [`Metric::from_name`] accepts.
            pub const NAMES: &[&str] = &[$($($name),+),+];

            /// The options that give this metric with its name.
            pub fn options(self) -> MetricOptions {
                match self {
                    $(Self::$variant $({ $($option),+ })? => {
                        MetricOptions { $($($option: $option.into(),)+)? ..Default::default() }
                    })+
                }
            }

            fn name(self) -> &'static str {
                match self {
                    $(Self::$variant { .. } => [$($name),+][0],)+
                }
            }

            /// Takes the options that it uses out of those `left`.
            fn named(name: &str, left: &mut MetricOptions) -> Option<Self> {
                Some(match name {
                    $($($name)|+ => Self::$variant $({$(
                        $option: Option::from(std::mem::take(&mut left.$option)).unwrap_or($default),
                    )+})?,)+
                    _ => return None,
                })
            }

            #[allow(unused_variables, reason = "a norm's options are read with the norm")]
            fn measure($given: build::Given, $job: $crate::mst::Job) -> Result<$crate::Tree, Error> {
                match $given.metric {
                    $(Self::$variant $({ $($option),+ })? => $build,)+
                }
            }
        }
    };
}
pub(super) use metrics;

impl Metric {
    /// Looks a metric up by name, in any letter case.
    ///
    /// # Errors
    /// If the name is unknown, or an option is out of range or belongs to another metric.
    pub fn from_name(name: &str, options: &MetricOptions) -> Result<Self, Error> {
        let mut left = *options;
        let metric = Self::named(&name.to_ascii_lowercase(), &mut left);
        let metric = metric.ok_or_else(|| Error::UnknownMetric(name.to_owned()))?;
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
        f.pad(self.name())
    }
}
