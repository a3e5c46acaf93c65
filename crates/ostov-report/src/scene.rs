//! What a report shows.

use std::io::{self, Write};

use ostov::{Metric, Tree};

use crate::clusters::Clusters;
use crate::{Layout, page, picture};

/// A tree, its clusters and their names, ready to be written in any format.
///
/// Each writer makes a few large writes, so `out` needs no buffer. It fails if `out` does, or with
/// [`io::ErrorKind::InvalidInput`] if the layout, the labels or the ids are not one for each item.
#[derive(Clone, Debug)]
pub struct Scene<'a> {
    pub(crate) tree: &'a Tree,
    pub(crate) layout: &'a Layout,
    pub(crate) labels: Option<&'a [i32]>,
    pub(crate) id_name: &'a str,
    pub(crate) ids: Option<Vec<&'a str>>,
    pub(crate) title: &'a str,
    pub(crate) unit: &'a str,
    pub(crate) guards_formulas: bool,
}

impl<'a> Scene<'a> {
    /// The tree at its [suggested cut](crate::suggested_cut), with row numbers for ids.
    pub fn new(tree: &'a Tree, layout: &'a Layout) -> Self {
        let (id_name, guards_formulas) = ("id", true);
        Self {
            tree,
            layout,
            labels: None,
            id_name,
            ids: None,
            title: "",
            unit: "",
            guards_formulas,
        }
    }

    /// Each item's cluster, from any method. A negative label is noise.
    #[must_use]
    pub fn labels(self, labels: &'a [i32]) -> Self {
        Self { labels: Some(labels), ..self }
    }

    /// Each item's id, and the `name` of their column in the labels that the page downloads.
    #[must_use]
    pub fn ids(self, name: &'a str, ids: impl IntoIterator<Item = &'a str>) -> Self {
        Self { id_name: name, ids: Some(ids.into_iter().collect()), ..self }
    }

    /// A heading, such as the name of the input.
    #[must_use]
    pub fn title(self, title: &'a str) -> Self {
        Self { title, ..self }
    }

    /// The unit or the metric of the weights. With `km`, axes read "distance (km)".
    #[must_use]
    pub fn unit(self, unit: &'a str) -> Self {
        Self { unit, ..self }
    }

    /// Whether downloaded ids that a spreadsheet would run get a leading `'`. By default they do.
    #[must_use]
    pub fn guard_formulas(self, guards_formulas: bool) -> Self {
        Self { guards_formulas, ..self }
    }

    /// Writes the picture as SVG.
    ///
    /// # Errors
    /// See [`Scene`].
    pub fn write_svg(&self, mut out: impl Write) -> io::Result<()> {
        out.write_all(picture::svg(self, &Clusters::of(self)?).as_bytes())
    }

    /// Writes the picture as PNG.
    ///
    /// # Errors
    /// See [`Scene`].
    pub fn write_png(&self, mut out: impl Write) -> io::Result<()> {
        out.write_all(&picture::png(&picture::svg(self, &Clusters::of(self)?))?)
    }

    /// Writes the interactive page, as one file that needs no network.
    ///
    /// # Errors
    /// See [`Scene`].
    pub fn write_html(&self, mut out: impl Write) -> io::Result<()> {
        page::write(self, &Clusters::of(self)?, &mut out)
    }

    /// What the weights are, for an axis.
    pub(crate) fn measure(&self) -> String {
        let weighting = self.tree.weighting();
        let name = match weighting.similarity {
            true => "similarity",
            false if weighting.min_samples > 1 => "mutual reachability",
            false => "distance",
        };
        if self.unit.is_empty() { name.into() } else { format!("{name} ({})", self.unit) }
    }

    pub(crate) fn id(&self, row: usize) -> String {
        self.ids.as_ref().map_or_else(|| row.to_string(), |ids| ids[row].into())
    }
}

/// What [`Scene::unit`] should say of distances by this metric, if anything.
pub fn unit(metric: Metric) -> Option<String> {
    match metric {
        Metric::Haversine { unit } => Some(unit.to_string()),
        Metric::Precomputed => None,
        metric => Some(metric.to_string()),
    }
}
