//! Results: a file per format, and the rules for putting them in place.

mod changes;
mod destination;
mod format;
mod graphml;
mod insight;
mod labels;
mod newick;
mod npy;
mod report;
mod store;
mod summary;
mod table;
mod tree;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use crate::console::{count, say};
use crate::settings::{Extras, Settings, Task};
use destination::{Destination, Sink, Staged};
pub use format::{Format, TableFormat};
pub use store::Store;
pub use summary::Summary;
use table::Table;

/// Where a run's results will go, known to be writable.
pub struct Outputs {
    result: Destination,
    format: Format,
    summary: Option<Destination>,
    clusters: Option<(Destination, TableFormat)>,
    changes: Option<(Destination, TableFormat)>,
    pub store: Option<Store>,
    guard_formulas: bool,
}

impl Outputs {
    pub fn check(settings: &Settings) -> Result<Self> {
        let Settings { task, input, extras, .. } = settings;
        settings.format.check(task, settings.request.similarity)?;
        let check = |path: &Path| Destination::check(path, Some(input));
        let check_table = |table: &Option<(PathBuf, TableFormat)>| {
            table.as_ref().map(|(path, format)| anyhow::Ok((check(path)?, *format))).transpose()
        };
        let result = check(&settings.output)?;
        let is_watched = matches!(result, Destination::Stdout) && io::stdout().is_terminal();
        let outputs = Self {
            result,
            format: match task.is_for_reading() && is_watched {
                true => Format::Table(TableFormat::Aligned),
                false => settings.format,
            },
            summary: extras.summary.as_deref().map(check).transpose()?,
            clusters: check_table(&extras.clusters)?,
            changes: check_table(&extras.changes)?,
            store: None,
            guard_formulas: settings.guard_formulas,
        };
        let saved = match task {
            Task::Add { saved, .. } => Some(saved),
            _ => extras.save.as_ref(),
        };
        // A path that leads nowhere is reported when it is opened.
        outputs.check_apart(saved.and_then(|path| Destination::resolve(path).ok()))?;
        Ok(Self { store: claim(settings)?, ..outputs })
    }

    fn check_apart(&self, saved: Option<Destination>) -> Result<()> {
        let all = [
            ("the saved file", saved.as_ref()),
            ("the result", Some(&self.result)),
            ("--summary", self.summary.as_ref()),
            ("--clusters", self.clusters.as_ref().map(|(place, _)| place)),
            ("--changes", self.changes.as_ref().map(|(place, _)| place)),
        ];
        let all: Vec<_> =
            all.into_iter().filter_map(|(name, place)| Some((name, place?))).collect();
        for (index, (name, place)) in all.iter().enumerate() {
            if let Some((other, _)) = all[..index].iter().find(|(_, other)| place.overwrites(other))
            {
                bail!("{name} would overwrite {other}; give each a file of its own");
            }
            let is_store = index == 0 && saved.is_some();
            ensure!(
                is_store || !place.is_for_saving(),
                "{name} cannot replace a saved file or end in .ostov; choose another name"
            );
        }
        Ok(())
    }

    fn write(
        &self,
        summary: &Summary,
        result: impl FnOnce(&mut Sink) -> io::Result<()>,
    ) -> Result<()> {
        self.write_all(summary, |_| self.result.stage(result))
    }

    fn write_table(&self, summary: &Summary, table: &Table) -> Result<()> {
        let Format::Table(format) = self.format else { unreachable!("refused by Format::check") };
        self.write_all(summary, |guarded| self.stage_table(&self.result, table, format, guarded))
    }

    /// Writes the result and all else that was asked for. No file is replaced until each is complete.
    fn write_all<'a>(
        &'a self,
        summary: &Summary,
        result: impl FnOnce(&mut usize) -> Result<Staged<'a>>,
    ) -> Result<()> {
        // Staged first, so that no numbers are printed that could not be kept.
        let saved = self.store.as_ref().zip(summary.catalogue);
        let saved = saved.map(|(store, catalogue)| store.stage(catalogue)).transpose()?;
        let mut guarded = 0;
        let mut staged = vec![result(&mut guarded)?];
        if let Some(place) = &self.summary {
            staged.push(place.stage(|out| summary.write(out))?);
        }
        if let Some((place, format)) = &self.clusters {
            let outlines = insight::Outlines::of(summary)?;
            staged.push(self.stage_table(
                place,
                &outlines.table(summary),
                *format,
                &mut guarded,
            )?);
        }
        if let Some((place, format)) = &self.changes {
            let log = changes::Log::of(summary);
            staged.push(self.stage_table(place, &log.table(summary), *format, &mut guarded)?);
        }
        self.store.iter().try_for_each(Store::check_unchanged)?;
        // Replaced last: until then a run can be repeated, and after it the log could not be remade.
        staged.into_iter().chain(saved).try_for_each(Staged::commit)?;
        if guarded > 0 {
            // The ids are no longer as they were written, so even --quiet says so.
            say(format_args!(
                "Put ' before {} that a spreadsheet would run as a formula; \
                 --no-formula-guard turns this off",
                count(guarded, "cell"),
            ));
        }
        Ok(())
    }

    fn stage_table<'a>(
        &self,
        place: &'a Destination,
        table: &Table,
        format: TableFormat,
        guarded: &mut usize,
    ) -> Result<Staged<'a>> {
        place.stage(|out| {
            table.write(format, self.guard_formulas, out).map(|cells| *guarded += cells)
        })
    }
}

fn claim(settings: &Settings) -> Result<Option<Store>> {
    let Extras { save, overwrite, .. } = &settings.extras;
    match (&settings.task, save) {
        (Task::Add { saved, dry_run: false }, _) => Store::claim(saved, settings.console).map(Some),
        (_, Some(path)) => {
            let store = Store::claim(path, settings.console)?;
            ensure!(
                *overwrite || store.is_empty() || store.is(&settings.input),
                "--save: {} exists; keep its cluster numbers with `ostov add`, or give --overwrite \
                 to start afresh",
                path.display()
            );
            Ok(Some(store))
        }
        _ => Ok(None),
    }
}
