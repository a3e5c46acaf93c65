//! The distances: a file for each, and here their list.

mod bits;
mod bray_curtis;
mod build;
mod canberra;
mod chebyshev;
mod cosine;
pub(crate) mod estimate;
mod euclidean;
pub(crate) mod formula;
mod function;
mod genomes;
mod haversine;
pub(crate) mod levenshtein;
mod manhattan;
mod minkowski;
mod mismatches;
mod named;
mod norm;
mod periodic;
pub(crate) mod planes;
mod precomputed;
mod space;
mod survey;
pub(crate) mod tally;
mod tolerance;
mod whitened;

#[cfg(test)]
pub(crate) use build::NormJob;
pub(crate) use cosine::{Direction, Projection};
pub(crate) use euclidean::Squares;
pub(crate) use function::Function;
pub use haversine::Unit;
pub use named::MetricOptions;
pub(crate) use norm::{Costs, DOUBT, Key, NarrowNorm, Norm};
pub use precomputed::Rounding;
pub(crate) use space::Space;

use self::tally::Scale;
use crate::scaling::Spread;
use crate::{Error, Weighting};

// An entry has the variant, its options and their defaults, its names, and how its tree is built.
named::metrics! {
    |given, job|

    /// The straight-line distance.
    #[default]
    Euclidean: "euclidean" => given.by_norm(job),
    /// The sum of squared differences.
    SquaredEuclidean: "sqeuclidean" => given.by_norm(job),
    /// The sum of absolute differences.
    Manhattan: "manhattan" | "cityblock" => given.by_norm(job),
    /// The largest absolute difference.
    Chebyshev: "chebyshev" => given.by_norm(job),
    /// The `p`-th root of the sum of absolute differences to the power `p`.
    Minkowski {
        /// From 0.001 to 1000, or infinity.
        p: f64 = 2.0,
    }: "minkowski" => given.by_norm(job),
    /// One minus the cosine of the angle between the vectors.
    Cosine: "cosine" => given.by_norm(job),
    /// One minus Pearson's correlation of the vectors.
    Correlation: "correlation" => given.by_norm(job),
    /// The sum of |x − y| / (|x| + |y|).
    Canberra: "canberra" => formula::build(given.points()?, canberra::Canberra, job),
    /// The sum of |x − y| over the sum of |x + y|.
    BrayCurtis: "braycurtis" => formula::build(given.points()?, bray_curtis::BrayCurtis, job),
    /// Euclidean, after each column is divided by its standard deviation.
    StandardEuclidean: "seuclidean" => whitened::build(given.points()?, Spread::Variances, job),
    /// Euclidean, after the covariance of the columns is taken out.
    Mahalanobis: "mahalanobis" => whitened::build(given.points()?, Spread::Covariance, job),
    /// The great-circle distance between latitudes and longitudes, in degrees.
    Haversine {
        /// Of the distances.
        unit: Unit = Unit::Kilometres,
    }: "haversine" => haversine::build(given.points()?, unit, job),
    /// How many coordinates differ. It also measures [`Strings`](crate::Strings) of one length.
    Mismatches {
        /// A coordinate counts when it differs by more than this.
        tolerance: f64 = 0.0,
        /// Each value is a byte of eight bits.
        packed: bool = false,
    }: "mismatches" => mismatches::build(given, tolerance, packed, job),
    /// [`Metric::Mismatches`] as a share of all coordinates.
    Hamming {
        /// A coordinate counts when it differs by more than this.
        tolerance: f64 = 0.0,
        /// Each value is a byte of eight bits.
        packed: bool = false,
    }: "hamming" => mismatches::build(given, tolerance, packed, job),
    /// The bits set in just one of two rows, over those set in either. All but 0 counts as set.
    Jaccard {
        /// Each value is a byte of eight bits.
        packed: bool = false,
    }: "jaccard" | "tanimoto" => bits::build(given.points()?, packed, Scale::Jaccard, job),
    /// The bits set in just one of two rows, over the sum of those set in each.
    Dice {
        /// Each value is a byte of eight bits.
        packed: bool = false,
    }: "dice" => bits::build(given.points()?, packed, Scale::Dice, job),
    /// How many loci are called in both profiles and differ. Allele 0 is a missing call.
    Alleles {
        /// The least share of loci that each profile must have called.
        min_called: f64 = 0.5,
    }: "alleles" => genomes::alleles(given.points()?, min_called, job),
    /// How many sites of aligned [`Strings`](crate::Strings) are A, C, G or T in both, and differ.
    Snps {
        /// The least share of sites at which each sequence must have one of those.
        min_called: f64 = 0.5,
    }: "snps" => genomes::snps(given.strings()?, min_called, job),
    /// The fewest characters to insert, delete or replace between [`Strings`](crate::Strings).
    Levenshtein: "levenshtein" => levenshtein::build(given.strings()?, job),
    /// The items are a square or [`Condensed`](crate::Condensed) matrix of their distances.
    Precomputed: "precomputed" => precomputed::build(given, job),
}

impl Metric {
    /// Refuses a threshold that is a mistake under this metric, before a tree is built.
    ///
    /// # Errors
    /// [`Error::ShareThreshold`] for 1 or more under [`Metric::Hamming`].
    pub fn check_threshold(self, threshold: f64) -> Result<(), Error> {
        Weighting { shares: self.is_share(), ..Weighting::default() }.check_threshold(threshold)
    }

    pub(crate) fn is_share(self) -> bool {
        matches!(self, Self::Hamming { .. })
    }
}

#[cfg(test)]
mod tests;
