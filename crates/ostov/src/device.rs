//! Where the pairs of wide data are filtered.

use std::fmt;
use std::str::FromStr;

use crate::kernel::cuda::Gpu;
use crate::{Algorithm, Error, Metric};

/// What filters the pairs of wide data. Both give the same edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Device {
    /// The processor's cores.
    #[default]
    Cpu,
    /// The tensor cores of the first visible NVIDIA GPU, for the metrics that are sums of squares.
    /// Only its driver is needed, and only when this is asked for.
    Cuda,
}

impl Device {
    /// Every name that parses.
    pub const NAMES: &[&str] = &["cpu", "cuda"];

    /// Refuses what this device cannot do, before any items are read. Without a `metric`, the
    /// items are a graph or have a distance of their own.
    ///
    /// # Errors
    /// [`Error::NotOnGpu`] for the wrong metric or algorithm, and then [`Error::Gpu`] if there is no
    /// usable GPU.
    pub fn check(self, metric: Option<Metric>, algorithm: Algorithm) -> Result<(), Error> {
        self.open(metric, algorithm).map(drop)
    }

    pub(crate) fn open(
        self,
        metric: Option<Metric>,
        algorithm: Algorithm,
    ) -> Result<Option<Gpu>, Error> {
        let unsuited = match (self, metric, algorithm) {
            (Self::Cpu, ..) => return Ok(None),
            (_, None | Some(Metric::Precomputed), _) => "edges, matrices or functions".to_owned(),
            (_, Some(metric), _) if !metric.is_sum_of_squares() => format!("the {metric} metric"),
            (.., Algorithm::Prim | Algorithm::Boruvka) => format!("the {algorithm} algorithm"),
            _ => return Gpu::open().map(Some),
        };
        Err(Error::NotOnGpu(unsuited))
    }
}

impl Metric {
    fn is_sum_of_squares(self) -> bool {
        use Metric::*;
        matches!(self, Euclidean | SquaredEuclidean | StandardEuclidean | Mahalanobis)
            || matches!(self, Cosine | Correlation | Minkowski { p: 2.0 })
    }
}

impl FromStr for Device {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        crate::choice(name, Self::NAMES, &[Self::Cpu, Self::Cuda])
            .ok_or_else(|| Error::UnknownDevice(name.to_owned()))
    }
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize])
    }
}
