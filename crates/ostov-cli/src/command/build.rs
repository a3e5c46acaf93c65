//! From items to their tree, or to a catalogue of them.

use std::ops::ControlFlow;

use anyhow::{Context, Result, bail};
use ostov::{Batch, Builder, Catalogue, Metric, Points, Reading, Recipe, Rows, Strings, Tree};

use crate::dataset::{Items, Roster};
use crate::flags::{Decimal, Layout};
use crate::settings::{Settings, as_flag};

/// Refuses what needs no tree to be seen.
pub fn check(settings: &Settings, items: &Items) -> Result<()> {
    let count = match (items, settings.request.points_flag) {
        (Items::Edges { .. } | Items::Forest(_) | Items::Saved(_), _) => return Ok(()),
        (Items::Numbers { values, columns, .. }, _) => {
            let points = values.points(*columns)?;
            if settings.request.is_open() {
                points.refuse_distance_matrix()?;
            }
            points.rows()
        }
        (_, Some(flag)) => bail!("{flag} applies only to columns of numbers"),
        (Items::Categories { table, .. }, None) => table.points()?.rows(),
        (Items::Strings { texts, .. }, None) => texts.len(),
    };
    let mut cuts = settings.task.cuts().iter();
    cuts.try_for_each(|&cut| cut.check(count).with_context(|| as_flag(cut)))
}

/// With a progress bar.
pub fn builder(settings: &Settings) -> Builder<'static> {
    let mut show_progress = settings.console.progress("Building the tree");
    settings.builder().progress(move |fraction| {
        show_progress(fraction);
        ControlFlow::Continue(())
    })
}

pub fn tree_of_points(settings: &Settings, points: Points, metric: Metric) -> Result<Tree> {
    let scaled = settings.standardize.then(|| points.standardized()).transpose()?;
    let points =
        scaled.as_ref().map_or(Ok(points), |scaled| Points::new(scaled, points.columns()))?;
    let points = if settings.sides.is_empty() { points } else { points.in_box(&settings.sides)? };
    Ok(builder(settings).spanning_tree(points, metric)?)
}

pub fn tree(settings: &Settings, items: Items) -> Result<Tree> {
    Ok(match items {
        Items::Numbers { values, columns, metric } => {
            tree_of_points(settings, values.points(columns)?, metric)?
        }
        Items::Categories { table, metric } => {
            builder(settings).spanning_tree(table.points()?, metric)?
        }
        Items::Strings { texts, metric } => {
            let texts: Vec<_> = texts.iter().collect();
            builder(settings).spanning_tree(Strings::new(&texts)?, metric)?
        }
        Items::Edges { stream, items } => stream.finish(items)?,
        Items::Forest(forest) => forest,
        Items::Saved(catalogue) => catalogue.tree().clone(),
    })
}

pub fn catalogue(settings: &Settings, items: Items, roster: &Roster) -> Result<Catalogue> {
    let (metric, layout) = (items.metric(), &settings.request.layout);
    let batch = match items {
        Items::Saved(catalogue) => return Ok(*catalogue),
        // As edges again, since a bare tree keeps no recipe for later batches.
        Items::Forest(forest) if forest.weighting().min_samples == 1 => {
            let items = forest.items();
            let stream = Catalogue::of_tree(forest, None)?.stream(settings.builder())?;
            Batch { rows: Rows::Edges(stream, items), ids: roster.lasting_ids()?, columns: None }
        }
        Items::Forest(forest) => return Ok(Catalogue::of_tree(forest, roster.lasting_ids()?)?),
        // A later table must have its weights taken from the same column.
        Items::Edges { .. } => Batch {
            columns: edge_columns(layout, &roster.origin.reading),
            ..items.into_batch(roster, false)?
        },
        // As calls, so that a later batch may bring hashes or chewBBACA's codes.
        items => items.into_batch(roster, matches!(metric, Metric::Alleles { .. }))?,
    };
    let id_column = roster.ids.as_ref().and_then(|ids| ids.name.clone());
    let (sides, standardize) = (settings.sides.clone(), settings.standardize);
    let are_columns_picked = layout.picks_columns();
    let decimal_comma = layout.decimal.map(|mark| mark == Decimal::Comma);
    let reading = Reading { decimal_comma, ..roster.origin.reading.clone() };
    Ok(Catalogue::new(
        batch,
        Recipe { metric, sides, standardize, id_column, are_columns_picked, reading },
        builder(settings),
    )?)
}

/// The columns that the user picked, where a later batch would not be read alike without them.
fn edge_columns(layout: &Layout, reading: &Reading) -> Option<Vec<String>> {
    if !layout.columns.is_empty() {
        Some(layout.columns.clone())
    } else if layout.exclude.is_empty() {
        None
    } else if reading.is_headerless {
        Some(reading.positions.iter().map(|at| (at + 1).to_string()).collect())
    } else {
        (reading.edge_columns.len() == 2).then(|| reading.edge_columns.clone())
    }
}
