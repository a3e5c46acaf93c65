//! Tables that can be read in two ways. Strong signs of the second reading are an error, and weak
//! ones a note.

use anyhow::{Result, bail, ensure};
use ostov::names::{is_class, is_counter};

use super::{Columns, Role, TELLING_ROWS, Table};
use crate::console::{argument, excerpt, list};
use crate::read::cell::{
    Content, content, has_unit, is_answer, is_fraction, is_list, is_padded, is_wrapped,
};
use crate::read::notation::Notation;

/// The verbs in the names of flags, as in `has_wifi` or `user_is_staff`.
const FLAG_WORDS: [&str; 4] = ["is", "has", "was", "can"];

impl Table<'_> {
    /// Questions columns that the user did not choose.
    pub(super) fn question(&mut self, columns: &Columns) -> Result<()> {
        let layout = &self.request.layout;
        match *columns.data {
            _ if layout.no_id => {}
            [0, _, ..] if self.role == Role::Calls && layout.id.is_none() => {
                self.question_first_locus()?
            }
            [first, _, ..] if self.role != Role::Calls && (first == 0 || layout.id.is_none()) => {
                self.question_index(columns)?
            }
            _ => {}
        }
        if self.role == Role::Numbers {
            self.question_commas()?;
            self.question_dummies(&columns.left_out)?;
        }
        if self.role != Role::Calls && columns.data.len() > 1 {
            self.question_codes(columns)?;
        }
        Ok(())
    }

    /// Whole numbers can stand for rows, classes or places, whose differences mean nothing.
    fn question_codes(&self, Columns { id, data, .. }: &Columns) -> Result<()> {
        let Self { header, sample, .. } = self;
        let padded = |at| sample.iter().map(|row| row.word(at)).find(|cell| is_padded(cell));
        // Zeros in every column only align them.
        let may_have_codes =
            self.role == Role::Numbers && !data.iter().all(|&at| padded(at).is_some());
        for &at in data {
            let sign = if is_class(&header.names[at]) && !header.has("source") && self.is_whole(at)
            {
                "is named like a class or an outcome".into()
            } else if self.is_counter(at) && !self.request.layout.no_id && self.counts_rows(at) {
                "counts the rows".into()
            } else if !header.present
                && sample.len() >= TELLING_ROWS
                && id.is_some_and(|id| sample.iter().all(|row| row.word(id) == row.word(at)))
            {
                "repeats the ids".into()
            } else if may_have_codes
                && (header.present || at == 0)
                && let Some(cell) = padded(at)
            {
                format!("has codes such as {}", excerpt(cell))
            } else {
                continue;
            };
            let label = header.label(at);
            bail!("column {} {sign}; {}", excerpt(&label), exclude_or_name(&label));
        }
        Ok(())
    }

    /// Flags are left out, as text is. But pandas encodes a category for use as numbers in columns
    /// such as `size_S` and `size_M`, of which one at most is true.
    fn question_dummies(&self, left_out: &[usize]) -> Result<()> {
        let Self { header, sample, .. } = self;
        let stem = |at: usize| header.names[at].rsplit_once('_').map(|(stem, _)| stem);
        let booleans: Vec<_> = left_out.iter().copied().filter(|&at| self.is_boolean(at)).collect();
        for group in booleans.chunk_by(|&a, &b| stem(a).is_some() && stem(a) == stem(b)) {
            let trues = sample.iter().map(|row| {
                group.iter().filter(|&&at| row.word(at).eq_ignore_ascii_case("true")).count()
            });
            let last_word = stem(group[0]).and_then(|stem| stem.rsplit('_').next());
            let are_flags = stem(group[0]) == Some("in")
                || last_word.is_some_and(|word| FLAG_WORDS.contains(&word));
            ensure!(
                group.len() < 2 || are_flags || trues.max() > Some(1),
                "columns {} hold true and false; to use them as 1 and 0, name the data with \
                 --columns, or else leave them out with --exclude",
                list(&header.labels(group.iter().copied()))
            );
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
    fn question_index(&mut self, Columns { id, data, .. }: &Columns) -> Result<()> {
        let (header, column, others) = (&self.header, data[0], &data[1..]);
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
        let label = header.label(column);
        let as_index = format!("if it is an index, add --id {}", argument(&label));
        let (cure, hint) = match id.filter(|&id| !header.is_index(id)) {
            None => (format!("{as_index}, and if it is a coordinate, add --no-id"), as_index),
            Some(_) => {
                (exclude_or_name(&label), format!("--exclude {} drops it", argument(&label)))
            }
        };
        let label = excerpt(&label);
        let is_axis = |name: &str| {
            name.len() == 1 || name.eq_ignore_ascii_case("time") || name.ends_with(char::is_numeric)
        };
        let name = header.name(column);
        ensure!(
            !name.map_or(is_long, |name| self.is_counter(column) || (is_long && !is_axis(name))),
            "column {label} {}{sign}; {cure}",
            if name.is_some() { "" } else { "has no name and " }
        );
        self.notes.push(format!("Column {label} {sign} but is used as a coordinate; {hint}"));
        Ok(())
    }

    /// Samples may be numbered. Loci are mostly named alike, and their alleles repeat.
    fn question_first_locus(&self) -> Result<()> {
        let initial = |column| self.header.name(column).and_then(|name| name.chars().next());
        let is_odd = match self.header.present {
            true => initial(0) != initial(1) && self.sample.len() >= 3,
            false => self.sample.len() >= TELLING_ROWS,
        };
        let label = self.header.label(0);
        ensure!(
            !(is_odd && self.is_distinct(0)),
            "column {} differs in every row; if it names the samples, add --id {}, and if it is a \
             locus, add --no-id",
            excerpt(&label),
            argument(&label)
        );
        Ok(())
    }

    /// Whether it is named like a column that counts the rows.
    fn is_counter(&self, column: usize) -> bool {
        is_counter(&self.header.names[column], &self.header.names)
    }

    fn is_whole(&self, column: usize) -> bool {
        self.holds(column) == Content::Numeral && !self.has_fractions(column)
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

fn exclude_or_name(label: &str) -> String {
    format!(
        "leave it out with --exclude {} or, if it is data, name all the data with --columns",
        argument(label)
    )
}
