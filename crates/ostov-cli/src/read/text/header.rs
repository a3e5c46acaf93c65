//! Whether a table has a header, and what its columns are called.

use anyhow::{Context, Result, bail, ensure};

use super::cell::{Content, Tally, content, is_fraction};
use super::records::Record;
use crate::console::{count, list};

/// A pattern that holds for this many rows is no accident.
pub const TELLING_ROWS: usize = 10;

pub struct Header {
    /// A name for each column: empty where the file gives none.
    names: Vec<String>,
    pub present: bool,
    /// The names come from a comment, which may be mere prose.
    pub commented: bool,
    /// The line that set the number of columns.
    pub line: usize,
}

impl Header {
    /// Removes the header from the first records, if they have one. `stated` is the user's word on it.
    pub fn take(sample: &mut Vec<Record>, stated: Option<bool>) -> Result<Self> {
        ensure!(!sample.is_empty(), "there is no data");
        let start = table_start(sample).context("there is no data, only comments")?;
        let first = &sample[start];
        let below: Vec<_> = sample[start + 1..].iter().filter(|row| !row.is_remark()).collect();
        let mut names: Vec<_> = (0..first.width().max(1)).map(|at| name(first, at)).collect();
        let line = first.line;

        let has_row_names = stated != Some(false) && omits_row_names(first, &below);
        if has_row_names {
            names.insert(0, String::new());
        }
        let present = match stated {
            Some(stated) => stated,
            None => has_row_names || is_header(first, &below)?,
        };
        if present {
            sample.remove(start);
            return Ok(Self { names, present, commented: false, line });
        }
        let commented = start.checked_sub(1).and_then(|above| commented_names(&sample[above]));
        Ok(match commented.filter(|found| stated.is_none() && found.len() == names.len()) {
            Some(names) => {
                Self { names, present: true, commented: true, line: sample.remove(start - 1).line }
            }
            None => {
                Self { names: vec![String::new(); names.len()], present, commented: false, line }
            }
        })
    }

    pub fn width(&self) -> usize {
        self.names.len()
    }

    /// The column's name in the file, if it has one.
    pub fn name(&self, column: usize) -> Option<&str> {
        Some(self.names[column].as_str()).filter(|name| !name.is_empty())
    }

    /// What messages and flags call the column: its name, or else its position from 1.
    pub fn label(&self, column: usize) -> String {
        self.name(column).map_or_else(|| (column + 1).to_string(), str::to_owned)
    }

    pub fn labels(&self, columns: impl IntoIterator<Item = usize>) -> Vec<String> {
        columns.into_iter().map(|column| self.label(column)).collect()
    }

    /// The column called `wanted`, in another letter case if none matches exactly.
    pub fn find(&self, wanted: &str) -> Result<usize> {
        let labels = self.labels(0..self.width());
        let matching = |fold: fn(&str) -> String| -> Vec<usize> {
            let wanted = fold(wanted.trim());
            (0..labels.len()).filter(|&column| fold(&labels[column]) == wanted).collect()
        };
        let exact = matching(str::to_owned);
        match *if exact.is_empty() { matching(str::to_lowercase) } else { exact } {
            [column] => Ok(column),
            [] if self.present => bail!("no such column; line {} has {}", self.line, list(&labels)),
            [] => bail!(
                "no such column; line {} is not a header, so they are named {}",
                self.line,
                list(&labels)
            ),
            ref several => {
                bail!("line {} has {} of that name", self.line, count(several.len(), "column"))
            }
        }
    }

    /// Whether the name says that the column identifies rows, as `id`, `SampleID` or `user_id` do.
    pub fn is_id(&self, column: usize) -> bool {
        match self.name(column) {
            // A place in a grid.
            Some(name) if name.eq_ignore_ascii_case("row") => {
                !self.has("col") && !self.has("column")
            }
            Some(name) => names_an_id(name),
            // The index that pandas and R write.
            None => self.present && column == 0,
        }
    }

    fn has(&self, wanted: &str) -> bool {
        self.names.iter().any(|name| name.eq_ignore_ascii_case(wanted))
    }

    /// Separators may trail, but no cell may be missing or extra.
    pub fn fits(&self, row: &Record) -> bool {
        row.len() == self.width() || (row.len() > self.width() && row.width() <= self.width())
    }

    pub fn check_fit(&self, row: &Record) -> Result<()> {
        ensure!(
            self.fits(row),
            "line {} has {} but line {} has {}; every line needs the same columns, \
             so remove any title or footer, and quote cells that hold the delimiter",
            row.line,
            count(row.len(), "cell"),
            self.line,
            self.width(),
        );
        Ok(())
    }
}

