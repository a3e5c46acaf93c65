//! Holds a batch of edges to the way that the saved ones were read.

use anyhow::{Context, Result, ensure};
use ostov::Reading;
use ostov::names::is_id;

use super::{Links, roles};
use crate::console::{excerpt, list};
use crate::flags::Kind;
use crate::read::Request;
use crate::read::cell::{Content, content};
use crate::read::table::{Sheet, Table};

/// Distances from new items to known ones, a column for each, can be as narrow as edges are.
pub fn refuse_block(sheet: &Sheet, request: &Request, links: &Links) -> Result<()> {
    let Request { layout, settled, .. } = request;
    let first = sheet.sample.iter().find(|row| !row.is_remark());
    let Some(first) = first.filter(|_| layout.columns.is_empty() && !layout.no_header) else {
        return Ok(());
    };
    let names = match sheet.schema() {
        Some(schema) => schema.names(),
        None => (0..first.width()).map(|at| first.word(at).to_owned()).collect(),
    };
    let [corner, heads @ .., last] = &*names else { return Ok(()) };
    let saved = &settled.reading.edge_columns;
    let are_roles = roles::ends_by_name(&names).is_some()
        || (!saved.is_empty() && saved.iter().all(|name| names.contains(name)));
    // Where ids are numbers, only the corner tells a header from an edge.
    let is_header = layout.header
        || sheet.schema().is_some()
        || corner.is_empty()
        || (is_id(corner) && corner.chars().all(char::is_alphabetic) && !links.knows(corner))
        || (content(last) == Content::Word
            && sheet
                .sample
                .last()
                .is_some_and(|row| content(row.cell(names.len() - 1)) == Content::Numeral));
    ensure!(
        are_roles || !is_header || !heads.iter().chain([last]).any(|name| links.knows(name)),
        "the columns {} are named after saved items; give an edge list or a square matrix or, if \
         these are edges, name their columns with --columns",
        list(&names)
    );
    Ok(())
}

/// The source, the target and any weight of a batch for which `--columns` names none.
pub fn columns(table: &Table, request: &Request) -> Result<Vec<usize>> {
    let (header, saved) = (&table.header, &request.settled.reading);
    let inferred = roles::infer(table, request.similarity);
    if header.present && !saved.edge_columns.is_empty() {
        let find = |name: &String| {
            header.find(name).with_context(|| {
                format!(
                    "the saved edges use column {}, unless --columns names others",
                    excerpt(name)
                )
            })
        };
        ensure!(
            saved.edge_columns.len() == 3 || !inferred.is_ok_and(|columns| columns.len() == 3),
            "these edges have weights, but the saved ones do not; choose with --columns"
        );
        return saved.edge_columns.iter().map(find).collect();
    }
    let columns = inferred?;
    let fits = match header.present {
        _ if saved.positions.is_empty() => {
            ensure!(
                is_self_evident(table, &columns),
                "the saved file does not say which columns its edges came from, and {} leaves a \
                 choice; name the source, the target and the weight with --columns",
                header.place()
            );
            true
        }
        true => roles::ends_by_name(&header.names).is_some(),
        false => columns.iter().zip(&saved.positions).all(|(new, old)| new == old),
    };
    ensure!(
        fits,
        "{} is not laid out as the saved edges were; name the source, the target and the weight \
         with --columns",
        header.place()
    );
    Ok(columns)
}

/// Whether no other `columns` could be meant. Edges from Python, a matrix or a format other than a
/// table leave nothing to compare them with.
fn is_self_evident(table: &Table, columns: &[usize]) -> bool {
    let (header, &[a, b, weight]) = (&table.header, columns) else { return true };
    let is_rival = |at: usize| {
        !columns.contains(&at) && !header.is_id(at) && table.holds(at) == Content::Numeral
    };
    let is_end = |at: usize| match table.holds(at) {
        Content::Word => true,
        _ => table.has_fractions(weight) && !table.has_fractions(at),
    };
    let is_in_order = table.counts.is_some() || table.request.kind == Some(Kind::Edges);
    match header.present {
        true if table.usable().any(is_rival) => false,
        true => roles::ends_by_name(&header.names).is_some() || (is_end(a) && is_end(b)),
        false => is_in_order || (is_end(a) && is_end(b)),
    }
}

/// Edges with no weights weigh 1, which means nothing beside real weights.
pub fn check_weights(batch: &Reading, request: &Request) -> Result<()> {
    let is_weighted = |reading: &Reading| reading.positions.len() != 2;
    let Request { layout, settled, .. } = request;
    ensure!(
        !settled.has_edges()
            || !layout.columns.is_empty()
            || is_weighted(batch) == is_weighted(&settled.reading),
        "these edges have {}, unlike the saved ones; if that is meant, give them as a table and \
         name its columns with --columns",
        if is_weighted(batch) { "weights" } else { "no weights" }
    );
    Ok(())
}
