//! Which column is the id, and which are coordinates.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};

use super::cell::{Content, Tally, is_fraction, number};
use super::header::{Header, TELLING_ROWS};
use super::records::Record;
use crate::console::{count, excerpt, list};
use crate::read::Selection;

#[derive(Default)]
pub struct Columns {
    pub id: Option<usize>,
    pub data: Vec<usize>,
    /// Kept out of the data only because their first rows hold no numbers.
    pub presumed_text: Vec<usize>,
    /// Unused without the user having asked for that.
    left_out: Vec<usize>,
    /// The first column is a coordinate, though it counts the rows.
    starts_with_counter: bool,
    pub resemble_edges: bool,
}

impl Columns {
    pub fn choose(header: &Header, sample: &[Record], selection: &Selection) -> Result<Self> {
        let rows: Vec<_> = sample.iter().filter(|row| !row.is_remark()).collect();
        ensure!(!rows.is_empty(), "line {} is a header with no data below it", header.line);
        let all = 0..header.width();
        let holds: Vec<_> = all
            .clone()
            .map(|at| Tally::of(rows.iter().map(|row| row.cell(at))).verdict())
            .collect();

        let mut named = Vec::new();
        for name in &selection.columns {
            let column = header.find(name).with_context(|| format!("--columns {name}"))?;
            ensure!(!named.contains(&column), "--columns names {name} twice");
            named.push(column);
        }
        let id = match &selection.id {
            Some(name) => Some(header.find(name).with_context(|| format!("--id {name}"))?),
            None => default_id(header, &rows, &holds, &named),
        };
        if !named.is_empty() {
            return Ok(Self { id, data: named, ..Self::default() });
        }

        let is_stated_id = |at: usize| selection.id.is_some() && id == Some(at);
        for at in all.clone().filter(|&at| holds[at] == Content::Numeral && !is_stated_id(at)) {
            refuse_doubtful_id(header, &rows, at)?;
        }
        let (data, presumed_text): (Vec<_>, Vec<_>) = all
            .clone()
            .filter(|&at| !header.is_id(at) && !is_stated_id(at))
            .partition(|&at| holds[at] == Content::Numeral);
        if data.is_empty() {
            rows.iter().filter(|row| !row.hashed).try_for_each(|row| header.check_fit(row))?;
            bail!(
                "line {}: there is no column of numbers, other than ids, among {}; remove any \
                 title above the table, or name the data with --columns",
                header.line,
                list(&header.labels(all)),
            );
        }
        let starts_with_counter = matches!(*data, [0, _, ..]) && counts_rows(&rows, 0);
        ensure!(
            !(starts_with_counter && !header.present && rows.len() >= TELLING_ROWS),
            "column 1 has no name and counts the rows; if it is an index, add --id 1, and if it \
             is a coordinate, name the data with --columns"
        );
        let left_out =
            all.filter(|&at| id != Some(at) && data.binary_search(&at).is_err()).collect();
        let resemble_edges = resemble_edges(header, sample, &data);
        Ok(Self { id, data, presumed_text, left_out, starts_with_counter, resemble_edges })
    }

    pub fn notes(&self, header: &Header, rows: usize) -> Vec<String> {
        let labels = |columns: &[usize]| list(&header.labels(columns.iter().copied()));
        let mut notes = vec![format!(
            "Read {} with {} ({}){}; ids are {}",
            count(rows, "item"),
            count(self.data.len(), "column"),
            labels(&self.data),
            if header.present { "" } else { " and no header" },
            self.id.map_or("row numbers".into(), |id| format!("from column {}", labels(&[id]))),
        )];
        if !self.left_out.is_empty() {
            notes.push(format!("Left out as text, ids or blank: {}", labels(&self.left_out)));
        }
        if self.starts_with_counter {
            let label = labels(&[0]);
            notes.push(format!(
                "Column {label} counts the rows but is used as a coordinate; \
                 if it is an index, add --id {label}"
            ));
        }
        notes
    }
}

/// The column called `id`, else the first named like an id, else the first of text that is no
/// mere category.
fn default_id(
    header: &Header,
    rows: &[&Record],
    holds: &[Content],
    data: &[usize],
) -> Option<usize> {
    let free =
        || (0..holds.len()).filter(|at| holds[*at] != Content::Missing && !data.contains(at));
    let is_varied = |at: usize| {
        2 * rows.iter().map(|row| row.cell(at)).collect::<HashSet<_>>().len() > rows.len()
    };
    free()
        .find(|&at| header.name(at).is_some_and(|name| name.eq_ignore_ascii_case("id")))
        .or_else(|| free().find(|&at| header.is_id(at)))
        .or_else(|| free().find(|&at| holds[at] == Content::Word && is_varied(at)))
}

/// Numbers under a name like `index` are not dropped from the data where they may be measurements:
/// if they have fractions, or the name is a word of a comment such as `# Sample points`.
fn refuse_doubtful_id(header: &Header, rows: &[&Record], column: usize) -> Result<()> {
    let is_in_doubt = |name: &&str| header.is_id(column) && !name.eq_ignore_ascii_case("id");
    let Some(name) = header.name(column).filter(is_in_doubt) else { return Ok(()) };
    let has_fractions = rows.iter().any(|row| is_fraction(row.cell(column)));
    ensure!(
        !has_fractions && (!header.commented || counts_rows(rows, column)),
        "line {}: column {} is named like an id, but its numbers could be coordinates; \
         say which with --id or --columns",
        header.line,
        excerpt(name),
    );
    Ok(())
}

/// Whether the column goes 0, 1, 2 or 1, 2, 3 all the way down.
fn counts_rows(rows: &[&Record], column: usize) -> bool {
    let counts_from = |first: u32| {
        let is_next = |(row, at): (&&Record, u32)| number(row.cell(column)) == Some(at.into());
        rows.iter().zip(first..).all(is_next)
    };
    rows.len() >= 3 && (counts_from(0) || counts_from(1))
}

/// Whether the table starts with `source`, or is one number beside two columns of the same names.
fn resemble_edges(header: &Header, sample: &[Record], data: &[usize]) -> bool {
    if header.name(0).is_some_and(|name| name.eq_ignore_ascii_case("source")) {
        return header.width() == 3;
    }
    let sources: HashSet<_> = sample.iter().map(|row| row.cell(0)).collect();
    let links_another = |row: &Record| row.cell(0) != row.cell(1) && sources.contains(row.cell(1));
    matches!(data, [column] if *column >= 2) && sample.iter().any(links_another)
}
