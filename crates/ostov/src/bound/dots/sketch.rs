//! Quantised vectors, and the test that they allow.
//!
//! If x and y are within eₓ and eᵧ of their quantised forms x̂ and ŷ, the triangle inequality gives
//! |x − y| ≥ |x̂ − ŷ| − eₓ − eᵧ, and |x̂ − ŷ|² = |x̂|² + |ŷ|² − 2 x̂·ŷ has an exact integer product.

use std::ops::Range;

use fearless_simd::{dispatch, i32x8, prelude::*};

use super::quantise::{Summary, quantise_rows};
use super::tile::Block;
use crate::bound::frame::Frame;
use crate::bound::{BLOCK, padded};
use crate::kernel::dot::{self, Words};
use crate::kernel::lanes::{LANES, transpose};
use crate::kernel::memory;
use crate::run::{Cancelled, Run};

/// Few enough that the allocator reuses a task's buffer.
const TASK_VALUES: usize = 1 << 14;

pub(super) struct Sketch {
    /// The number of words in each row.
    width: usize,
    words: Vec<i32>,
    summaries: Vec<Summary>,
}

impl Sketch {
    /// Quantises all rows of a frame, with this many coordinates to a word.
    pub fn whole(frame: &Frame, per_word: usize, run: &Run) -> Result<Self, Cancelled> {
        let vectors = |rows: Range<usize>| (frame.place(rows.clone()), vec![0.0; rows.len()]);
        Self::new(frame.rows(), frame.columns(), per_word, TASK_VALUES, vectors, run)
    }

    /// Quantises what `vectors` gives for each range of rows: their `columns` coordinates one
    /// after another, and how far each vector may be from the true one. A range has about
    /// `task_values` coordinates.
    pub fn new(
        rows: usize,
        columns: usize,
        per_word: usize,
        task_values: usize,
        vectors: impl Fn(Range<usize>) -> (Vec<f32>, Vec<f32>) + Sync,
        run: &Run,
    ) -> Result<Self, Cancelled> {
        let width = columns.div_ceil(per_word);
        let mut words = run.buffer(rows * width, |_| 0);
        let mut summaries = run.buffer(rows, |_| Summary::default());
        let task_rows = task_values.div_ceil(columns).min(256);
        let tasks = words.chunks_mut(task_rows * width).zip(summaries.chunks_mut(task_rows));
        run.for_each(tasks.zip((0..).step_by(task_rows)), |((words, summaries), first)| {
            let (values, errors) = vectors(first..first + summaries.len());
            dispatch!(run.level, simd => quantise_rows(simd, &values, &errors, per_word, words, summaries));
        })?;
        Ok(Self { width, words, summaries })
    }

    /// Quantises a few exact vectors, on this thread.
    #[inline(always)]
    pub fn of<S: Simd>(simd: S, vectors: &[f32], rows: usize) -> Self {
        let per_word = dot::per_word(simd.level());
        let width = (vectors.len() / rows).div_ceil(per_word);
        let (mut words, mut summaries) = (vec![0; rows * width], vec![Summary::default(); rows]);
        quantise_rows(simd, vectors, &vec![0.0; rows], per_word, &mut words, &mut summaries);
        Self { width, words, summaries }
    }

    #[inline(always)]
    pub fn row(&self, item: usize) -> &[i32] {
        &self.words[item * self.width..][..self.width]
    }

    #[inline(always)]
    pub fn prefetch(&self, item: usize) {
        memory::prefetch(self.row(item));
        memory::prefetch_one(&self.summaries[item]);
    }

    pub fn summary(&self, item: usize) -> Summary {
        self.summaries[item]
    }

    #[inline(always)]
    pub fn pack<S: Simd>(&self, simd: S, items: &[u32]) -> Block {
        let items = padded(items);
        items.iter().for_each(|&item| self.prefetch(item as usize));
        let mut words = vec![Words([0; BLOCK]); self.width];
        for (items, first) in items.as_chunks::<LANES>().0.iter().zip((0..).step_by(LANES)) {
            let rows = items.map(|item| self.row(item as usize).as_chunks::<LANES>());
            let (squares, rest) = words.as_chunks_mut::<LANES>();
            for (index, lines) in squares.iter_mut().enumerate() {
                let mut square = [i32x8::splat(simd, 0); LANES];
                for (words, row) in square.iter_mut().zip(&rows) {
                    *words = i32x8::load_array_ref(simd, &row.0[index]);
                }
                for (words, line) in transpose(square).iter().zip(lines) {
                    words.store_slice(&mut line.0[first..][..LANES]);
                }
            }
            for (index, line) in rest.iter_mut().enumerate() {
                line.0[first..].iter_mut().zip(&rows).for_each(|(word, row)| *word = row.1[index]);
            }
        }
        let summaries = items.map(|item| self.summaries[item as usize]);
        Block {
            steps: summaries.map(|item| item.step),
            squares: summaries.map(|item| item.square),
            errors: summaries.map(|item| item.error),
            starts: summaries.map(|item| dot::start(item.sum)),
            items,
            words,
        }
    }

    /// Whether two items may be within `reach` of each other.
    #[inline(always)]
    pub fn may_reach<S: Simd>(&self, simd: S, a: usize, b: usize, reach: f32) -> bool {
        let product = dot::product(simd, self.row(a), self.row(b)) as f32;
        let (a, b) = (self.summaries[a], self.summaries[b]);
        a.square + b.square - 2.0 * product * a.step * b.step <= (reach + a.error + b.error).powi(2)
    }
}
