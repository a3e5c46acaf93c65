//! `ostov cluster`: a row for each item, and a column of labels for each cut.

use anyhow::Result;

use super::{Subject, describe};
use crate::dataset::Dataset;
use crate::settings::{Cutting, Settings};
use crate::write::Outputs;

pub fn run(
    settings: &Settings,
    cutting: &Cutting,
    dataset: Dataset,
    outputs: &Outputs,
) -> Result<()> {
    outputs.check_listing(dataset.roster.listing.as_ref())?;
    let mut subject = Subject::build(settings, dataset)?;
    let labellings = subject.cut(settings, cutting)?;
    let summary = subject.summary(&labellings);
    outputs.write_labels(&summary, subject.roster.listing.as_ref())?;
    describe::cuts(&summary, subject.metric).for_each(|line| settings.console.note(line));
    Ok(())
}
