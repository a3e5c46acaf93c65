//! What a reader hands on: the items, their ids, and where in the file each came from.

mod batch;
mod listing;
mod origin;
mod texts;
mod values;

use anyhow::{Result, ensure};
use ostov::{Catalogue, Categories, EdgeStream, Metric, Tree};

use crate::console::count;
pub use listing::{Listed, Listing};
pub use origin::{LineNumbers, Origin, Place};
pub use texts::{Ids, Texts};
pub use values::{Numbers, Values, spell};

pub struct Dataset {
    pub items: Items,
    pub roster: Roster,
}

pub enum Items {
    Numbers {
        values: Box<dyn Values>,
        columns: usize,
        metric: Metric,
    },
    Categories {
        table: Categories,
        metric: Metric,
    },
    Strings {
        texts: Texts,
        metric: Metric,
    },
    /// Edges and matrices are reduced towards their forest as they are read.
    Edges {
        stream: Box<EdgeStream>,
        items: usize,
    },
    /// Of edges whose numbering was clear only after the last.
    Forest(Tree),
    Saved(Box<Catalogue>),
}

impl Items {
    pub fn metric(&self) -> Metric {
        match self {
            Self::Numbers { metric, .. }
            | Self::Categories { metric, .. }
            | Self::Strings { metric, .. } => *metric,
            Self::Edges { .. } | Self::Forest(_) => Metric::Precomputed,
            Self::Saved(catalogue) => catalogue.recipe().metric,
        }
    }
}

/// All that is known of the items but their values.
#[derive(Default)]
pub struct Roster {
    /// Without them, items go by their row numbers.
    pub ids: Option<Ids>,
    pub origin: Origin,
    /// The rows to print labels beside, where they are not just the items and their ids.
    pub listing: Option<Listing>,
    /// How the file was understood, for people.
    pub notes: Vec<String>,
}

impl Roster {
    /// Drops the `skipped` of all `rows` from the items, but not from the output.
    pub fn leave_out(&mut self, skipped: Vec<usize>, rows: usize) -> Result<()> {
        let Some(&first) = skipped.first() else { return Ok(()) };
        ensure!(skipped.len() < rows, "every row has a missing value; choose other --columns");
        self.notes.push(format!(
            "Skipped {} with missing values, the first at {}",
            count(skipped.len(), "row"),
            self.origin.row(first)
        ));
        let all = self.ids.take();
        self.origin.has_gaps_in_numbers = all.is_none();
        let name = all.as_ref().and_then(|ids| ids.name.clone());
        let (mut ids, mut lines) = (Ids::new(name), LineNumbers::default());
        for row in (0..rows).filter(|row| skipped.binary_search(row).is_err()) {
            match &all {
                Some(all) => ids.texts.push(all.get(row)),
                None => ids.texts.push(itoa::Buffer::new().format(row)),
            }
            lines.push(self.origin.lines.of(row));
        }
        (self.ids, self.origin.lines) = (Some(ids), lines);
        self.listing.get_or_insert_with(|| Listing::of_ids(all, rows)).skipped = skipped;
        Ok(())
    }
}
