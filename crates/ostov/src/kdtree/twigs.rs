//! The bottom of the tree: each cell is split by count, so that leaves and twigs come out full.

use fearless_simd::{dispatch, f64x8, prelude::*, u64x8};
use fearless_simd_macros::simd;

use super::branches::set_box;
use super::cells::{CELL_POINTS, Cell};
use super::{Cores, KdTree, NONE, Node};
use crate::kernel::lanes::{LANES, Lanes, span};
use crate::kernel::partition::{mark_below, partition};
use crate::run::{Cancelled, Run, pieces};

const TASK_CELLS: usize = 8;
const CELL_LEAVES: usize = CELL_POINTS / LANES;
/// A split orders values on a grid of this many steps.
const GRID: f64 = (1 << 24) as f64;

impl Cell<'_> {
    fn leaves(&self) -> usize {
        self.len.div_ceil(LANES)
    }

    pub(super) fn twigs(&self) -> usize {
        self.leaves().div_ceil(LANES)
    }
}

/// A tree that has its leaves and twigs, and nothing above them.
pub(super) fn grow(cells: &[Cell], columns: usize, run: &Run) -> Result<KdTree, Cancelled> {
    let tasks = || cells.chunks(TASK_CELLS);
    let leaf_counts = || tasks().map(|cells| cells.iter().map(Cell::leaves).sum::<usize>());
    let twig_counts = || tasks().map(|cells| cells.iter().map(Cell::twigs).sum::<usize>());
    let (leaves, twigs) = (leaf_counts().sum::<usize>(), twig_counts().sum::<usize>());
    // Any two siblings above the twigs have more than eight children between them.
    let nodes = twigs + twigs / 3 + 1;
    let mut tree = KdTree {
        columns,
        coordinates: run.buffer(leaves * columns, |_| Lanes::EMPTY),
        rows: run.buffer(leaves, |_| [NONE; LANES]),
        nodes: run.buffer(nodes, |_| Node::EMPTY),
        boxes: run.buffer(nodes * columns, |_| [Lanes::EMPTY; 2]),
        twigs,
        cores: Cores::default(),
    };
    let mut next_leaf = 0;
    let parts = pieces(&mut tree.coordinates, leaf_counts().map(|leaves| leaves * columns))
        .zip(pieces(&mut tree.rows, leaf_counts()))
        .zip(pieces(&mut tree.nodes, twig_counts()))
        .zip(pieces(&mut tree.boxes, twig_counts().map(|twigs| twigs * columns)))
        .map(|(((coordinates, rows), twigs), boxes)| {
            let first_leaf = next_leaf;
            next_leaf += rows.len();
            Part { columns, first_leaf, coordinates, rows, twigs, boxes, leaves: 0, twig: 0 }
        });
    run.for_each(tasks().zip(parts), |(cells, mut part)| {
        // The tables on one path of splits add up to less than seven times the cell's.
        let most_leaves = cells.iter().map(Cell::leaves).max().unwrap_or(0);
        let mut scratch = vec![0.0; (7 * most_leaves * (columns + 1) + 32) * LANES];
        let skipped = scratch.as_ptr().align_offset(size_of::<Lanes>()).min(LANES);
        for cell in cells {
            let padded = cell.leaves() * LANES;
            let (table, scratch) = scratch[skipped..].split_at_mut(padded * (columns + 1));
            for (out, column) in table.chunks_mut(padded).zip(cell.table.chunks(cell.len)) {
                out[padded - LANES..].fill(f64::INFINITY);
                out[..cell.len].copy_from_slice(column);
            }
            let first_twig = part.twig;
            dispatch!(run.level, simd => split(simd, table, cell.leaves(), scratch, &mut part));
            part.twig = first_twig + cell.twigs();
        }
    })?;
    tree.nodes.truncate(twigs);
    Ok(tree)
}

/// One task's share of the tree, filled from the front.
struct Part<'a> {
    columns: usize,
    first_leaf: usize,
    coordinates: &'a mut [Lanes],
    rows: &'a mut [[u32; LANES]],
    twigs: &'a mut [Node],
    boxes: &'a mut [[Lanes; 2]],
    leaves: usize,
    twig: usize,
}

impl Part<'_> {
    #[inline(always)]
    fn push_leaf<S: Simd>(&mut self, simd: S, table: &[f64]) {
        let (lines, rows) = table.as_chunks::<LANES>().0.split_at(self.columns);
        let twig = &mut self.twigs[self.twig];
        let lane = twig.len as usize;
        let coordinates = &mut self.coordinates[self.leaves * self.columns..];
        let boxes = &mut self.boxes[self.twig * self.columns..];
        for ((line, out), sides) in lines.iter().zip(coordinates).zip(boxes) {
            *out = Lanes(*line);
            set_box(sides, lane, span(simd, std::iter::once(line)));
        }
        // The infinity of an unused lane saturates to `NONE`. A table's first row is its lowest.
        self.rows[self.leaves] = rows[0].map(|row| row as u32);
        twig.lowest_rows[lane] = rows[0][0] as u32;
        twig.children[lane] = (self.first_leaf + self.leaves) as u32;
        twig.len += 1;
        self.twig += usize::from(lane + 1 == LANES);
        self.leaves += 1;
    }
}

