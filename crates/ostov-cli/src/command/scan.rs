//! `ostov scan`: the cuts worth considering.

use anyhow::Result;
use ostov::{Candidate, Cut};

use super::Subject;
use crate::settings::{Settings, as_flag};
use crate::write::Outputs;

pub fn run(settings: &Settings, subject: &Subject, outputs: &Outputs) -> Result<()> {
    let summary = subject.summary(&[]);
    let cuts = summary.tree.scan();
    outputs.write_scan(&summary, &cuts)?;
    let flag = |cut: &Candidate| as_flag(Cut::Clusters(cut.clusters));
    let widest: Vec<_> = cuts.iter().filter(|cut| cut.is_widest).map(flag).collect();
    settings.console.note(match &widest[..] {
        [] => "No gap stands out; for noisy data, try --method genie or --method hdbscan".into(),
        [only] => format!("The widest gap is at {only}"),
        several => format!("The widest gaps are at {}", several.join(", ")),
    });
    Ok(())
}
