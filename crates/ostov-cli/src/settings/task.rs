//! What a run is to do, and what it writes besides its result.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use ostov::{Cut, Metric};

use super::Cutting;
use crate::flags::{Command, Common};
use crate::write::TableFormat;

pub enum Task {
    Cluster(Cutting),
    Tree,
    Scan,
    Explain([String; 2]),
    Report(Cutting),
    Add { saved: PathBuf, dry_run: bool },
}

impl Task {
    /// Also returns the flags that are left.
    pub fn check(command: Command, metric: Metric) -> Result<(Self, Common)> {
        Ok(match command {
            Command::Cluster { cuts, common, .. } => {
                (Self::Cluster(Cutting::check(&cuts, metric)?), common)
            }
            Command::Tree { common } => (Self::Tree, common),
            Command::Scan { common } => (Self::Scan, common),
            Command::Explain { common, a, b } => (Self::Explain([a, b]), common),
            Command::Report { cuts, common } => {
                let cutting = Cutting::check(&cuts, metric)?;
                ensure!(cutting.cuts.len() <= 1, "a report shows one cut; give one -k or one -t");
                ensure!(!cutting.scores, "--scores adds columns to the labels of `ostov cluster`");
                (Self::Report(cutting), common)
            }
            Command::Add { saved, dry_run, common, .. } => (Self::Add { saved, dry_run }, common),
        })
    }

    /// Whether the result is a table that people read for themselves.
    pub fn is_for_reading(&self) -> bool {
        matches!(self, Self::Scan | Self::Explain(_) | Self::Add { dry_run: true, .. })
    }

    pub fn cuts(&self) -> &[Cut] {
        match self {
            Self::Cluster(cutting) | Self::Report(cutting) => &cutting.cuts,
            _ => &[],
        }
    }
}

pub struct Extras {
    pub summary: Option<PathBuf>,
    pub clusters: Option<(PathBuf, TableFormat)>,
    pub changes: Option<(PathBuf, TableFormat)>,
    pub save: Option<PathBuf>,
    pub overwrite: bool,
}

impl Extras {
    pub fn check(command: &Command) -> Result<Self> {
        let (clusters, changes) = match command {
            Command::Cluster { cuts, .. } | Command::Report { cuts, .. } => {
                ensure!(cuts.files().count() <= 1, "--clusters takes one file");
                (cuts.files().next(), None)
            }
            Command::Add { changes, .. } => (None, changes.as_ref()),
            _ => (None, None),
        };
        let table = |flag, path: Option<&PathBuf>| {
            path.map(|path| anyhow::Ok((path.clone(), TableFormat::of(flag, path)?))).transpose()
        };
        let Common { summary, save, overwrite, .. } = command.common();
        Ok(Self {
            summary: summary.clone(),
            clusters: table("--clusters", clusters)?,
            changes: table("--changes", changes)?,
            save: save.clone(),
            overwrite: *overwrite,
        })
    }
}
