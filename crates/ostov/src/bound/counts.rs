//! The bound for distances that count mismatches: the count so far, which stops once it is too high.
//!
//! Sparse bits are first folded onto fewer words. Two mismatches that land on one bit cancel, so
//! folding can only lower a count.

use fearless_simd::{dispatch, prelude::*, u32x8};
use fearless_simd_macros::simd;

use super::{BLOCK, Bound, Side, Trial, padded};
use crate::kernel::lanes::{LANES, set_bits, transpose};
use crate::metric::planes::{Planes, Shape, WORD};
use crate::metric::tally::Tally;
use crate::run::{Cancelled, Run};

/// A strip is this many rows by two registers of columns.
const ROWS: usize = 4;
/// The words of all planes that are counted between two looks at the limits.
const LOOK_EVERY: usize = 48;
/// Folding leaves this many bits for each that is set.
const ROOM: usize = 16;
/// A pair that has to be weighed costs as much as folding saves on this many.
const PAIRS_PER_SURVIVOR: usize = 50;
/// Covers the rounding of limits and counts to float32.
const MARGIN: f64 = 1e-6;

pub(crate) struct Counts<'a> {
    tally: &'a Tally,
    folded: Option<Planes>,
}

/// One word of each item of a block.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Line([u32; BLOCK]);

pub(crate) struct Block {
    /// For each word, a line per plane.
    lines: Vec<Line>,
    /// Each item's set bits or, where the distance ignores them, a half.
    sizes: [f32; BLOCK],
}

type Strip<V> = [[V; 2]; ROWS];

impl<'a> Counts<'a> {
    pub fn new(tally: &'a Tally, run: &Run) -> Result<Self, Cancelled> {
        let planes = &tally.planes;
        let sample = crate::sample::spread(planes.rows.min(64), planes.rows, 0);
        let set: u32 = sample.flat_map(|row| planes.row(row)).map(|word| word.count_ones()).sum();
        let words = (ROOM * set as usize / planes.rows.min(64)).div_ceil(WORD).max(4);
        let fold = |first: usize, rows: std::slice::ChunksMut<u32>| {
            for (out, row) in rows.zip(first..) {
                for part in planes.row(row).chunks(words) {
                    out.iter_mut().zip(part).for_each(|(out, word)| *out ^= word);
                }
            }
        };
        let pays = planes.shape.planes == 1 && 3 * words < 2 * planes.shape.words;
        let folded = pays.then(|| Planes::filled(planes.rows, words * WORD, (1, false), fold, run));
        Ok(Self { tally, folded: folded.transpose()? })
    }

    #[inline(always)]
    fn planes(&self) -> &Planes {
        self.folded.as_ref().unwrap_or(&self.tally.planes)
    }

    /// The most mismatches within each limit, per unit of a pair's sizes.
    #[inline(always)]
    fn slopes(&self, limits: &[f64]) -> Vec<f32> {
        let slope =
            |&limit: &f64| (self.tally.scale.mismatches(limit) * (1.0 + MARGIN)).min(1e20) as f32;
        limits.iter().map(slope).collect()
    }
}

