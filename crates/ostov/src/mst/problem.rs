//! Points and their distance, as the engines are given them.

use std::collections::HashMap;
use std::hash::BuildHasher;

use fearless_simd::{Level, dispatch, f64x8, prelude::*};
use fearless_simd_macros::simd;
use foldhash::fast::FixedState;

use super::kruskal::Pairs;
use crate::Edge;
use crate::bound::{Balls, Blocks};
use crate::coordinates::Coordinates;
use crate::kernel::lanes::{LANES, Lanes, transpose};
use crate::metric::Norm;
use crate::run::{Cancelled, Run};

const TASK_VALUES: usize = 1 << 15;

pub(crate) struct Problem<'a, N> {
    pub coordinates: &'a Coordinates<'a>,
    pub norm: N,
    /// Edges above this are not wanted.
    pub max_distance: f64,
    pub level: Level,
}

impl<N: Norm> Problem<'_, N> {
    /// The first row of each distinct point, and an edge to it from each repeat.
    pub fn distinct(&self, run: &Run) -> Result<(Vec<u32>, Vec<Edge>), Cancelled> {
        let (rows, columns) = (self.coordinates.rows(), self.coordinates.columns());
        let task_rows = TASK_VALUES.div_ceil(columns);
        let hashes = run.map((0..rows).step_by(task_rows), |first| {
            dispatch!(run.level, simd => hashes(simd, self.coordinates, first..rows.min(first + task_rows)))
        })?;
        let mut firsts = HashMap::with_capacity_and_hasher(rows, FixedState::default());
        let (mut distinct, mut repeats) = (Vec::with_capacity(rows), Vec::new());
        for (hash, row) in hashes.into_iter().flatten().zip(0..) {
            match *firsts.entry(hash).or_insert(row) {
                first if first == row => distinct.push(row),
                first => repeats.push(Edge::new(first, row, 0.0)),
            }
        }
        run.for_each(repeats.chunks_mut(task_rows), |repeats| self.weigh(repeats))?;
        // Rows that share only their hash stay in. Any ties among them are broken as usual.
        distinct.extend(repeats.extract_if(.., |edge| edge.weight > 0.0).map(|edge| edge.high));
        Ok((distinct, repeats))
    }
}

#[simd]
fn hashes<S: Simd>(_: S, coordinates: &Coordinates, rows: std::ops::Range<usize>) -> Vec<u64> {
    let mut point = vec![0.0; coordinates.columns()];
    let mut bits = vec![0; point.len()];
    let mut hashes = Vec::with_capacity(rows.len());
    for row in rows {
        coordinates.load(row, &mut point);
        // Adding zero turns −0 into 0.
        bits.iter_mut().zip(&point).for_each(|(bits, value)| *bits = (value + 0.0).to_bits());
        hashes.push(FixedState::default().hash_one(&bits));
    }
    hashes
}

impl<N: Norm> Pairs for Problem<'_, N> {
    fn len(&self) -> usize {
        self.coordinates.rows()
    }

    fn max_distance(&self) -> f64 {
        self.max_distance
    }

    fn weigh(&self, edges: &mut [Edge]) {
        dispatch!(self.level, simd => weigh(simd, self, edges));
    }

    fn weigh_all(&self, rows: &[u32], columns: &[u32]) -> Vec<f64> {
        dispatch!(self.level, simd => weigh_all(simd, self, rows, columns))
    }

    fn blocks(&self, items: &[u32], run: &Run) -> Result<Box<dyn Blocks + '_>, Cancelled> {
        Ok(Box::new(Balls::new(self.coordinates, self.norm, items, run)?))
    }
}

/// Eight edges at a time, one in each lane, so that each sum keeps the order of the columns.
#[simd]
fn weigh<S: Simd, N: Norm>(simd: S, problem: &Problem<N>, edges: &mut [Edge]) {
    if edges.is_empty() {
        return;
    }
    let columns = problem.coordinates.columns();
    let lines = columns.div_ceil(LANES);
    let mut differences = vec![[0.0; LANES]; LANES * lines];
    let mut other = vec![0.0; columns];
    for first in (0..edges.len()).step_by(LANES) {
        let edges = &mut edges[first..];
        for (lane, (edge, differences)) in
            edges.iter().zip(differences.chunks_mut(lines)).enumerate()
        {
            if let Some(later) = edges.get(lane + 2) {
                problem.coordinates.prefetch(later.low as usize);
                problem.coordinates.prefetch(later.high as usize);
            }
            let differences = &mut differences.as_flattened_mut()[..columns];
            problem.coordinates.load(edge.low as usize, differences);
            problem.coordinates.load(edge.high as usize, &mut other);
            differences.iter_mut().zip(&other).for_each(|(value, other)| *value -= other);
        }
        let mut reduced = f64x8::splat(simd, 0.0);
        for line in 0..lines {
            let mut square = [reduced; LANES];
            for (lane, row) in square.iter_mut().enumerate() {
                *row = f64x8::load_array_ref(simd, &differences[lane * lines + line]);
            }
            for column in transpose(square) {
                reduced = problem.norm.fold_lanes(reduced, column);
            }
        }
        for (edge, reduced) in edges.iter_mut().zip(reduced.to_array()) {
            edge.weight = problem.norm.distance(reduced);
        }
    }
}

#[simd]
fn weigh_all<S: Simd, N: Norm>(
    simd: S,
    problem: &Problem<N>,
    rows: &[u32],
    columns: &[u32],
) -> Vec<f64> {
    let width = problem.coordinates.columns();
    let mut points = vec![0.0; LANES * width];
    let mut lines = vec![Lanes::EMPTY; columns.len().div_ceil(LANES) * width];
    for (place, &item) in columns.iter().enumerate() {
        problem.coordinates.load(item as usize, &mut points[..width]);
        for (line, &value) in lines[place / LANES * width..].iter_mut().zip(&points[..width]) {
            line.0[place % LANES] = value;
        }
    }
    let mut weights = vec![0.0; rows.len() * columns.len()];
    for (rows, weights) in rows.chunks(LANES).zip(weights.chunks_mut(LANES * columns.len())) {
        for (&item, point) in rows.iter().zip(points.chunks_mut(width)) {
            problem.coordinates.load(item as usize, point);
        }
        let points: [_; LANES] = std::array::from_fn(|row| &points[row * width..][..width]);
        for (lines, first) in lines.chunks_exact(width).zip((0..).step_by(LANES)) {
            let mut reduced = [f64x8::splat(simd, 0.0); LANES];
            for (column, line) in lines.iter().enumerate() {
                for (reduced, point) in reduced.iter_mut().zip(points) {
                    *reduced = problem.norm.fold_lanes(*reduced, line.load(simd) - point[column]);
                }
            }
            for (reduced, weights) in reduced.iter().zip(weights.chunks_mut(columns.len())) {
                for (weight, reduced) in weights[first..].iter_mut().zip(reduced.to_array()) {
                    *weight = problem.norm.distance(reduced);
                }
            }
        }
    }
    weights
}
