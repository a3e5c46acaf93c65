//! The signs that a table is a matrix.

use std::collections::HashSet;

use anyhow::{Result, ensure};

use super::Shape;
use super::plan::{self, Plan};
use crate::read::Request;
use crate::read::cell::{Content, content};
use crate::read::notation::Notation;
use crate::read::table::{Columns, Sheet, Table};
use crate::read::text::LEAST_PREVIEW_LINES;

/// Whether the names or the outline of the rows leave no doubt that this is a matrix.
pub fn is_plain(sheet: &Sheet, request: &Request) -> bool {
    let Some(plan) = Plan::of(sheet, &request.layout) else { return false };
    let Some((shape, rows)) = plan.sample_shape(sheet) else { return false };
    if request.layout.names_columns() || !plan.is_labelled || rows.len() < 2 {
        return false;
    }
    match &plan.names {
        // Rows and columns that are merely numbered, as pandas numbers them, say nothing.
        Some(names) => {
            rows.iter().zip(names).all(|(row, name)| row.label.as_ref() == Some(name))
                && (content(&names[0]) == Content::Word || plan.corner.contains("dist"))
        }
        None if shape == Shape::Square => {
            plan.size.is_some() && rows.iter().enumerate().all(|(at, row)| row.values[at] == 0.0)
        }
        None => matches!(shape, Shape::Lower { .. }) && (plan.size.is_some() || rows.len() > 2),
    }
}

/// Fails if a table that is about to be read as points names its columns as it does its rows.
pub fn refuse_as_points(table: &Table, columns: &Columns) -> Result<()> {
    ensure!(
        !has_numeric_header(table),
        "{} seems to name the columns of a distance matrix; say which this is with --kind matrix \
         --header or --kind points",
        table.header.place()
    );
    ensure!(
        !has_matrix_values(table, &columns.data),
        "the table is symmetric about its highest values, or all 0 on one side of its diagonal, so \
         it could be a matrix; say which with --kind matrix or --kind points"
    );
    let names: HashSet<_> = columns.data.iter().filter_map(|&at| table.header.name(at)).collect();
    let ids = table.sample.iter().filter_map(|row| Some(row.word(columns.id?)));
    let shared = ids.filter(|id| names.contains(id) && content(id) == Content::Word).count();
    ensure!(
        (shared < 2 || 2 * shared <= table.sample.len())
            && !plan::ends_with_names(&table.header.names, &table.sample),
        "rows and columns have the same names, so this could be a distance matrix; say which with \
         --kind matrix or --kind points"
    );
    Ok(())
}

/// Whether the rows below the first start a square, with or without an index, that has a diagonal
/// of 0 and the same first row and column.
fn has_numeric_header(table: &Table) -> bool {
    let rows = &table.sample[1..];
    let is_square = |index: usize| {
        let cell = |row: usize, column| rows[row].number(index + column, Notation::default());
        (0..rows.len()).all(|at| cell(at, at) == Some(0.0) && cell(at, 0) == cell(0, at))
            && (0..rows.len()).any(|at| cell(0, at) != Some(0.0))
    };
    !table.header.present && rows.len() > 2 && (is_square(0) || is_square(1))
}

/// Whether the rows start a square of similarities, or a triangle that zeros pad. The library
/// knows a whole square of distances.
fn has_matrix_values(table: &Table, data: &[usize]) -> bool {
    let size = table.sample.len();
    let is_square = size == data.len() || (LEAST_PREVIEW_LINES..data.len()).contains(&size);
    let cell = |row: usize, at: usize| table.sample[row].number(data[at], Notation::default());
    let mut mirrored = (0..size).flat_map(|a| (0..a).map(move |b| (cell(a, b), cell(b, a))));
    let zero = Some(0.0);
    is_square
        && size >= 3
        && (1..size).all(|at| cell(at, at) == cell(0, 0))
        && match cell(0, 0) == zero {
            true => {
                size > 3
                    && (mirrored.clone().all(|(lower, upper)| lower == zero && upper > zero)
                        || mirrored.all(|(lower, upper)| upper == zero && lower > zero))
            }
            false => {
                mirrored.clone().all(|(lower, upper)| lower == upper && lower < cell(0, 0))
                    && mirrored.any(|(lower, _)| lower != zero)
            }
        }
}
