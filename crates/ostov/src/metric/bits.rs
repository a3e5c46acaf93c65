//! Rows of bits, such as chemical fingerprints: packed in bytes, or one to a value.

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use super::planes::{Planes, WORD};
use super::tally::{Scale, Tally};
use crate::items::Values;
use crate::mst::Job;
use crate::run::{Cancelled, Run};
use crate::{Error, Points, Tree, ValueFault};

pub(super) fn build(table: Points, packed: bool, scale: Scale, job: Job) -> Result<Tree, Error> {
    job.tree(table.rows(), 1 + table.columns() / 256, |plan, run| {
        table.check_finite(run)?;
        if packed && !matches!(table.values, Values::U8(_)) {
            table.check(|value| f64::from(value as u8) == value, ValueFault::NotByte, run)?;
        }
        let mut tally = Tally::new(plane(table, packed, run)?, scale, plan);
        if !matches!(scale, Scale::Over(_)) {
            let size = |row| tally.planes.row(row).iter().map(|word| word.count_ones()).sum();
            tally.sizes = run.buffer(table.rows(), size);
        }
        tally.solve(plan, run)
    })
}

/// One plane of all the table's bits. Unless they are packed, any value but 0 is a set bit.
pub(super) fn plane(table: Points, packed: bool, run: &Run) -> Result<Planes, Cancelled> {
    let fill = |first: usize, rows: std::slice::ChunksMut<u32>| {
        for (out, row) in rows.zip(first..) {
            dispatch!(run.level, simd => gather(simd, table, row, packed, out));
        }
    };
    Planes::filled(
        table.rows(),
        table.columns() * if packed { 8 } else { 1 },
        (1, false),
        fill,
        run,
    )
}

#[simd]
fn gather<S: Simd>(_: S, table: Points, row: usize, packed: bool, out: &mut [u32]) {
    let (mut values, per_word) = ([0.0; 8 * WORD], if packed { 4 } else { WORD });
    let starts = (0..table.columns()).step_by(values.len());
    for (start, out) in starts.zip(out.chunks_mut(values.len() / per_word)) {
        let count = values.len().min(table.columns() - start);
        table.values.widen(row * table.columns() + start, &mut values[..count]);
        values[count..].fill(0.0);
        if packed {
            for (out, bytes) in out.iter_mut().zip(values.as_chunks::<4>().0) {
                // A byte plus 2⁵² is that byte in the lowest bits, and this vectorises.
                *out = u32::from_le_bytes(
                    bytes.map(|byte| (byte + 4503599627370496.0).to_bits() as u8),
                );
            }
        } else {
            for (out, bits) in out.iter_mut().zip(values.as_chunks::<WORD>().0) {
                *out = (0..WORD).fold(0, |word, bit| word | u32::from(bits[bit] != 0.0) << bit);
            }
        }
    }
}
