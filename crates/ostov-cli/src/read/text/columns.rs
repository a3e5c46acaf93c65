//! Which column is the id, and which are coordinates.

use anyhow::{Context, Result, ensure};

use super::cell::{Content, Tally};
use super::header::Header;
use super::records::Record;
use crate::console::{count, list};
use crate::read::Selection;

pub struct Columns {
    pub id: Option<usize>,
    pub data: Vec<usize>,
    /// Kept out of the data only because their first rows hold no numbers.
    pub presumed_text: Vec<usize>,
    /// Unused without the user having asked for that.
    left_out: Vec<usize>,
}

impl Columns {
    pub fn choose(header: &Header, sample: &[Record], selection: &Selection) -> Result<Self> {
        let rows = || sample.iter().filter(|row| !row.is_remark());
        ensure!(rows().next().is_some(), "line {} is a header with no data below it", header.line);
        let all = 0..header.width();
        let holds: Vec<_> =
            all.clone().map(|at| Tally::of(rows().map(|row| row.cell(at))).verdict()).collect();

        let mut named = Vec::new();
        for name in &selection.columns {
            let column = header.find(name).with_context(|| format!("--columns {name}"))?;
            ensure!(!named.contains(&column), "--columns names {name} twice");
            named.push(column);
        }
        let id = match &selection.id {
            Some(name) => Some(header.find(name).with_context(|| format!("--id {name}"))?),
            None => default_id(header, &holds, &named),
        };
        if !named.is_empty() {
            return Ok(Self { id, data: named, presumed_text: Vec::new(), left_out: Vec::new() });
        }

        let is_named_id =
            |at: usize| header.is_id(at) || (selection.id.is_some() && id == Some(at));
        let (data, presumed_text): (Vec<_>, Vec<_>) = all
            .clone()
            .filter(|&at| !is_named_id(at))
            .partition(|&at| holds[at] == Content::Numeral);
        ensure!(
            !data.is_empty(),
            "line {}: there is no column of numbers, other than ids, among {}; remove any title \
             above the table, or name the data with --columns",
            header.line,
            list(&header.labels(all)),
        );
        let left_out =
            all.filter(|&at| id != Some(at) && data.binary_search(&at).is_err()).collect();
        Ok(Self { id, data, presumed_text, left_out })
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
        notes
    }
}

/// The column called `id`, else the first named like an id, else the first of text.
fn default_id(header: &Header, holds: &[Content], data: &[usize]) -> Option<usize> {
    let free =
        || (0..holds.len()).filter(|at| holds[*at] != Content::Missing && !data.contains(at));
    free()
        .find(|&at| header.name(at).is_some_and(|name| name.eq_ignore_ascii_case("id")))
        .or_else(|| free().find(|&at| header.is_id(at)))
        .or_else(|| free().find(|&at| holds[at] == Content::Word))
}
