//! Flags, checked once. Whatever is refused here is bad usage.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use clap::Parser;
use clap::error::ErrorKind;
use ostov::{Algorithm, Builder, Cut, Error, Metric, MetricOptions};

use crate::console::Console;
use crate::flags::{Command, Common, Cuts, Flags, Kind};
use crate::read::{Input, Request};
use crate::write::Format;

pub enum Task {
    Cluster(Vec<Cut>),
    Tree,
}

pub struct Settings {
    pub task: Task,
    pub input: Input,
    pub request: Request,
    pub standardize: bool,
    /// Of a periodic box, if there is one.
    pub sides: Vec<f64>,
    pub algorithm: Algorithm,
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
        let (cuts, append, flags) = match flags.command {
            Command::Cluster { cuts, append, common } => (Some(cuts), append, common),
            Command::Tree { common } => (None, false, common),
        };
        let (kind, metric) = check_kind_and_metric(&flags)?;
        let task = match cuts {
            Some(cuts) => Task::Cluster(check_cuts(cuts, metric.unwrap_or_default())?),
            None => Task::Tree,
        };
        let output = flags.output.unwrap_or_else(|| "-".into());
        let points_flag = flags.standardize.then_some("--standardize");
        Ok(Self {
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
            },
            standardize: flags.standardize,
            sides: flags.sides,
            algorithm: flags.algorithm,
            format: Format::of(&output)?,
            output,
            summary: flags.summary,
            guard_formulas: !flags.no_formula_guard,
            console: Console { quiet: flags.quiet },
        })
    }

    pub fn cuts(&self) -> &[Cut] {
        match &self.task {
            Task::Cluster(cuts) => cuts,
            Task::Tree => &[],
        }
    }

    /// Builds as much of the tree as the cuts need: all of it, unless each is a threshold.
    pub fn builder<'a>(&self) -> Builder<'a> {
        let Request { similarity, threads, .. } = self.request;
        let builder =
            Builder::new().algorithm(self.algorithm).threads(threads).similarity(similarity);
        let thresholds = self.cuts().iter().map(|cut| match *cut {
            Cut::Threshold(threshold) => Some(threshold),
            _ => None,
        });
        let thresholds = thresholds.collect::<Option<Vec<_>>>().into_iter().flatten();
        let loosest = match similarity {
            true => thresholds.reduce(f64::min),
            false => thresholds.reduce(f64::max).map(|threshold| threshold.max(0.0)),
        };
        match loosest.filter(|limit| limit.is_finite()) {
            Some(limit) => builder.max_distance(limit),
            None => builder,
        }
    }
}

/// `--metric precomputed` comes back as a kind.
fn check_kind_and_metric(flags: &Common) -> Result<(Option<Kind>, Option<Metric>)> {
    let Common { kind, p, unit, tolerance, packed, min_called, .. } = *flags;
    let name = flags.metric.clone().unwrap_or_else(|| Metric::default().to_string());
    let options = MetricOptions { p, unit, tolerance, packed, min_called };
    let metric = Metric::from_name(&name, &options).map_err(name_flag)?;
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
            anyhow!(error.to_string().replacen(name, &flag(name), 1))
        }
        _ => anyhow!("--metric: {error}"),
    }
}

fn check_cuts(flags: Cuts, metric: Metric) -> Result<Vec<Cut>> {
    let counts = flags.clusters.iter().map(|k| Cut::Clusters(k.get()));
    let thresholds = flags.threshold.iter().map(|&t| Cut::Threshold(t));
    let mut cuts = Vec::new();
    for cut in counts.chain(thresholds) {
        // The number of items is not known yet, so this refuses only what no input could satisfy.
        cut.check(ostov::MAX_ITEMS).with_context(|| as_flag(cut))?;
        if let Cut::Threshold(threshold) = cut {
            metric.check_threshold(threshold).with_context(|| as_flag(cut))?;
        }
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
