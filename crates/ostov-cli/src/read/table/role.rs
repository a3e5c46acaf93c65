//! What a table is read for, which decides what its data look like.

use super::cell::{Content, content};
use super::notation::truth;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Numbers,
    /// Numbers, or `true` and `false`.
    Bits,
    /// Numbers or words.
    Categories,
    /// Allele calls.
    Calls,
    /// A column of any text.
    Strings,
    /// Two ids and a weight.
    Pairs,
}

impl Role {
    /// Whatever is written as this role's data counts as a numeral.
    pub fn content(self, cell: &str) -> Content {
        match self {
            Self::Bits if truth(cell.trim()).is_some() => Content::Numeral,
            Self::Calls => match ostov::Categories::allele(cell) {
                None => Content::Missing,
                Some(allele) if is_hash(allele) => Content::Numeral,
                Some(allele) if allele.parse::<i64>().is_ok() => Content::Numeral,
                Some(_) => Content::Word,
            },
            _ => content(cell),
        }
    }
}

/// Short ones must start with a digit, to be told from samples such as `A1`.
fn is_hash(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_hexdigit())
        && (text.len() >= 8 || text.starts_with(|first: char| first.is_ascii_digit()))
}
