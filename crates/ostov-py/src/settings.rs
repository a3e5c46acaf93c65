//! Running a build without the GIL, while still answering Ctrl-C.

use std::ops::ControlFlow;

use ostov::{Algorithm, Builder, Device, Error, Weighting};
use pyo3::prelude::*;

use crate::arguments;
use crate::error::{Failure, exception};

/// What every kind of build takes.
#[derive(Clone, Copy)]
pub struct Settings {
    algorithm: Algorithm,
    device: Device,
    max_distance: Option<f64>,
    min_samples: usize,
    threads: usize,
    similarity: bool,
}

impl Settings {
    pub fn new(
        algorithm: &str,
        max_distance: Option<f64>,
        min_samples: usize,
        n_jobs: Option<isize>,
        similarity: bool,
    ) -> PyResult<Self> {
        let algorithm = algorithm.parse().map_err(exception)?;
        let threads = arguments::threads(n_jobs)?;
        Ok(Self { algorithm, device: Device::Cpu, max_distance, min_samples, threads, similarity })
    }

    pub fn on(self, device: &str) -> PyResult<Self> {
        Ok(Self { device: device.parse().map_err(exception)?, ..self })
    }

    pub fn weighting(&self) -> Weighting {
        let Self { max_distance, similarity, min_samples, .. } = *self;
        Weighting { max_distance, similarity, min_samples, shares: false }
    }

    pub fn weighted(self, weighting: Weighting) -> Self {
        let Weighting { max_distance, similarity, min_samples, .. } = weighting;
        Self { max_distance, similarity, min_samples, ..self }
    }

    pub fn builder<'a>(&self) -> Builder<'a> {
        let builder =
            Builder::new().algorithm(self.algorithm).device(self.device).threads(self.threads);
        let builder = builder.similarity(self.similarity).min_samples(self.min_samples);
        self.max_distance.into_iter().fold(builder, Builder::max_distance)
    }

    pub fn run<T: Send>(
        &self,
        py: Python,
        build: impl FnOnce(Builder) -> Result<T, Error> + Send,
    ) -> Result<T, Failure> {
        let mut interruption = None;
        let built =
            py.detach(|| build(self.builder().progress(|_| check_signals(&mut interruption))));
        match interruption {
            Some(error) => Err(error.into()),
            None => Ok(built?),
        }
    }
}

/// Runs Python's signal handlers, and keeps the exception that one raises.
fn check_signals(interruption: &mut Option<PyErr>) -> ControlFlow<()> {
    // A daemon thread cannot attach once the interpreter is shutting down.
    if let Some(Err(error)) = Python::try_attach(|py| py.check_signals()) {
        *interruption = Some(error);
        return ControlFlow::Break(());
    }
    ControlFlow::Continue(())
}
