//! `ostov report`: a picture or a page of one cut.

use anyhow::Result;
use ostov::Points;
use ostov_report::{Layout, Scene, suggested_cut, unit};

use super::subject::label;
use super::{Subject, describe};
use crate::dataset::Dataset;
use crate::settings::{Cutting, Settings};
use crate::write::Outputs;

pub fn run(
    settings: &Settings,
    cutting: &Cutting,
    dataset: Dataset,
    outputs: &Outputs,
) -> Result<()> {
    let mut subject = Subject::build(settings, dataset)?;
    let first = subject.cut(settings, cutting)?.into_iter().next();
    let uncut = subject.summary(&[]);
    let labellings =
        [first.map_or_else(|| label(&uncut, suggested_cut(uncut.tree), 1, false), Ok)?];
    let summary = subject.summary(&labellings);

    let layout = layout(settings, &subject)?.unwrap_or_else(|| Layout::of_tree(summary.tree));
    let title = settings.input.name().map(|name| name.to_string_lossy()).unwrap_or_default();
    let unit = unit(subject.metric).unwrap_or_default();
    let mut scene =
        Scene::new(summary.tree, &layout).labels(labellings[0].labels()).title(&title).unit(&unit);
    if let Some(ids) = summary.ids {
        scene = scene.ids(ids.name.as_deref().unwrap_or("id"), ids.texts.iter());
    }
    outputs.write_report(&summary, scene)?;
    describe::cuts(&summary, subject.metric).for_each(|line| settings.console.note(line));
    Ok(())
}

/// By the items' coordinates, if they have any.
fn layout(settings: &Settings, subject: &Subject) -> Result<Option<Layout>> {
    let Some(points) = subject.points() else { return Ok(None) };
    let origin = &subject.roster.origin;
    let (names, is_scaled) = match subject.catalogue() {
        Some(saved) => (saved.columns(), saved.recipe().standardize),
        None => (origin.has_names.then_some(&*origin.column_names), settings.standardize),
    };
    // Axes keep their units, but a projection should weigh the columns as the tree did.
    let scaled = (is_scaled && points.columns() > 2).then(|| points.standardized()).transpose()?;
    let points =
        scaled.as_ref().map_or(Ok(points), |scaled| Points::new(scaled, points.columns()))?;
    Ok(Layout::of_points(points, names.unwrap_or_default(), subject.metric))
}
