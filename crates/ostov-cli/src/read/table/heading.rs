//! Signs that a word heads the words below it, and is not one of them.

use ostov::names::is_id;

use super::TELLING_ROWS;

/// What columns of strings are called.
const NOUNS: &str = "address author barcode brand cdr3 city company compound country description \
                     drug email entity gene keyword kmer label motif name peptide phrase place \
                     product protein query sentence seq sequence smiles street string term text \
                     title token town umi url value word";
/// These make a heading only with one of those, as in `First name`.
const QUALIFIERS: &str = "business cell customer dna family first full given job last raw";
/// What columns of categories are called, besides.
const ATTRIBUTES: &str = "age answer category class color colour condition education gender grade \
                          group habitat kind level material method model occupation outcome price \
                          rating region result sex shape size species state status style \
                          temperature type weather";

/// A form that all of this many cells share is no accident.
const TELLING_CELLS: usize = 5;

/// Whether the first of a list of strings may be its heading.
pub fn may_head_strings(cell: &str, below: &[&str]) -> bool {
    is_called(cell, NOUNS) || differs_in_form(cell, below) || breaks_order(cell, below)
}

/// Whether a row in which no cell comes again is plainly the header of these columns of categories.
pub fn heads_categories(cells: &[&str], columns: &[Vec<&str>]) -> bool {
    cells.iter().any(|cell| is_called(cell, NOUNS) || is_called(cell, ATTRIBUTES))
        || is_unlikely_row(columns)
        || is_series(cells)
        || cells.iter().zip(columns).all(|(cell, below)| differs_in_form(cell, below))
}

/// Whether a row of data would hardly bring a new value to every one of these columns. The chance
/// of that in a column is about the share of its cells that occur once (Good and Turing).
fn is_unlikely_row(columns: &[Vec<&str>]) -> bool {
    const NEGLIGIBLE: f64 = 1e-3;
    let chance_of_new = |cells: &Vec<&str>| {
        let mut cells = cells.clone();
        cells.sort_unstable();
        let lone = cells.chunk_by(|a, b| a == b).filter(|equal| equal.len() == 1).count();
        (lone + 1) as f64 / (cells.len() + 1) as f64
    };
    columns.iter().map(chance_of_new).product::<f64>() < NEGLIGIBLE
}

fn is_called(cell: &str, nouns: &str) -> bool {
    let is_among = |known: &str, word: &str| {
        known.split(' ').any(|known| known == word || word.strip_suffix('s') == Some(known))
    };
    let lower = cell.to_lowercase();
    let last = lower.rsplit([' ', '_']).next().unwrap_or_default();
    // `Ford Motor Company` and `sample_id7` are data.
    match lower.contains(' ') {
        true => {
            is_among(nouns, last)
                && lower.split(' ').all(|word| is_among(nouns, word) || is_among(QUALIFIERS, word))
        }
        false => {
            is_among(nouns, last)
                || ((last.ends_with("name") || is_id(cell)) && !cell.contains(char::is_numeric))
        }
    }
}

/// As `V1`, `V2`, `V3` or `a`, `b`, `c` are, perhaps after the heading of the ids.
fn is_series(cells: &[&str]) -> bool {
    let follows = |pair: &[&str]| {
        let [a, b] = [pair[0], pair[1]].map(|cell| {
            let stem = cell.trim_end_matches(|last: char| last.is_ascii_digit());
            match *cell.as_bytes() {
                [letter] => ("", Some(letter.into())),
                _ => (stem, cell[stem.len()..].parse::<u64>().ok()),
            }
        });
        a.0 == b.0 && a.1.is_some() && a.1 == b.1.and_then(|next| next.checked_sub(1))
    };
    cells.len() > 1 && cells.windows(2).skip(usize::from(cells.len() > 3)).all(follows)
}

/// Whether a short name lacks what all the cells below have, or is written as none of them is.
fn differs_in_form(cell: &str, below: &[&str]) -> bool {
    let lacks = |has: fn(&str) -> bool| !has(cell) && below.iter().all(|other| has(other));
    let alone_has = |has: fn(char) -> bool| {
        cell.contains(has) && !below.iter().any(|other| other.contains(has))
    };
    let is_of_another_kind = lacks(|text| text.contains(char::is_numeric))
        || lacks(|text| text.contains(['@', '/']))
        || lacks(|text| text.chars().count() == 1)
        || lacks(|text| text.chars().all(|letter| "ACGTUNacgtun-".contains(letter)))
        || alone_has(char::is_lowercase);
    // These vary within many a list.
    let is_in_another_style = lacks(|text| text.contains(char::is_uppercase))
        || lacks(|text| text.contains(' '))
        || alone_has(char::is_uppercase)
        || alone_has(|letter| letter == '_');
    is_short_name(cell)
        && ((is_of_another_kind && below.len() >= TELLING_CELLS)
            || (is_in_another_style && below.len() >= 2 * TELLING_ROWS))
}

/// Whether the cells are sorted, but only from the second on.
fn breaks_order(cell: &str, below: &[&str]) -> bool {
    is_short_name(cell)
        && below.len() >= TELLING_ROWS
        && below.is_sorted_by(|a, b| a < b)
        && cell > below[0]
        && cell.to_lowercase() > below[0].to_lowercase()
}

fn is_short_name(cell: &str) -> bool {
    cell.starts_with(char::is_alphabetic) && cell.split(' ').count() <= 3
}
