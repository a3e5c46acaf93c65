//! The JSON of `--summary`.

use std::io::{self, Write};

use ostov::{Clustering, Tree};
use serde_json::{Value, json};

use crate::console::excerpt;
use crate::dataset::Ids;

pub struct Summary<'a> {
    pub tree: &'a Tree,
    pub clusterings: &'a [Clustering],
    pub ids: Option<&'a Ids>,
}

impl Summary<'_> {
    /// An item, as a message names it.
    pub fn name(&self, row: usize) -> String {
        self.ids.map_or_else(|| row.to_string(), |ids| excerpt(ids.get(row)))
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let cuts: Vec<_> = self.clusterings.iter().map(|cut| self.cut(cut)).collect();
        let summary = json!({
            "items": self.tree.items(),
            "tree_weight": self.tree.weight(),
            "cuts": cuts,
        });
        out.write_all(format!("{summary:#}\n").as_bytes())
    }

    fn cut(&self, clustering: &Clustering) -> Value {
        let sizes = clustering.sizes();
        let spacing = clustering.spacing();
        let item = |row: usize| self.ids.map_or(json!(row), |ids| json!(ids.get(row)));
        json!({
            "clusters": clustering.clusters(),
            "spacing": spacing.map(|spacing| spacing.distance),
            "spacing_pair": spacing.map(|spacing| [spacing.pair.0, spacing.pair.1].map(item)),
            "tied": spacing.map(|spacing| spacing.tied),
            "largest": sizes.iter().max(),
            "singletons": sizes.iter().filter(|&&size| size == 1).count(),
        })
    }
}
