//! The bound for edit distance: the distance itself, from one string to many at once, within a band.
//!
//! It can only fall short, in two ways. Rare characters share a symbol, and a string that is too
//! long for its block is cut, which moves it by at most the characters that it lost.

use fearless_simd::{Level, dispatch, prelude::*, u16x32};
use fearless_simd_macros::simd;

use super::{BLOCK, Bound, Side, padded};
use crate::kernel::edits::{Lanes, Patterns, TOGETHER, WORD, distances};
use crate::kernel::lanes::set_bits;
use crate::metric::levenshtein::Symbols;

/// Distances are counted in 16 bits.
const LONGEST: usize = 60_000;
/// The band for estimates.
const ROUGH_BAND: usize = 48;

pub(crate) struct Edits<'a> {
    pub level: Level,
    pub strings: &'a Symbols,
}

pub(crate) struct Block {
    items: [u32; BLOCK],
    patterns: Patterns,
    /// The characters that each pattern lost.
    lost: Lanes,
}

impl Edits<'_> {
    /// Up to `most` symbols of a string, and how many that leaves out.
    #[inline(always)]
    fn cut(&self, item: u32, most: usize) -> (&[u32], u16) {
        let string = self.strings.get(item);
        let (kept, lost) = string.split_at(most.min(string.len()));
        (kept, lost.len().try_into().unwrap_or(u16::MAX))
    }
}

impl Bound for Edits<'_> {
    type Block = Block;

    fn pack(&self, items: &[u32]) -> Block {
        // One word is much the fastest, so a few strings are not let to force a second.
        let excess: usize = items.iter().map(|&item| usize::from(self.cut(item, WORD).1)).sum();
        let items = padded(items);
        let strings = items.map(|item| self.cut(item, if excess <= WORD { WORD } else { LONGEST }));
        let patterns = Patterns::new(strings.map(|(kept, _)| kept), self.strings.alphabet);
        Block { items, patterns, lost: Lanes(strings.map(|(_, lost)| lost)) }
    }

    fn estimate(&self, rows: &Block, columns: &[Block], out: &mut [f32]) {
        dispatch!(self.level, simd => estimate(simd, self, rows, columns, out));
    }

    fn sift(&self, rows: &Side<Block>, columns: &Side<Block>, _: &[u32]) -> Vec<(u32, u32)> {
        dispatch!(self.level, simd => sift(simd, self, rows, columns))
    }
}

/// The numbers of the blocks that go together from `first` on. The last makes up any shortfall.
#[inline(always)]
fn group(first: usize, blocks: usize) -> [usize; TOGETHER] {
    std::array::from_fn(|member| (first + member).min(blocks - 1))
}

#[simd]
fn estimate<S: Simd>(simd: S, edits: &Edits, rows: &Block, columns: &[Block], out: &mut [f32]) {
    let (lines, scratch) = (out.as_chunks_mut::<BLOCK>().0, &mut Vec::new());
    let unlimited = [u16x32::splat(simd, u16::MAX); TOGETHER];
    for first in (0..columns.len()).step_by(TOGETHER) {
        let group = group(first, columns.len());
        let patterns = group.map(|index| &columns[index].patterns);
        for (&item, lines) in rows.items.iter().zip(lines.chunks_mut(columns.len())) {
            let found = distances(
                simd,
                patterns,
                edits.cut(item, LONGEST).0,
                ROUGH_BAND,
                unlimited,
                scratch,
            );
            for (index, found) in group.into_iter().zip(found.unwrap_or(unlimited)) {
                lines[index] = found.to_array().map(f32::from);
            }
        }
    }
}

#[simd]
fn sift<S: Simd>(
    simd: S,
    edits: &Edits,
    rows: &Side<Block>,
    columns: &Side<Block>,
) -> Vec<(u32, u32)> {
    let (mut survivors, scratch) = (Vec::new(), &mut Vec::new());
    let items = || rows.blocks.iter().flat_map(|block| block.items).zip(rows.limits);
    let texts: Vec<_> =
        items().map(|(item, &limit)| (edits.cut(item, LONGEST), limit as u16)).collect();
    for first in (0..columns.blocks.len()).step_by(TOGETHER) {
        let group = group(first, columns.blocks.len());
        let patterns = group.map(|index| &columns.blocks[index].patterns);
        let (mut limits, mut lost) =
            ([u16x32::splat(simd, 0); TOGETHER], [u16x32::splat(simd, 0); TOGETHER]);
        let (mut loosest, mut most_lost) = (0, 0);
        for (member, index) in group.into_iter().enumerate() {
            limits[member] =
                u16x32::from_fn(simd, |lane| columns.limits[index * BLOCK + lane] as u16);
            lost[member] = columns.blocks[index].lost.load(simd);
            (loosest, most_lost) = (
                limits[member].reduce_max().max(loosest),
                lost[member].reduce_max().max(most_lost),
            );
        }
        for (&((text, own_lost), own_limit), row) in texts.iter().zip(0..) {
            let mut ceilings = limits;
            for (ceilings, lost) in ceilings.iter_mut().zip(lost) {
                *ceilings = ceilings.max(own_limit).saturating_add(lost).saturating_add(own_lost);
            }
            let band = [loosest.max(own_limit), most_lost, own_lost].map(usize::from).iter().sum();
            let Some(found) = distances(simd, patterns, text, band, ceilings, scratch) else {
                continue;
            };
            for member in 0..TOGETHER {
                for lane in set_bits(found[member].simd_le(ceilings[member]).to_bitmask()) {
                    survivors.push((row, ((first + member) * BLOCK + lane) as u32));
                }
            }
        }
    }
    survivors
}