fn is_id_word(name: &str) -> bool {
    const WORDS: [&str; 13] = [
        "#",
        "id",
        "index",
        "idx",
        "row",
        "rowid",
        "rownames",
        "key",
        "name",
        "sample",
        "uuid",
        "identifier",
        "unnamed: 0",
    ];
    WORDS.iter().any(|word| word.eq_ignore_ascii_case(name))
}

fn names_an_id(name: &str) -> bool {
    let camel_case = ["Id", "ID"].iter().filter_map(|suffix| name.strip_suffix(suffix));
    is_id_word(name)
        || name
            .to_lowercase()
            .split(|letter: char| !letter.is_alphanumeric())
            .any(|word| matches!(word, "id" | "ids"))
        || camel_case.into_iter().any(|stem| stem.ends_with(char::is_lowercase))
}

fn name(record: &Record, column: usize) -> String {
    record.cell(column).trim().to_owned()
}

/// The first record that is not a comment. A header or a row may start with `#`, as `#id` does,
/// and is known by being as wide as the last.
fn table_start(sample: &[Record]) -> Option<usize> {
    let last = sample.iter().rfind(|record| !record.is_remark())?;
    let is_comment = |row: &Record| row.is_remark() || (row.hashed && row.len() != last.len());
    sample.iter().position(|record| !is_comment(record))
}

/// The names in a comment such as `# x,y`, which is how NumPy writes a header.
fn commented_names(comment: &Record) -> Option<Vec<String>> {
    let mut names: Vec<_> = (0..comment.width()).map(|column| name(comment, column)).collect();
    names[0] = names[0].trim_start_matches(['#', ' ']).to_owned();
    if names[0].is_empty() {
        names.remove(0);
    }
    names.iter().all(|name| content(name) == Content::Word).then_some(names)
}

/// R's `write.table` quotes its header and gives the column of row names no cell in it.
fn omits_row_names(first: &Record, below: &[&Record]) -> bool {
    first.quoted
        && !below.is_empty()
        && below.iter().all(|row| row.quoted && row.len() == first.len() + 1)
        && (0..first.len()).all(|column| content(first.cell(column)) == Content::Word)
}

/// A header has words where the rows below have numbers.
fn is_header(first: &Record, below: &[&Record]) -> Result<bool> {
    let holds = |column: usize| Tally::of(below.iter().map(|row| row.cell(column))).verdict();
    let numeric: Vec<_> = (0..first.width()).filter(|&at| holds(at) == Content::Numeral).collect();
    if numeric.is_empty() {
        return Ok((0..first.len()).all(|at| content(first.cell(at)) != Content::Numeral));
    }
    let any = |wanted| numeric.iter().any(|&column| content(first.cell(column)) == wanted);
    let (words, numerals) = (any(Content::Word), any(Content::Numeral));
    let corner = first.cell(0).trim();
    let is_pandas_default = corner.is_empty() && first.cell(1) == "0" && below[0].cell(0) == "0";
    // `user_id` names a column, but `ID-1` above `ID-2` is an id, and so may `Boise ID` be.
    let is_id_corner = names_an_id(corner) && !names_an_id(below[0].cell(0).trim());
    let has_fractions = numeric.iter().any(|&column| is_fraction(first.cell(column)));
    let names_ids = is_id_word(corner) || (is_id_corner && !has_fractions);
    if (words && !numerals) || names_ids || is_pandas_default {
        return Ok(true);
    }
    let is_blank_corner = corner.is_empty() && holds(0) == Content::Word;
    ensure!(
        !words && !is_id_corner && !is_blank_corner && !is_numbering(first, below, &numeric),
        "line {} could be a header or a row of data; say which with --header or --no-header",
        first.line
    );
    Ok(false)
}

/// Whether the first row counts up, as columns named 0, 1, 2 or by year do, unlike the rows below.
fn is_numbering(first: &Record, below: &[&Record], numeric: &[usize]) -> bool {
    let integers = |row: &Record| -> Option<Vec<u32>> {
        numeric.iter().map(|&column| row.cell(column).trim().parse().ok()).collect()
    };
    let counts_up = |row: &Record| {
        integers(row).is_some_and(|row| row.is_sorted_by(|a, b| a.checked_add(1) == Some(*b)))
    };
    let is_square = below.len() + 1 == numeric.len();
    let has_fractions = below.iter().all(|row| integers(row).is_none());
    // Above fractions any step is telling, as in 2000, 2005, 2010.
    let rises = integers(first).is_some_and(|row| row.is_sorted_by(|a, b| a < b));
    let steps_by_one = counts_up(first) && !counts_up(below[0]) && !is_square;
    match numeric.len() {
        1 => false,
        2 => has_fractions && (steps_by_one || (rises && below.len() >= TELLING_ROWS)),
        _ => steps_by_one || (has_fractions && rises),
    }
}
