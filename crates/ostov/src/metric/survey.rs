//! One look at a table of symbols, to find which of their bits tell rows apart.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use crate::Points;
use crate::run::{Cancelled, Run, ranges};

const TASK_ROWS: usize = 1 << 9;
const TASK_COLUMNS: usize = 1 << 10;

pub(super) struct Survey {
    /// For each column, the bits in which its symbols are not all alike.
    pub varying: Vec<u64>,
    /// For each row, how many of its symbols are not 0.
    pub calls: Vec<usize>,
}

impl Survey {
    /// If `is_masked`, 0 is a missing call, and like any other symbol.
    pub fn new(table: Points, is_masked: bool, run: &Run) -> Result<Self, Cancelled> {
        let across = ranges(table.columns(), TASK_COLUMNS);
        let tasks = ranges(table.rows(), TASK_ROWS)
            .flat_map(|rows| across.clone().map(move |columns| (rows.clone(), columns)));
        let parts = run.map(tasks, |(rows, columns)| {
            (
                rows.start,
                columns.start,
                dispatch!(run.level, simd => look(simd, table, is_masked, rows, columns)),
            )
        })?;
        let (mut seen, mut calls) =
            ([(); 2].map(|()| vec![0; table.columns()]), vec![0; table.rows()]);
        for (row, column, (bits, counts)) in parts {
            for (seen, bits) in seen.iter_mut().zip(bits) {
                seen[column..].iter_mut().zip(bits).for_each(|(seen, bits)| *seen |= bits);
            }
            calls[row..].iter_mut().zip(counts).for_each(|(calls, count)| *calls += count);
        }
        let [ones, zeros] = seen;
        Ok(Self {
            varying: ones.into_iter().zip(zeros).map(|(ones, zeros)| ones & zeros).collect(),
            calls,
        })
    }
}

/// In a part of the table: each column's bits that are ever 1 and ever 0, and each row's calls.
#[simd]
fn look<S: Simd>(
    _: S,
    table: Points,
    is_masked: bool,
    rows: Range<usize>,
    columns: Range<usize>,
) -> ([Vec<u64>; 2], Vec<usize>) {
    let [mut symbols, mut ones, mut zeros] = [(); 3].map(|()| vec![0; columns.len()]);
    let mut counts = Vec::with_capacity(rows.len());
    for row in rows {
        table.values.symbols(row * table.columns() + columns.start, &mut symbols);
        let mut count = 0;
        for ((ones, zeros), &symbol) in ones.iter_mut().zip(&mut zeros).zip(&symbols) {
            *ones |= symbol;
            *zeros |= if is_masked && symbol == 0 { 0 } else { !symbol };
            count += usize::from(symbol != 0);
        }
        counts.push(count);
    }
    ([ones, zeros], counts)
}
