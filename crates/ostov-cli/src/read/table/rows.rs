//! Reads a table that has an item in each row, keeping track of all but the items' values.

use anyhow::{Context, Result, bail};

use super::{Columns, Counts, Role, Table, check_promise};
use crate::console::excerpt;
use crate::dataset::{Ids, LineNumbers, Listed, Listing, Origin, Roster, Texts};
use crate::read::cell::{Content, Tally};
use crate::read::record::Record;
use crate::read::{Request, limits};

const TOTALS: [&str; 6] = ["total", "totals", "grand total", "sum", "mean", "average"];

/// What is noted of a run of rows.
#[derive(Default)]
struct Rows {
    lines: LineNumbers,
    skipped: Vec<usize>,
    ids: Texts,
    /// Every column, for `--append`.
    cells: Vec<Texts>,
    /// One for each column presumed to be text.
    tallies: Vec<Tally>,
    /// The line of the latest row, if that is labelled as a total.
    totals_line: Option<usize>,
    /// The lines of bare delimiters since the latest row. At the end of a table they are no rows.
    blank_lines: Vec<usize>,
    /// The first such line that has a row below it, and was dropped.
    dropped_line: Option<usize>,
}

impl Table<'_> {
    /// As `fold`, but `parse` returns false for a row that it skips. `numbers` are the data columns
    /// that hold them.
    pub fn gather<Part: Default + Send>(
        mut self,
        columns: &Columns,
        numbers: &[usize],
        parse: impl Fn(&Record, &mut Part) -> Result<bool> + Sync,
        mut merge: impl FnMut(Part) -> Result<()>,
    ) -> Result<Roster> {
        let reading = self.reading(columns)?;
        let (role, is_text) = (self.role, self.sheet.schema().is_none());
        let listed = if self.request.append { self.header.width() } else { 0 };
        let mut texts: Vec<_> = (0..listed).chain(columns.id).collect();
        if numbers.is_empty() || matches!(role, Role::Categories | Role::Calls) {
            texts.extend(&columns.data);
        }
        let (mut all, skip_invalid) = (Rows::default(), self.request.skip_invalid);
        let settle_blank_lines = |rows: &mut Rows| {
            for line in std::mem::take(&mut rows.blank_lines) {
                if skip_invalid {
                    rows.skipped.push(rows.lines.rows());
                    rows.push(&Record { line, ..Record::default() }, columns, role, listed);
                } else {
                    rows.dropped_line.get_or_insert(line);
                }
            }
        };
        self.sheet.shows_blank_rows = true;
        let total = self.fold(
            numbers,
            &texts,
            |row, (rows, part): &mut (Rows, Part)| {
                if row.blank {
                    rows.blank_lines.push(row.line);
                    return Ok(());
                }
                if !rows.blank_lines.is_empty() {
                    settle_blank_lines(rows);
                }
                if !parse(row, part)? {
                    rows.skipped.push(rows.lines.rows());
                }
                rows.push(row, columns, role, listed);
                Ok(())
            },
            |(mut rows, part)| {
                if rows.lines.rows() > 0 {
                    settle_blank_lines(&mut all);
                }
                let blank_lines = std::mem::take(&mut rows.blank_lines);
                let dropped_line = all.dropped_line.or(rows.dropped_line);
                all.append(rows);
                all.blank_lines.extend(blank_lines);
                all.dropped_line = dropped_line;
                limits::check_items(all.lines.rows())?;
                merge(part)
            },
        )?;
        if is_text {
            self.check_whole(&all, columns, total)?;
        }

        let Rows { lines, skipped, ids, cells, .. } = all;
        let (header, total) = (&self.header, lines.rows());
        let mut notes = self.describe(columns, total - skipped.len());
        notes.append(&mut self.notes);
        notes.extend(lines.drift().filter(|_| columns.id.is_none()));
        let list = |(at, cells): (usize, Texts)| Listed {
            name: if header.present { header.names[at].clone() } else { header.label(at) },
            cells,
            is_numeric: columns.id != Some(at) && self.holds(at) == Content::Numeral,
        };
        let listing = self.request.append.then(|| Listing {
            rows: total,
            columns: cells.into_iter().enumerate().map(list).collect(),
            skipped: Vec::new(),
        });
        let ids = columns.id.map(|id| Ids { name: header.name(id).map(str::to_owned), texts: ids });
        let column_names = header.labels(columns.data.iter().copied());
        // Positions serve as names where they chose the first batch's columns.
        let Request { layout, settled, .. } = self.request;
        let has_names = header.present || (settled.kind.is_none() && layout.picks_columns());
        let origin =
            Origin { is_text, lines, column_names, has_names, reading, ..Origin::default() };
        let mut roster = Roster { ids, origin, listing, notes };
        roster.leave_out(skipped, total)?;
        Ok(roster)
    }

    /// The faults that show only once every row has been seen.
    fn check_whole(&self, all: &Rows, columns: &Columns, total: usize) -> Result<()> {
        for (tally, &column) in all.tallies.iter().zip(&columns.presumed_text) {
            let is_category = self.role == Role::Categories && columns.id != Some(column);
            let found = match tally.verdict() {
                Content::Numeral => "text or blanks but goes on with numbers",
                Content::Word if is_category => "blanks but goes on with text",
                _ => continue,
            };
            bail!(
                "column {} starts with {found}; choose the data with --columns",
                excerpt(&self.header.label(column)),
            );
        }
        // Without ids, dropping it would give each row below another's number.
        if let Some(line) = all.dropped_line.filter(|_| columns.id.is_none()) {
            bail!(
                "line {line} holds only delimiters, so it could be a row of missing values or a \
                 gap; keep its place with --skip-invalid, or drop it with --skip-lines {line}"
            );
        }
        if let Some(line) = all.totals_line {
            bail!(
                "line {line} looks like a row of totals; add --skip-lines {line} or, if it is an \
                 item, move it up"
            );
        }
        if let Some(Counts { line, items, .. }) = self.counts {
            check_promise(line, items, total, "row").with_context(|| {
                format!("line {line} is narrower than the rows below, so it is read as their count")
            })?;
        }
        // The fewer the rows, the likelier that they agree by chance.
        let least_rows = if self.sheet.delimiter() == Some(b',') { 3 } else { 2 };
        self.refuse_counts_as_row(|counts| {
            counts.items == total - 1
                && match counts.second {
                    Some(second) => second == columns.data.len() && total > least_rows,
                    None => total > super::TELLING_ROWS && self.has_fractions(0),
                }
        })
    }
}

