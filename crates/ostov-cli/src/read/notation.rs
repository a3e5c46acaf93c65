//! How a table writes its numbers: with a decimal point or a decimal comma.

use super::cell::plain_number;
use crate::flags::Decimal;

#[derive(Clone, Copy, Default)]
pub struct Notation {
    pub comma: bool,
    /// The user named the decimal mark, so other marks can only group thousands.
    grouped: bool,
    /// `true` is 1 and `false` is 0.
    pub truth: bool,
}

impl Notation {
    /// A comma is the decimal mark if the user says so, or some cell has one that cannot mark
    /// thousands.
    pub fn detect<'a>(mut cells: impl Iterator<Item = &'a str>, stated: Option<Decimal>) -> Self {
        let is_decimal = |cell: &str| {
            comma_parts(cell.trim()).is_some_and(|(whole, fraction)| {
                fraction.len() != 3 || whole.len() > 3 || whole.starts_with('0')
            })
        };
        let comma = stated.map_or_else(|| cells.any(is_decimal), |mark| mark == Decimal::Comma);
        Self { comma, grouped: stated.is_some(), truth: false }
    }

    #[inline]
    pub fn number(self, cell: &str) -> Option<f64> {
        if !self.comma
            && let Some(value) = plain_number(cell)
        {
            return Some(value);
        }
        self.rewritten(cell.trim())
    }

    #[inline(never)]
    fn rewritten(self, cell: &str) -> Option<f64> {
        if let Some(value) = truth(cell).filter(|_| self.truth) {
            return Some(value.into());
        }
        let (decimal, other) = if self.comma { (',', '.') } else { ('.', ',') };
        let (whole, fraction) = cell.split_at(cell.find(decimal).unwrap_or(cell.len()));
        let is_separator =
            |mark: char| mark == other || mark.is_whitespace() || "'’".contains(mark);
        if !whole.contains(is_separator) {
            return plain_number(&cell.replacen(decimal, ".", 1));
        }
        let mut groups = whole.trim_start_matches(['+', '-']).split(is_separator);
        let leads = |group: &str| (1..=3).contains(&group.len()) && !group.starts_with('0');
        let is_grouped = groups.next().is_some_and(leads) && groups.all(|group| group.len() == 3);
        let bare = whole.replace(is_separator, "") + &fraction.replacen(decimal, ".", 1);
        plain_number(&bare).filter(|_| self.grouped && is_grouped)
    }
}

pub fn truth(cell: &str) -> Option<bool> {
    [false, true]
        .into_iter()
        .find(|&value| cell.eq_ignore_ascii_case(if value { "true" } else { "false" }))
}

/// The digits before the comma of a number such as `-1,5`, and all that follows it.
pub fn comma_parts(cell: &str) -> Option<(&str, &str)> {
    let (whole, fraction) = cell.strip_prefix(['+', '-']).unwrap_or(cell).split_once(',')?;
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let (digits, exponent) = fraction.split_once(['e', 'E']).unwrap_or((fraction, "0"));
    (is_digits(whole) && is_digits(digits) && exponent.parse::<i16>().is_ok())
        .then_some((whole, fraction))
}
