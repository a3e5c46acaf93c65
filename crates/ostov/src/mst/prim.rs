//! Prim's algorithm over all pairs: the tree takes in the nearest outside point, one at a time.

use fearless_simd::{dispatch, f64x8, mask64x8, prelude::*, u64x8};
use fearless_simd_macros::simd;

use super::Problem;
use crate::Edge;
use crate::kernel::lanes::{LANES, Lanes, set_bits};
use crate::metric::{DOUBT, Key, Norm};
use crate::run::{Cancelled, Run};

/// A thread's share of a step must be this many coordinates to be worth waking it.
const SHARD_VALUES: usize = 1 << 16;

// A block of eight outside points is these lines, then one line per coordinate.
/// The reduced distance to the tree.
const REACH: usize = 0;
/// The row of the tree's point at that distance.
const SOURCE: usize = 1;
const ROW: usize = 2;
const HEADER: usize = 3;

/// The forest's edges, unsorted.
pub(super) fn forest<N: Norm>(problem: &Problem<N>, run: &Run) -> Result<Vec<Edge>, Cancelled> {
    dispatch!(run.level, simd => grow(simd, problem, run))
}

#[simd]
fn grow<S: Simd, N: Norm>(
    simd: S,
    problem: &Problem<N>,
    run: &Run,
) -> Result<Vec<Edge>, Cancelled> {
    let (rows, norm) = (problem.coordinates.rows(), problem.norm);
    let mut outside = Outside::new(problem);
    let mut newest = vec![0.0; outside.stride];
    let mut edges = Vec::with_capacity(rows - 1);
    outside.remove(simd, 0, &mut newest);
    while outside.len > 0 {
        let (stride, len) = (outside.stride, outside.len);
        let blocks = &mut outside.lines[..len.div_ceil(LANES) * stride];
        let shards = (len * stride / SHARD_VALUES).min(run.threads());
        let place = if shards > 1 {
            let shard_blocks = len.div_ceil(LANES * shards);
            let shards =
                blocks.chunks_mut(shard_blocks * stride).zip((0..).step_by(shard_blocks * LANES));
            let places = run.map(shards, |(shard, first)| {
                first
                    + simd.vectorize(
                        #[inline(always)]
                        || relax(simd, norm, shard, &newest),
                    )
            })?;
            first_of(norm, blocks, stride, places.into_iter())
        } else {
            relax(simd, norm, blocks, &newest)
        };
        outside.remove(simd, place, &mut newest);
        let edge = edge(norm, |line| newest[line]);
        if edge.weight <= problem.max_distance {
            edges.push(edge);
        }
        if len * stride >= 1 << 10 {
            run.check()?;
            run.advance(2.0 * len as f64 / (rows as f64).powi(2));
        }
    }
    Ok(edges)
}

/// The points not yet in the tree, packed at the front of the blocks.
struct Outside {
    lines: Vec<Lanes>,
    stride: usize,
    len: usize,
}

impl Outside {
    #[inline(always)]
    fn new<N>(problem: &Problem<N>) -> Self {
        let (len, columns) = (problem.coordinates.rows(), problem.coordinates.columns());
        let stride = HEADER + columns;
        let mut lines = vec![Lanes::EMPTY; len.div_ceil(LANES) * stride];
        let mut values = vec![0.0; LANES * columns];
        for (block, first) in lines.chunks_mut(stride).zip((0..).step_by(LANES)) {
            let values = &mut values[..LANES.min(len - first) * columns];
            problem.coordinates.load(first, values);
            block[REACH] = Lanes([UNREACHED; LANES]);
            block[ROW] = Lanes(std::array::from_fn(|lane| (first + lane) as f64));
            for (lane, point) in values.chunks(columns).enumerate() {
                for (line, &value) in block[HEADER..].iter_mut().zip(point) {
                    line.0[lane] = value;
                }
            }
        }
        Self { lines, stride, len }
    }

