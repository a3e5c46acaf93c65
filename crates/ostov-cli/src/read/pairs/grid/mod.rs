//! Distance matrices in a table: square or triangular, with or without names, and PHYLIP.

mod diagonal;
mod plan;
mod signs;

use anyhow::{Context, Result, ensure};

use super::matrix::{Matrix, Shape};
use crate::dataset::{Dataset, Place};
use crate::read::table::Sheet;
use crate::read::{Links, Request, limits};
use plan::Plan;
pub use signs::{is_plain, refuse_as_points};

/// Enough complete rows to tell the shapes apart.
const FIRST_ROWS: usize = 4;

struct Row {
    place: Place,
    label: Option<String>,
    /// The rest of the row above.
    is_wrapped: bool,
    /// NaN where a cell is blank.
    values: Vec<f64>,
}

pub fn read(sheet: Sheet, request: &Request, links: Links) -> Result<Dataset> {
    request.expect_pairs("a distance matrix")?;
    ensure!(
        !request.layout.names_columns(),
        "a matrix is read whole; leave out --id, --columns and --exclude"
    );
    let plan = Plan::of(&sheet, &request.layout).context("there is no data")?;
    let dataset = read_rows(sheet, &plan, request, links);
    if !plan.is_count_in_doubt {
        return dataset;
    }
    dataset.with_context(|| {
        format!("{} is read as the number of items (if it is a cell, add --no-header)", plan.top)
    })
}

fn read_rows(mut sheet: Sheet, plan: &Plan, request: &Request, links: Links) -> Result<Dataset> {
    limits::check_items(plan.size.unwrap_or(0)).context(plan.top)?;
    sheet.drop_first(plan.start);
    if let Some(schema) = sheet.schema() {
        let all: Vec<_> = (0..schema.names().len()).collect();
        sheet.use_only(&all, &[plan.label_column])?;
    }

    let (mut links, mut matrix, mut waiting) = (Some(links), None, Vec::new());
    // A triangle with no diagonal has a row with no values, which only a name would make visible.
    let (mut unseen_last, mut seen) = (None, 0);
    // The last row waits, since the next line may go on with it.
    let mut push = |waiting: &mut Vec<Row>, complete: usize| {
        if let Some(links) = links.take() {
            let (shape, size, _) = best_shape(&waiting[..complete], plan.size);
            let lacks_diagonal = diagonal::is_left_out(shape, &waiting[..complete], plan, request)?;
            let (shape, size) = match shape {
                Shape::Lower { .. } if lacks_diagonal => (
                    Shape::Lower { diagonal: false },
                    size.or(diagonal::padded_size(&waiting[..complete], plan)),
                ),
                Shape::Upper { .. } if lacks_diagonal => {
                    (Shape::Upper { diagonal: false }, plan.size.or(size.map(|size| size + 1)))
                }
                _ => (shape, size),
            };
            let new = matrix.insert(Matrix::new(shape, size, request, links));
            let mut names = plan.names.iter().flatten();
            names.try_for_each(|name| new.add_name(name)).context(plan.top)?;
            match shape {
                Shape::Lower { .. } if lacks_diagonal => new.push(plan.top, None, &[])?,
                Shape::Upper { diagonal: false } if !plan.is_labelled => unseen_last = size,
                _ => {}
            }
        }
        seen += complete;
        let matrix = matrix.as_mut().context("there is no data")?;
        let mut rows = waiting.drain(..complete);
        rows.try_for_each(|row| matrix.push(row.place, row.label.as_deref(), &row.values))
    };
    sheet.fold(
        request.threads,
        |record, rows: &mut Vec<Row>| plan.parse(record).map(|row| rows.extend(row)),
        |rows| {
            join_wrapped(&mut waiting, rows);
            let complete = waiting.len().saturating_sub(1);
            if complete >= FIRST_ROWS { push(&mut waiting, complete) } else { Ok(()) }
        },
    )?;
    let rest = waiting.len();
    push(&mut waiting, rest)?;
    let mut matrix = matrix.context("there is no data")?;
    if unseen_last == Some(seen + 1) {
        matrix.push(plan.top, None, &[])?;
    }
    matrix.finish(sheet.notes)
}

fn join_wrapped(rows: &mut Vec<Row>, lines: Vec<Row>) {
    for line in lines {
        match rows.last_mut() {
            Some(row) if line.is_wrapped => row.values.extend(line.values),
            _ => rows.push(line),
        }
    }
}

/// The shape that most of the first rows fit, the size that it implies, and how many fit it.
fn best_shape(rows: &[Row], stated_size: Option<usize>) -> (Shape, Option<usize>, usize) {
    let width = rows.first().map_or(0, |row| {
        row.values.iter().rposition(|value| !value.is_nan()).map_or(0, |last| last + 1)
    });
    let is_padded = rows.first().and_then(|row| row.values.first()).is_some_and(|v| v.is_nan());
    // In rising order of preference.
    let candidates = [
        (Shape::Upper { diagonal: false }, Some(width + usize::from(!is_padded))),
        (Shape::Upper { diagonal: true }, Some(width)),
        (Shape::Lower { diagonal: true }, None),
        (Shape::Lower { diagonal: false }, None),
        (Shape::Square, Some(width.max(1))),
    ];
    let scored = candidates.map(|(shape, size)| {
        let size = stated_size.or(size);
        let fits = |(at, row): &(usize, &Row)| {
            let values = shape.trim(*at, size.unwrap_or(usize::MAX), &row.values);
            // A square may have gaps, which are reported as such.
            values
                .is_some_and(|values| shape == Shape::Square || !values.iter().any(|v| v.is_nan()))
        };
        let is_filled = |(_, row): &(usize, &Row)| {
            shape != Shape::Square || !row.values.iter().take(size.unwrap_or(0)).any(|v| v.is_nan())
        };
        let fitting: Vec<_> = rows.iter().enumerate().filter(fits).collect();
        ((fitting.len(), fitting.iter().all(is_filled)), shape, size)
    });
    let best = scored.into_iter().reduce(|best, next| if next.0 >= best.0 { next } else { best });
    best.map_or((Shape::Square, stated_size, 0), |((fitting, _), shape, size)| {
        (shape, size, fitting)
    })
}
