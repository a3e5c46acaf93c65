//! Flags may repeat what a saved file has settled, but not contradict it.

use anyhow::{Result, bail, ensure};
use ostov::{Catalogue, Metric, MetricOptions};

use super::{MinSamples, Settings};
use crate::console::list;
use crate::flags::Kind;
use crate::read::Settled;

impl Settings {
    /// How the tree is built, which holds for a batch as well.
    pub fn check_against(&self, catalogue: &Catalogue) -> Result<()> {
        let (recipe, weighting) = (catalogue.recipe(), catalogue.tree().weighting());
        let settled = Settled::of(catalogue);
        let is_right_kind = self.request.kind.is_none_or(|kind| match kind {
            Kind::Edges | Kind::Matrix => settled.has_edges(),
            // Strings of 0 and 1 are kept as bits.
            Kind::Strings => {
                settled.has_strings()
                    || matches!(recipe.metric, Metric::Jaccard { .. } | Metric::Dice { .. })
            }
            Kind::Points => !settled.has_edges() && !settled.has_strings(),
        });
        ensure!(
            is_right_kind,
            "--kind contradicts the saved file, which holds {}",
            catalogue.kind()
        );
        ensure!(
            self.request
                .metric
                .is_none_or(|metric| metric.to_string() == recipe.metric.to_string()),
            "--metric contradicts the saved file, whose metric is {}",
            recipe.metric
        );
        let MetricOptions { p, unit, tolerance, packed, min_called } = self.options;
        let saved = recipe.metric.options();
        let is_saved = |name: &String| {
            let mut columns = settled.columns.iter().chain(&recipe.reading.edge_columns);
            columns.any(|saved| saved.eq_ignore_ascii_case(name))
        };
        let differences = [
            ("--p", p.is_some() && p != saved.p),
            ("--unit", unit.is_some() && unit != saved.unit),
            ("--tolerance", tolerance.is_some() && tolerance != saved.tolerance),
            ("--min-called", min_called.is_some() && min_called != saved.min_called),
            ("--packed", packed && !saved.packed),
            ("--box", !self.sides.is_empty() && self.sides != recipe.sides),
            ("--standardize", self.standardize && !recipe.standardize),
            ("--similarity", self.request.similarity && !weighting.similarity),
            ("--exclude", self.request.layout.exclude.iter().any(is_saved)),
            ("--no-id", self.request.layout.no_id && catalogue.ids().is_some()),
        ];
        if let Some((flag, _)) = differences.into_iter().find(|(_, differs)| *differs) {
            bail!("{flag} contradicts the saved file; leave it out, or start again from the data");
        }
        let MinSamples { count, source, is_given } = self.min_samples;
        let is_tracked = |cut| catalogue.cuts().iter().any(|known| known.cut() == cut);
        let is_implied = count > 1 && !self.task.cuts().iter().copied().all(is_tracked);
        ensure!(
            count == weighting.min_samples || !(is_given || is_implied),
            "{source} is {count}, but the saved tree was built with {0}; give --min-samples {0}, \
             or start again from the data",
            weighting.min_samples
        );
        Ok(())
    }

    /// For a saved file that stands in for the table.
    pub fn check_columns_against(&self, catalogue: &Catalogue) -> Result<()> {
        let (layout, settled) = (&self.request.layout, Settled::of(catalogue));
        ensure!(!self.request.append, "--append needs the table, which a saved file does not keep");
        ensure!(
            layout.id.is_none() || layout.id == settled.id_column,
            "--id contradicts the saved file; leave it out"
        );
        ensure!(
            layout.columns.is_empty() || layout.columns == settled.columns,
            "--columns contradicts the saved file, which has {}; leave it out",
            if settled.columns.is_empty() { "no names".into() } else { list(&settled.columns) }
        );
        Ok(())
    }
}
