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

    /// HDBSCAN's λ for a weight that is not negative.
    pub(crate) fn density(&self, weight: f64) -> f64 {
        if self.similarity { weight } else { weight.recip() }
    }

    /// The greatest distance wanted. It is finite, so infinity can stand for "no edge".
    pub(crate) fn reach(&self) -> f64 {
        self.max_distance.map_or(f64::MAX, |weight| self.distance(weight).min(f64::MAX))
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.min_samples == 0 {
            return Err(Error::BadParameter {
                name: "min_samples",
                value: 0.0,
                expected: "at least 1",
            });
        }
        match self.max_distance {
            Some(value) if value.is_nan() => {
                Err(Error::BadParameter { name: "max_distance", value, expected: "a number" })
            }
            Some(value) => self.check_threshold(value),
            None => Ok(()),
        }
    }

    pub(crate) fn check_items(&self, items: usize) -> Result<(), Error> {
        let (name, value, expected) =
            ("min_samples", self.min_samples as f64, "at most the number of items");
        if self.min_samples > items {
            Err(Error::BadParameter { name, value, expected })
        } else {
            Ok(())
        }
    }

    pub(crate) fn check_threshold(&self, threshold: f64) -> Result<(), Error> {
        if self.shares && threshold >= 1.0 { Err(Error::ShareThreshold(threshold)) } else { Ok(()) }
    }
}
