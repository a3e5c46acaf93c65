//! The signs that a table is a list of edges.

use std::collections::HashSet;

use anyhow::{Result, ensure};

use super::roles;
use crate::read::Request;
use crate::read::table::{Counts, Record, Sheet, Table};

/// Whether the header, the line of counts or the flags leave no doubt that these are edges.
pub fn is_plain(sheet: &Sheet, request: &Request) -> bool {
    let named = &request.layout.columns;
    if !named.is_empty() {
        return request.wants_pairs() || roles::ends_by_name(named) == Some([0, 1]);
    }
    let rows: Vec<_> = sheet.sample.iter().filter(|row| !row.hashed).collect();
    let Some((first, last)) = rows.first().zip(rows.last()) else { return false };
    let names = match sheet.schema() {
        Some(schema) => schema.names(),
        None => first.cells().take(first.width()).map(str::to_owned).collect(),
    };
    let filled = names.iter().filter(|name| !name.is_empty()).count();
    let has_ends = roles::ends_by_name(&names).is_some()
        && (filled <= 3 || roles::weight_by_name(&names).is_some());
    // Above points, the counts would be of rows and columns.
    let counts_edges = |counts: Counts| {
        rows[1..].iter().all(|row| row.width() == 3 && row.whole(0).and(row.whole(1)).is_some())
            && counts
                .second
                .map_or(rows.len() - 1 > counts.items, |second| !matches!(second, 2 | 3))
    };
    let could_be_square = rows.len() == last.width() && first.word(0).parse::<f64>().is_ok();
    request.layout.id.is_none()
        && (has_ends
            || roles::is_mash(first)
            || (rows.len() > 1 && Counts::of(first).is_some_and(counts_edges))
            || (request.wants_pairs() && last.width() <= 3 && !could_be_square))
}

/// Fails if a table that is about to be read as points could as well be edges.
pub fn refuse_as_points(table: &Table, data: &[usize]) -> Result<()> {
    let Table { header, sample, .. } = table;
    let sources: HashSet<_> = sample.iter().map(|row| row.word(0)).collect();
    let is_loop = |row: &Record| row.word(0) == row.word(1);
    let is_linked = sample.iter().any(|row| !is_loop(row) && sources.contains(row.word(1)));
    let ends = |row: &Record| row.whole(0).zip(row.whole(1));
    let starts_with_source = header.name(0).is_some_and(|name| name.eq_ignore_ascii_case("source"));
    let is_doubtful = match *data {
        _ if starts_with_source => header.width() == 3,
        [weight] => weight >= 2 && is_linked,
        // A grid of heights has its diagonal, and scattered points are not all on one side of it.
        [0, 1, 2] if !header.present || roles::weight_by_name(&header.names) == Some(2) => {
            let is_ordered = sample.iter().all(|row| ends(row).is_some_and(|(a, b)| a < b));
            is_linked
                && sample.iter().all(|row| ends(row).is_some() && !is_loop(row))
                && (header.present || table.has_fractions(2) || (is_ordered && sample.len() > 3))
        }
        _ => false,
    };
    ensure!(
        !is_doubtful,
        "the first two columns seem to name pairs of items, so this could be a list of edges; \
         say which with --kind edges or --kind points"
    );
    Ok(())
}
