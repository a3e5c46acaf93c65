//! What a single cell holds.

use crate::console::excerpt;

const MISSING: [&str; 10] = ["", "NA", "N/A", "#N/A", "<NA>", "null", "none", "-", "?", "."];

/// From here on, float64 skips integers.
const FIRST_INEXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    Missing,
    /// A number, if perhaps in a notation that is not read, such as `1,5` or `$12`.
    Numeral,
    Word,
}

pub fn content(cell: &str) -> Content {
    let cell = cell.trim();
    if is_plain_number(cell) || is_dressed_number(cell) {
        Content::Numeral
    } else if MISSING.iter().any(|mark| mark.eq_ignore_ascii_case(cell)) {
        Content::Missing
    } else {
        Content::Word
    }
}

/// The cell's value, unless it has none or is an integer that would have to be rounded.
pub fn number(cell: &str) -> Option<f64> {
    let value: f64 = fast_float2::parse(cell).or_else(|_| fast_float2::parse(cell.trim())).ok()?;
    if value.abs() >= FIRST_INEXACT {
        let digits = cell.trim().trim_start_matches(['+', '-', '0']);
        let is_integer = digits.bytes().all(|byte| byte.is_ascii_digit());
        if is_integer && format!("{:.0}", value.abs()) != digits {
            return None;
        }
    }
    Some(value)
}

pub fn is_fraction(cell: &str) -> bool {
    number(cell).is_some_and(|value| value.fract().abs() > 0.0)
}

/// Why `number` refused the cell.
pub fn fault(cell: &str) -> String {
    let cell = cell.trim();
    let cause = match content(cell) {
        Content::Missing if cell.is_empty() => return "the cell is empty".into(),
        Content::Missing => "marks a missing value",
        Content::Word => "is not a number",
        Content::Numeral if is_plain_number(cell) => "is an integer that float64 cannot hold",
        Content::Numeral if cell.contains(',') => {
            "has a comma, which could mark decimals or thousands; write numbers like 1234.5"
        }
        Content::Numeral => "is not a plain number; write numbers like -1234.5",
    };
    format!("\"{}\" {cause}", excerpt(cell))
}

fn is_plain_number(cell: &str) -> bool {
    fast_float2::parse::<f64, _>(cell).is_ok()
}

/// Digits with separators, a currency, a short unit or an unusual sign.
/// Taking these for words would drop their whole column from the data.
fn is_dressed_number(cell: &str) -> bool {
    if !cell.bytes().any(|byte| byte.is_ascii_digit()) {
        return false;
    }
    let is_unit =
        |word: &str| word.len() <= 4 && !word.contains(|letter: char| letter.is_numeric());
    let amount = match cell.rsplit_once(char::is_whitespace) {
        Some((amount, unit)) if is_unit(unit) => amount,
        // `39.5N` and `5.2kg`, but not `12ab` or `1.jpg`, which are ids.
        _ => Some(cell.trim_end_matches(char::is_alphabetic))
            .filter(|amount| is_unit(&cell[amount.len()..]))
            .filter(|amount| amount.contains('.') && !amount.ends_with('.'))
            .unwrap_or(cell),
    };
    let is_dressing = |letter: char| letter.is_whitespace() || ",.'’\"=$€£¥₹%°()".contains(letter);
    let bare: String = amount.chars().filter(|&letter| !is_dressing(letter)).collect();
    let bare = bare.trim_matches(['-', '−', '–', '<', '>']);
    // Fortran writes exponents with a D.
    is_plain_number(bare) || (amount.contains('.') && is_plain_number(&bare.replace('D', "e")))
}

/// Counts what a column holds, to tell numbers with stray words from text with stray numbers.
#[derive(Default)]
pub struct Tally {
    numerals: usize,
    words: usize,
}

impl Tally {
    pub fn of<'a>(cells: impl Iterator<Item = &'a str>) -> Self {
        let mut tally = Self::default();
        cells.for_each(|cell| tally.add(cell));
        tally
    }

    pub fn add(&mut self, cell: &str) {
        match content(cell) {
            Content::Numeral => self.numerals += 1,
            Content::Word => self.words += 1,
            Content::Missing => {}
        }
    }

    /// A quarter is enough: a wrong "numeric" is an error, but a wrong "text" changes the result.
    pub fn verdict(&self) -> Content {
        match (self.numerals, self.words) {
            (0, 0) => Content::Missing,
            (numerals, words) if 3 * numerals >= words => Content::Numeral,
            _ => Content::Word,
        }
    }
}
