//! The bound for a distance that has no cheaper one: the distance itself.

use super::{BLOCK, Bound, Side};
use crate::kernel::lanes::set_bits;

/// The blocks of columns that are weighed together, which bounds the memory for wide items.
const TOGETHER: usize = 2;

/// Holds the function from some rows and columns to the table of their distances.
pub(crate) struct Exact<F>(pub F);

impl<F: Fn(&[u32], &[u32]) -> Vec<f64> + Sync> Bound for Exact<F> {
    type Block = Vec<u32>;

    fn pack(&self, items: &[u32]) -> Self::Block {
        items.to_vec()
    }

    fn estimate(&self, rows: &Self::Block, columns: &[Self::Block], out: &mut [f32]) {
        let (width, columns) = (columns.len() * BLOCK, columns.concat());
        out.fill(f32::MAX);
        for (out, weights) in
            out.chunks_mut(width).zip(self.0(rows, &columns).chunks(columns.len()))
        {
            // Unlike a cast, the leading bits keep the order of any range of distances.
            for (out, weight) in out.iter_mut().zip(weights) {
                *out = f32::from_bits((weight.to_bits() >> 33) as u32);
            }
        }
    }

    fn sift(
        &self,
        rows: &Side<Self::Block>,
        columns: &Side<Self::Block>,
        _: &[u32],
    ) -> Vec<(u32, u32)> {
        let (mut survivors, row_items) = (Vec::new(), rows.blocks.concat());
        for (blocks, first) in columns.blocks.chunks(TOGETHER).zip((0..).step_by(TOGETHER * BLOCK))
        {
            let items = blocks.concat();
            let (limits, weights) =
                (&columns.limits[first..][..items.len()], self.0(&row_items, &items));
            for ((weights, &own), row) in weights.chunks(limits.len()).zip(rows.limits).zip(0..) {
                let is_within =
                    |(&weight, &limit): (&f64, &f64)| (weight <= limit) | (weight <= own);
                if weights.iter().zip(limits).fold(false, |any, pair| any | is_within(pair)) {
                    let within = weights
                        .iter()
                        .zip(limits)
                        .rfold(0, |bits, pair| bits << 1 | u64::from(is_within(pair)));
                    survivors.extend(set_bits(within).map(|column| (row, (first + column) as u32)));
                }
            }
        }
        survivors
    }
}
