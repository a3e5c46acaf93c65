//! The way into the edge stream, which counts what passes.

use anyhow::Result;
use ostov::{Builder, Catalogue, Edge, EdgeStream, Tree};

use super::renumbering::Renumbering;
use crate::console::count;
use crate::dataset::{Dataset, Ids, Items, Roster};

pub struct Links {
    stream: EdgeStream,
    /// For a batch, whose items are not numbered as the stream's are.
    renumbering: Option<Box<Renumbering>>,
    pub pairs: usize,
    skipped: usize,
}

impl Links {
    pub fn new(stream: EdgeStream) -> Self {
        Self { stream, renumbering: None, pairs: 0, skipped: 0 }
    }

    /// Goes on from the edges of `catalogue`. The dataset will have only the ids that are new.
    pub fn continuing(catalogue: &Catalogue, builder: Builder) -> Result<Self> {
        let renumbering = Some(Box::new(Renumbering::new(catalogue)));
        Ok(Self { renumbering, ..Self::new(catalogue.stream(builder)?) })
    }

    pub fn is_continued(&self) -> bool {
        self.renumbering.is_some()
    }

    /// Whether it goes on from items that have no ids.
    pub fn continues_rows(&self) -> bool {
        self.renumbering.as_ref().is_some_and(|renumbering| !renumbering.has_ids())
    }

    /// Whether a saved item has this id. It looks through them all.
    pub fn knows(&self, id: &str) -> bool {
        self.renumbering.as_ref().is_some_and(|renumbering| renumbering.knows(id))
    }

    /// Tells the ids so far. A batch's edges wait in memory until both their ends are named.
    pub fn name(&mut self, ids: &Ids) -> Result<()> {
        self.renumbering.as_mut().map_or(Ok(()), |renumbering| renumbering.name(ids))
    }

    /// A weight that is not finite makes no edge.
    #[inline]
    pub fn push(&mut self, a: u32, b: u32, weight: f64) -> Result<()> {
        self.pairs += 1;
        match &mut self.renumbering {
            _ if !weight.is_finite() => self.skipped += usize::from(a != b),
            None => self.stream.push(a, b, weight)?,
            Some(renumbering) => renumbering.push(a, b, weight, &mut self.stream)?,
        }
        Ok(())
    }

    pub fn finish(mut self, items: usize, ids: Option<Ids>, notes: Vec<String>) -> Result<Dataset> {
        let (items, ids) = match self.renumbering {
            Some(renumbering) => renumbering.finish(items, ids, &mut self.stream)?,
            None => (items, ids),
        };
        let items = Items::Edges { stream: Box::new(self.stream), items };
        Ok(dataset(items, ids, notes, self.skipped))
    }

    /// For items that were pushed by their numbers, of which none turned out to be 0.
    pub fn finish_from_one(mut self, items: usize, notes: Vec<String>) -> Result<Dataset> {
        let ids = Some(Ids::numbers(1..items + 1));
        if let Some(renumbering) = &mut self.renumbering {
            renumbering.count_from_one()?;
            return self.finish(items, ids, notes);
        }
        let forest = self.stream.finish(items + 1)?;
        let lower = |edge: &Edge| Edge { low: edge.low - 1, high: edge.high - 1, ..*edge };
        let edges = forest.edges().iter().map(lower).collect();
        let forest = Tree::restore(items, edges, forest.weighting())?;
        Ok(dataset(Items::Forest(forest), ids, notes, self.skipped))
    }
}

fn dataset(items: Items, ids: Option<Ids>, mut notes: Vec<String>, skipped: usize) -> Dataset {
    if skipped > 0 {
        notes.push(format!("Skipped {} with no weight", count(skipped, "pair")));
    }
    Dataset { items, roster: Roster { ids, notes, ..Roster::default() } }
}
