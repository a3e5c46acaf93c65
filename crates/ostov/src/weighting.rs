//! What a tree's weights mean.

use crate::Error;

/// The settings that a [`Tree`](crate::Tree) needs to be read rightly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weighting {
    /// The weight at which building stopped, if it was told to.
    pub max_distance: Option<f64>,
    /// Whether higher weights are closer.
    pub similarity: bool,
    /// Above 1, the weights are mutual reachabilities for this many samples.
    pub min_samples: usize,
    /// Whether the weights are `hamming` shares, for which a threshold of 1 or more is a mistake.
    pub shares: bool,
}

impl Default for Weighting {
    fn default() -> Self {
        Self { max_distance: None, similarity: false, min_samples: 1, shares: false }
    }
}

impl Weighting {
    /// Engines see a similarity as its negative, which is exact.
    pub(crate) fn sign(&self) -> f64 {
        if self.similarity { -1.0 } else { 1.0 }
    }

    /// A weight as a number that is lower for closer items, and never −0. It is its own inverse.
    #[inline]
    pub(crate) fn distance(&self, weight: f64) -> f64 {
        weight * self.sign() + 0.0
    }

    /// The greatest distance wanted. It is finite, so infinity can stand for "no edge".
    pub(crate) fn reach(&self) -> f64 {
        self.max_distance.map_or(f64::MAX, |weight| self.distance(weight).min(f64::MAX))
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        match self.max_distance {
            Some(value) if value.is_nan() => {
                Err(Error::BadParameter { name: "max_distance", value, expected: "a number" })
            }
            Some(value) => self.check_threshold(value),
            None => Ok(()),
        }
    }

    pub(crate) fn check_threshold(&self, threshold: f64) -> Result<(), Error> {
        if self.shares && threshold >= 1.0 { Err(Error::ShareThreshold(threshold)) } else { Ok(()) }
    }
}
