//! Whether a triangle whose rows have no names includes its diagonal. The outline is the same
//! either way, and also with numbers for names, so only the values can tell.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use ostov::Rounding;

use super::{Plan, Row, Shape};
use crate::read::Request;

/// Whether rows that fit `shape` with its diagonal really have none. Fails if that is not clear.
pub fn is_left_out(shape: Shape, rows: &[Row], plan: &Plan, request: &Request) -> Result<bool> {
    let is_lower = shape == Shape::Lower { diagonal: true };
    let filled = |row: &Row| row.values.iter().copied().filter(|value| !value.is_nan()).collect();
    if plan.is_labelled || rows.len() < 2 || !(is_lower || shape == Shape::Upper { diagonal: true })
    {
        return Ok(false);
    }
    let cells: Vec<Vec<f64>> = rows.iter().map(filled).collect();
    let all = cells.concat();
    let edge = cells.iter().filter_map(|row| if is_lower { row.last() } else { row.first() });
    let (edge, rounding) = (Vec::from_iter(edge.copied()), Rounding::of(&all));
    let Some(&corner) = edge.first() else { return Ok(false) };
    let is_even = edge.iter().all(|&value| rounding.allows(value, corner));
    let is_highest = all.iter().all(|&value| value < corner || rounding.allows(value, corner));
    let zeros = edge.iter().filter(|&&value| rounding.allows(value, 0.0)).count();
    if is_lower && zeros < edge.len() && padded_size(rows, plan).is_some() {
        return Ok(true);
    }
    // A faulty diagonal, or one of similarities without the flag, is reported as such.
    let has_diagonal = match request.similarity {
        true => zeros == edge.len() || (is_even && is_highest),
        false => 2 * zeros >= edge.len() || (is_even && is_highest),
    };
    if has_diagonal {
        return Ok(false);
    }
    if plan.size.is_some() {
        // The number of rows will confirm it.
        return Ok(!request.similarity);
    }
    ensure!(
        is_lower || request.layout.header().is_some() || !could_be_names(&cells[0]),
        "{} could hold names or values; say which with --header or --no-header",
        plan.top
    );
    ensure!(
        request.layout.no_id || !could_be_names(&first_column(rows)),
        "the first column could hold names or values; if names, put them in a header too, after a \
         blank cell, and if values, add --no-id"
    );
    ensure!(
        !request.similarity,
        "this triangle has no diagonal of equal, highest scores, so its items are not clear; put \
         their names in a header and at the start of each row, or give the whole square"
    );
    Ok(true)
}

/// The size of a padded lower triangle whose first row is all blank. Its rows must bear that out.
pub fn padded_size(rows: &[Row], plan: &Plan) -> Option<usize> {
    let width = rows.first()?.values.len();
    (plan.follows_blank && width > rows.len() && !has_index(rows)).then_some(width)
}

/// Whole numbers down the first column stand out beside fractions.
fn has_index(rows: &[Row]) -> bool {
    could_be_names(&first_column(rows))
        && rows.iter().flat_map(|row| &row.values).any(|value| value.fract().abs() > 0.0)
}

fn first_column(rows: &[Row]) -> Vec<f64> {
    rows.iter().filter_map(|row| row.values.first().copied()).collect()
}

fn could_be_names(values: &[f64]) -> bool {
    let mut seen = HashSet::new();
    values.iter().all(|value| value.fract() == 0.0 && seen.insert(value.to_bits()))
}
