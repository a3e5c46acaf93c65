//! Register-blocked dot products of small integers.
//!
//! Coordinates are packed into 32-bit words: four of 8 bits where the processor has an
//! instruction for those, and otherwise two of 16 bits.

use fearless_simd::{Level, prelude::*};

pub const ROWS: usize = 8;
pub const COLUMNS: usize = 32;

/// One word of each of 32 items.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Words(pub [i32; COLUMNS]);

/// How many coordinates share a word.
#[inline(always)]
pub fn per_word(level: Level) -> usize {
    #[cfg(target_arch = "x86_64")]
    if level.as_avx512().is_some() {
        return 4;
    }
    let _ = level;
    2
}

/// The instruction for bytes wants one side unsigned, so the columns gain 128. Each of a row's
/// totals makes up for that by starting here, given the sum of the row's coordinates.
pub fn start(sum: i32) -> i32 {
    sum.wrapping_mul(-128)
}

/// The product of two vectors of at least 16 words.
#[inline(always)]
pub fn product<S: Simd>(simd: S, a: &[i32], b: &[i32]) -> i32 {
    let multiply = |a: S::i32s, b: S::i32s| {
        let (a, b): (S::i16s, S::i16s) = (a.bitcast(), b.bitcast());
        match per_word(simd.level()) {
            2 => a.pairwise_dot_product(b),
            _ => {
                (a >> 8).pairwise_dot_product(b >> 8)
                    + (a << 8 >> 8).pairwise_dot_product(b << 8 >> 8)
            }
        }
    };
    let lanes = S::i32s::LEN;
    let mut total = S::i32s::splat(simd, 0);
    for (a, b) in a.chunks_exact(lanes).zip(b.chunks_exact(lanes)) {
        total += multiply(S::i32s::from_slice(simd, a), S::i32s::from_slice(simd, b));
    }
    // The last register overlaps the one before, so the lanes already counted are cleared.
    let last = |words: &[i32]| S::i32s::from_slice(simd, &words[words.len() - lanes..]);
    let fresh =
        S::i32s::from_fn(simd, |lane| lane as i32).simd_ge((lanes - a.len() % lanes) as i32);
    (total + multiply(fresh.select(last(a), S::i32s::splat(simd, 0)), last(b))).reduce_sum()
}

/// The products of eight of the `rows`, from `first` on, with all `columns`, given the [`start`] of
/// each of those rows. Only the results have to fit in 32 bits.
#[inline(always)]
pub fn products<S: Simd>(
    simd: S,
    rows: &[Words],
    first: usize,
    starts: &[i32; ROWS],
    columns: &[Words],
) -> [Words; ROWS] {
    assert!(first + ROWS <= COLUMNS);
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = simd.level().as_avx512() {
        return byte_products(avx512, rows, first, starts, columns);
    }
    let _ = starts;
    let mut products = [Words([0; COLUMNS]); ROWS];
    for start in (0..COLUMNS).step_by(S::i32s::LEN) {
        let lanes = start..start + S::i32s::LEN;
        let mut totals = [S::i32s::splat(simd, 0); ROWS];
        for (rows, columns) in rows.iter().zip(columns) {
            let columns: S::i16s = S::i32s::from_slice(simd, &columns.0[lanes.clone()]).bitcast();
            for (total, &word) in totals.iter_mut().zip(&rows.0[first..]) {
                *total +=
                    columns.pairwise_dot_product(S::i32s::splat(simd, word).bitcast::<S::i16s>());
            }
        }
        for (total, products) in totals.iter().zip(&mut products) {
            total.store_slice(&mut products.0[lanes.clone()]);
        }
    }
    products
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn byte_products(
        avx512: Avx512,
        rows: &[Words],
        first: usize,
        starts: &[i32; ROWS],
        columns: &[Words],
    ) -> [Words; ROWS] {
        use std::arch::x86_64::{__m512i, _mm512_dpbusd_epi32, _mm512_set1_epi32};

        use fearless_simd::i32x16;

        let mut totals = [[_mm512_set1_epi32(0); 2]; ROWS];
        for (totals, &start) in totals.iter_mut().zip(starts) {
            *totals = [_mm512_set1_epi32(start); 2];
        }
        for (rows, columns) in rows.iter().zip(columns) {
            let offset = 0x8080_8080_u32 as i32;
            let low: __m512i = (i32x16::from_slice(avx512, &columns.0[..16]) ^ offset).into();
            let high: __m512i = (i32x16::from_slice(avx512, &columns.0[16..]) ^ offset).into();
            for (totals, &word) in totals.iter_mut().zip(&rows.0[first..][..ROWS]) {
                totals[0] = _mm512_dpbusd_epi32(totals[0], low, _mm512_set1_epi32(word));
                totals[1] = _mm512_dpbusd_epi32(totals[1], high, _mm512_set1_epi32(word));
            }
        }
        let mut products = [Words([0; COLUMNS]); ROWS];
        for (totals, products) in totals.into_iter().zip(&mut products) {
            i32x16::simd_from(avx512, totals[0]).store_slice(&mut products.0[..16]);
            i32x16::simd_from(avx512, totals[1]).store_slice(&mut products.0[16..]);
        }
        products
    }
);
