//! The JSON of `--summary`.

use std::io::{self, Write};

use ostov::{Catalogue, Change, Tree};
use serde_json::{Value, json};

use crate::console::excerpt;
use crate::dataset::Ids;
use crate::labelling::Labelling;

/// All that a run found.
#[derive(Clone, Copy)]
pub struct Summary<'a> {
    pub tree: &'a Tree,
    pub labellings: &'a [Labelling],
    pub ids: Option<&'a Ids>,
    pub catalogue: Option<&'a Catalogue>,
    /// What a batch did to each of the catalogue's cuts.
    pub changes: &'a [Vec<Change>],
}

impl<'a> Summary<'a> {
    pub fn new(tree: &'a Tree, ids: Option<&'a Ids>) -> Self {
        Self { tree, ids, labellings: &[], catalogue: None, changes: &[] }
    }

    /// An item, as a message names it.
    pub fn name(&self, row: usize) -> String {
        self.ids.map_or_else(|| row.to_string(), |ids| excerpt(ids.get(row)))
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let cuts: Vec<_> = self.labellings.iter().map(|cut| self.cut(cut)).collect();
        let summary = json!({
            "items": self.tree.items(),
            "tree_weight": self.tree.weight(),
            "cuts": cuts,
        });
        out.write_all(format!("{summary:#}\n").as_bytes())
    }

    fn cut(&self, labelling: &Labelling) -> Value {
        let clustering = &labelling.clustering;
        let sizes = clustering.sizes();
        let spacing = labelling.spacing();
        let item = |row: usize| self.ids.map_or(json!(row), |ids| json!(ids.get(row)));
        json!({
            "clusters": clustering.clusters(),
            "spacing": spacing.map(|spacing| spacing.distance),
            "spacing_pair": spacing.map(|spacing| [spacing.pair.0, spacing.pair.1].map(item)),
            "tied": labelling.tied(),
            "largest": sizes.iter().max().unwrap_or(&0),
            "singletons": sizes.iter().filter(|&&size| size == 1).count(),
            "noise": clustering.noise(),
        })
    }
}
