//! Matrix Market. Its coordinate form is a list of edges, and its array form a matrix or points.

use anyhow::{Context, Result, bail, ensure};

use super::EdgeCells;
use super::matrix::{Matrix, Shape};
use super::numbered::{Numbered, Numbering};
use crate::console::{count, excerpt};
use crate::dataset::{Dataset, Ids, Numbers, Place};
use crate::read::Links;
use crate::read::cell;
use crate::read::notation::Notation;
use crate::read::record::Record;
use crate::read::table::{Counts, Sheet, check_promise};
use crate::read::text::{Text, delimiter};
use crate::read::{Request, items, limits};

const BANNER: &str = "%%matrixmarket";

/// The line after the comments.
struct Size {
    line: usize,
    rows: usize,
    columns: usize,
    entries: Option<usize>,
}

pub fn begins(lines: &[&str]) -> bool {
    let start = lines.first().and_then(|line| line.trim_start().get(..BANNER.len()));
    start.is_some_and(|start| start.eq_ignore_ascii_case(BANNER))
}

pub fn read(text: Text, request: &Request, links: Links) -> Result<Dataset> {
    request.refuse_table_flags("Matrix Market")?;
    let mut sheet = Sheet::split(text, delimiter::WORDS)?;
    let banner = sheet.sample[0].text.to_lowercase();
    let words: Vec<_> = banner.split_whitespace().skip(1).collect();
    let [
        "matrix",
        form @ ("coordinate" | "array"),
        field @ ("real" | "double" | "integer" | "unsigned-integer" | "pattern"),
        symmetry @ ("general" | "symmetric"),
    ] = *words
    else {
        bail!(
            "line {}: \"{}\" cannot hold distances, which are real and general or symmetric",
            sheet.sample[0].line,
            excerpt(&words.join(" "))
        );
    };
    let at =
        sheet.sample.iter().position(|row| !is_comment(row)).context("there is no size line")?;
    let (row, is_sparse) = (&sheet.sample[at], form == "coordinate");
    let size = match (row.whole(0), row.whole(1), row.whole(2)) {
        (Some(rows @ 1..), Some(columns @ 1..), entries) if entries.is_some() == is_sparse => {
            Size { line: row.line, rows, columns, entries }
        }
        _ => bail!("line {}: \"{}\" is not the matrix's size", row.line, excerpt(&row.text)),
    };
    sheet.drop_first(at + 1);
    let is_symmetric = symmetry == "symmetric";
    if !(is_sparse || is_symmetric || request.wants_pairs()) {
        return read_points(sheet, &size, request);
    }
    request.expect_pairs("a Matrix Market matrix of distances")?;
    let Size { line, rows, columns, .. } = size;
    ensure!(
        rows == columns,
        "line {line}: distances need a square matrix, not {rows} by {columns}"
    );
    if is_sparse {
        let mut dataset = read_edges(sheet, &size, field != "pattern", request, links)?;
        if field == "pattern" {
            dataset.roster.origin.reading.positions = vec![0, 1];
        }
        return Ok(dataset);
    }
    read_matrix(sheet, &size, is_symmetric, request, links)
}

fn is_comment(row: &Record) -> bool {
    row.cell(0).starts_with('%')
}

fn read_edges(
    mut sheet: Sheet,
    size: &Size,
    is_weighted: bool,
    request: &Request,
    links: Links,
) -> Result<Dataset> {
    let counts = Counts { line: size.line, items: size.rows, second: size.entries };
    let numbering = Numbering::new(counts, false)?;
    let mut numbered = Numbered::new(numbering, links);
    let cells = EdgeCells::in_order(0, is_weighted, request.skip_invalid);
    let width = 2 + usize::from(is_weighted);
    let parse = |row: &Record, run: &mut _| {
        if is_comment(row) {
            return Ok(());
        }
        ensure!(
            row.len() == width,
            "line {} has {}, not {width}",
            row.line,
            count(row.len(), "cell")
        );
        numbering.parse(row, &cells, run)
    };
    sheet.fold(request.threads, parse, |run| numbered.merge(run))?;
    numbered.finish("Matrix Market", Vec::new())
}

/// The array goes column by column, so a symmetric one's lower triangle arrives as an upper one.
fn read_matrix(
    sheet: Sheet,
    size: &Size,
    is_symmetric: bool,
    request: &Request,
    links: Links,
) -> Result<Dataset> {
    let items = size.rows;
    limits::check_items(items).with_context(|| format!("line {}", size.line))?;
    let shape = if is_symmetric { Shape::Upper { diagonal: true } } else { Shape::Square };
    let total = if is_symmetric { items * (items + 1) / 2 } else { items * items };
    let mut matrix = Matrix::new(shape, Some(items), request, links).by_columns().numbered_from(1);
    let (mut column, mut first_line, mut done) = (Vec::new(), 0, 0);
    each_value(sheet, size.line, total, request, |line, value| {
        if column.is_empty() {
            first_line = line;
        }
        column.push(value);
        if column.len() == shape.columns(done, items).len() {
            matrix.push(Place::Line(first_line), None, &column)?;
            column.clear();
            done += 1;
        }
        Ok(())
    })?;
    matrix.finish(Vec::new())
}

fn read_points(sheet: Sheet, size: &Size, request: &Request) -> Result<Dataset> {
    let Size { line, rows, columns, .. } = *size;
    let mut numbers = Numbers::default();
    each_value(sheet, line, rows.saturating_mul(columns), request, |_, value| {
        numbers.extend(&[value]);
        Ok(())
    })?;
    let mut values = numbers.finish();
    values.transpose(rows);
    items::array(values, rows, columns, Some(Ids::numbers(1..rows + 1)), request)
}

/// Visits the `total` values of an array, each with its line.
fn each_value(
    mut sheet: Sheet,
    size_line: usize,
    total: usize,
    request: &Request,
    mut visit: impl FnMut(usize, f64) -> Result<()>,
) -> Result<()> {
    let notation = Notation::default();
    let parse = |row: &Record, values: &mut Vec<_>| {
        for text in row.cells().filter(|_| !is_comment(row)) {
            let Some(value) = notation.number(text) else {
                bail!("line {}: {}", row.line, cell::fault(text, None, notation));
            };
            values.push((row.line, value));
        }
        Ok(())
    };
    let mut found = 0;
    sheet.fold(request.threads, parse, |values| {
        let wanted = total.saturating_sub(found);
        found += values.len();
        values.into_iter().take(wanted).try_for_each(|(line, value)| visit(line, value))
    })?;
    check_promise(size_line, total, found, "value")
}
