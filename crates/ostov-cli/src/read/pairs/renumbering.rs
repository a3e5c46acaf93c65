//! Numbers the items of a batch of edges on from those of a saved file.
//!
//! Ties go by these numbers, so no edge may be weighed against another until it has them.

use anyhow::{Context, Result, ensure};
use ostov::{Catalogue, EdgeStream, Error};

use super::floats::refuse_respelt;
use super::names::{Keys, Names};
use crate::console::excerpt;
use crate::dataset::Ids;
use crate::read::limits;

pub struct Renumbering {
    known: usize,
    /// The saved ids, and then the new ones. Without them, an id is an item's number.
    names: Option<Names>,
    /// The number of each of the batch's items that has been named.
    numbers: Vec<u32>,
    waiting: Vec<(u32, u32, f64)>,
}

impl Renumbering {
    pub fn new(catalogue: &Catalogue) -> Self {
        let names = catalogue.ids().map(|ids| {
            let (mut names, mut keys) = (Names::new(), Keys::default());
            ids.iter().for_each(|id| keys.push(id));
            names.items(&keys);
            names
        });
        Self { known: catalogue.tree().items(), names, numbers: Vec::new(), waiting: Vec::new() }
    }

    pub fn has_ids(&self) -> bool {
        self.names.is_some()
    }

    pub fn knows(&self, id: &str) -> bool {
        match &self.names {
            Some(names) => names.ids.texts.iter().take(self.known).any(|known| known == id),
            None => id.parse().is_ok_and(|row: usize| row < self.known),
        }
    }

    pub fn name(&mut self, ids: &Ids) -> Result<()> {
        for id in (self.numbers.len()..ids.texts.len()).map(|item| ids.get(item)) {
            self.numbers.push(match &mut self.names {
                Some(names) => names.item(id),
                None => row(id, self.known, ids.texts.len())?,
            });
        }
        Ok(())
    }

    pub fn push(&mut self, a: u32, b: u32, weight: f64, stream: &mut EdgeStream) -> Result<()> {
        match self.numbers.get(a as usize).zip(self.numbers.get(b as usize)) {
            Some((&a, &b)) => stream.push(a, b, weight)?,
            None => self.waiting.push((a, b, weight)),
        }
        Ok(())
    }

    pub fn count_from_one(&mut self) -> Result<()> {
        ensure!(self.has_ids(), "these items count from 1, but the saved ones from 0");
        self.waiting.iter_mut().for_each(|(a, b, _)| (*a, *b) = (*a - 1, *b - 1));
        Ok(())
    }

    /// Returns the number of items in all, and the new ids.
    pub fn finish(
        mut self,
        items: usize,
        ids: Option<Ids>,
        stream: &mut EdgeStream,
    ) -> Result<(usize, Option<Ids>)> {
        ensure!(ids.is_some() || !self.has_ids(), Error::MixedIds { has_ids: true });
        self.name(&ids.unwrap_or_else(|| Ids::numbers(0..items)))?;
        for (a, b, weight) in std::mem::take(&mut self.waiting) {
            self.push(a, b, weight, stream)?;
        }
        self.names.iter().try_for_each(|names| refuse_respelt(&names.ids.texts, self.known))?;
        let new = self.names.map(|names| {
            let mut new = Ids::default();
            names.ids.texts.iter().skip(self.known).for_each(|id| new.texts.push(id));
            new
        });
        let highest = self.numbers.into_iter().max();
        Ok((highest.map_or(0, |item| item as usize + 1).max(self.known), new))
    }
}

fn row(id: &str, known: usize, named: usize) -> Result<u32> {
    let row: u32 = id.parse().ok().with_context(|| {
        format!("the saved items have no ids and go by their numbers, unlike {}", excerpt(id))
    })?;
    limits::check_numbered_items((row as usize).saturating_sub(known), named)?;
    Ok(row)
}
