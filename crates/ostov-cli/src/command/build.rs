//! From a dataset to its tree, with the library's errors put in terms of the file.

use std::ops::ControlFlow;

use anyhow::{Context, Result, anyhow, ensure};
use ostov::{Builder, Cut, Error, Tree};

use crate::dataset::{Dataset, Ids, Origin};
use crate::settings::{Settings, as_flag};

/// Builds as much of the tree as `cuts` need: all of it if there are none.
/// The coordinates are freed here, before labels take their memory.
pub fn tree(settings: &Settings, dataset: Dataset, cuts: &[Cut]) -> Result<(Tree, Option<Ids>)> {
    let tree = span(settings, &dataset, cuts).with_context(|| settings.input.to_string())?;
    Ok((tree, dataset.ids))
}

fn span(settings: &Settings, dataset: &Dataset, cuts: &[Cut]) -> Result<Tree> {
    let locate = |error| locate(error, &dataset.origin);
    let points = dataset.values.points(dataset.columns).map_err(locate)?;
    for &cut in cuts {
        cut.check(points.rows()).with_context(|| as_flag(cut))?;
    }
    if !settings.points_confirmed {
        points.refuse_distance_matrix().map_err(locate)?;
        ensure!(
            !dataset.resembles_edges,
            "the first two columns seem to name pairs of items, so this could be a list of edges, \
             which ostov cannot read yet; if its rows are points, add --kind points"
        );
    }
    let mut show_progress = settings.console.progress("Building the tree");
    let mut builder = Builder::new()
        .algorithm(settings.algorithm)
        .threads(settings.threads)
        .progress(|fraction| {
            show_progress(fraction);
            ControlFlow::Continue(())
        });
    if let Some(limit) = longest_edge_needed(cuts) {
        builder = builder.max_distance(limit);
    }
    builder.spanning_tree(points, settings.metric).map_err(locate)
}

/// The greatest threshold, when every cut is one.
fn longest_edge_needed(cuts: &[Cut]) -> Option<f64> {
    let limit = |cut: &Cut| match *cut {
        Cut::Threshold(threshold) => threshold.max(0.0),
        _ => f64::INFINITY,
    };
    cuts.iter().map(limit).reduce(f64::max).filter(|limit| limit.is_finite())
}

fn locate(error: Error, origin: &Origin) -> anyhow::Error {
    match error {
        Error::BadValue { row, column, value, fault } => {
            anyhow!("{}, {}: {value:?} {fault}", origin.row(row), origin.column(column))
        }
        Error::BadRow { row, fault } => {
            anyhow!("{} {fault}; remove it or choose another --metric", origin.row(row))
        }
        Error::OutOfRange { rows, column } => anyhow!(
            "{} and {}, {}: their distance vanishes or overflows in float64; rescale the values",
            origin.row(rows.0),
            origin.row(rows.1),
            origin.column(column),
        ),
        Error::DistanceMatrix => anyhow!(
            "the table is square and symmetric with a zero diagonal, so it could be a distance \
             matrix, which ostov cannot read yet; if its rows are points, add --kind points"
        ),
        other => other.into(),
    }
}
