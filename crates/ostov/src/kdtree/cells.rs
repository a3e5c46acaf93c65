//! The top of the tree: space is halved until each cell holds a few hundred points.
//!
//! Points travel in *tables*: one column after another, and their rows as one more column.

use std::cmp::Ordering::{Equal, Greater, Less};

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use crate::Edge;
use crate::coordinates::Coordinates;
use crate::kernel::lanes::{LANES, span};
use crate::kernel::partition::{mark_below, partition};
use crate::run::{Cancelled, Run, pieces};
use crate::sample::mix;

pub(super) const CELL_POINTS: usize = LANES * LANES * LANES;
const TASK_POINTS: usize = 1 << 14;
/// How many lines of eight values are read to choose a split.
const SAMPLE_LINES: usize = 16;
/// From this depth on splits are at the median, so that no data makes the recursion deep.
const MEDIAN_DEPTH: u32 = 64;

pub(super) struct Cell<'a> {
    /// The distinct points.
    pub table: &'a [f64],
    pub len: usize,
    /// How many splits lie above the cell.
    pub depth: u32,
    pub repeats: Vec<Edge>,
}

pub(super) fn table(coordinates: &Coordinates, run: &Run) -> Result<Vec<f64>, Cancelled> {
    let (len, columns) = (coordinates.rows(), coordinates.columns());
    let mut table = run.buffer(len * (columns + 1), |_| 0.0);
    let task_points = (TASK_POINTS / columns).max(LANES);
    let lengths: Vec<_> = (0..len).step_by(task_points).map(|i| task_points.min(len - i)).collect();
    let tasks =
        stripes(&mut table, columns + 1, &lengths).into_iter().zip((0..).step_by(task_points));
    run.for_each(tasks, |(mut stripe, first)| {
        let rows = stripe.pop().expect("the rows are the last column");
        rows.iter_mut().zip(first as u32..).for_each(|(out, row)| *out = row.into());
        let mut values = vec![0.0; rows.len() * columns];
        coordinates.load(first, &mut values);
        for (column, out) in stripe.into_iter().enumerate() {
            for (out, point) in out.iter_mut().zip(values.chunks_exact(columns)) {
                // Adding zero turns −0 into 0, so that equal points have equal bits.
                *out = point[column] + 0.0;
            }
        }
    })?;
    Ok(table)
}

/// Cuts a table across its columns, into stripes of the given numbers of points.
fn stripes<'a>(table: &'a mut [f64], width: usize, lengths: &[usize]) -> Vec<Vec<&'a mut [f64]>> {
    let mut stripes: Vec<_> = lengths.iter().map(|_| Vec::with_capacity(width)).collect();
    let all_lengths = lengths.iter().copied().cycle().take(width * lengths.len());
    for (piece, stripe) in pieces(table, all_lengths).zip((0..lengths.len()).cycle()) {
        stripes[stripe].push(piece);
    }
    stripes
}

/// The cells of a table, in order. They lie in `table` or in `spare`, which is as large.
pub(super) fn divide<'a>(
    table: &'a mut [f64],
    spare: &'a mut [f64],
    width: usize,
    depth: u32,
    run: &Run,
) -> Result<Vec<Cell<'a>>, Cancelled> {
    let len = table.len() / width;
    if len <= CELL_POINTS {
        return Ok(vec![dispatch!(run.level, simd => collapse(simd, table, spare, len, depth))]);
    }
    let Some((column, pivot)) = dispatch!(run.level, simd => choose_split(simd, table, len)) else {
        return Ok(vec![single_point(table, spare, len, depth)]);
    };
    let values = &table[column * len..][..len];
    let mut masks = vec![0; len.div_ceil(LANES)];
    let low_counts = if depth < MEDIAN_DEPTH {
        let tasks = values.chunks(TASK_POINTS).zip(masks.chunks_mut(TASK_POINTS / LANES));
        run.map(
            tasks,
            |(values, masks)| dispatch!(run.level, simd => mark_below(simd, values, pivot, masks)),
        )?
    } else {
        mark_lower_half(table, values, &mut masks)
    };
    let high_counts: Vec<_> =
        values.chunks(TASK_POINTS).zip(&low_counts).map(|(all, low)| all.len() - low).collect();

    let middle = width * low_counts.iter().sum::<usize>();
    let (low, high) = spare.split_at_mut(middle);
    let tasks =
        stripes(low, width, &low_counts).into_iter().zip(stripes(high, width, &high_counts));
    run.for_each(tasks.zip((0..).step_by(TASK_POINTS)), |((low, high), first)| {
        for ((column, low), high) in table.chunks(len).zip(low).zip(high) {
            let values = &column[first..][..low.len() + high.len()];
            dispatch!(run.level, simd => partition(simd, values, &masks[first / LANES..], low, high));
        }
    })?;

    let (low_spare, high_spare) = table.split_at_mut(middle);
    let (low, high) = run.join(
        || divide(low, low_spare, width, depth + 1, run),
        || divide(high, high_spare, width, depth + 1, run),
    );
    let mut cells = low?;
    cells.append(&mut high?);
    Ok(cells)
}

