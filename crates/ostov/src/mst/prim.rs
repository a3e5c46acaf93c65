//! Prim's algorithm over all pairs: the tree takes in the nearest outside point, one at a time.

use fearless_simd::{dispatch, f64x8, prelude::*, u64x8};
use fearless_simd_macros::simd;

use super::Problem;
use crate::Edge;
use crate::kernel::lanes::{LANES, Lanes, set_bits};
use crate::metric::{Key, Norm};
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
    outside.remove(0, &mut newest);
    while outside.len > 0 {
        let (stride, len) = (outside.stride, outside.len);
        let blocks = &mut outside.lines[..len.div_ceil(LANES) * stride];
        let shards = (len * stride / SHARD_VALUES).min(run.threads());
        let (place, edge) = if shards > 1 {
            let shard_blocks = len.div_ceil(LANES * shards);
            let nearest =
                run.map(blocks.chunks_mut(shard_blocks * stride).enumerate(), |(i, shard)| {
                    let (place, edge) = relax(simd, norm, shard, &newest);
                    (i * shard_blocks * LANES + place, edge)
                })?;
            nearest.into_iter().min_by_key(|(_, edge)| edge.rank()).expect("there are shards")
        } else {
            relax(simd, norm, blocks, &newest)
        };
        if edge.weight <= problem.max_distance {
            edges.push(edge);
        }
        outside.remove(place, &mut newest);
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
    fn remove(&mut self, place: usize, point: &mut [f64]) {
        self.len -= 1;
        let (block, last_block) = (place / LANES * self.stride, self.len / LANES * self.stride);
        for (line, entry) in point.iter_mut().enumerate() {
            *entry = self.lines[block + line].0[place % LANES];
            self.lines[block + line].0[place % LANES] =
                self.lines[last_block + line].0[self.len % LANES];
            self.lines[last_block + line].0[self.len % LANES] =
                if line == REACH { UNREACHED } else { f64::INFINITY };
        }
    }
}

const UNREACHED: f64 = f64::from_bits((Key::FAR.0 as u64) << 32);

/// Lets the tree's newest point shorten each reach. Returns the nearest point's place and edge.
#[simd]
fn relax<S: Simd, N: Norm>(
    simd: S,
    norm: N,
    blocks: &mut [Lanes],
    newest: &[f64],
) -> (usize, Edge) {
    let stride = newest.len();
    let mut least = f64x8::splat(simd, f64::INFINITY);
    let mut runner_up = least;
    let mut least_block = u64x8::splat(simd, 0);
    let (mut rest, mut index) = (&mut *blocks, 0);
    while let Some(block) = rest.split_off_mut(..stride) {
        let (header, lines) = block.split_at_mut(HEADER);
        let mut reduced = f64x8::splat(simd, 0.0);
        for (line, &value) in lines.iter().zip(&newest[HEADER..]) {
            reduced = norm.fold_lanes(reduced, line.load(simd) - value);
        }
        let (reach, source) = (header[REACH].load(simd), header[SOURCE].load(simd));
        let mut closer = reduced.simd_lt(reach);
        for lane in set_bits(nearly_equal(reduced, reach)) {
            // Of two equally long edges to one point, the one from the lower row comes first.
            let offered = (norm.distance(reduced[lane]), newest[ROW]);
            closer.set(lane, offered < (norm.distance(reach[lane]), source[lane]));
        }
        let reach = closer.select(reduced, reach);
        header[REACH].store(reach);
        header[SOURCE].store(closer.select(f64x8::splat(simd, newest[ROW]), source));

        least_block = reach.simd_lt(least).select(u64x8::splat(simd, index), least_block);
        runner_up = runner_up.min(reach.max(least));
        least = least.min(reach);
        index += 1;
    }

    let candidate = |block: usize, lane: usize| {
        let entry = |line: usize| blocks[block * stride + line].0[lane];
        let weight = norm.distance(entry(REACH));
        (block * LANES + lane, Edge::new(entry(ROW) as u32, entry(SOURCE) as u32, weight))
    };
    let ceiling = Key::of(least.reduce_min()).ceiling();
    let leaders = least.simd_lt(ceiling).to_bitmask();
    if leaders.is_power_of_two() && !runner_up.simd_lt(ceiling).any_true() {
        let lane = leaders.trailing_zeros() as usize;
        return candidate(least_block[lane] as usize, lane);
    }
    let mut nearest = (0, Edge::new(u32::MAX, u32::MAX, f64::INFINITY));
    for (block, lines) in blocks.chunks(stride).enumerate() {
        for lane in set_bits(lines[REACH].load(simd).simd_lt(ceiling).to_bitmask()) {
            nearest =
                std::cmp::min_by_key(nearest, candidate(block, lane), |(_, edge)| edge.rank());
        }
    }
    nearest
}

/// The lanes whose reduced distances might have the same distance.
#[inline(always)]
fn nearly_equal<S: Simd>(a: f64x8<S>, b: f64x8<S>) -> u64 {
    (a - b).abs().simd_le(b * 1e-9).to_bitmask()
}
