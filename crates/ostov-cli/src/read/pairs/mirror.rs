//! Compares the two halves of a square matrix that arrives row by row.
//!
//! Rows gather into bands. What a band holds to the right of the diagonal is set aside column by
//! column, so that each later band finds its mirror image in one piece.

use std::io::{self, Read, Seek, SeekFrom, Write};

use tempfile::SpooledTempFile;

const BAND_ROWS: usize = 64;
/// Past this, what is set aside moves to an unnamed temporary file.
const MEMORY_BYTES: usize = 1 << 25;

pub struct Mirror {
    size: usize,
    band: Vec<f64>,
    /// Where each finished band starts in `aside`.
    starts: Vec<u64>,
    aside: SpooledTempFile,
}

/// A value, and the one that an earlier row gave for the same pair.
pub struct Mismatch {
    pub row: usize,
    pub earlier_row: usize,
    pub value: f64,
    pub earlier_value: f64,
}

impl Mirror {
    pub fn new(size: usize) -> Self {
        let aside = SpooledTempFile::new(MEMORY_BYTES);
        Self { size, band: Vec::new(), starts: Vec::new(), aside }
    }

    /// Takes the next row. A mismatch is reported at the end of its band.
    pub fn push(
        &mut self,
        row: &[f64],
        agree: impl Fn(f64, f64) -> bool,
    ) -> io::Result<Option<Mismatch>> {
        self.band.extend_from_slice(row);
        let (size, top) = (self.size, self.starts.len() * BAND_ROWS);
        let bottom = top + self.band.len() / size;
        if bottom < size.min(top + BAND_ROWS) {
            return Ok(None);
        }
        let at = |row: usize, column: usize| self.band[(row - top) * size + column];
        let compare = |row, earlier_row, earlier_value| {
            let value = at(row, earlier_row);
            let is_same = value == earlier_value || agree(value, earlier_value);
            (!is_same).then_some(Mismatch { row, earlier_row, value, earlier_value })
        };

        let mut tile = vec![0.0; (bottom - top) * BAND_ROWS];
        for (band, &start) in self.starts.iter().enumerate() {
            let columns_before = top - (band + 1) * BAND_ROWS;
            let offset = columns_before * BAND_ROWS * size_of::<f64>();
            self.aside.seek(SeekFrom::Start(start + offset as u64))?;
            self.aside.read_exact(bytemuck::cast_slice_mut(&mut tile))?;
            let found = tile.iter().enumerate().find_map(|(index, &earlier)| {
                compare(top + index / BAND_ROWS, band * BAND_ROWS + index % BAND_ROWS, earlier)
            });
            if found.is_some() {
                return Ok(found);
            }
        }
        let mut within = (top..bottom).flat_map(|row| (top..row).map(move |above| (row, above)));
        let found = within.find_map(|(row, above)| compare(row, above, at(above, row)));

        self.starts.push(self.aside.seek(SeekFrom::End(0))?);
        for left in (bottom..size).step_by(BAND_ROWS) {
            tile.clear();
            for column in left..size.min(left + BAND_ROWS) {
                tile.extend((top..bottom).map(|row| at(row, column)));
            }
            self.aside.write_all(bytemuck::cast_slice(&tile))?;
        }
        self.band.clear();
        Ok(found)
    }
}
