//! Which columns are data.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};
use ostov::names;

use super::{Role, Table};
use crate::console::{count, list};
use crate::read::cell::{Content, plain_number};
use crate::read::record::Record;

#[derive(Default)]
pub struct Columns {
    pub id: Option<usize>,
    pub data: Vec<usize>,
    /// Kept out of the data only because their first rows hold no numbers.
    pub(super) presumed_text: Vec<usize>,
    /// Unused without the user having asked for that.
    pub(super) left_out: Vec<usize>,
}

impl Table<'_> {
    /// The columns that `--columns` names, or else those of the saved file, in that order.
    pub fn named_columns(&self) -> Result<Vec<usize>> {
        if let Some(saved) = self.saved_columns()? {
            return Ok(saved);
        }
        let (mut named, mut seen) = (Vec::new(), HashSet::new());
        for name in &self.request.layout.columns {
            let columns =
                self.header.find_all(name).with_context(|| format!("--columns {name}"))?;
            ensure!(seen.insert(columns.start), "--columns names {name} twice");
            ensure!(!self.excluded.contains(&columns.start), "--exclude leaves out {name}");
            named.extend(columns);
        }
        Ok(named)
    }

    /// The id and the data. Unless `data` is given, it is whatever suits the table's role.
    pub fn columns(&mut self, data: Vec<usize>) -> Result<Columns> {
        let is_given = !data.is_empty();
        let data = match &*self.header.lists {
            _ if is_given => data,
            [] => return self.infer_columns(),
            [(_, embedding)] => embedding.clone().collect(),
            several => {
                let names: Vec<_> = several.iter().map(|(name, _)| name).collect();
                bail!("columns {} all hold lists; choose with --columns", list(&names))
            }
        };
        let taken: HashSet<_> = data.iter().collect();
        let free = self.usable().filter(|column| !taken.contains(column));
        let id = self.id(&free.clone().map(|at| (at, self.holds(at))).collect::<Vec<_>>())?;
        let left_out: Vec<_> =
            free.filter(|&at| (!is_given || self.has_saved_columns()) && id != Some(at)).collect();
        if self.request.settled.has_every_column
            && self.has_saved_columns()
            && self.header.lists.is_empty()
            && let Some(&extra) = left_out.iter().find(|&&at| self.suits_role(at, self.holds(at)))
        {
            let extra = ostov::Error::ExtraColumn(self.header.label(extra));
            bail!("{}: {extra}; remove it, or leave it out with --exclude", self.header.place());
        }
        Ok(Columns { id, data, left_out, presumed_text: Vec::new() })
    }

    /// Whether a column is data unless the user says otherwise.
    fn suits_role(&self, at: usize, holds: Content) -> bool {
        let header = &self.header;
        let is_data = match self.role {
            Role::Categories => holds != Content::Missing,
            // Numbers that are no calls make an error, not a column of text.
            Role::Calls => {
                let is_number = |row: &Record| plain_number(row.word(at)).is_some();
                (holds != Content::Word || self.sample.iter().any(is_number))
                    && header.name(at).is_none_or(names::is_locus)
            }
            _ => holds == Content::Numeral,
        };
        is_data && !header.is_id(at)
    }

    fn infer_columns(&mut self) -> Result<Columns> {
        let header = &self.header;
        let all: Vec<_> = self.usable().map(|column| (column, self.holds(column))).collect();
        let id = self.id(&all)?;
        let mut columns = Columns { id, ..Columns::default() };
        for &(at, holds) in &all {
            let is_stated_id = id == Some(at) && self.request.layout.id.is_some();
            if holds == Content::Numeral && !is_stated_id {
                self.refuse_doubtful_id(at)?;
            }
            if id != Some(at) && self.suits_role(at, holds) {
                columns.data.push(at);
                continue;
            }
            if holds != Content::Numeral && !header.is_id(at) && !is_stated_id {
                self.refuse_data_in_text(at)?;
                columns.presumed_text.extend(self.sheet.schema().is_none().then_some(at));
            }
            columns.left_out.extend((id != Some(at)).then_some(at));
        }
        if columns.data.is_empty() {
            self.sample.iter().try_for_each(|row| header.check_fit(row))?;
            bail!(
                "{}: there is no column of numbers, other than ids, among {}; name the data with \
                 --columns, drop a title with --skip-lines or, for text, choose a --metric such as \
                 levenshtein or mismatches",
                header.place(),
                list(&header.labels(0..header.width())),
            );
        }
        self.question(&columns)?;
        Ok(columns)
    }

    /// Says which columns were used.
    pub(super) fn describe(&self, columns: &Columns, rows: usize) -> Vec<String> {
        let labels = |columns: &[usize]| list(&self.header.labels(columns.iter().copied()));
        let mut notes = vec![format!(
            "Read {} with {} ({}){}; ids are {}",
            count(rows, "item"),
            count(columns.data.len(), "column"),
            labels(&columns.data),
            if self.header.present { "" } else { " and no header" },
            columns.id.map_or("row numbers".into(), |id| format!("from column {}", labels(&[id]))),
        )];
        if !columns.left_out.is_empty() {
            let why = if self.has_saved_columns() {
                "as not among the saved columns"
            } else if self.header.lists.is_empty() {
                "as text, ids or blank"
            } else {
                "beside the list"
            };
            notes.push(format!("Left out {why}: {}", labels(&columns.left_out)));
        }
        notes
    }
}
