//! What a table is read for, which decides what its data look like.

use crate::read::cell::{Content, content};
use crate::read::notation::truth;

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
                Some(allele) if ostov::Categories::is_call(allele) => Content::Numeral,
                Some(_) => Content::Word,
            },
            _ => content(cell),
        }
    }
}
