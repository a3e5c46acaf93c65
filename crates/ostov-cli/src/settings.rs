//! Flags, checked once. Whatever is refused here is bad usage.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use clap::Parser;
use clap::error::ErrorKind;
use ostov::{Algorithm, Cut, Error, Metric, MetricOptions};

use crate::console::Console;
use crate::flags::{Command, Cuts, Flags};
use crate::read::{Input, Selection};
use crate::write::Format;

pub enum Task {
    Cluster(Vec<Cut>),
    Tree,
}

pub struct Settings {
    pub task: Task,
    pub input: Input,
    pub selection: Selection,
    /// The user named a kind or a metric, so input shaped like a matrix is still points.
    pub points_confirmed: bool,
    pub metric: Metric,
    pub algorithm: Algorithm,
    /// 0 is every core.
    pub threads: usize,
    pub output: PathBuf,
    pub format: Format,
    pub summary: Option<PathBuf>,
    pub guard_formulas: bool,
    pub console: Console,
}

impl Settings {
    pub fn from_args(args: impl IntoIterator<Item = OsString>) -> Result<Self, clap::Error> {
        Self::check(Flags::try_parse_from(args)?)
            .map_err(|error| clap::Error::raw(ErrorKind::InvalidValue, format!("{error:#}\n")))
    }

    fn check(flags: Flags) -> Result<Self> {
        let (task, flags) = match flags.command {
            Command::Cluster { cuts, common } => (Task::Cluster(check_cuts(cuts)?), common),
            Command::Tree { common } => (Task::Tree, common),
        };
        let default_metric = Metric::default().to_string();
        let metric_name = flags.metric.as_ref().unwrap_or(&default_metric);
        let metric =
            Metric::from_name(metric_name, &MetricOptions { p: flags.p }).map_err(name_flag)?;
        let output = flags.output.unwrap_or_else(|| "-".into());
        Ok(Self {
            task,
            input: Input::new(flags.input),
            selection: Selection {
                id: flags.id,
                columns: flags.columns,
                header: (flags.header || flags.no_header).then_some(flags.header),
            },
            points_confirmed: flags.kind.is_some() || flags.metric.is_some(),
            metric,
            algorithm: flags.algorithm,
            threads: flags.threads.unwrap_or(0),
            format: Format::of(&output)?,
            output,
            summary: flags.summary,
            guard_formulas: !flags.no_formula_guard,
            console: Console { quiet: flags.quiet },
        })
    }
}

fn name_flag(error: Error) -> anyhow::Error {
    match error {
        Error::UnusedOption { option, metric } => {
            anyhow!("--{option} does not apply to --metric {metric}")
        }
        Error::BadParameter { .. } => anyhow!("--{error}"),
        _ => anyhow!("--metric: {error}"),
    }
}

fn check_cuts(flags: Cuts) -> Result<Vec<Cut>> {
    let counts = flags.clusters.iter().map(|k| Cut::Clusters(k.get()));
    let thresholds = flags.threshold.iter().map(|&t| Cut::Threshold(t));
    let mut cuts = Vec::new();
    for cut in counts.chain(thresholds) {
        // The number of items is not known yet, so this refuses only what no input could satisfy.
        cut.check(ostov::MAX_ITEMS).with_context(|| as_flag(cut))?;
        if !cuts.contains(&cut) {
            cuts.push(cut);
        }
    }
    Ok(cuts)
}

/// The flag that asks for `cut`, such as `-k 3`.
pub fn as_flag(cut: Cut) -> String {
    match cut {
        Cut::Clusters(k) => format!("-k {k}"),
        Cut::Threshold(t) => format!("-t {}", zmij::Buffer::new().format(t).trim_end_matches(".0")),
        other => format!("{other:?}"),
    }
}