/// The middle of the widest column, with points on both sides. `None` if all points are equal.
#[simd]
fn choose_split<S: Simd>(simd: S, table: &[f64], len: usize) -> Option<(usize, f64)> {
    // Only if the sample's points are all equal is every line read.
    for step in [len / LANES / SAMPLE_LINES, 1] {
        let mut widest = (0, 0.0, 0.0);
        for (column, values) in table[..table.len() - len].chunks(len).enumerate() {
            let lines = values.as_chunks().0.iter().step_by(step);
            let (low, high) = span(simd, lines.chain(values.last_chunk()));
            if high - low > widest.2 - widest.1 {
                widest = (column, low, high);
            }
        }
        let (column, low, high) = widest;
        if low < high {
            return Some((column, low.midpoint(high).max(low.next_up())));
        }
    }
    None
}

/// Marks about half of the points, lowest `values` first, and counts the marks of each task.
/// Hashes order equal values, so that equal points stay together.
fn mark_lower_half(table: &[f64], values: &[f64], masks: &mut [u8]) -> Vec<usize> {
    let len = values.len();
    let mut hashes = vec![0; len];
    hash_points(&table[..table.len() - len], &mut hashes);
    let keys: Vec<_> = values.iter().zip(hashes).collect();
    let order = |a: &(&f64, u64), b: &(&f64, u64)| a.0.total_cmp(b.0).then(a.1.cmp(&b.1));
    let median = *keys.clone().select_nth_unstable_by(len / 2, order).1;
    // The points at the median join the smaller side.
    let count = |side| keys.iter().filter(|key| order(key, &median) == side).count();
    let last_marked = if count(Less) < count(Greater) { Equal } else { Less };
    let mut counts = vec![0; len.div_ceil(TASK_POINTS)];
    for point in (0..len).filter(|&point| order(&keys[point], &median) <= last_marked) {
        masks[point / LANES] |= 1 << (point % LANES);
        counts[point / TASK_POINTS] += 1;
    }
    counts
}

#[inline(always)]
fn hash_points(columns: &[f64], hashes: &mut [u64]) {
    for column in columns.chunks(hashes.len()) {
        for (hash, value) in hashes.iter_mut().zip(column) {
            *hash = mix(*hash ^ value.to_bits());
        }
    }
}

/// The cell of points that are all equal.
fn single_point<'a>(table: &[f64], spare: &'a mut [f64], len: usize, depth: u32) -> Cell<'a> {
    let rows = &table[table.len() - len..];
    let repeats = rows[1..].iter().map(|&row| Edge::new(rows[0] as u32, row as u32, 0.0)).collect();
    spare.iter_mut().zip(table.chunks(len)).for_each(|(out, column)| *out = column[0]);
    Cell { table: &spare[..table.len() / len], len: 1, depth, repeats }
}

/// Keeps the first of each set of equal points. Splits keep row order, so that is the lowest row.
#[simd]
fn collapse<'a, S: Simd>(
    simd: S,
    table: &'a [f64],
    spare: &'a mut [f64],
    len: usize,
    depth: u32,
) -> Cell<'a> {
    const SLOT_BITS: u32 = 13;
    const VACANT: u16 = u16::MAX;
    let (columns, rows) = table.split_at(table.len() - len);
    let mut hashes = [0u64; CELL_POINTS];
    hash_points(columns, &mut hashes[..len]);
    let mut slots = [VACANT; 1 << SLOT_BITS];
    let mut repeated = [0u8; CELL_POINTS / LANES];
    let mut repeats = Vec::new();
    'points: for (point, &hash) in hashes[..len].iter().enumerate() {
        let mut slot = (hash >> (u64::BITS - SLOT_BITS)) as usize;
        while slots[slot] != VACANT {
            let first = usize::from(slots[slot]);
            let mut starts = (0..columns.len()).step_by(len);
            if hashes[first] == hash && starts.all(|i| columns[i + first] == columns[i + point]) {
                repeats.push(Edge::new(rows[first] as u32, rows[point] as u32, 0.0));
                repeated[point / LANES] |= 1 << (point % LANES);
                continue 'points;
            }
            slot = (slot + 1) % slots.len();
        }
        slots[slot] = point as u16;
    }
    if repeats.is_empty() {
        return Cell { table, len, depth, repeats };
    }
    let distinct = len - repeats.len();
    for (column, values) in table.chunks(len).enumerate() {
        partition(
            simd,
            values,
            &repeated,
            &mut [0.0; CELL_POINTS],
            &mut spare[column * distinct..],
        );
    }
    Cell { table: &spare[..table.len() / len * distinct], len: distinct, depth, repeats }
}