impl Bound for Counts<'_> {
    type Block = Block;

    fn pack(&self, items: &[u32]) -> Block {
        let items = padded(items);
        let lines = dispatch!(self.tally.level, simd => pack(simd, self.planes(), &items));
        let size = |item: u32| self.tally.sizes.get(item as usize).map_or(0.5, |&size| size as f32);
        Block { lines, sizes: items.map(size) }
    }

    fn estimate(&self, rows: &Block, columns: &[Block], out: &mut [f32]) {
        dispatch!(self.tally.level, simd => estimate(simd, self.planes().shape, rows, columns, out));
    }

    fn sift(&self, rows: &Side<Block>, columns: &Side<Block>, _: &[u32]) -> Vec<(u32, u32)> {
        dispatch!(self.tally.level, simd => sift(simd, self, rows, columns))
    }

    /// Between unrelated families, most pairs are near their limit, and folding lets them through.
    fn adapt(&mut self, _: usize, trial: impl FnOnce() -> Trial, _: &Run) -> Result<(), Cancelled> {
        let Some(folded) = &self.folded else { return Ok(()) };
        let (Trial { items, limits }, Tally { scale, sizes, level, .. }) = (trial(), self.tally);
        let size = |row: usize| sizes.get(row).copied().unwrap_or(0);
        let pairs = (0..items.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let survives = |&(a, b): &(usize, usize)| {
            let rows = (items[a] as usize, items[b] as usize);
            let mismatches = dispatch!(*level, simd => folded.mismatches(simd, rows));
            scale.distance(mismatches, size(rows.0) + size(rows.1)) <= limits[a * items.len() + b]
        };
        if pairs.filter(survives).count() * PAIRS_PER_SURVIVOR > limits.len() / 2 {
            self.folded = None;
        }
        Ok(())
    }
}

#[simd]
fn pack<S: Simd>(simd: S, planes: &Planes, items: &[u32; BLOCK]) -> Vec<Line> {
    let shape = planes.shape;
    let mut lines = vec![Line([0; BLOCK]); shape.words * shape.planes];
    for (items, first) in items.as_chunks::<LANES>().0.iter().zip((0..).step_by(LANES)) {
        let rows = items.map(|item| planes.row(item as usize));
        for (plane, start) in (0..shape.planes).zip((0..).step_by(shape.stride())) {
            let whole = shape.words / LANES * LANES;
            for word in (0..whole).step_by(LANES) {
                let mut square = [u32x8::splat(simd, 0); LANES];
                for (words, row) in square.iter_mut().zip(rows) {
                    *words = u32x8::from_slice(simd, &row[start + word..][..LANES]);
                }
                for (words, word) in transpose(square).into_iter().zip(word..) {
                    words.store_slice(&mut lines[word * shape.planes + plane].0[first..][..LANES]);
                }
            }
            for word in whole..shape.words {
                lines[word * shape.planes + plane].0[first..][..LANES]
                    .copy_from_slice(&rows.map(|row| row[start + word]));
            }
        }
    }
    lines
}

/// The first row and the first column of each strip of a pair of blocks.
#[inline(always)]
fn strips<S: Simd>() -> impl Iterator<Item = (usize, usize)> {
    let across = BLOCK / (2 * S::u32s::LEN);
    (0..BLOCK / ROWS * across)
        .map(move |strip| (strip / across * ROWS, strip % across * 2 * S::u32s::LEN))
}

/// The place in a strip of each of its registers.
const REGISTERS: [(usize, usize); 2 * ROWS] =
    [(0, 0), (0, 1), (1, 0), (1, 1), (2, 0), (2, 1), (3, 0), (3, 1)];

#[inline(always)]
fn load<S: Simd, V: SimdBase<S>>(simd: S, line: &[V::Element], first: usize, half: usize) -> V {
    V::from_slice(simd, &line[first + half * V::LEN..][..V::LEN])
}

/// Adds the mismatches in some whole words of a strip.
#[inline(always)]
fn count<S: Simd>(
    simd: S,
    shape: Shape,
    (rows, columns): (&[Line], &[Line]),
    (first_row, first_column): (usize, usize),
    counts: &mut Strip<S::u32s>,
) {
    assert!(first_row + ROWS <= BLOCK && first_column + 2 * S::u32s::LEN <= BLOCK);
    macro_rules! words {
        ($rows:expr, $columns:expr, $row:expr, $half:expr) => {
            (load::<S, S::u32s>(simd, &$columns.0, first_column, $half), $rows.0[first_row + $row])
        };
    }
    if shape.planes == 1 {
        for (rows, columns) in rows.iter().zip(columns) {
            for (row, half) in REGISTERS {
                let (a, b) = words!(rows, columns, row, half);
                counts[row][half] += (a ^ b).count_ones();
            }
        }
        return;
    }
    for (rows, columns) in rows.chunks_exact(shape.planes).zip(columns.chunks_exact(shape.planes)) {
        let mut differ = [[S::u32s::splat(simd, 0); 2]; ROWS];
        let first = usize::from(shape.is_masked);
        for (rows, columns) in rows[first..].iter().zip(&columns[first..]) {
            for (row, half) in REGISTERS {
                let (a, b) = words!(rows, columns, row, half);
                differ[row][half] |= a ^ b;
            }
        }
        if shape.is_masked {
            for (row, half) in REGISTERS {
                let (a, b) = words!(rows[0], columns[0], row, half);
                differ[row][half] &= a & b;
            }
        }
        for (row, half) in REGISTERS {
            counts[row][half] += differ[row][half].count_ones();
        }
    }
}

