//! Which character separates the cells.
//!
//! General sniffers such as `csv-nose` take decimal commas for delimiters, and know neither aligned
//! columns nor ragged triangles.

use crate::flags::Decimal;
use crate::read::cell::{Content, content, plain_number};
use crate::read::notation::comma_parts;

/// Stands for any run of spaces and tabs.
pub const SPACES: u8 = b' ';
/// The same, where quotation marks mean nothing.
pub const WORDS: u8 = 0;
/// Each line is one cell.
pub const NONE: u8 = b'\n';
pub const ANY: [char; 5] = ['\t', ';', ',', '|', ' '];

/// Commas come after tabs and semicolons because, beside those, they are decimal marks.
const CANDIDATES: [u8; 4] = [b'\t', b';', b',', b'|'];

const ENOUGH_RECORDS: usize = 5;

/// The delimiter that a first line such as `sep=;` announces to Excel.
pub fn announced(line: &str) -> Option<u8> {
    match line.trim_matches('"').as_bytes() {
        [b's', b'e', b'p', b'=', delimiter] if CANDIDATES.contains(delimiter) => Some(*delimiter),
        _ => None,
    }
}

/// The first candidate that splits all lines alike or, failing that, the one that splits the most.
pub fn detect(lines: &[&str], decimal: Option<Decimal>) -> u8 {
    let records = outlines(lines);
    let table = without_comments(&records);
    let lines_split = |&delimiter: &u8| lines_holding(&table, delimiter);
    let splits_most = |delimiter: &u8| 2 * lines_split(delimiter) >= table.len();
    // Aligned columns can mix tabs with spaces.
    let is_padding = |&delimiter: &u8| {
        let is_number = |word: &&str| plain_number(word).is_some();
        let is_crowded = |cell: &str| cell.split(' ').filter(is_number).count() > 1;
        delimiter == b'\t' && table.iter().flat_map(|line| line.split('\t')).any(is_crowded)
    };
    let usable = CANDIDATES.into_iter().filter(|mark| splits_most(mark) && !is_padding(mark));
    let found = first_splitting_alike(&table)
        .or_else(|| usable.rev().max_by_key(lines_split))
        .or_else(|| (splits_most(&SPACES) || has_ragged_numbers(&table)).then_some(SPACES));
    match found {
        Some(b',') | None if commas_are_decimal(&table, decimal) => SPACES,
        found => found.unwrap_or(b','),
    }
}

pub fn splitting_alike(lines: &[&str]) -> Option<u8> {
    first_splitting_alike(&without_comments(&outlines(lines)))
}

/// A candidate that more than half of the lines hold.
pub fn splitting_most(lines: &[&str]) -> Option<u8> {
    let records = outlines(lines);
    let table = without_comments(&records);
    CANDIDATES.into_iter().find(|&mark| 2 * lines_holding(&table, mark) > table.len().max(2))
}

pub fn has_cells_with_line_breaks(lines: &[&str]) -> bool {
    outlines(lines).iter().any(|record| record.contains('\n'))
}

fn lines_holding(table: &[&str], delimiter: u8) -> usize {
    table.iter().filter(|line| line.trim().as_bytes().contains(&delimiter)).count()
}

fn first_splitting_alike(table: &[&str]) -> Option<u8> {
    CANDIDATES.into_iter().find(|&delimiter| {
        let count = |line: &&str| memchr::memchr_iter(delimiter, line.as_bytes()).count();
        let mut counts = table.iter().map(count);
        counts.next().is_some_and(|first| first > 0 && counts.all(|count| count == first))
    })
}

fn without_comments(lines: &[String]) -> Vec<&str> {
    let all = || lines.iter().map(|line| line.trim_matches(' '));
    let table: Vec<_> = all().filter(|line| !line.starts_with('#')).collect();
    if table.is_empty() { all().collect() } else { table }
}

/// Few lines of a small triangle, or of wrapped rows, have anything to split.
fn has_ragged_numbers(table: &[&str]) -> bool {
    let mut last_words =
        table.iter().skip(1).filter_map(|line| line.trim().rsplit_once([' ', '\t']));
    last_words.any(|(_, word)| plain_number(word).is_some())
}

/// Whether every comma stands inside a number, and something else shows that it is no delimiter:
/// the user's word, two such numbers on a line, or a header without commas.
fn commas_are_decimal(table: &[&str], decimal: Option<Decimal>) -> bool {
    let numbers = |line: &str| line.split_whitespace().filter_map(comma_parts).count();
    let width = table.last().map_or(0, |last| last.split_whitespace().count());
    let is_header = |line: &&str| {
        let words = || line.split_whitespace();
        !line.contains(',')
            && words().count() == width
            && words().all(|word| content(word) == Content::Word)
    };
    decimal != Some(Decimal::Point)
        && table.iter().any(|line| line.contains(','))
        && table.iter().all(|line| numbers(line) == line.matches(',').count())
        && (decimal.is_some() || table.iter().any(|line| is_header(line) || numbers(line) > 1))
}

/// The records, with nothing left between a cell's quotes but a line break if it has any.
fn outlines(lines: &[&str]) -> Vec<String> {
    let text = lines.join("\n") + "\n";
    let (mut records, mut record, mut rest) = (Vec::new(), String::new(), &*text);
    while let Some(at) = memchr::memchr2(b'"', b'\n', rest.as_bytes()) {
        record.push_str(&rest[..at]);
        let is_quote = rest[at..].starts_with('"');
        rest = &rest[at + 1..];
        if !is_quote {
            records.push(std::mem::take(&mut record));
            continue;
        }
        let opens = record.is_empty() || record.ends_with(ANY);
        record.push('"');
        match opens.then(|| closing_quote(rest)) {
            Some(Some(end))
                if rest[end + 1..].starts_with(|it| it == '\n' || ANY.contains(&it)) =>
            {
                record.push_str(if rest[..end].contains('\n') { "\n\"" } else { "\"" });
                rest = &rest[end + 1..];
            }
            // The preview ends inside this cell.
            Some(None) if records.len() >= ENOUGH_RECORDS => break,
            _ => {}
        }
    }
    records
}

/// Where the first quotation mark is that is not doubled.
pub fn closing_quote(text: &str) -> Option<usize> {
    let mut marks = memchr::memchr_iter(b'"', text.as_bytes());
    loop {
        let mark = marks.next()?;
        if marks.next() != Some(mark + 1) {
            return Some(mark);
        }
    }
}
