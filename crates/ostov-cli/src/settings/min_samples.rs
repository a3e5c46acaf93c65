//! `--min-samples`, and the flag that it takes its default from.

use std::num::NonZeroUsize;

use anyhow::{Result, anyhow, ensure};
use ostov::{Cut, Error, MAX_ITEMS};

#[derive(Clone, Copy)]
pub struct MinSamples {
    pub(super) count: usize,
    /// What a message is to blame.
    pub(super) source: &'static str,
    pub(super) is_given: bool,
}

impl MinSamples {
    pub(super) fn check(given: Option<NonZeroUsize>, cuts: &[Cut]) -> Result<Self> {
        let (count, source) = match (given, cuts) {
            (None, [Cut::Hdbscan(hdbscan)]) => {
                (hdbscan.min_cluster_size, "--min-cluster-size, which --min-samples defaults to,")
            }
            _ => (given.map_or(1, NonZeroUsize::get), "--min-samples"),
        };
        let min_samples = Self { count, source, is_given: given.is_some() };
        ensure!(count <= MAX_ITEMS, min_samples.too_many());
        Ok(min_samples)
    }

    /// Rewords the library's complaint about this option, and passes any other error on.
    pub fn blame(self, error: anyhow::Error) -> anyhow::Error {
        match error.downcast_ref() {
            Some(Error::BadParameter { name: "min_samples", .. }) => self.too_many(),
            _ => error,
        }
    }

    fn too_many(self) -> anyhow::Error {
        anyhow!("{} is {}, but must be at most the number of items", self.source, self.count)
    }
}
