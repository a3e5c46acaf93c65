//! Points and their distance, as the engines are given them.

use fearless_simd::{Level, dispatch, f64x8, prelude::*};
use fearless_simd_macros::simd;

use super::pairs::{Pairs, Repeats};
use crate::Edge;
use crate::bound::{Balls, Blocks};
use crate::coordinates::Coordinates;
use crate::kernel::lanes::{LANES, transpose};
use crate::metric::Norm;
use crate::metric::formula::Measured;
use crate::run::{Cancelled, Run};

/// Above this, whole reduced distances seldom tie, and no bound tells one from the next.
const MOST_TIED: f64 = 1e4;

pub(crate) struct Problem<'a, N> {
    pub coordinates: &'a Coordinates<'a>,
    pub norm: N,
    /// Edges above this are not wanted.
    pub max_distance: f64,
    pub level: Level,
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
        let Self { norm: formula, coordinates, max_distance, level } = *self;
        Measured { formula, coordinates, max_distance, level }.weigh_all(rows, columns)
    }

    fn below(&self, distance: f64) -> Option<f64> {
        let Self { norm, coordinates, .. } = self;
        let nearest = norm.reduce(distance).round();
        let whole = nearest - f64::from(norm.distance(nearest) >= distance);
        let has_steps = norm.keeps_whole() && (0.0..MOST_TIED).contains(&whole);
        (has_steps && coordinates.are_whole()).then(|| norm.distance(whole))
    }

    fn blocks(&self, items: &[u32], run: &Run) -> Result<Option<Box<dyn Blocks + '_>>, Cancelled> {
        if self.norm.side(0).is_some() {
            return Ok(None);
        }
        Ok(Some(Box::new(Balls::new(self.coordinates, self.norm, items, run)?)))
    }

    fn repeats(&self, run: &Run) -> Result<Repeats, Cancelled> {
        Repeats::of_points(self, self.coordinates, run)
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
            for (column, (value, other)) in differences.iter_mut().zip(&other).enumerate() {
                *value = problem.norm.wrap(column, *value - other);
            }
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
