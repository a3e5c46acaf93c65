//! Tables with an edge in each row.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};

use super::links::Links;
use super::names::{Keys, Names};
use super::numbered::{Numbered, Numbering};
use super::{EdgeCells, roles};
use crate::console::{count, list};
use crate::dataset::Dataset;
use crate::read::Request;
use crate::read::table::cell::Content;
use crate::read::table::{Counts, Record, Sheet, Table, check_promise, could_be_header};

/// Splink's ids are unique only within their datasets. This is how it joins the two.
const DATASETS: [&str; 2] = ["source_dataset_l", "source_dataset_r"];
const DATASET_JOINT: &str = "-__-";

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

pub fn read(mut table: Table, request: &Request, links: Links) -> Result<Dataset> {
    request.expect_pairs("a list of edges")?;
    let (ends, weight) = roles::choose(&table, request)?;
    let header = &table.header;
    // With no weights, words above words could be either.
    let is_guessed = request.layout.header().is_none() && request.layout.columns.is_empty();
    let is_wordy = weight.is_none() && table.holds(ends[0]) == Content::Word;
    ensure!(
        !(is_guessed && is_wordy && header.line > 0 && header.present)
            || roles::ends_by_name(&header.names).is_some(),
        could_be_header(header.line)
    );
    let used = list(&header.labels(ends.into_iter().chain(weight)));
    let unweighted = if weight.is_none() { "; every edge weighs 1" } else { "" };
    table.notes.push(format!("The edges are in columns {used}{unweighted}"));

    let notation = table.notation(weight.as_slice());
    let cells = EdgeCells { ends, weight, notation, skip_invalid: request.skip_invalid };
    let is_numbered = ends.iter().all(|&end| table.holds(end) == Content::Numeral);
    match table.counts {
        Some(counts) if is_numbered => {
            let numbering = Numbering::new(counts, true)?;
            let mut numbered = Numbered::new(numbering, links);
            let parse = |row: &Record, run: &mut _| numbering.parse(row, &cells, run);
            let numbers: Vec<_> = ends.into_iter().chain(weight).collect();
            table.fold(&numbers, &[], parse, |run| numbered.merge(run))?;
            numbered.finish("a list", table.notes)
        }
        _ => read_named(table, &cells, links),
    }
}

fn read_named(mut table: Table, cells: &EdgeCells, mut links: Links) -> Result<Dataset> {
    let datasets = DATASETS.map(|name| table.header.find(name).ok());
    let parse = |row: &Record, (ends, weights): &mut (Keys, Vec<f64>)| {
        for (&column, &dataset) in cells.ends.iter().zip(&datasets) {
            let id = row.word(column);
            ensure!(
                !id.is_empty(),
                "{}: an edge needs two ids, but one is blank; drop units or totals with \
                 --skip-lines",
                row.place()
            );
            match dataset {
                Some(dataset) => ends.push(&[row.word(dataset), id].join(DATASET_JOINT)),
                None => ends.push(id),
            }
        }
        weights.push(cells.weight(row)?);
        Ok(())
    };
    let mut names = Names::new();
    let ids: Vec<_> = cells.ends.into_iter().chain(datasets.into_iter().flatten()).collect();
    let pairs = table.fold(cells.weight.as_slice(), &ids, parse, |(ends, weights)| {
        let items = names.items(&ends);
        links.name(&names.ids)?;
        let mut edges = items.as_chunks().0.iter().zip(weights);
        edges.try_for_each(|(&[a, b], weight)| links.push(a, b, weight))
    })?;

    if let Some(Counts { line, items, second }) = table.counts {
        check_promise(line, second.unwrap_or(pairs), pairs, "edge")?;
        check_promise(line, items, names.len(), "item").with_context(|| {
            format!("ids are text, so only edges name items; try --skip-lines {line}")
        })?;
    }
    table.refuse_counts_as_row(|counts| {
        counts.second == Some(pairs - 1)
            && names.len().saturating_sub(2) <= counts.items
            && pairs > 3
    })?;
    let mut notes = table.notes;
    notes.insert(0, format!("Read {} on {}", count(pairs, "edge"), count(names.len(), "item")));
    links.finish(names.len(), Some(names.ids), notes)
}
