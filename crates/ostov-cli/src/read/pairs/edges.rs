//! Tables with an edge in each row.

use anyhow::{Context, Result, ensure};
use ostov::Reading;

use super::floats::refuse_respelt;
use super::links::Links;
use super::names::{Keys, Names};
use super::numbered::{Numbered, Numbering};
pub use super::signs::{is_plain, refuse_as_points};
use super::{EdgeCells, roles};
use crate::console::{count, list};
use crate::dataset::Dataset;
use crate::read::Request;
use crate::read::cell::Content;
use crate::read::record::Record;
use crate::read::table::{Counts, Table, check_promise, could_be_header};

/// Splink's ids are unique only within their datasets. This is how it joins the two.
const DATASETS: [&str; 2] = ["source_dataset_l", "source_dataset_r"];
const DATASET_JOINT: &str = "-__-";

pub fn read(mut table: Table, request: &Request, links: Links) -> Result<Dataset> {
    request.expect_pairs("a list of edges")?;
    let (ends, weight) = roles::choose(&table, request)?;
    let header = &table.header;
    // With no weights, words above words could be either.
    let is_guessed = request.layout.header().is_none()
        && request.layout.columns.is_empty()
        && request.settled.reading.edge_columns.is_empty();
    let is_wordy = weight.is_none() && table.holds(ends[0]) == Content::Word;
    ensure!(
        !(is_guessed && is_wordy && header.line > 0 && header.present)
            || roles::ends_by_name(&header.names).is_some(),
        could_be_header(header.line)
    );
    let positions: Vec<_> = ends.into_iter().chain(weight).collect();
    let labels = header.labels(positions.iter().copied());
    let used = list(&labels);
    let datasets = DATASETS.map(|name| header.find(name).ok());
    let has_datasets = datasets.iter().any(Option::is_some);
    let saved = &request.settled.reading;
    ensure!(
        saved.positions.is_empty() || has_datasets == saved.has_datasets,
        "the columns {} are part of the ids, but the saved edges had {}",
        list(&DATASETS.map(String::from)),
        if has_datasets { "none" } else { "them and these do not" }
    );
    let reading = Reading {
        is_headerless: !header.present,
        positions,
        edge_columns: if header.present { labels } else { Vec::new() },
        has_datasets,
        ..Reading::default()
    };
    let unweighted = if weight.is_none() { "; every edge weighs 1" } else { "" };
    table.notes.push(format!("The edges are in columns {used}{unweighted}"));

    let notation = table.notation(weight.as_slice())?;
    let cells = EdgeCells { ends, weight, notation, skip_invalid: request.skip_invalid };
    let is_numbered = ends.iter().all(|&end| table.holds(end) == Content::Numeral);
    let mut dataset = match table.counts {
        Some(counts) if is_numbered => {
            let numbering = Numbering::new(counts, true)?;
            let mut numbered = Numbered::new(numbering, links);
            let parse = |row: &Record, run: &mut _| numbering.parse(row, &cells, run);
            table.fold(&reading.positions, &[], parse, |run| numbered.merge(run))?;
            numbered.finish("a list", table.notes)
        }
        _ => read_named(table, &cells, datasets, links),
    }?;
    dataset.roster.origin.reading = reading;
    Ok(dataset)
}

fn read_named(
    mut table: Table,
    cells: &EdgeCells,
    datasets: [Option<usize>; 2],
    mut links: Links,
) -> Result<Dataset> {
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

    refuse_respelt(&names.ids.texts, 0)?;
    if let Some(Counts { line, items, second }) = table.counts {
        check_promise(line, second.unwrap_or(pairs), pairs, "edge")?;
        check_promise(line, items, names.len(), "item").with_context(|| {
            format!("ids are text, so only edges name items; try --skip-lines {line}")
        })?;
    }
    table.refuse_counts_as_row(|counts| {
        counts.second == Some(pairs - 1)
            && names.len().saturating_sub(2) <= counts.items
            && (pairs > 3 || table.sample.iter().any(|row| row.whole(0).is_none()))
    })?;
    let mut notes = table.notes;
    notes.insert(0, format!("Read {} on {}", count(pairs, "edge"), count(names.len(), "item")));
    links.finish(names.len(), Some(names.ids), notes)
}
