//! From a dataset to its tree, with the library's errors put in terms of the file.

use std::ops::ControlFlow;

use anyhow::{Context, Result, anyhow, bail};
use ostov::{Cut, Error, Metric, Points, RowFault, Strings, Tree, ValueFault};

use crate::console::excerpt;
use crate::dataset::{Dataset, Ids, Items, Roster, standardize};
use crate::settings::{Settings, as_flag, name_flag};

/// Builds as much of the tree as `cuts` need: all of it if there are none.
/// The coordinates are freed here, before labels take their memory.
pub fn tree(settings: &Settings, dataset: Dataset, cuts: &[Cut]) -> Result<(Tree, Option<Ids>)> {
    let Dataset { items, roster } = dataset;
    let tree = span(settings, items, cuts).map_err(|error| settings.min_samples.blame(error));
    let tree = tree.map_err(|error| match error.downcast_ref::<Error>() {
        Some(cause) if error.chain().len() == 1 => locate(cause.clone(), &roster),
        _ => error,
    });
    Ok((tree.with_context(|| settings.input.to_string())?, roster.ids))
}

fn span(settings: &Settings, items: Items, cuts: &[Cut]) -> Result<Tree> {
    match (items, settings.request.points_flag) {
        (Items::Forest(forest), _) => Ok(forest),
        (Items::Numbers { mut values, columns, metric }, _) => {
            if settings.request.is_open() {
                values.points(columns)?.refuse_distance_matrix()?;
            }
            if settings.standardize {
                let mut scaled = values.widen()?;
                standardize(&mut scaled, columns);
                values = Box::new(scaled);
            }
            let points = in_box(values.points(columns)?, &settings.sides)?;
            measure(settings, points.into(), metric, cuts)
        }
        (_, Some(flag)) => bail!("{flag} applies only to columns of numbers"),
        (Items::Categories { table, metric }, None) => {
            measure(settings, table.points()?.into(), metric, cuts)
        }
        (Items::Strings { texts, metric }, None) => {
            let texts: Vec<_> = texts.iter().collect();
            measure(settings, Strings::new(&texts)?.into(), metric, cuts)
        }
    }
}

fn in_box<'a>(points: Points<'a>, sides: &'a [f64]) -> Result<Points<'a>, Error> {
    if sides.is_empty() { Ok(points) } else { points.in_box(sides) }
}

fn measure(settings: &Settings, items: ostov::Items, metric: Metric, cuts: &[Cut]) -> Result<Tree> {
    for &cut in cuts {
        cut.check(items.count()).with_context(|| as_flag(cut))?;
    }
    let mut show_progress = settings.console.progress("Building the tree");
    let builder = settings.builder().progress(|fraction| {
        show_progress(fraction);
        ControlFlow::Continue(())
    });
    Ok(builder.spanning_tree(items, metric)?)
}

fn locate(error: Error, Roster { origin, ids, .. }: &Roster) -> anyhow::Error {
    let item = |row: usize| match ids {
        Some(ids) => format!("{} ({})", origin.row(row), excerpt(ids.get(row))),
        None => origin.row(row).to_string(),
    };
    match error {
        Error::BadValue { row, column, value, fault } => {
            let advice = match fault {
                ValueFault::NotFinite => "; correct it, or add --skip-invalid",
                ValueFault::NotLatitude => "; --columns names the latitude, then the longitude",
                _ => "",
            };
            anyhow!("{}, {}: {value:?} {fault}{advice}", origin.row(row), origin.column(column))
        }
        Error::BadRow { row, fault: RowFault::FewCalls { called, sites } } => anyhow!(
            "{} has calls at only {called} of {sites} sites, so it could join unrelated items; \
             remove it, or lower --min-called",
            item(row)
        ),
        Error::BadRow { row, fault: fault @ RowFault::Length { .. } } => {
            anyhow!("{} {fault}; align them, or use --metric levenshtein", item(row))
        }
        Error::BadRow { row, fault } => {
            anyhow!("{} {fault}; remove it or choose another --metric", item(row))
        }
        Error::BadColumn { column, fault } => {
            anyhow!("{} {fault}; leave it out of --columns", origin.column(column))
        }
        Error::BadDistance { rows, value } => {
            anyhow!("{} and {} are {value} apart; rescale the values", item(rows.0), item(rows.1))
        }
        Error::OutOfRange { rows, column } => anyhow!(
            "{} and {}, {}: their distance vanishes or overflows in float64; rescale the values",
            origin.row(rows.0),
            origin.row(rows.1),
            origin.column(column),
        ),
        Error::DistanceMatrix => anyhow!(
            "the table is square and symmetric with a zero diagonal, so it could be a distance \
             matrix; say which with --kind matrix or --kind points"
        ),
        Error::BoxSides { .. } => anyhow!("--{error}"),
        Error::UnusedOption { .. } | Error::BadParameter { .. } | Error::WrongItems { .. } => {
            name_flag(error)
        }
        other => other.into(),
    }
}
