//! Tables that can be read in two ways. Strong signs of the second reading are an error, and weak
//! ones a note.

use anyhow::{Result, bail, ensure};

use super::{Columns, Role, TELLING_ROWS, Table};
use crate::console::{excerpt, list};
use crate::read::cell::{Content, content, has_unit, is_answer, is_fraction, is_list, is_wrapped};
use crate::read::notation::Notation;

/// Any digits may follow, as in the `cluster_k3` of an earlier run.
const CLASSES: [&str; 7] =
    ["class", "label", "labels", "cluster", "cluster_k", "cluster_t", "cluster_hdbscan"];
/// What a column that counts the rows is called, besides the names of ids.
const COUNTERS: [&str; 8] = ["case", "n", "no", "nr", "num", "number", "obs", "s.no"];

impl Table<'_> {
    /// Questions columns that the user did not choose.
    pub(super) fn question(&mut self, columns: &Columns) -> Result<()> {
        let layout = &self.request.layout;
        if layout.id.is_none() && !layout.no_id {
            match *columns.data {
                [0, _, ..] if self.role == Role::Calls => self.question_first_locus()?,
                [first, ref others @ ..] if self.role != Role::Calls && !others.is_empty() => {
                    self.question_index(first, others)?
                }
                _ => {}
            }
        }
        if self.role == Role::Numbers {
            self.question_commas()?;
            self.question_codes(&columns.data)?;
            self.question_booleans(&columns.left_out)?;
        }
        Ok(())
    }

    /// Whole numbers can stand for classes or places, between which no difference means anything.
    fn question_codes(&self, data: &[usize]) -> Result<()> {
        let header = &self.header;
        let is_padded = |cell: &str| {
            cell.len() >= 3 && cell.starts_with('0') && cell.bytes().all(|it| it.is_ascii_digit())
        };
        let is_class = |name: &str| match &*name.to_lowercase() {
            "target" => !header.has("source"),
            name => CLASSES
                .contains(&name.trim_end_matches(|last: char| last.is_numeric() || last == '.')),
        };
        for &at in data.iter().filter(|_| data.len() > 1) {
            let padded = self.sample.iter().map(|row| row.word(at)).find(|cell| is_padded(cell));
            let sign = match padded.filter(|_| header.present || at == 0) {
                Some(cell) => format!("has codes such as {}", excerpt(cell)),
                None if header.name(at).is_some_and(is_class) && !self.has_fractions(at) => {
                    "seems to hold classes".into()
                }
                None => continue,
            };
            bail!(
                "column {0} {sign}; leave it out with --exclude {0} or, if it is a coordinate, \
                 name the data with --columns",
                excerpt(&header.label(at))
            );
        }
        Ok(())
    }

    /// One such column is mostly a flag, but several are how pandas encodes categories.
    fn question_booleans(&self, left_out: &[usize]) -> Result<()> {
        let booleans =
            self.header.labels(left_out.iter().copied().filter(|&at| self.is_boolean(at)));
        ensure!(
            booleans.len() < 2,
            "columns {} hold true and false; to use them as 1 and 0, name the data with --columns, \
             or else leave them out with --exclude",
            list(&booleans)
        );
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
    pub(super) fn refuse_data_in_text(&self, column: usize) -> Result<()> {
        let cells = self.sample.iter().map(|row| row.word(column));
        let mut words = cells.filter(|cell| content(cell) == Content::Word);
        let is_each = |is: fn(&str) -> bool| words.clone().all(is);
        let (what, cure) = match self.role {
            Role::Categories => return Ok(()),
            Role::Bits if is_each(is_answer) => ("a bit in words", "write 1 and 0"),
            _ if is_each(has_unit) => ("a number with a unit", "remove the units"),
            _ if is_each(is_list) => {
                ("a list of numbers as text", "save the lists as such in Parquet")
            }
            _ if is_each(is_wrapped) => ("a number in brackets", "save the bare numbers"),
            _ => return Ok(()),
        };
        let Some(cell) = words.next() else { return Ok(()) };
        bail!(
            "column {}: \"{}\" is {what}; {cure}, or leave it out with --exclude or --columns",
            excerpt(&self.header.label(column)),
            excerpt(cell),
        )
    }

    /// An index keeps its whole, distinct numbers when rows are filtered or shuffled.
    fn question_index(&mut self, column: usize, others: &[usize]) -> Result<()> {
        let header = &self.header;
        let numbers: Option<Vec<_>> = self.sample.iter().map(|row| row.whole(column)).collect();
        let Some(numbers) = numbers.filter(|_| self.sample.len() >= 3 && self.is_distinct(column))
        else {
            return Ok(());
        };
        let is_long = numbers.len() >= TELLING_ROWS;
        let is_dense = numbers.iter().all(|&number| number <= 2 * numbers.len());
        let stands_out = others.iter().any(|&column| self.has_fractions(column));
        let sign = match header.present {
            _ if !(0..column).all(|before| header.is_index(before)) => return Ok(()),
            _ if self.counts_rows(column) => "counts the rows",
            false if is_dense || stands_out || numbers.is_sorted() => "has distinct whole numbers",
            true if is_dense && stands_out && is_long => "has distinct whole numbers",
            _ => return Ok(()),
        };
        let label = excerpt(&header.label(column));
        let is_counter = |name: &str| match name {
            // What R calls an index that has been through a file.
            "X" => !header.names.iter().any(|other| other == "Y"),
            _ => COUNTERS.contains(&name.to_lowercase().trim_end_matches('.')),
        };
        let is_axis = |name: &str| {
            name.len() == 1 || name.eq_ignore_ascii_case("time") || name.ends_with(char::is_numeric)
        };
        let name = header.name(column);
        ensure!(
            !name.map_or(is_long, |name| is_counter(name) || (is_long && !is_axis(name))),
            "column {label} {}{sign}; if it is an index, add --id {label}, and if it is a \
             coordinate, add --no-id",
            if name.is_some() { "" } else { "has no name and " }
        );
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
