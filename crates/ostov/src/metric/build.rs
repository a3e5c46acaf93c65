//! What every metric is given, and the metrics that are norms.

use super::chebyshev::Chebyshev;
use super::manhattan::Manhattan;
use super::minkowski::Minkowski;
use super::periodic::{self, AnyNorm};
use super::{Norm, Projection, Squares};
use crate::mst::{self, Job};
use crate::{Error, Items, Metric, Points, Strings, Tree};

/// Some items, which their metric may not be able to measure.
#[derive(Clone, Copy)]
pub(super) struct Given<'a> {
    pub metric: Metric,
    pub items: &'a Items<'a>,
}

impl<'a> Given<'a> {
    pub fn points(self) -> Result<Points<'a>, Error> {
        if let Items::Points(points) = self.items { Ok(*points) } else { Err(self.refusal()) }
    }

    pub fn strings(self) -> Result<&'a Strings<'a>, Error> {
        if let Items::Strings(strings) = self.items { Ok(strings) } else { Err(self.refusal()) }
    }

    pub fn by_norm(self, job: Job) -> Result<Tree, Error> {
        self.metric.define(Build { points: self.points()?, job }).ok_or(self.refusal())?
    }

    fn refusal(self) -> Error {
        Error::WrongItems { metric: self.metric, items: self.items.kind() }
    }
}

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
        match items {
            Items::Points(points) if !points.sides.is_empty() => {
                periodic::build(*points, self.box_norm()?, job)
            }
            _ => Self::measure(Given { metric: self, items }, job),
        }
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
