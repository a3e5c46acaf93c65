//! Which column is the id.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};
use ostov::names;

use super::{Role, Table};
use crate::console::excerpt;
use crate::read::cell::Content;

impl Table<'_> {
    /// The column that `--id` names or the saved file has, else one of `free`: that called `id`
    /// or `IID`, else the first named like an id, else the first of text that is no mere category.
    pub(super) fn id(&self, free: &[(usize, Content)]) -> Result<Option<usize>> {
        let Self { header, sample, role, .. } = self;
        let layout = &self.request.layout;
        if let Some(name) = &layout.id {
            return header.find(name).map(Some).with_context(|| format!("--id {name}"));
        }
        if let Some(name) = self.request.settled.id_column.as_ref().filter(|_| header.present) {
            return header.find(name).map(Some).with_context(|| {
                format!(
                    "the saved ids are from column {}, unless --id names another",
                    excerpt(name)
                )
            });
        }
        if let Some(at) = self.request.settled.reading.id_position.filter(|_| !header.present) {
            ensure!(
                at < header.width(),
                "the saved ids are from column {}, which is missing",
                at + 1
            );
            return Ok(Some(at));
        }
        ensure!(
            self.request.settled.reading.id_position.is_none()
                || (0..header.width()).any(|at| header.is_id(at)),
            "the saved ids are from a column with no name; name this table's with --id"
        );
        let find = |is_id: &dyn Fn(usize, Content) -> bool| {
            let mut filled = free.iter().filter(|(_, holds)| *holds != Content::Missing);
            filled.find(|&&(at, holds)| is_id(at, holds)).map(|&(at, _)| at)
        };
        let called = |wanted: &str| {
            find(&|at, _| header.names[at].trim_start_matches('#').eq_ignore_ascii_case(wanted))
        };
        // A word vector's word may be a number.
        let is_uncounted =
            self.counts.is_some_and(|counts| counts.second == Some(header.width() - 1));
        let is_telling = |at: usize, holds: Content| match role {
            _ if at == 0 && is_uncounted => true,
            Role::Categories => holds == Content::Word && at == 0 && self.is_distinct(at),
            Role::Calls if at == 0 && header.name(0).is_some_and(|name| !names::is_locus(name)) => {
                true
            }
            _ => {
                holds == Content::Word
                    && 2 * self.distinct(at) > sample.len()
                    && !self.is_boolean(at)
                    && !self.sheet.schema().is_some_and(|schema| schema.is_ticks(at))
            }
        };
        // PLINK puts the family's `FID` before the individual's `IID`.
        let id = called("id").or_else(|| called("iid"));
        let id = id.or_else(|| find(&|at, _| header.is_id(at)));
        Ok(id.or_else(|| find(&is_telling)).filter(|_| !layout.no_id))
    }

    pub(super) fn is_distinct(&self, column: usize) -> bool {
        self.distinct(column) == self.sample.len()
    }

    fn distinct(&self, column: usize) -> usize {
        self.sample.iter().map(|row| row.cell(column)).collect::<HashSet<_>>().len()
    }
}
