//! Inputs that list items, for a metric to measure.

mod categories;
pub mod fasta;
pub mod fps;
mod points;
pub mod strings;

use anyhow::{Result, ensure};
use ostov::Metric;

use super::Request;
use super::pairs::{edges, grid};
use super::table::{Role, Table};
use crate::console::count;
use crate::dataset::{Dataset, Ids, Items, Roster, Values};
use crate::flags::Kind;
pub use points::NumberCells;

/// What a table must hold for this metric.
pub fn role(metric: Metric) -> Role {
    match metric {
        Metric::Alleles { .. } => Role::Calls,
        Metric::Mismatches { tolerance, packed } | Metric::Hamming { tolerance, packed }
            if tolerance == 0.0 && !packed =>
        {
            Role::Categories
        }
        Metric::Jaccard { .. } | Metric::Dice { .. } => Role::Bits,
        _ => Role::Numbers,
    }
}

pub fn read(mut table: Table, request: &Request) -> Result<Dataset> {
    let metric = request.metric.unwrap_or_default();
    let columns = match metric {
        Metric::Haversine { .. } => points::place_columns(&mut table)?,
        _ => table.columns(table.named_columns()?)?,
    };
    if request.is_open() && request.layout.columns.is_empty() {
        edges::refuse_as_points(&table, &columns.data)?;
        grid::refuse_as_points(&table, &columns)?;
    }
    if request.settled.kind.is_none() && strings::are_implied_in(&table, &columns, request)? {
        return strings::gather(table, &columns, request);
    }
    let has_categories = match request.settled.kind {
        Some(_) => request.settled.has_categories(),
        None => role(metric) == Role::Categories && categories::has_words(&table, &columns),
    };
    match role(metric) {
        Role::Calls => categories::read_profiles(table, &columns, metric),
        _ if has_categories => categories::read(table, &columns, metric, request.skip_invalid),
        _ => points::read(table, &columns, metric, request.skip_invalid),
    }
}

/// Points from a format that holds nothing but their numbers.
pub fn array(
    mut values: Box<dyn Values>,
    rows: usize,
    columns: usize,
    ids: Option<Ids>,
    request: &Request,
) -> Result<Dataset> {
    ensure!(request.kind != Some(Kind::Strings), "this is an array of numbers, not strings");
    let skipped = if request.skip_invalid { values.remove_invalid(columns) } else { Vec::new() };
    let (items, width) = (count(rows - skipped.len(), "item"), count(columns, "column"));
    let mut roster =
        Roster { ids, notes: vec![format!("Read {items} with {width}")], ..Roster::default() };
    roster.leave_out(skipped, rows)?;
    let metric = request.metric.unwrap_or_default();
    Ok(Dataset { items: Items::Numbers { values, columns, metric }, roster })
}
