//! What a single cell holds.

use super::notation::{Notation, comma_parts};
use crate::console::excerpt;

const MISSING: &[&str] = &[
    "", "NA", "N/A", "#N/A", "<NA>", "null", "none", "-", "?", ".", "#DIV/0!", "#NUM!", "#REF!",
    "#VALUE!",
];

const UNITS: &str = "kg g mg µg lb lbs oz km m cm mm µm nm ft mi ml l ms min hz khz mhz kb mb gb";

const CURRENCIES: &str = "USD EUR GBP CHF JPY CNY INR BRL CAD AUD";
const ANSWERS: &str = "yes no y n t f present absent +";

pub const SKIP_INVALID: &str = "correct it, or add --skip-invalid";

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
    if is_plain_number(cell) || (is_dressed_number(cell) && !is_date_or_address(cell)) {
        Content::Numeral
    } else if MISSING.iter().any(|mark| mark.eq_ignore_ascii_case(cell)) {
        Content::Missing
    } else {
        Content::Word
    }
}

/// The cell's value, unless it has none or is an integer that would have to be rounded.
#[inline]
pub fn plain_number(cell: &str) -> Option<f64> {
    let value: f64 = fast_float2::parse(cell.trim_ascii_start()).ok()?;
    (value.abs() < FIRST_INEXACT || !is_rounded_integer(cell, value)).then_some(value)
}

#[cold]
fn is_rounded_integer(cell: &str, value: f64) -> bool {
    let digits = cell.trim().trim_start_matches(['+', '-', '0']);
    digits.bytes().all(|byte| byte.is_ascii_digit()) && format!("{:.0}", value.abs()) != digits
}

pub fn is_fraction(cell: &str) -> bool {
    let cell = cell.trim();
    plain_number(cell).is_some_and(|value| value.fract().abs() > 0.0) || comma_parts(cell).is_some()
}

/// Why the cell has no finite value in this notation, and what would help.
pub fn fault(cell: &str, value: Option<f64>, notation: Notation) -> String {
    if let Some(value) = value {
        return format!("{value} is not a finite number; {SKIP_INVALID}");
    }
    let cell = cell.trim();
    let cause = match content(cell) {
        Content::Missing if cell.is_empty() => return format!("the cell is empty; {SKIP_INVALID}"),
        Content::Missing => &format!("marks a missing value; {SKIP_INVALID}"),
        Content::Word => {
            "is not a number; correct it, or drop a title or a row of units with --skip-lines"
        }
        Content::Numeral if notation.comma && cell.contains('.') => {
            "has a point among decimal commas; if points mark thousands, add --decimal comma"
        }
        Content::Numeral if is_plain_number(cell) => "is an integer that float64 cannot hold",
        Content::Numeral if cell.contains(',') => {
            "has a comma, which could mark decimals or thousands; name the decimal mark with \
             --decimal comma or --decimal point"
        }
        Content::Numeral => {
            "is not a plain number; write numbers like -1234.5, or add --decimal if they only \
             have thousands separators"
        }
    };
    format!("\"{}\" {cause}", excerpt(cell))
}

fn is_plain_number(cell: &str) -> bool {
    fast_float2::parse::<f64, _>(cell).is_ok()
}

/// Digits with separators, a currency, a short unit or an unusual sign.
/// Taking these for words would drop their whole column from the data.
fn is_dressed_number(cell: &str) -> bool {
    let starts_with_letter = cell.starts_with(|first: char| first.is_ascii_alphabetic());
    if starts_with_letter || !cell.bytes().any(|byte| byte.is_ascii_digit()) {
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

/// `05.01.2024` or `10.0.0.1`, whose points cannot mark thousands.
fn is_date_or_address(cell: &str) -> bool {
    let lengths: Vec<_> = cell.split('.').map(str::len).collect();
    cell.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit())
        && match *lengths {
            [1 | 2, 1 | 2, 2 | 4] | [4, 1 | 2, 1 | 2] => true,
            [_, 3, 3, 3] => false,
            _ => cell.parse::<std::net::Ipv4Addr>().is_ok(),
        }
}

/// As `80kg`, `USD 80` and `R$80` have, but not `CAD1`. Alone, such a cell could be an id.
pub fn has_unit(cell: &str) -> bool {
    let amount = cell.trim_end_matches(char::is_alphabetic);
    let is_unit = |unit: &str| unit.eq_ignore_ascii_case(&cell[amount.len()..]);
    let price = cell.trim_start_matches(|letter: char| letter.is_ascii_uppercase());
    let is_currency = |code: &str| code == &cell[..cell.len() - price.len()];
    let is_priced = price.starts_with('$')
        || ((price.starts_with(char::is_whitespace) || price.contains('.'))
            && CURRENCIES.split(' ').any(is_currency));
    (is_plain_number(amount) && UNITS.split(' ').any(is_unit))
        || (is_priced && content(price) == Content::Numeral)
}

/// `[0.5]`, `np.float64(0.5)` or `tensor([0.5])`, as Python prints them, or `mlst`'s `adk(7)`.
/// `theta[1]` is a name.
pub fn is_wrapped(cell: &str) -> bool {
    let (name, rest) = cell.split_once('(').unwrap_or(("", cell));
    let inner = rest.trim_start_matches('[').trim_end_matches([')', ']']);
    is_plain_number(inner) && !name.contains(' ') && !name.starts_with(char::is_uppercase)
}

/// A code such as `007`.
pub fn is_padded(cell: &str) -> bool {
    cell.len() >= 3 && cell.starts_with('0') && cell.bytes().all(|byte| byte.is_ascii_digit())
}

/// `yes`, `N` and the like.
pub fn is_answer(cell: &str) -> bool {
    ANSWERS.split(' ').any(|answer| answer.eq_ignore_ascii_case(cell))
}

/// `[0.1, 0.2]`, or NumPy's `[0.1 ... 0.2]`.
pub fn is_list(cell: &str) -> bool {
    let inner = cell.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or_default();
    let values = inner.split([',', ' ']).filter(|value| !value.is_empty());
    values.take(2).filter(|value| is_plain_number(value)).count() == 2
}

/// Counts what a column holds, to tell numbers with stray words from text with stray numbers.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    numerals: usize,
    words: usize,
}

impl Tally {
    pub fn of(cells: impl Iterator<Item = Content>) -> Self {
        let mut tally = Self::default();
        cells.for_each(|cell| tally.add(cell));
        tally
    }

    pub fn add(&mut self, cell: Content) {
        match cell {
            Content::Numeral => self.numerals += 1,
            Content::Word => self.words += 1,
            Content::Missing => {}
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.numerals += other.numerals;
        self.words += other.words;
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
