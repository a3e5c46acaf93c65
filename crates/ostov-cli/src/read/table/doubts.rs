//! Tables that can be read in two ways. Strong signs of the second reading are an error, and weak
//! ones a note.

use std::collections::HashSet;

use anyhow::{Result, bail, ensure};

use super::{Columns, Role, TELLING_ROWS, Table};
use crate::console::excerpt;
use crate::read::cell::{Content, content, has_unit, is_fraction, is_list};
use crate::read::notation::{Notation, comma_parts};

impl Table<'_> {
    /// Questions columns that the user did not choose.
    pub(super) fn question(&mut self, columns: &Columns) -> Result<()> {
        let layout = &self.request.layout;
        if layout.id.is_none() && !layout.no_id && matches!(*columns.data, [0, _, ..]) {
            match self.role {
                Role::Calls => self.question_first_locus()?,
                _ => self.question_index(&columns.data[1..])?,
            }
        }
        let is_open = layout.decimal.is_none() && layout.delimiter.is_none();
        if is_open && self.role == Role::Numbers && self.sheet.delimiter() == Some(b',') {
            self.question_commas()?;
        }
        Ok(())
    }

    /// Numbers under a name like `index` are not dropped from the data where they may be
    /// measurements: if they have fractions, or the name is a word of a comment such as
    /// `# Sample points`.
    pub(super) fn refuse_doubtful_id(&self, column: usize) -> Result<()> {
        let header = &self.header;
        let is_in_doubt = |name: &&str| header.is_id(column) && !name.eq_ignore_ascii_case("id");
        let Some(name) = header.name(column).filter(is_in_doubt) else { return Ok(()) };
        ensure!(
            !self.has_fractions(column) && (!header.commented || self.counts_rows(column)),
            "{}: column {} is named like an id, but its numbers could be coordinates; \
             say which with --id or --columns",
            header.place(),
            excerpt(name),
        );
        Ok(())
    }

    /// A column of text is not passed over if it is all measurements in another form.
    pub(super) fn refuse_numbers_in_text(&self, column: usize) -> Result<()> {
        let cells = self.sample.iter().map(|row| row.word(column));
        let mut words = cells.filter(|cell| content(cell) == Content::Word);
        let (what, cure) = if words.clone().all(has_unit) {
            ("a number with a unit", "remove the units")
        } else if words.clone().all(is_list) {
            ("a list of numbers as text", "save the lists as such in Parquet")
        } else {
            return Ok(());
        };
        let Some(cell) = words.next() else { return Ok(()) };
        bail!(
            "column {}: \"{}\" is {what}; {cure}, or choose other data with --columns",
            excerpt(&self.header.label(column)),
            excerpt(cell),
        )
    }

    /// An index keeps its whole, distinct numbers when rows are filtered or shuffled.
    fn question_index(&mut self, others: &[usize]) -> Result<()> {
        let numbers: Option<Vec<_>> = self.sample.iter().map(|row| row.whole(0)).collect();
        let Some(numbers) = numbers.filter(|_| self.sample.len() >= 3 && self.is_distinct(0))
        else {
            return Ok(());
        };
        let is_dense = numbers.iter().all(|&number| number <= 2 * numbers.len());
        let stands_out = others.iter().any(|&column| self.has_fractions(column));
        let sign = match self.header.present {
            _ if self.counts_rows(0) => "counts the rows",
            false if is_dense || stands_out || numbers.is_sorted() => "has distinct whole numbers",
            true if is_dense && stands_out && numbers.len() >= TELLING_ROWS => {
                "has distinct whole numbers"
            }
            _ => return Ok(()),
        };
        ensure!(
            self.header.present || numbers.len() < TELLING_ROWS,
            "column 1 has no name and {sign}; if it is an index, add --id 1, and if it is a \
             coordinate, add --no-id"
        );
        let label = excerpt(&self.header.label(0));
        self.notes.push(format!(
            "Column {label} {sign} but is used as a coordinate; if it is an index, add --id {label}"
        ));
        Ok(())
    }

    /// Samples may be numbered. Loci are mostly named alike, and their alleles repeat.
    fn question_first_locus(&self) -> Result<()> {
        let initial = |column| self.header.name(column).and_then(|name| name.chars().next());
        let is_odd = match self.header.present {
            true => initial(0) != initial(1) && self.sample.len() >= 3,
            false => self.sample.len() >= TELLING_ROWS,
        };
        let label = excerpt(&self.header.label(0));
        ensure!(
            !(is_odd && self.is_distinct(0)),
            "column {label} differs in every row; if it names the samples, add --id {label}, and \
             if it is a locus, add --no-id"
        );
        Ok(())
    }

    /// With no header, `12,5` is a point or a number. Decimals keep their leading zeros, and are
    /// either all of one length or never end in 0.
    fn question_commas(&mut self) -> Result<()> {
        let parts = self.sample.iter().map(|row| comma_parts(row.text.trim()));
        let Some(parts) = parts.collect::<Option<Vec<_>>>().filter(|_| !self.header.present) else {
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

    pub fn has_fractions(&self, column: usize) -> bool {
        self.sample.iter().any(|row| is_fraction(row.cell(column)))
    }

    /// Whether the column goes 0, 1, 2 or 1, 2, 3 all the way down.
    fn counts_rows(&self, column: usize) -> bool {
        let notation = Notation::default();
        let counts_from = |first: u32| {
            let mut rows = self.sample.iter().zip(first..);
            rows.all(|(row, at)| row.number(column, notation) == Some(at.into()))
        };
        self.sample.len() >= 3 && (counts_from(0) || counts_from(1))
    }
}