    /// Moves a point's entries to `point`, and the last point into its place.
    #[inline(always)]
    fn remove<S: Simd>(&mut self, simd: S, place: usize, point: &mut [f64]) {
        self.len -= 1;
        let (block, last_block) = (place / LANES * self.stride, self.len / LANES * self.stride);
        let (lane, last_lane) = (place % LANES, self.len % LANES);
        // Whole lines are written, since a line is slow to read back after a write to one lane.
        let set = |line: &mut Lanes, lane: usize, value: f64| {
            let lane = mask64x8::from_bitmask(simd, 1 << lane);
            line.store(lane.select(f64x8::splat(simd, value), line.load(simd)));
        };
        for (line, entry) in point.iter_mut().enumerate() {
            *entry = self.lines[block + line].0[lane];
            let moved = self.lines[last_block + line].0[last_lane];
            set(&mut self.lines[block + line], lane, moved);
            let unused = if line == REACH { UNREACHED } else { f64::INFINITY };
            set(&mut self.lines[last_block + line], last_lane, unused);
        }
    }
}

const UNREACHED: f64 = f64::from_bits((Key::FAR.0 as u64) << 32);

/// The edge from an outside point, given its entry in each line, to the tree.
#[inline(always)]
fn edge(norm: impl Norm, entry: impl Fn(usize) -> f64) -> Edge {
    Edge::new(entry(ROW) as u32, entry(SOURCE) as u32, norm.distance(entry(REACH)))
}

/// Lets the tree's newest point shorten each reach, and returns the place of the nearest point.
#[inline(always)]
fn relax<S: Simd>(simd: S, norm: impl Norm, blocks: &mut [Lanes], newest: &[f64]) -> usize {
    let stride = newest.len();
    let (newest_row, coordinates) = (newest[ROW], &newest[HEADER..]);
    let mut least = f64x8::splat(simd, f64::INFINITY);
    let mut runner_up = least;
    let mut places = u64x8::from_fn(simd, |lane| lane as u64);
    let mut least_places = places;
    let mut rest = &mut *blocks;
    while let Some(block) = rest.split_off_mut(..stride) {
        let (header, lines) = block.split_at_mut(HEADER);
        let mut reduced = f64x8::splat(simd, 0.0);
        for (column, (line, &value)) in lines.iter().zip(coordinates).enumerate() {
            reduced = norm.fold_lanes(reduced, norm.wrap_lanes(column, line.load(simd) - value));
        }
        let reach = header[REACH].load(simd);
        let mut closer = reduced.simd_lt(reach);
        let doubtful = (reduced - reach).abs().simd_le(reach * DOUBT);
        if doubtful.any_true() {
            let won = settle(norm, doubtful.to_bitmask(), reduced.to_array(), newest_row, header);
            closer = closer & !doubtful | mask64x8::from_bitmask(simd, won);
        }
        let reach = closer.select(reduced, reach);
        let sources = closer.select(f64x8::splat(simd, newest_row), header[SOURCE].load(simd));
        header[REACH].store(reach);
        header[SOURCE].store(sources);

        least_places = reach.simd_lt(least).select(places, least_places);
        runner_up = runner_up.min(reach.max(least));
        least = least.min(reach);
        places += LANES as u64;
    }

    let ceiling = least.reduce_min() * (1.0 + DOUBT);
    let leaders = least.simd_le(ceiling).to_bitmask();
    if leaders.is_power_of_two() && !runner_up.simd_le(ceiling).any_true() {
        return least_places[leaders.trailing_zeros() as usize] as usize;
    }
    let mut rivals = Vec::new();
    for (lines, first) in blocks.chunks(stride).zip((0..).step_by(LANES)) {
        let lanes = set_bits(lines[REACH].load(simd).simd_le(ceiling).to_bitmask());
        rivals.extend(lanes.map(|lane| first + lane));
    }
    first_of(norm, blocks, stride, rivals.into_iter())
}

/// Those of the `lanes` in which the edge from `row` comes before the one that the block holds.
#[cold]
fn settle(norm: impl Norm, lanes: u64, reduced: [f64; LANES], row: f64, block: &[Lanes]) -> u64 {
    // Of two equally long edges to one point, the one from the lower row comes first.
    let held = |lane: usize| (norm.distance(block[REACH].0[lane]), block[SOURCE].0[lane]);
    let won = set_bits(lanes).filter(|&lane| (norm.distance(reduced[lane]), row) < held(lane));
    won.map(|lane| 1 << lane).sum()
}

/// The one of some `places` whose edge comes first.
fn first_of(
    norm: impl Norm,
    blocks: &[Lanes],
    stride: usize,
    places: impl Iterator<Item = usize>,
) -> usize {
    let rank = |place: &usize| {
        edge(norm, |line| blocks[place / LANES * stride + line].0[place % LANES]).rank()
    };
    places.min_by_key(rank).expect("a point is outside")
}
