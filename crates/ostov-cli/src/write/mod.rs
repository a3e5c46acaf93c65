//! Results: a file per format, and the rules for putting them in place.

mod delimited;
mod destination;
mod summary;

use std::io;
use std::path::Path;

use anyhow::{Result, bail};

use crate::console::{count, say};
use crate::settings::Settings;
use delimited::Table;
use destination::Destination;
pub use summary::Summary;

#[derive(Clone, Copy)]
pub enum Format {
    Csv,
    Tsv,
}

impl Format {
    /// The format that a path's extension asks for. With none, as in `/dev/stdout`, it is CSV.
    pub fn of(path: &Path) -> Result<Self> {
        let extension = path.extension().map(|text| text.to_string_lossy().to_lowercase());
        match extension.as_deref() {
            None | Some("csv") => Ok(Self::Csv),
            Some("tsv") => Ok(Self::Tsv),
            Some(other) => {
                bail!("-o {}: ostov cannot write .{other} files; use .csv or .tsv", path.display())
            }
        }
    }

    fn delimiter(self) -> u8 {
        match self {
            Self::Csv => b',',
            Self::Tsv => b'\t',
        }
    }
}

/// Where a run's results will go, known to be writable.
pub struct Outputs {
    table: Destination,
    summary: Option<Destination>,
    format: Format,
    guard_formulas: bool,
}

impl Outputs {
    pub fn check(settings: &Settings) -> Result<Self> {
        let check = |path: &Path| Destination::check(path, &settings.input);
        let table = check(&settings.output)?;
        let summary = settings.summary.as_deref().map(check).transpose()?;
        if summary.as_ref().is_some_and(|summary| summary.overwrites(&table)) {
            bail!("--summary would overwrite the result; give each a file of its own");
        }
        Ok(Self {
            table,
            summary,
            format: settings.format,
            guard_formulas: settings.guard_formulas,
        })
    }

    /// Writes the table that `fill` makes, and the summary if it was asked for.
    /// No file is replaced until both are complete.
    pub fn write(
        &self,
        summary: &Summary,
        fill: impl FnOnce(&mut Table) -> io::Result<()>,
    ) -> Result<()> {
        let mut guarded = 0;
        let mut staged = vec![self.table.stage(|out| {
            let mut table = Table::new(out, self.format.delimiter(), self.guard_formulas);
            fill(&mut table)?;
            guarded = table.guarded();
            table.flush()
        })?];
        if let Some(destination) = &self.summary {
            staged.push(destination.stage(|out| summary.write(out))?);
        }
        for output in staged {
            output.commit()?;
        }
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
