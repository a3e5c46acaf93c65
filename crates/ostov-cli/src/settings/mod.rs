//! Flags, checked once. Whatever is refused here is bad usage.

mod cutting;
mod min_samples;
mod saved;
mod task;

use std::fmt;
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use ostov::{Algorithm, Builder, Cut, Device, EdgeStream, Error, Metric, MetricOptions};

use crate::console::Console;
use crate::flags::{Command, Common, Kind};
use crate::read::{Input, Request, Settled};
use crate::write::Format;
pub use cutting::{Cutting, NO_CUT, as_flag, as_flags};
use min_samples::MinSamples;
pub use task::{Extras, Task};

/// An error that lies in the flags, and not in the input.
#[derive(Debug)]
pub struct BadUsage(String);

impl BadUsage {
    pub fn of(cause: impl fmt::Display) -> anyhow::Error {
        anyhow::Error::msg(Self(format!("{cause:#}")))
    }
}

impl fmt::Display for BadUsage {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

pub struct Settings {
    pub task: Task,
    pub input: Input,
    pub request: Request,
    /// Those that were given.
    options: MetricOptions,
    pub standardize: bool,
    /// Of a periodic box, if there is one.
    pub sides: Vec<f64>,
    pub algorithm: Algorithm,
    device: Device,
    pub min_samples: MinSamples,
    pub output: PathBuf,
    pub format: Format,
    pub extras: Extras,
    pub guard_formulas: bool,
    pub console: Console,
}

impl Settings {
    pub fn check(command: Command) -> Result<Self> {
        let (kind, metric) = check_kind_and_metric(command.common())?;
        let append = matches!(command, Command::Cluster { append: true, .. });
        let extras = Extras::check(&command)?;
        let (task, flags) = Task::check(command, metric.unwrap_or_default())?;
        let options = flags.metric_options();
        let output = flags.output.unwrap_or_else(|| "-".into());
        let format = match task {
            Task::Report(_) => Format::of_report(&output)?,
            _ => Format::of(&output)?,
        };
        ensure!(
            !matches!((&task, format), (Task::Cluster(Cutting { scores: true, .. }), Format::Npy)),
            "--scores adds columns that NPY cannot hold; use .csv, .tsv, .json or .parquet"
        );
        let points_flag = flags.standardize.then_some("--standardize");
        Ok(Self {
            min_samples: MinSamples::check(flags.min_samples, task.cuts())?,
            task,
            input: Input::new(flags.input),
            request: Request {
                kind,
                metric,
                layout: flags.layout,
                similarity: flags.similarity,
                skip_invalid: flags.skip_invalid,
                append,
                points_flag: points_flag.or(flags.sides.first().and(Some("--box"))),
                threads: flags.threads.unwrap_or(0),
                settled: Settled::default(),
            },
            options,
            standardize: flags.standardize,
            sides: flags.sides,
            algorithm: flags.algorithm,
            device: flags.device,
            format,
            output,
            extras,
            guard_formulas: !flags.no_formula_guard,
            console: Console { quiet: flags.quiet },
        })
    }

    /// Whether the device will do for the metric that was `read`, or before that for the flags.
    pub fn check_device(&self, read: Option<Metric>) -> Result<()> {
        let metric = read.or(self.request.metric).or(match self.request.kind {
            Some(Kind::Edges | Kind::Matrix) => None,
            _ => Some(Metric::default()),
        });
        self.device.check(metric, self.algorithm).map_err(|error| match error {
            Error::NotOnGpu(_) => BadUsage::of(error),
            _ => anyhow!("{error}; leave out --device {} to use the processor", self.device),
        })
    }

    /// For the input's edges, should it prove to hold any.
    pub fn stream(&self) -> Result<EdgeStream> {
        Ok(self.builder().device(Device::Cpu).stream()?)
    }

    /// Builds as much of the tree as is needed: all of it, unless only thresholds' labels are wanted.
    pub fn builder<'a>(&self) -> Builder<'a> {
        let Request { similarity, threads, .. } = self.request;
        let builder =
            Builder::new().algorithm(self.algorithm).threads(threads).similarity(similarity);
        let builder = builder.device(self.device).min_samples(self.min_samples.count);
        let thresholds = self.task.cuts().iter().map(|cut| match *cut {
            Cut::Threshold(threshold) => Some(threshold),
            _ => None,
        });
        let thresholds = thresholds.collect::<Option<Vec<_>>>().into_iter().flatten();
        let loosest = match similarity {
            true => thresholds.reduce(f64::min),
            false => thresholds.reduce(f64::max).map(|threshold| threshold.max(0.0)),
        };
        let Extras { clusters, save, .. } = &self.extras;
        let may_stop =
            matches!(self.task, Task::Cluster(_)) && clusters.is_none() && save.is_none();
        match loosest.filter(|limit| may_stop && limit.is_finite()) {
            Some(limit) => builder.max_distance(limit),
            None => builder,
        }
    }
}

/// `--metric precomputed` comes back as a kind.
fn check_kind_and_metric(flags: &Common) -> Result<(Option<Kind>, Option<Metric>)> {
    let Common { kind, packed, .. } = *flags;
    let name = flags.metric.clone().unwrap_or_else(|| Metric::default().to_string());
    let metric = Metric::from_name(&name, &flags.metric_options()).map_err(name_flag)?;
    let is_for_pairs = matches!(kind, Some(Kind::Edges | Kind::Matrix));
    if metric == Metric::Precomputed {
        ensure!(kind.is_none() || is_for_pairs, "--metric precomputed needs a matrix or edges");
        return Ok((kind.or(Some(Kind::Matrix)), None));
    }
    let is_named = flags.metric.is_some();
    ensure!(!(is_named && is_for_pairs), "edges and matrices hold distances; leave out --metric");
    ensure!(
        !flags.similarity || is_for_pairs || !(is_named || kind.is_some()),
        "--similarity applies to edges and matrices; a --metric always gives distances"
    );
    let is_scaled = !matches!(
        metric,
        Metric::Haversine { .. }
            | Metric::Jaccard { .. }
            | Metric::Dice { .. }
            | Metric::Alleles { .. }
    );
    ensure!(
        !flags.standardize || (is_scaled && !packed),
        "--standardize does not apply to --metric {metric}"
    );
    Ok((kind, is_named.then_some(metric)))
}

/// Puts the library's complaint about an option in terms of its flag.
pub fn name_flag(error: Error) -> anyhow::Error {
    let flag = |name: &str| format!("--{}", name.replace('_', "-"));
    match error {
        Error::UnusedOption { option, metric } => {
            anyhow!("{} does not apply to --metric {metric}", flag(option))
        }
        Error::BadParameter { name, .. } => {
            // One option's limit can be another.
            let name_one = |text: String, name| text.replacen(name, &flag(name), 1);
            anyhow!([name, "min_cluster_size"].into_iter().fold(error.to_string(), name_one))
        }
        _ => anyhow!("--metric: {error}"),
    }
}
