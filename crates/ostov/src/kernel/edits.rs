//! Myers' bit-parallel edit distance: of one pair, or with a pattern in each lane.
//!
//! A column of the table of distances is held as its steps from row to row: a word of those that
//! are +1 and a word of those that are −1. Only the words within a band of the diagonal are worked
//! on. That never lowers a distance, and leaves those within the band exact.

use std::num::Wrapping;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not};

use fearless_simd::{prelude::*, u16x32};

pub const WORD: usize = 16;
/// The blocks of patterns that are worked on side by side, to hide the latency of each step.
pub const TOGETHER: usize = 4;
const LANES: usize = 32;
/// In lanes, any further symbols stand for these again, which can only lower a distance.
const MOST_SYMBOLS: usize = 64;
/// The symbols of the text between two looks at the ceilings.
const LOOK_EVERY: usize = 32;

/// Moves a word of steps down on by one symbol, given the rows that are `equal` to it and the step
/// across above the word. Returns the steps across in each row.
#[inline(always)]
fn step<W>(equal: W, [up, down]: &mut [W; 2], [carry_up, carry_down]: [W; 2]) -> [W; 2]
where
    W: Copy + Add<Output = W> + Not<Output = W>,
    W: BitAnd<Output = W> + BitOr<Output = W> + BitXor<Output = W>,
{
    let (free_down, equal) = (equal | *down, equal | carry_down);
    let free_across = (((equal & *up) + *up) ^ *up) | equal;
    let (across_up, across_down) = (*down | !(free_across | *up), *up & free_across);
    let shifted_up = (across_up + across_up) | carry_up;
    let shifted_down = (across_down + across_down) | carry_down;
    (*up, *down) = (shifted_down | !(free_down | shifted_up), shifted_up & free_down);
    [across_up, across_down]
}

/// The distance of single pairs, in a band that widens until the result is exact.
pub struct OnePair {
    /// For each symbol, its places in one word of the pattern.
    places: Vec<u64>,
    /// The steps along the table's row below that word.
    across: Vec<[u8; 2]>,
}

impl OnePair {
    pub fn new(alphabet: usize) -> Self {
        Self { places: vec![0; alphabet], across: Vec::new() }
    }

    /// Any result above `most` may be too high, and any at all once it `is_stopped`.
    pub fn distance(
        &mut self,
        pattern: &[u32],
        text: &[u32],
        most: usize,
        is_stopped: impl Fn() -> bool,
    ) -> usize {
        let mut band = pattern.len().abs_diff(text.len());
        if band > most {
            return band;
        }
        band = band.max(64);
        loop {
            match self.within(pattern, text, band, &is_stopped) {
                distance if distance <= band || band >= most => return distance,
                distance => band = distance.min(4 * band),
            }
        }
    }

