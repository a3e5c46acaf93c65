//! A file per command, and the steps that they share.

mod add;
mod build;
mod cluster;
mod describe;
mod explain;
pub mod forget;
mod locate;
pub mod manual;
mod report;
mod scan;
mod subject;
mod tree;

use anyhow::{Context, Result, ensure};

use crate::dataset::{Dataset, Items};
use crate::read::{self, Links, saved};
use crate::settings::{BadUsage, NO_CUT, Settings, Task};
use crate::write::{Outputs, Store};
use subject::Subject;

pub fn run(settings: &Settings) -> Result<()> {
    // First, so that a mistyped path does not cost the whole run.
    let outputs = &Outputs::check(settings)?;
    let load = || load(settings, outputs.store.as_ref());
    match &settings.task {
        Task::Cluster(cutting) => cluster::run(settings, cutting, load()?, outputs),
        Task::Tree => tree::run(settings, &Subject::build(settings, load()?)?, outputs),
        Task::Scan => scan::run(settings, &Subject::build(settings, load()?)?, outputs),
        Task::Explain(ends) => explain::run(settings, ends, load()?, outputs),
        Task::Report(cutting) => report::run(settings, cutting, load()?, outputs),
        Task::Add { saved, dry_run } => add::run(settings, saved, *dry_run, outputs),
    }?;
    if let Some(path) = &settings.extras.save {
        settings.console.note(format_args!("Saved {}", path.display()));
    }
    Ok(())
}

fn load(settings: &Settings, store: Option<&Store>) -> Result<Dataset> {
    let dataset = read_input(settings, store)
        .map_err(|error| settings.min_samples.blame(error))
        .with_context(|| settings.input.to_string())?;
    dataset.roster.notes.iter().for_each(|note| settings.console.note(note));
    Ok(dataset)
}

fn read_input(settings: &Settings, store: Option<&Store>) -> Result<Dataset> {
    let Settings { input, request, task, .. } = settings;
    // That is bad usage only once the input proves not to be a saved file with cuts of its own.
    let lacks_cut = matches!(task, Task::Cluster(_)) && task.cuts().is_empty();
    let dataset = match store.filter(|store| store.is(input)).and_then(Store::file) {
        Some(file) => saved::read(file).context("--save would replace the input")?,
        None => {
            let content = input.open()?;
            if !saved::is_meant(input, &content) {
                ensure!(!lacks_cut, BadUsage::of(NO_CUT));
                let dataset = read::dataset(content, request, Links::new(settings.stream()?))?;
                settings.check_device(Some(dataset.items.metric()))?;
                return Ok(dataset);
            }
            saved::read(&content.into_file()?)?
        }
    };
    if let Items::Saved(catalogue) = &dataset.items {
        ensure!(!lacks_cut || !catalogue.cuts().is_empty(), BadUsage::of(NO_CUT));
        settings.check_against(catalogue)?;
        settings.check_columns_against(catalogue)?;
    }
    Ok(dataset)
}
