//! Commas and points that may or may not be decimal marks.

use std::collections::HashSet;

use anyhow::{Result, bail, ensure};

use super::{TELLING_ROWS, Table};
use crate::read::notation::comma_parts;

impl Table<'_> {
    /// With no header, `12,5` is a point or a number. Decimals keep their leading zeros, and are
    /// either all of one length or never end in 0.
    pub(super) fn question_commas(&mut self) -> Result<()> {
        let layout = &self.request.layout;
        let is_open = layout.decimal.is_none() && layout.delimiter.is_none();
        if !is_open || self.header.present || self.sheet.delimiter() != Some(b',') {
            return Ok(());
        }
        let parts = self.sample.iter().map(|row| comma_parts(row.text.trim()));
        let Some(parts) = parts.collect::<Option<Vec<_>>>() else {
            return Ok(());
        };
        let is_padded = |digits: &str| digits.len() > 1 && digits.starts_with('0');
        let lengths: HashSet<_> = parts.iter().map(|(_, fraction)| fraction.len()).collect();
        let wholes: HashSet<_> = parts.iter().map(|(whole, _)| whole.len()).collect();
        let looks_decimal = self.sample.iter().any(|row| row.word(0) == "-0")
            || parts.iter().any(|(_, fraction)| is_padded(fraction))
            || (parts.len() >= TELLING_ROWS && lengths.len() == 1 && lengths != wholes)
            || (parts.len() >= 5 * TELLING_ROWS
                && parts
                    .iter()
                    .all(|(_, fraction)| fraction.len() == 1 || !fraction.ends_with('0'))
                && lengths.len() > 1);
        ensure!(
            !looks_decimal,
            "line {} could be two numbers, or one with a decimal comma; say which with \
             --delimiter , or --decimal comma",
            self.sample[0].line
        );
        self.notes.push("If the commas are decimal marks, add --decimal comma".into());
        Ok(())
    }

    /// Semicolons go with decimal commas, where `1.234` beside `987` is a whole number.
    pub(super) fn question_points(&self, columns: &[usize]) -> Result<()> {
        if self.request.layout.decimal.is_some() || self.sheet.delimiter() != Some(b';') {
            return Ok(());
        }
        let cells = |at: usize| self.sample.iter().map(move |row| (row.line, row.word(at)));
        let pointed = |at: usize| cells(at).filter(|(_, cell)| cell.contains('.'));
        let is_grouped = |cell: &str| {
            cell.trim_start_matches('-').split_once('.').is_some_and(|(whole, rest)| {
                matches!(whole.parse(), Ok(1..1000_u32))
                    && rest.len() == 3
                    && rest.parse::<u32>().is_ok()
            })
        };
        let is_mixed =
            |at: &usize| cells(*at).any(|(_, cell)| matches!(cell.parse(), Ok(1..1000_u32)));
        if columns.iter().flat_map(|&at| pointed(at)).all(|(_, cell)| is_grouped(cell))
            && let Some((line, cell)) =
                columns.iter().copied().filter(is_mixed).flat_map(pointed).next()
        {
            bail!(
                "line {line}: the point in {cell} could mark decimals or thousands; name the \
                 decimal mark with --decimal point or --decimal comma"
            );
        }
        Ok(())
    }
}
