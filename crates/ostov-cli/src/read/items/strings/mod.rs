//! Strings: one to a line, or a column of a table.

mod column;
mod lines;

use anyhow::{Result, ensure};
use ostov::Metric;

use crate::dataset::{Dataset, Items, Roster, Texts};
use crate::flags::Kind;
use crate::read::Request;
use crate::read::table::Role;
use crate::read::text::delimiter;
pub use column::{are_implied_in, gather, read_column};
pub use lines::read_text;

/// Whether the flags ask for strings.
pub fn are_wanted(request: &Request) -> bool {
    request.kind == Some(Kind::Strings)
        || matches!(request.metric, Some(Metric::Levenshtein | Metric::Snps { .. }))
}

/// Whether the metric could mean to compare the letters of a lone column.
fn may_compare_letters(request: &Request) -> bool {
    request.kind.is_none()
        && request.metric.is_some_and(|metric| {
            let is_packed =
                matches!(metric, Metric::Jaccard { packed: true } | Metric::Dice { packed: true });
            !is_packed && matches!(super::role(metric), Role::Categories | Role::Bits)
        })
}

/// Whether the text is one column, of which the metric can only mean to compare the letters.
pub fn are_implied(lines: &[&str], request: &Request) -> bool {
    let is_one_cell = |line: &&str| !line.trim().contains(delimiter::ANY);
    may_compare_letters(request) && lines.iter().all(is_one_cell)
}

/// Strings of 0 and 1 become bits for a metric that needs them.
pub fn dataset(texts: Texts, mut roster: Roster, request: &Request) -> Result<Dataset> {
    ensure!(texts.len() > 0, "there is no data");
    let metric = request.metric.unwrap_or(Metric::Levenshtein);
    if super::role(metric) != Role::Bits {
        return Ok(Dataset { items: Items::Strings { texts, metric }, roster });
    }
    let (columns, mut bits) = (texts.get(0).len(), Vec::new());
    for (row, text) in texts.iter().enumerate() {
        ensure!(
            text.len() == columns && text.bytes().all(|digit| matches!(digit, b'0' | b'1')),
            "{}: {metric} needs rows of 0 and 1, all of one length",
            roster.origin.row(row)
        );
        bits.extend(text.bytes().map(|digit| digit - b'0'));
    }
    // The one name is not that of any bit.
    roster.origin.reading.bit_column = roster.origin.column_names.pop();
    roster.origin.has_names = false;
    Ok(Dataset { items: Items::Numbers { values: Box::new(bits), columns, metric }, roster })
}
