//! Input: a file per format. A file's content decides its format, whatever its name.
//!
//! `input` gives bytes, which `text` and `parquet` turn into `record`s, and `table` finds their
//! header and columns. From those, `items` reads what a metric will measure, and `pairs` streams
//! distances that are already made.

mod cell;
mod foreign;
mod input;
mod items;
mod limits;
mod notation;
mod npy;
mod pairs;
mod parquet;
mod record;
mod request;
pub mod saved;
mod table;
mod text;

use anyhow::Result;

use crate::dataset::Dataset;
use crate::flags::Kind;
pub use cell::plain_number;
pub use input::{Content, Input};
use items::{fasta, fps, strings};
pub use pairs::Links;
use pairs::{dimacs, edges, grid, market};
pub use request::{Request, Settled};
use table::{Role, Sheet, Table};
use text::Text;
pub use text::delimiter;

/// Reads any input but a saved file. If it holds edges or a matrix, they go through `links`.
pub fn dataset(content: Content, request: &Request, links: Links) -> Result<Dataset> {
    let start = &content.start;
    foreign::refuse_binary(start)?;
    let dataset = if start.starts_with(npy::MAGIC) {
        npy::read(content.bytes, request, links)
    } else if start.starts_with(parquet::MAGIC) {
        let file = parquet::Parquet::open(content.into_file()?, &request.layout.exclude)?;
        read_sheet(Sheet::parquet(file)?, request, links)
    } else {
        read_text(Text::open(content.bytes, &request.layout)?, request, links)
    }?;
    pairs::saved::check_weights(&dataset.roster.origin.reading, request)?;
    Ok(dataset)
}

fn read_text(text: Text, request: &Request, links: Links) -> Result<Dataset> {
    let lines = text.first_lines()?;
    let is_table = request.layout.delimiter.is_some();
    if !is_table && !request.layout.names_columns() && request.kind != Some(Kind::Edges) {
        foreign::refuse_text(&lines)?;
    }
    if market::begins(&lines) {
        market::read(text, request, links)
    } else if dimacs::begins(&lines) && !is_table {
        dimacs::read(text, request, links)
    } else if fasta::begins(&lines) && !is_table {
        fasta::read(text, request)
    } else if fps::begins(&lines) && !is_table {
        fps::read(text, request)
    } else if strings::are_wanted(request) || strings::are_implied(&lines, request) {
        strings::read_text(text, request)
    } else {
        read_sheet(Sheet::detect(text, &request.layout)?, request, links)
    }
}

fn read_sheet(mut sheet: Sheet, request: &Request, links: Links) -> Result<Dataset> {
    if strings::are_wanted(request) {
        return strings::read_column(sheet, request);
    }
    let role = items::role(request.metric.unwrap_or_default());
    sheet.drop_title(role);
    let kind = match request.kind {
        Some(kind) => kind,
        None if request.metric.is_some() => Kind::Points,
        None if grid::is_plain(&sheet, request) => Kind::Matrix,
        None if request.settled.has_edges() && !request.settled.columns.is_empty() => Kind::Edges,
        None if edges::is_plain(&sheet, request) => Kind::Edges,
        None if request.wants_pairs() => Kind::Matrix,
        None => Kind::Points,
    };
    match kind {
        Kind::Matrix => grid::read(sheet, request, links),
        Kind::Edges => {
            let request = &request.with_saved_columns();
            pairs::saved::refuse_block(&sheet, request, &links)?;
            edges::read(Table::new(sheet, Role::Pairs, request)?, request, links)
        }
        Kind::Points | Kind::Strings => items::read(Table::new(sheet, role, request)?, request),
    }
}