/// Splits a table whose columns are `leaves` whole lines, padded with infinity, down to leaves.
#[simd]
fn split<S: Simd>(simd: S, table: &[f64], leaves: usize, scratch: &mut [f64], part: &mut Part) {
    if leaves == 1 {
        return part.push_leaf(simd, table);
    }
    let (len, columns) = (leaves * LANES, part.columns);
    let mut widest = (0, 0.0, 0.0);
    for column in 0..columns {
        let (low, high) = span(simd, table[column * len..][..len].as_chunks().0.iter());
        if high - low > widest.2 - widest.1 {
            widest = (column, low, high);
        }
    }
    let (column, low, high) = widest;
    let mut masks = [0; CELL_LEAVES];
    let values = &table[column * len..][..len];
    let low_leaves = mark_low_side(simd, values, (low, high), &mut scratch[..len], &mut masks);

    let (low_len, high_len) = (low_leaves * LANES, len - low_leaves * LANES);
    let (low, scratch) = scratch.split_at_mut(low_len * (columns + 1) + LANES);
    let (high, scratch) = scratch.split_at_mut(high_len * (columns + 1) + LANES);
    for column in 0..=columns {
        let (low, high) = (&mut low[column * low_len..], &mut high[column * high_len..]);
        partition(simd, &table[column * len..][..len], &masks, low, high);
    }
    split(simd, low, low_leaves, scratch, part);
    split(simd, high, leaves - low_leaves, scratch, part);
}

/// Marks the lowest values: the whole number of twigs, or else of leaves, that ends nearest the
/// middle of their span. Returns the number of leaves marked.
#[inline(always)]
fn mark_low_side<S: Simd>(
    simd: S,
    values: &[f64],
    (low, high): (f64, f64),
    keys: &mut [f64],
    masks: &mut [u8],
) -> usize {
    // A key is a step of the grid and then the place in the table, so no two are equal.
    let scale = (GRID / (high - low)).min(f64::MAX);
    let mut places = f64x8::from_fn(simd, |lane| lane as f64 / CELL_POINTS as f64);
    for (key, line) in keys.as_chunks_mut().0.iter_mut().zip(values.as_chunks::<LANES>().0) {
        let line = f64x8::load_array_ref(simd, line);
        (((line - low) * scale).min(2.0 * GRID).floor() + places).store_array(key);
        places += LANES as f64 / CELL_POINTS as f64;
    }
    let (mut below, mut pivot, mut above) = (0.0, GRID / 2.0, GRID + 1.0);
    let mut count = mark_below(simd, keys, pivot, masks);
    let unit = if values.len() > LANES * LANES { LANES * LANES } else { LANES };
    let wanted = ((count + unit / 2) & !(unit - 1)).clamp(unit, (values.len() - 1) & !(unit - 1));
    match keys.as_chunks().0 {
        [a, b] => return mark_lowest(simd, [a, b], wanted, masks),
        [a, b, c] => return mark_lowest(simd, [a, b, c], wanted, masks),
        [a, b, c, d] => return mark_lowest(simd, [a, b, c, d], wanted, masks),
        _ => {}
    }
    while count != wanted {
        (below, above) =
            std::hint::select_unpredictable(count < wanted, (pivot, above), (below, pivot));
        pivot = (below + above) / 2.0;
        count = mark_below(simd, keys, pivot, masks);
    }
    wanted / LANES
}

/// The same for a few lines of keys, by ranking them all, which takes no unpredictable branch.
#[inline(always)]
fn mark_lowest<S: Simd, const LINES: usize>(
    simd: S,
    keys: [&[f64; LANES]; LINES],
    wanted: usize,
    masks: &mut [u8],
) -> usize {
    let mut ranks = [u64x8::splat(simd, 0); LINES];
    for &other in keys.into_iter().flatten() {
        for (ranks, keys) in ranks.iter_mut().zip(keys) {
            *ranks = f64x8::load_array_ref(simd, keys).simd_gt(other).select(*ranks + 1, *ranks);
        }
    }
    for (mask, ranks) in masks.iter_mut().zip(ranks) {
        *mask = ranks.simd_lt(wanted as u64).to_bitmask() as u8;
    }
    wanted / LANES
}
