//! Tables in text: CSV, TSV and columns separated by spaces.
//!
//! The first rows settle the delimiter, the header and the role of each column. Every row is then
//! held to that layout, so a wrong guess ends in an error and not in a wrong result.

mod cell;
mod columns;
mod delimiter;
mod header;
mod lines;
mod records;
mod rows;

use anyhow::Result;

use super::Selection;
use super::input::Bytes;
use crate::dataset::Dataset;
use columns::Columns;
use header::Header;
use lines::Lines;
use records::{Record, Records};
use rows::Rows;

pub fn read(bytes: Bytes, selection: &Selection) -> Result<Dataset> {
    let mut lines = Lines::new(bytes);
    let delimiter = delimiter::detect(lines.preview()?);
    let mut records = Records::new(lines, delimiter);

    let mut sample = records.sample()?;
    let header = Header::take(&mut sample, selection.header)?;
    let columns = Columns::choose(&header, &sample, selection)?;

    let mut rows = Rows::new(header, columns);
    for record in sample {
        rows.push(&record)?;
    }
    let mut record = Record::default();
    while records.read(&mut record)? {
        rows.push(&record)?;
    }
    rows.finish()
}
