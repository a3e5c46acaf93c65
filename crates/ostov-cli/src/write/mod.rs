//! Results: a file per format, and the rules for putting them in place.

mod destination;
mod format;
mod graphml;
mod labels;
mod newick;
mod npy;
mod summary;
mod table;
mod tree;

use std::io;
use std::path::Path;

use anyhow::{Result, bail};

use crate::console::{count, say};
use crate::settings::Settings;
use destination::{Destination, Sink};
pub use format::Format;
use format::TableFormat;
pub use summary::Summary;
use table::Table;

/// Where a run's results will go, known to be writable.
pub struct Outputs {
    result: Destination,
    summary: Option<Destination>,
    format: Format,
    guard_formulas: bool,
}

impl Outputs {
    pub fn check(settings: &Settings) -> Result<Self> {
        settings.format.check(&settings.task, settings.request.similarity)?;
        let check = |path: &Path| Destination::check(path, &settings.input);
        let result = check(&settings.output)?;
        let summary = settings.summary.as_deref().map(check).transpose()?;
        if summary.as_ref().is_some_and(|summary| summary.overwrites(&result)) {
            bail!("--summary would overwrite the result; give each a file of its own");
        }
        Ok(Self {
            result,
            summary,
            format: settings.format,
            guard_formulas: settings.guard_formulas,
        })
    }

    /// Writes the result, and the summary if it was asked for.
    /// No file is replaced until both are complete.
    fn write(
        &self,
        summary: &Summary,
        result: impl FnOnce(&mut Sink) -> io::Result<()>,
    ) -> Result<()> {
        let mut staged = vec![self.result.stage(result)?];
        if let Some(destination) = &self.summary {
            staged.push(destination.stage(|out| summary.write(out))?);
        }
        staged.into_iter().try_for_each(|output| output.commit())
    }

    fn write_table(&self, summary: &Summary, table: &Table, format: TableFormat) -> Result<()> {
        let mut guarded = 0;
        self.write(summary, |out| {
            guarded = table.write(format, self.guard_formulas, out)?;
            Ok(())
        })?;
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
}