impl Rows {
    #[inline]
    fn push(&mut self, row: &Record, columns: &Columns, role: Role, listed: usize) {
        if self.lines.rows() == 0 {
            self.cells.resize_with(listed, Texts::default);
            self.tallies.resize(columns.presumed_text.len(), Tally::default());
        }
        self.lines.push(row.line);
        if let Some(column) = columns.id {
            self.ids.push(row.cell(column));
        }
        for (column, cells) in self.cells.iter_mut().enumerate() {
            cells.push(row.cell(column));
        }
        for (tally, &column) in self.tallies.iter_mut().zip(&columns.presumed_text) {
            tally.add(role.content(row.cell(column)));
        }
        let is_total = |column| {
            let label = row.word(column);
            let label = label.strip_suffix(':').unwrap_or(label);
            // Only as pandas spells its margins, since `all` is a common word.
            label == "All" || TOTALS.iter().any(|total| total.eq_ignore_ascii_case(label))
        };
        let is_label = role != Role::Strings;
        self.totals_line =
            (is_label && (is_total(0) || columns.id.is_some_and(is_total))).then_some(row.line);
    }

    fn append(&mut self, next: Self) {
        if next.lines.rows() == 0 {
            return;
        }
        if self.lines.rows() == 0 {
            *self = next;
            return;
        }
        self.skipped.extend(next.skipped.iter().map(|row| self.lines.rows() + row));
        self.lines.append(&next.lines);
        self.ids.append(&next.ids);
        self.cells.iter_mut().zip(&next.cells).for_each(|(cells, next)| cells.append(next));
        self.tallies.iter_mut().zip(next.tallies).for_each(|(tally, next)| tally.merge(next));
        self.totals_line = next.totals_line;
    }
}
