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
pub fn per_word(level: Level) -> usize {
    #[cfg(target_arch = "x86_64")]
    if level.as_avx512().is_some() {
        return 4;
    }
    let _ = level;
    2
}

/// The products of eight of the `rows`, from `first` on, with all `columns`. `sums` holds the sum
/// of each of those rows' coordinates. Only the results have to fit in 32 bits.
#[inline(always)]
pub fn products<S: Simd>(
    simd: S,
    rows: &[Words],
    first: usize,
    sums: &[i32],
    columns: &[Words],
) -> [Words; ROWS] {
    assert!(first + ROWS <= COLUMNS);
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = simd.level().as_avx512() {
        return byte_products(avx512, rows, first, sums, columns);
    }
    let _ = sums;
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
        sums: &[i32],
        columns: &[Words],
    ) -> [Words; ROWS] {
        use std::arch::x86_64::{__m512i, _mm512_dpbusd_epi32, _mm512_set1_epi32};

        use fearless_simd::i32x16;

        // The instruction wants one side unsigned, so the columns gain 128, and each total starts
        // that many times its row's sum below zero.
        let mut totals = [[_mm512_set1_epi32(0); 2]; ROWS];
        for (totals, sum) in totals.iter_mut().zip(&sums[..ROWS]) {
            *totals = [_mm512_set1_epi32(sum.wrapping_mul(-128)); 2];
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