#[inline(always)]
fn as_float<S: Simd>(counts: S::u32s) -> S::f32s {
    counts.bitcast::<S::i32s>().to_float()
}

#[simd]
fn estimate<S: Simd>(simd: S, shape: Shape, rows: &Block, columns: &[Block], out: &mut [f32]) {
    let (lines, lanes) = (out.as_chunks_mut::<BLOCK>().0, S::u32s::LEN);
    for (index, block) in columns.iter().enumerate() {
        for (first_row, first) in strips::<S>() {
            let mut counts = [[S::u32s::splat(simd, 0); 2]; ROWS];
            count(simd, shape, (&rows.lines, &block.lines), (first_row, first), &mut counts);
            for (row, half) in REGISTERS {
                let sizes = load::<S, S::f32s>(simd, &block.sizes, first, half)
                    + rows.sizes[first_row + row];
                let out = &mut lines[(first_row + row) * columns.len() + index];
                (as_float::<S>(counts[row][half]) / sizes.max(1.0))
                    .store_slice(&mut out[first + half * lanes..][..lanes]);
            }
        }
    }
}

#[simd]
fn sift<S: Simd>(
    simd: S,
    bound: &Counts,
    rows: &Side<Block>,
    columns: &Side<Block>,
) -> Vec<(u32, u32)> {
    let (shape, lanes) = (bound.planes().shape, S::u32s::LEN);
    let look = LOOK_EVERY.next_multiple_of(shape.planes);
    let (row_slopes, column_slopes) = (bound.slopes(rows.limits), bound.slopes(columns.limits));
    let mut survivors = Vec::new();
    for (column_index, (columns, column_slopes)) in
        columns.blocks.iter().zip(column_slopes.as_chunks::<BLOCK>().0).enumerate()
    {
        for (row_index, (rows, row_slopes)) in
            rows.blocks.iter().zip(row_slopes.as_chunks::<BLOCK>().0).enumerate()
        {
            'strips: for (first_row, first) in strips::<S>() {
                let mut counts = [[S::u32s::splat(simd, 0); 2]; ROWS];
                macro_rules! within {
                    ($row:expr, $half:expr) => {{
                        let sizes = load::<S, S::f32s>(simd, &columns.sizes, first, $half)
                            + rows.sizes[first_row + $row];
                        let slopes = load::<S, S::f32s>(simd, column_slopes, first, $half)
                            .max(row_slopes[first_row + $row]);
                        as_float::<S>(counts[$row][$half]).simd_le(slopes * sizes)
                    }};
                }
                for lines in rows.lines.chunks(look).zip(columns.lines.chunks(look)) {
                    count(simd, shape, lines, (first_row, first), &mut counts);
                    let mut any = S::mask32s::splat(simd, false);
                    for (row, half) in REGISTERS {
                        any |= within!(row, half);
                    }
                    if !any.any_true() {
                        continue 'strips;
                    }
                }
                for (row, half) in REGISTERS {
                    let (row_place, first_place) = (
                        row_index * BLOCK + first_row + row,
                        column_index * BLOCK + first + half * lanes,
                    );
                    for lane in set_bits(within!(row, half).to_bitmask()) {
                        survivors.push((row_place as u32, (first_place + lane) as u32));
                    }
                }
            }
        }
    }
    survivors
}
