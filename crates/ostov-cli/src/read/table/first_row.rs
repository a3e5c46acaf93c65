//! Whether the first row of a text table is its header.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};
use ostov::names::is_id;

use super::heading::heads_categories;
use super::series::could_be_names;
use super::{Header, Role, Sheet};
use crate::read::Request;
use crate::read::cell::{Content, Tally, content, is_fraction};
use crate::read::record::Record;

/// Removes the header from the sheet, if it has one.
pub fn take_header(sheet: &mut Sheet, role: Role, request: &Request) -> Result<Header> {
    let Request { layout, settled, .. } = request;
    let stated = layout.header();
    let sample = &sheet.sample;
    let start = table_start(sample).context("there is no data, only comments")?;
    let first = &sample[start];
    let below: Vec<_> = sample[start + 1..].iter().filter(|row| !row.is_remark()).collect();
    let mut header = Header { names: names(first), line: first.line, ..Header::default() };

    let has_row_names = stated != Some(false) && omits_row_names(first, &below, role);
    if has_row_names {
        header.names.insert(0, String::new());
    }
    // Above strings, which may be anything, a header is known by the name that the user gave.
    let is_given = |name: &String| header.names.iter().any(|own| own.eq_ignore_ascii_case(name));
    let is_named =
        role == Role::Strings && layout.columns.iter().chain(&layout.exclude).any(is_given);
    let is_saved = |name: &String| content(name) == Content::Word && header.names.contains(name);
    let is_known = settled.columns.first().is_some_and(is_saved);
    header.present = stated
        .or((has_row_names || is_named || is_known).then_some(true))
        .or_else(|| (role == Role::Pairs && is_edge(first, &below)).then_some(false))
        .or_else(|| is_header(first, &below, role))
        .with_context(|| could_be_header(first.line))?;
    if header.present {
        ensure!(
            stated.is_some() || role == Role::Pairs || !settled.reading.is_headerless,
            "the saved table had no header, so {}",
            could_be_header(first.line)
        );
        sheet.drop_first(start + 1);
        return Ok(header);
    }
    // A row's last cells may be missing values, where a header's would be trailing separators.
    let width = below.iter().map(|row| row.width()).max().unwrap_or(0).min(first.len());
    header.names = vec![String::new(); width.max(header.width())];
    let comment = start.checked_sub(1).map(|above| &sample[above]).filter(|_| stated.is_none());
    if let Some(names) = comment.and_then(commented_names)
        && names.len() == header.width()
    {
        header = Header { names, present: true, commented: true, ..header };
        header.line = sample[start - 1].line;
        sheet.drop_first(start);
    }
    Ok(header)
}

pub fn could_be_header(line: usize) -> String {
    format!(
        "line {line} could be a header or a row of data; say which with --header or --no-header"
    )
}

fn names(row: &Record) -> Vec<String> {
    (0..row.width().max(1)).map(|column| row.cell(column).trim().to_owned()).collect()
}

/// The first record that is not a comment. A header or a row may start with `#`, as `#id` does,
/// and is known by being as wide as the last.
fn table_start(sample: &[Record]) -> Option<usize> {
    let last = sample.iter().rfind(|record| !record.is_remark())?;
    let is_comment = |row: &Record| row.is_remark() || (row.hashed && row.len() != last.len());
    sample.iter().position(|record| !is_comment(record))
}

/// The names in a comment such as `# x,y`, which is how NumPy writes a header.
fn commented_names(comment: &Record) -> Option<Vec<String>> {
    let mut names = names(comment);
    names[0] = names[0].trim_start_matches(['#', ' ']).to_owned();
    if names[0].is_empty() {
        names.remove(0);
    }
    names.iter().all(|name| content(name) == Content::Word).then_some(names)
}

/// R's `write.table` gives the column of row names no cell in the header. Without its quotes, the
/// names must be words or count the rows.
fn omits_row_names(first: &Record, below: &[&Record], role: Role) -> bool {
    let is_quoted = first.quoted && below.iter().all(|row| row.quoted);
    let are_names = || {
        let counts = below.iter().zip(1..).all(|(row, at)| row.whole(0) == Some(at));
        let are_words = below.iter().all(|row| content(row.cell(0)) == Content::Word);
        role != Role::Pairs
            && !first.cells().any(is_id)
            && below.iter().any(|row| row.width() > first.len())
            && ((counts && below.len() >= 3) || (are_words && starts_differ(below)))
    };
    !below.is_empty()
        && below.iter().all(|row| row.len() == first.len() + 1)
        && first.cells().all(|cell| content(cell) == Content::Word)
        && (is_quoted || are_names())
}

