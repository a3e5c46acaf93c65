//! A file per command, and the steps that they share.

mod build;
mod cluster;
mod describe;
mod tree;

use anyhow::{Context, Result};

use crate::dataset::Dataset;
use crate::read;
use crate::settings::{Settings, Task};
use crate::write::Outputs;

pub fn run(settings: &Settings) -> Result<()> {
    // First, so that a mistyped path does not cost the whole run.
    let outputs = Outputs::check(settings)?;
    let dataset = load(settings)?;
    match &settings.task {
        Task::Cluster(cutting) => cluster::run(settings, cutting, dataset, &outputs),
        Task::Tree => tree::run(settings, dataset, &outputs),
    }
}

fn load(settings: &Settings) -> Result<Dataset> {
    let dataset = read::dataset(&settings.input, &settings.request, settings.builder().stream()?)
        .map_err(|error| settings.min_samples.blame(error))
        .with_context(|| settings.input.to_string())?;
    for note in &dataset.roster.notes {
        settings.console.note(note);
    }
    Ok(dataset)
}
