//! Splitting a column of values in two, eight at a time.

use fearless_simd::{f64x8, mask64x8, prelude::*};

use super::lanes::LANES;

/// Sets a bit of `masks` for each value below `pivot`, and returns how many there are.
#[inline(always)]
pub fn mark_below<S: Simd>(simd: S, values: &[f64], pivot: f64, masks: &mut [u8]) -> usize {
    let (lines, rest) = values.as_chunks::<LANES>();
    let mut count = 0;
    for (line, mask) in lines.iter().zip(&mut *masks) {
        let below = f64x8::load_array_ref(simd, line).simd_lt(pivot).to_bitmask();
        *mask = below as u8;
        count += below.count_ones();
    }
    if !rest.is_empty() {
        masks[lines.len()] = rest.iter().rfold(0, |mask, &v| mask << 1 | u8::from(v < pivot));
        count += masks[lines.len()].count_ones();
    }
    count as usize
}

/// Copies the marked values to `marked` and the rest to `others`, in order. Either may be longer
/// than it needs to be, which is faster; the excess is then overwritten.
#[inline(always)]
pub fn partition<S: Simd>(
    simd: S,
    values: &[f64],
    masks: &[u8],
    marked: &mut [f64],
    others: &mut [f64],
) {
    let (lines, rest) = values.as_chunks::<LANES>();
    let (mut marked_len, mut others_len) = (0, 0);
    for (line, &mask) in lines.iter().zip(masks) {
        let line = f64x8::load_array_ref(simd, line);
        let lanes = mask64x8::from_bitmask(simd, mask.into());
        store_clipped(line.compress(lanes), &mut marked[marked_len..]);
        store_clipped(line.compress(!lanes), &mut others[others_len..]);
        marked_len += mask.count_ones() as usize;
        others_len += mask.count_zeros() as usize;
    }
    for (lane, &value) in rest.iter().enumerate() {
        let is_marked = masks[lines.len()] >> lane & 1 == 1;
        *(if is_marked { marked.get_mut(marked_len) } else { others.get_mut(others_len) })
            .expect("there is room") = value;
        marked_len += usize::from(is_marked);
        others_len += usize::from(!is_marked);
    }
}

#[inline(always)]
fn store_clipped<S: Simd>(values: f64x8<S>, out: &mut [f64]) {
    match out.first_chunk_mut() {
        Some(out) => values.store_array(out),
        None => out.iter_mut().zip(values.to_array()).for_each(|(out, value)| *out = value),
    }
}