fn starts_differ(rows: &[&Record]) -> bool {
    rows.iter().map(|row| row.word(0)).collect::<HashSet<_>>().len() == rows.len()
}

/// A header has words where the rows below have numbers. `None` if it could be either.
fn is_header(first: &Record, below: &[&Record], role: Role) -> Option<bool> {
    let holds = |at: usize| Tally::of(below.iter().map(|row| role.content(row.cell(at)))).verdict();
    let numeric: Vec<_> = (0..first.width()).filter(|&at| holds(at) == Content::Numeral).collect();
    // An index of numbers, beside text.
    let is_index = numeric == [0] && first.has_blank_corner() && starts_differ(below);
    if is_index {
        return Some(true);
    } else if numeric.is_empty() {
        return is_header_of_text(first, below, role);
    }
    let any = |wanted| numeric.iter().any(|&column| role.content(first.cell(column)) == wanted);
    let (words, numerals) = (any(Content::Word), any(Content::Numeral));
    let corner = first.word(0);
    let is_pandas_default =
        corner.is_empty() && first.cell(1) == "0" && below[0].whole(0).is_some();
    // `user_id` names a column, but `ID-1` above `ID-2` is an id, and so may `Boise ID` be.
    let is_id_corner = is_id(corner) && !is_id(below[0].word(0));
    let is_bare_word = corner.chars().all(char::is_alphabetic);
    let has_fractions = numeric.iter().any(|&column| is_fraction(first.cell(column)));
    let names_ids = (is_id_corner && !has_fractions) || (is_id(corner) && is_bare_word);
    if (words && !numerals) || names_ids || (is_pandas_default && !has_fractions) {
        return Some(true);
    }
    let is_blank_corner = corner.is_empty() && holds(0) == Content::Word;
    let is_numbering = role != Role::Calls && could_be_names(first, below, &numeric);
    (!words && !is_id_corner && !is_blank_corner && !is_numbering).then_some(false)
}

/// Among words, data is known by coming again.
fn is_header_of_text(first: &Record, below: &[&Record], role: Role) -> Option<bool> {
    let is_of_text = matches!(role, Role::Strings | Role::Categories);
    if is_of_text && first.has_blank_corner() && starts_differ(below) {
        return Some(true);
    }
    if first.cells().any(|cell| role.content(cell) == Content::Numeral) {
        // Unless they are the numbers that pandas gives to columns with no names.
        let are_defaults = (0..first.width()).all(|at| first.whole(at) == Some(at));
        return Some(are_defaults && first.width() > 1 && !below.is_empty());
    }
    if role == Role::Strings {
        return first.cells().any(|cell| is_id(cell.trim())).then_some(true);
    }
    if role != Role::Categories || first.cells().any(|cell| is_id(cell.trim())) {
        return Some(true);
    }
    let cells: Vec<_> = (0..first.width()).map(|at| first.word(at)).collect();
    let column = |at| below.iter().map(|row| row.word(at)).collect();
    let columns: Vec<Vec<_>> = (0..cells.len()).map(column).collect();
    match cells.iter().zip(&columns).filter(|(cell, below)| below.contains(cell)).count() {
        0 => heads_categories(&cells, &columns).then_some(true),
        recurring => (2 * recurring >= first.width()).then_some(false),
    }
}

/// Any ids can start an edge, but a header has no number where the weight goes.
fn is_edge(first: &Record, below: &[&Record]) -> bool {
    let is_pandas_default = first.cells().take(3).eq(["0", "1", "2"])
        && below.iter().all(|row| row.whole(0).is_none() || row.whole(2).is_none());
    let has_weight = match content(first.cell(2)) {
        Content::Numeral => !first.word(0).is_empty(),
        Content::Missing => below.first().is_some_and(|row| row.width() == 3 && first.len() == 3),
        Content::Word => false,
    };
    has_weight && (!is_pandas_default || below.is_empty())
}
