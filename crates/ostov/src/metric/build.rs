//! Which definition and engines a metric has, on each kind of item.

use super::bray_curtis::BrayCurtis;
use super::canberra::Canberra;
use super::chebyshev::Chebyshev;
use super::manhattan::Manhattan;
use super::minkowski::Minkowski;
use super::periodic::{self, AnyNorm};
use super::tally::Scale;
use super::{Norm, Projection, Squares};
use super::{bits, formula, genomes, haversine, levenshtein, mismatches, precomputed};
use super::{tolerance, whitened};
use crate::mst::{self, Job};
use crate::scaling::Spread;
use crate::{Error, Items, Metric, Points, Strings, Tree};

impl Metric {
    pub(crate) fn build(self, items: &Items, job: Job) -> Result<Tree, Error> {
        self.check()?;
        if self != Self::Precomputed {
            let weighting = job.plan.weighting;
            if weighting.similarity {
                return Err(Error::UnusedOption { option: "similarity", metric: self });
            } else if let Some(value) = weighting.max_distance.filter(|&value| value < 0.0) {
                let expected = "at least 0";
                return Err(Error::BadParameter { name: "max_distance", value, expected });
            }
        }
        let built = match items {
            Items::Points(points) if !points.sides.is_empty() => {
                Some(periodic::build(*points, self.box_norm()?, job))
            }
            Items::Points(points) => self.on_points(*points, job),
            Items::Strings(strings) => self.on_strings(strings, job),
            Items::Condensed(matrix) => {
                (self == Self::Precomputed).then(|| precomputed::condensed(*matrix, job))
            }
        };
        built.ok_or(Error::WrongItems { metric: self, items: items.kind() })?
    }

    fn on_points(self, points: Points, job: Job) -> Option<Result<Tree, Error>> {
        Some(match self {
            Self::Canberra => formula::build(points, Canberra, job),
            Self::BrayCurtis => formula::build(points, BrayCurtis, job),
            Self::StandardEuclidean => whitened::build(points, Spread::Variances, job),
            Self::Mahalanobis => whitened::build(points, Spread::Covariance, job),
            Self::Haversine { unit } => haversine::build(points, unit, job),
            Self::Mismatches { tolerance, packed } | Self::Hamming { tolerance, packed } => {
                let whole = self.whole(points.columns() * if packed { 8 } else { 1 });
                match (packed, tolerance) {
                    (true, _) => bits::build(points, packed, Scale::Over(whole), job),
                    (_, 0.0) => mismatches::build(points, Scale::Over(whole), job),
                    _ => tolerance::build(points, tolerance, whole, job),
                }
            }
            Self::Jaccard { packed } => bits::build(points, packed, Scale::Jaccard, job),
            Self::Dice { packed } => bits::build(points, packed, Scale::Dice, job),
            Self::Alleles { min_called } => genomes::alleles(points, min_called, job),
            Self::Precomputed => precomputed::square(points, job),
            _ => return self.define(Build { points, job }),
        })
    }

    fn on_strings(self, strings: &Strings, job: Job) -> Option<Result<Tree, Error>> {
        Some(match self {
            Self::Mismatches { tolerance: 0.0, packed: false }
            | Self::Hamming { tolerance: 0.0, packed: false } => {
                let scale = Scale::Over(self.whole(strings.rows()[0].chars().count()));
                mismatches::of_strings(strings, scale, job)
            }
            Self::Snps { min_called } => genomes::snps(strings, min_called, job),
            Self::Levenshtein => levenshtein::build(strings, job),
            _ => return None,
        })
    }

    /// What a count of mismatches is divided by.
    fn whole(self, coordinates: usize) -> f64 {
        if self.is_share() { coordinates.max(1) as f64 } else { 1.0 }
    }

    /// The metric as a norm in a periodic box.
    pub(super) fn box_norm(self) -> Result<AnyNorm, Error> {
        let norm = self.norm().filter(|(_, projection)| projection.is_none());
        Ok(norm.ok_or(Error::UnusedOption { option: "box", metric: self })?.0)
    }

    /// The metric as a norm after an optional projection of each row, if it is one.
    pub(super) fn norm(self) -> Option<(AnyNorm, Option<Projection>)> {
        let plain = |norm| Some((norm, None));
        let angular = |projection| Some((AnyNorm::Squares(Squares::Half), Some(projection)));
        match self {
            Self::Euclidean | Self::Minkowski { p: 2.0 } => plain(AnyNorm::Squares(Squares::Root)),
            Self::SquaredEuclidean => plain(AnyNorm::Squares(Squares::Whole)),
            Self::Manhattan | Self::Minkowski { p: 1.0 } => plain(AnyNorm::Manhattan(Manhattan)),
            Self::Chebyshev | Self::Minkowski { p: f64::INFINITY } => {
                plain(AnyNorm::Chebyshev(Chebyshev))
            }
            Self::Minkowski { p } => plain(AnyNorm::Minkowski(Minkowski::new(p).ok()?)),
            Self::Cosine => angular(Projection::Unit),
            Self::Correlation => angular(Projection::CentredUnit),
            _ => None,
        }
    }

    /// Runs `job` with the metric's norm, if it has one.
    pub(crate) fn define<J: NormJob>(self, job: J) -> Option<Result<J::Output, Error>> {
        let (norm, projection) = self.norm()?;
        Some(periodic::with_norm!(norm, norm => job.run(norm, projection)))
    }
}

/// Work that is compiled once for each kind of norm.
pub(crate) trait NormJob {
    type Output;

    fn run<N: Norm>(self, norm: N, projection: Option<Projection>) -> Result<Self::Output, Error>;
}

struct Build<'a, 'b, 'c> {
    points: Points<'a>,
    job: Job<'b, 'c>,
}

impl NormJob for Build<'_, '_, '_> {
    type Output = Tree;

    fn run<N: Norm>(self, norm: N, projection: Option<Projection>) -> Result<Tree, Error> {
        let (points, plan) = (self.points, self.job.plan);
        let is_brief = mst::is_brief(points.rows(), points.columns(), norm, &plan);
        self.job.run(is_brief, |run| mst::span(points, norm, projection, &plan, run))
    }
}
