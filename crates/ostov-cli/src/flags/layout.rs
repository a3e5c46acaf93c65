//! The flags that say how a table is laid out, where its content leaves that open.

use std::ops::RangeInclusive;

use clap::{Args, ValueEnum};
use encoding_rs::Encoding;

use crate::read::delimiter;

const TABLES: &str = "Tables";

#[derive(Args, Clone, Default)]
pub struct Layout {
    /// The id column [default: one named like an id, else the first of text, else row numbers]
    #[arg(long, value_name = "NAME", help_heading = TABLES)]
    pub id: Option<String>,

    /// No column is the id: items go by their row numbers
    #[arg(long, conflicts_with = "id", help_heading = TABLES)]
    pub no_id: bool,

    /// The data columns, or an edge's source, target and weight; with no header they are named
    /// 1,2,3 [default: the numeric ones, but no id]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', help_heading = TABLES)]
    pub columns: Vec<String>,

    /// Columns that are neither data nor the id, such as a class or a postcode
    #[arg(long, value_name = "NAMES", value_delimiter = ',', help_heading = TABLES)]
    pub exclude: Vec<String>,

    /// The first row names the columns, even if it looks like data
    #[arg(long, conflicts_with = "no_header", help_heading = TABLES)]
    pub header: bool,

    /// The first row is data
    #[arg(long, help_heading = TABLES)]
    pub no_header: bool,

    /// Ignore these lines, such as a title, units or totals: 1-3,57
    #[arg(long, value_name = "LINES", value_delimiter = ',', value_parser = lines)]
    #[arg(help_heading = TABLES)]
    pub skip_lines: Vec<RangeInclusive<usize>>,

    /// What separates cells: a character, tab, space or none [default: from the first lines]
    #[arg(long, value_name = "MARK", value_parser = mark, help_heading = TABLES)]
    pub delimiter: Option<u8>,

    /// The decimal mark; naming it also allows thousands separators
    #[arg(long, value_name = "MARK", help_heading = TABLES)]
    pub decimal: Option<Decimal>,

    /// Such as windows-1252 or shift_jis [default: UTF-8, or UTF-16 with a byte-order mark]
    #[arg(long, value_name = "NAME", value_parser = encoding, help_heading = TABLES)]
    pub encoding: Option<&'static Encoding>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Decimal {
    #[value(alias = ".")]
    Point,
    #[value(alias = ",")]
    Comma,
}

impl Layout {
    /// The user's word on whether there is one.
    pub fn header(&self) -> Option<bool> {
        (self.header || self.no_header).then_some(self.header)
    }

    pub fn names_columns(&self) -> bool {
        self.id.is_some() || self.picks_columns()
    }

    /// Whether columns that could be data may be left out.
    pub fn picks_columns(&self) -> bool {
        !self.columns.is_empty() || !self.exclude.is_empty()
    }
}

fn lines(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.parse(), last.parse()) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("give a line's number from 1, or a range such as 1-3"),
    }
}

fn mark(text: &str) -> Result<u8, &'static str> {
    match text.as_bytes() {
        b"tab" | b"\\t" | b"\t" => Ok(b'\t'),
        b"space" | b" " => Ok(delimiter::SPACES),
        b"none" => Ok(delimiter::NONE),
        &[mark] if mark.is_ascii_punctuation() && mark != b'"' => Ok(mark),
        _ => Err("give a punctuation mark, tab, space or none"),
    }
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    let find = |name: &str| Encoding::for_label_no_replacement(name.as_bytes());
    // Python spells some with a hyphen, as in latin-1.
    find(name)
        .or_else(|| find(&name.replace('-', "")))
        .ok_or("give a name such as windows-1252, windows-1251, shift_jis, gbk or utf-16le")
}
