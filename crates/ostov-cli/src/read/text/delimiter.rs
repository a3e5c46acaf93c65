//! Which character separates the cells.

use crate::flags::Decimal;
use crate::read::table::cell::{Content, content, plain_number};
use crate::read::table::notation::comma_parts;

/// Stands for any run of spaces and tabs.
pub const SPACES: u8 = b' ';
/// The same, where quotation marks mean nothing.
pub const WORDS: u8 = 0;
/// Each line is one cell.
pub const NONE: u8 = b'\n';
pub const ANY: [char; 5] = ['\t', ';', ',', '|', ' '];

/// Commas come after tabs and semicolons because, beside those, they are decimal marks.
const CANDIDATES: [u8; 4] = [b'\t', b';', b',', b'|'];

/// The delimiter that a first line such as `sep=;` announces to Excel.
pub fn announced(line: &str) -> Option<u8> {
    match line.trim_matches('"').as_bytes() {
        [b's', b'e', b'p', b'=', delimiter] if CANDIDATES.contains(delimiter) => Some(*delimiter),
        _ => None,
    }
}

/// The first candidate that splits all lines alike or, failing that, the one that splits the most.
pub fn detect(lines: &[&str], decimal: Option<Decimal>) -> u8 {
    let table = without_comments(lines);
    let lines_split = |&delimiter: &u8| {
        table.iter().filter(|line| count_unquoted(line.trim(), delimiter) > 0).count()
    };
    let splits_most = |delimiter: &u8| 2 * lines_split(delimiter) >= table.len();
    // Aligned columns can mix tabs with spaces.
    let is_padding = |&delimiter: &u8| {
        let is_number = |word: &&str| plain_number(word).is_some();
        let is_crowded = |cell: &str| cell.split(' ').filter(is_number).count() > 1;
        delimiter == b'\t' && table.iter().flat_map(|line| line.split('\t')).any(is_crowded)
    };
    let usable = CANDIDATES.into_iter().filter(|mark| splits_most(mark) && !is_padding(mark));
    let found = splitting_alike(lines)
        .or_else(|| usable.rev().max_by_key(lines_split))
        .or_else(|| (splits_most(&SPACES) || has_ragged_numbers(&table)).then_some(SPACES));
    match found {
        Some(b',') | None if commas_are_decimal(&table, decimal) => SPACES,
        found => found.unwrap_or(b','),
    }
}

pub fn splitting_alike(lines: &[&str]) -> Option<u8> {
    let table = without_comments(lines);
    CANDIDATES.into_iter().find(|&delimiter| {
        let mut counts = table.iter().map(|line| count_unquoted(line, delimiter));
        counts.next().is_some_and(|first| first > 0 && counts.all(|count| count == first))
    })
}

fn without_comments<'a>(lines: &[&'a str]) -> Vec<&'a str> {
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

fn count_unquoted(line: &str, delimiter: u8) -> usize {
    let unquoted = line.split('"').step_by(2);
    unquoted.map(|text| memchr::memchr_iter(delimiter, text.as_bytes()).count()).sum()
}