    fn within(
        &mut self,
        pattern: &[u32],
        text: &[u32],
        band: usize,
        is_stopped: impl Fn() -> bool,
    ) -> usize {
        self.across.clear();
        self.across.resize(text.len(), [1, 0]);
        for (word, top) in pattern.chunks(64).zip((0usize..).step_by(64)) {
            if is_stopped() {
                return 0;
            }
            word.iter()
                .zip(0..)
                .for_each(|(&symbol, row)| self.places[symbol as usize] |= 1 << row);
            let columns = top.saturating_sub(band)..text.len().min(top + word.len() + band);
            let mut steps = [Wrapping(u64::MAX), Wrapping(0)];
            for (&symbol, carries) in text[columns.clone()].iter().zip(&mut self.across[columns]) {
                let above = carries.map(|carry| Wrapping(carry.into()));
                let across = step(Wrapping(self.places[symbol as usize]), &mut steps, above);
                *carries = across.map(|steps| (steps.0 >> (word.len() - 1)) as u8 & 1);
            }
            word.iter().for_each(|&symbol| self.places[symbol as usize] = 0);
        }
        self.across
            .iter()
            .fold(pattern.len(), |sum, &[up, down]| sum + usize::from(up) - usize::from(down))
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Lanes(pub [u16; LANES]);

impl Lanes {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u16x32<S> {
        u16x32::load_array_ref(simd, &self.0)
    }
}

pub struct Patterns {
    /// For each word and each symbol, the places at which the patterns have it.
    places: Vec<Lanes>,
    /// For each word, the places at which they have any.
    used: Vec<Lanes>,
    alphabet: usize,
}

impl Patterns {
    pub fn new(patterns: [&[u32]; LANES], alphabet: usize) -> Self {
        let alphabet = alphabet.min(MOST_SYMBOLS);
        let words =
            patterns.iter().fold(1, |words, pattern| pattern.len().div_ceil(WORD).max(words));
        let [mut places, mut used] =
            [alphabet, 1].map(|lines| vec![Lanes([0; LANES]); words * lines]);
        for (lane, pattern) in patterns.into_iter().enumerate() {
            for (place, &symbol) in pattern.iter().enumerate() {
                places[place / WORD * alphabet + symbol as usize % MOST_SYMBOLS].0[lane] |=
                    1 << (place % WORD);
                used[place / WORD].0[lane] |= 1 << (place % WORD);
            }
        }
        Self { places, used, alphabet }
    }
}

/// One word of steps up and of steps down, for each block.
pub type Steps<S> = [[u16x32<S>; 2]; TOGETHER];

/// The distances from `text` to the patterns, or `None` if all are sure to be above their
/// `ceilings`, none of which is wider than the `band`.
#[inline(always)]
pub fn distances<S: Simd>(
    simd: S,
    patterns: [&Patterns; TOGETHER],
    text: &[u32],
    band: usize,
    ceilings: [u16x32<S>; TOGETHER],
    column: &mut Vec<Steps<S>>,
) -> Option<[u16x32<S>; TOGETHER]> {
    let (none, one) = (u16x32::splat(simd, 0), u16x32::splat(simd, 1));
    let (rising, from_top) = ([[!none, none]; TOGETHER], [[one, none]; TOGETHER]);
    let words = patterns.iter().fold(0, |words, patterns| patterns.used.len().max(words));
    if words == 1 {
        // The column stays in registers.
        let mut steps = rising;
        for &symbol in text {
            advance(simd, patterns, 0, symbol, &mut steps, from_top);
        }
        return Some(last_row(simd, patterns, &[steps], text.len()));
    }
    column.clear();
    for (done, &symbol) in text.iter().enumerate() {
        let (first, end) = (done.saturating_sub(band) / WORD, words.min((done + band) / WORD + 1));
        column.resize(end, rising);
        let mut carries = from_top;
        for (word, steps) in column.iter_mut().enumerate().skip(first) {
            carries = advance(simd, patterns, word, symbol, steps, carries);
        }
        if done % LOOK_EVERY == LOOK_EVERY - 1 && is_above(simd, column, done + 1, ceilings) {
            return None;
        }
    }
    column.resize(words, rising);
    Some(last_row(simd, patterns, column, text.len()))
}

/// Moves one word on by a symbol, given the steps across at its top. Returns those at its bottom.
#[inline(always)]
fn advance<S: Simd>(
    simd: S,
    patterns: [&Patterns; TOGETHER],
    word: usize,
    symbol: u32,
    steps: &mut Steps<S>,
    mut carries: Steps<S>,
) -> Steps<S> {
    for ((patterns, steps), carries) in patterns.iter().zip(steps).zip(&mut carries) {
        // Past the end of a block's patterns, any symbols will do.
        let word = if word < patterns.used.len() { word } else { 0 };
        let equal =
            patterns.places[word * patterns.alphabet + symbol as usize % MOST_SYMBOLS].load(simd);
        let across = step(equal, steps, *carries);
        *carries = [across[0] >> 15, across[1] >> 15];
    }
    carries
}

#[inline(always)]
fn last_row<S: Simd>(
    simd: S,
    patterns: [&Patterns; TOGETHER],
    column: &[Steps<S>],
    top: usize,
) -> [u16x32<S>; TOGETHER] {
    let mut distances = [u16x32::splat(simd, top as u16); TOGETHER];
    for (member, distances) in distances.iter_mut().enumerate() {
        for (steps, used) in column.iter().zip(&patterns[member].used) {
            let ([up, down], used) = (steps[member], used.load(simd));
            *distances += (up & used).count_ones() - (down & used).count_ones();
        }
    }
    distances
}

/// Whether a whole column is above the ceilings. Every alignment has to cross it.
#[inline(always)]
fn is_above<S: Simd>(
    simd: S,
    column: &[Steps<S>],
    top: usize,
    ceilings: [u16x32<S>; TOGETHER],
) -> bool {
    for (member, ceilings) in ceilings.into_iter().enumerate() {
        let mut value = u16x32::splat(simd, top as u16);
        let mut least = value;
        for steps in column {
            let [up, down] = steps[member];
            least = least.min(value.saturating_sub(down.count_ones()));
            value += up.count_ones() - down.count_ones();
        }
        if least.simd_le(ceilings).any_true() {
            return false;
        }
    }
    true
}
