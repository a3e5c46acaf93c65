//! A batch's data columns, found by the names or positions that the saved file has for them.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use ostov::{Error, Reading};

use super::{Columns, Table};
use crate::console::list;
use crate::read::Request;

impl Table<'_> {
    /// Whether the saved names choose the columns. With no header, they can only be positions.
    pub(super) fn has_saved_columns(&self) -> bool {
        let Request { layout, settled, .. } = self.request;
        let are_positions = || settled.columns.iter().all(|name| name.parse::<usize>().is_ok());
        layout.columns.is_empty()
            && !settled.columns.is_empty()
            && (self.header.present || are_positions())
    }

    /// What a later batch is held to. Fails if this is one, and its data is not where it was.
    pub(super) fn reading(&self, columns: &Columns) -> Result<Reading> {
        if self.header.present {
            return Ok(Reading::default());
        }
        let Request { layout, settled, .. } = self.request;
        let saved = &settled.reading.positions;
        let labels = |positions: &[usize]| {
            list(&positions.iter().map(|at| (at + 1).to_string()).collect::<Vec<_>>())
        };
        ensure!(
            saved.is_empty() || *saved == columns.data || layout.names_columns(),
            "the saved data is from columns {}, but here it seems to be in {}; name them with \
             --columns",
            labels(saved),
            labels(&columns.data)
        );
        let (id_position, positions) = (columns.id, columns.data.clone());
        Ok(Reading { is_headerless: true, id_position, positions, ..Reading::default() })
    }

    pub(super) fn saved_columns(&self) -> Result<Option<Vec<usize>>> {
        let (header, Request { layout, settled, .. }) = (&self.header, self.request);
        let saved = &settled.columns;
        if !self.has_saved_columns() {
            ensure!(
                saved.len() <= 1 || layout.no_header || !layout.columns.is_empty(),
                "{} is not a header; add one, or give --no-header if the columns are {} in that order",
                header.place(),
                list(saved)
            );
            return Ok(None);
        }
        // There can be thousands, and a name can repeat.
        let mut places = HashMap::<_, Vec<_>>::new();
        for at in (0..header.width()).rev() {
            places.entry(header.label(at)).or_default().push(at);
        }
        let place = |name: &String| {
            let place = places.get_mut(name).and_then(Vec::pop);
            place.ok_or_else(|| Error::MissingColumn(name.clone()))
        };
        let found = saved.iter().map(place).collect::<Result<_, _>>().context(header.place())?;
        match saved.iter().find(|name| !places[*name].is_empty()) {
            Some(name) => Err(Error::ExtraColumn(name.clone())).context(header.place()),
            None => Ok(Some(found)),
        }
    }
}
