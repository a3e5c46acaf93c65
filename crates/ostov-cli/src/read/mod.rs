//! Input: a file per format. A file's content decides its format, whatever its name.

mod input;
mod npy;
mod text;

use anyhow::{Result, bail, ensure};

use crate::dataset::Dataset;
pub use input::Input;

/// What the user said about a table's layout.
#[derive(Default, PartialEq)]
pub struct Selection {
    pub id: Option<String>,
    pub columns: Vec<String>,
    pub header: Option<bool>,
}

/// How formats that are not read begin, so that each is refused by name.
const UNSUPPORTED: &[(&[u8], &str)] = &[
    (b"PK\x03\x04", "a zip archive (.zip, .xlsx, .npz)"),
    (b"\xd0\xcf\x11\xe0", "an .xls workbook"),
    (b"PAR1\x15", "Parquet"),
    (b"\x28\xb5\x2f\xfd", "zstd compression"),
    (b"\xfd7zXZ", "xz compression"),
    (b"BZh91AY", "bzip2 compression"),
    (b"%%Matrix", "Matrix Market"),
    (b"\xff\xfe", "UTF-16 text"),
    (b"\xfe\xff", "UTF-16 text"),
];

pub fn dataset(input: &Input, selection: &Selection) -> Result<Dataset> {
    let (start, bytes) = input.open()?;
    if let Some((_, format)) = UNSUPPORTED.iter().find(|(magic, _)| start.starts_with(magic)) {
        bail!("ostov cannot read {format}; save the data as CSV in UTF-8, or as NPY");
    }
    if start.starts_with(npy::MAGIC) {
        ensure!(
            *selection == Selection::default(),
            "an NPY array is read whole and has no named columns; \
             leave out --id, --columns, --header and --no-header"
        );
        return npy::read(bytes);
    }
    text::read(bytes, selection)
}
