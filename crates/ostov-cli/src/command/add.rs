//! `ostov add`: more items for a saved file, under the same cluster numbers.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use ostov::{Catalogue, Change, Error};

use super::locate::locate;
use super::subject::saved_cuts;
use super::{build, describe};
use crate::console::count;
use crate::dataset::{Dataset, Ids};
use crate::read::{self, Links, saved};
use crate::settings::{Settings, as_flags};
use crate::write::{Outputs, Store, Summary};

pub fn run(settings: &Settings, path: &Path, dry_run: bool, outputs: &Outputs) -> Result<()> {
    let catalogue = open(settings, path, outputs.store.as_ref());
    let mut catalogue = catalogue.with_context(|| path.display().to_string())?;
    let known = catalogue.tree().items();
    let changes =
        extend(settings, &mut catalogue, path).with_context(|| settings.input.to_string())?;

    let ids = Ids::saved(&catalogue);
    let uncut = Summary::new(catalogue.tree(), ids.as_ref());
    let uncut = Summary { catalogue: Some(&catalogue), changes: &changes, ..uncut };
    let summary = Summary { labellings: &saved_cuts(&uncut)?, ..uncut };
    match dry_run {
        true => {
            outputs.write_placements(&summary, &catalogue.nearest(known, settings.builder())?)?
        }
        false => outputs.write_labels(&summary, None)?,
    }

    let (console, items) = (settings.console, summary.tree.items());
    describe::cuts(&summary, catalogue.recipe().metric).for_each(|line| console.note(line));
    let (added, path) = (count(items - known, "item"), path.display());
    console.note(match dry_run {
        true => format!("Would add {added}; {path} is unchanged"),
        false => format!("Added {added}; {path} now has {items}"),
    });
    if changes.is_empty() {
        console.note(format_args!(
            "It keeps no cut; to keep one, run: ostov cluster {path} -t T --save {path}"
        ));
    }
    Ok(())
}

fn open(settings: &Settings, path: &Path, store: Option<&Store>) -> Result<Catalogue> {
    let catalogue = match store.and_then(Store::file) {
        Some(locked) => saved::catalogue(locked)?,
        None => saved::catalogue(&File::open(path)?)?,
    };
    settings.check_against(&catalogue)?;
    Ok(catalogue)
}

fn extend(settings: &Settings, catalogue: &mut Catalogue, path: &Path) -> Result<Vec<Vec<Change>>> {
    let request = settings.request.continuing(catalogue);
    let links = match request.settled.has_edges() {
        true => Links::continuing(catalogue, settings.builder())?,
        false => Links::new(settings.stream()?),
    };
    let content = settings.input.open()?;
    ensure!(
        !saved::is_meant(&settings.input, &content),
        "a saved file cannot be added; give its data"
    );
    let Dataset { items, mut roster } = read::dataset(content, &request, links)?;
    roster.notes.iter().for_each(|note| settings.console.note(note));
    ensure!(
        items.metric() == catalogue.recipe().metric,
        "these are not {} as the saved items are; give them in the same format",
        catalogue.kind()
    );

    let batch = items.into_batch(&roster, request.settled.has_cells());
    let mut batch = batch.map_err(|error| locate(error, &roster, None))?;
    if request.settled.has_strings() {
        // There is only one, whatever its name.
        batch.columns = None;
    }
    if let Some(saved) = catalogue.columns().filter(|_| batch.columns.is_some()) {
        // The library's errors count columns in this order.
        roster.origin.column_names = saved.to_vec();
    }
    let changes = catalogue.add(batch, build::builder(settings));
    changes.map_err(|error| match unfit_cut(&error, catalogue) {
        Some(flags) => anyhow!("{error}: ostov forget {} {flags}", path.display()),
        None => locate(error.into(), &roster, Some(catalogue)),
    })
}

/// The flags of the saved cut that `error` blames, if any.
fn unfit_cut(error: &Error, catalogue: &Catalogue) -> Option<String> {
    let Error::CutNoLongerFits { cut, .. } = error else { return None };
    let saved = catalogue.cuts().iter().find(|saved| saved.to_string() == *cut)?;
    Some(as_flags(saved.cut(), saved.min_size()))
}
