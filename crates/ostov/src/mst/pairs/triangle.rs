//! Kruskal's algorithm on distances that come a row at a time, each read just once.
//!
//! Rows are taken in ever larger batches from all over the table. The forest of the batches so far
//! rules out nearly all of the next, by the cycle rule.

use std::ops::Range;
use std::sync::OnceLock;

use fearless_simd::{dispatch, f64x8, prelude::*};
use fearless_simd_macros::simd;

use super::{Pairs, Repeats, unfiltered};
use crate::edge::Ranked;
use crate::kernel::lanes::{LANES, set_bits};
use crate::mst::lineup::Lineup;
use crate::mst::merge::Pool;
use crate::mst::{Algorithm, Plan, kruskal};
use crate::reach::{self, Cores, Reach};
use crate::run::{Cancelled, Run, ranges};
use crate::{Edge, Error, Weighting};

/// Each batch is this many times all those before it.
const GROWTH: usize = 3;
/// The most rows that share one table of limits.
const GROUP: usize = 64;

/// The weights above the diagonal of a matrix.
pub(crate) trait Triangle: Sync {
    fn len(&self) -> usize;

    /// How many weights to fetch between two chances to stop.
    fn stretch(&self) -> usize;

    /// The weights from `row` to some later rows. Those after one that is not finite may be wrong.
    fn weights<'a>(
        &'a self,
        row: usize,
        columns: Range<usize>,
        scratch: &'a mut Vec<f64>,
    ) -> &'a [f64];

    /// Sets the weights of scattered edges, up to one that is not finite.
    fn gather(&self, edges: &mut [Edge]) {
        let scratch = &mut Vec::new();
        for edge in edges {
            let (row, column) = edge.rows();
            edge.weight = self.weights(row, column..column + 1, scratch)[0];
            if !edge.weight.is_finite() {
                return;
            }
        }
    }
}

impl dyn Triangle + '_ {
    /// The sorted edges of the minimum spanning forest.
    pub fn solve(&self, plan: &Plan, run: &Run) -> Result<Vec<Edge>, Error> {
        let reader =
            Reader { triangle: self, weighting: plan.weighting, fault: OnceLock::new(), run };
        let forest = reader.solve(plan).map(reach::edges);
        reader.fault.into_inner().map_or(forest.map_err(Error::from), Err)
    }
}

struct Reader<'a> {
    triangle: &'a dyn Triangle,
    weighting: Weighting,
    fault: OnceLock<Error>,
    run: &'a Run,
}

impl Reader<'_> {
    fn solve(&self, plan: &Plan) -> Result<Vec<Reach>, Cancelled> {
        let repeats = Repeats::none(self.len());
        let cores = kruskal::cores(self, &repeats, plan.weighting.min_samples, self.run)?;
        match plan.algorithm {
            Algorithm::Auto | Algorithm::Kruskal => self.forest(&cores, &repeats.distinct),
            algorithm => unfiltered(self, &cores, &repeats.distinct, algorithm, self.run),
        }
    }

    fn forest(&self, cores: &Cores, rows: &[u32]) -> Result<Vec<Reach>, Cancelled> {
        let (len, run) = (rows.len(), self.run);
        // In order of their reversed bits, the first few rows are always evenly spread.
        let mut waiting = rows.to_vec();
        waiting.sort_unstable_by_key(|row| row.reverse_bits());
        let (mut forest, mut done) = (Vec::new(), 0);
        while done < len {
            let batch = &mut waiting[done..len.min((done * (1 + GROWTH)).max(2))];
            done += batch.len();
            let lineup = &Lineup::new(len, self.max_distance(), &forest, rows);
            let mut places = vec![0; len];
            (0..).zip(&lineup.items).for_each(|(place, &row)| places[row as usize] = place);
            batch.sort_unstable_by_key(|&row| places[row as usize]);

            let pool = Pool::new(len);
            let group = (batch.len() / (4 * run.threads())).clamp(1, GROUP);
            let results = run.map(
                batch.chunks(group),
                |rows| dispatch!(run.level, simd => sift(simd, self, cores, lineup, &places, rows, &pool)),
            )?;
            results.into_iter().collect::<Result<(), _>>()?;
            forest = pool.merge_with(&forest, run)?;
        }
        Ok(forest)
    }

    /// Some distances from a row. There are none once the run has stopped.
    fn distances<'a>(
        &'a self,
        row: usize,
        columns: Range<usize>,
        scratch: &'a mut Vec<f64>,
    ) -> impl Iterator<Item = f64> {
        let is_wanted = !columns.is_empty() && self.run.check().is_ok();
        let weights =
            if is_wanted { self.triangle.weights(row, columns.clone(), scratch) } else { &[] };
        if !weights.iter().fold(true, |all, weight| all & weight.is_finite())
            && let Some(place) = weights.iter().position(|weight| !weight.is_finite())
        {
            self.refuse((row, columns.start + place), weights[place]);
        }
        weights.iter().map(|&weight| self.weighting.distance(weight))
    }

    #[cold]
    fn refuse(&self, rows: (usize, usize), value: f64) -> Cancelled {
        let _ = self.fault.set(Error::BadDistance { rows, value });
        self.run.stop()
    }
}

/// Adds the light edges of some `rows`, which are close together in the lineup, to the `pool`.
#[simd]
fn sift<S: Simd>(
    simd: S,
    reader: &Reader,
    cores: &Cores,
    lineup: &Lineup,
    places: &[u32],
    rows: &[u32],
    pool: &Pool,
) -> Result<(), Cancelled> {
    let (len, sign) = (places.len(), reader.weighting.sign());
    let place = |row: usize| places[row] as usize;
    let pivot = place(rows[rows.len() / 2] as usize);
    let gaps = lineup.gaps_from(pivot, 0..len);
    let limits: Vec<_> = (0..len).map(|row| lineup.limit(gaps[place(row)]).edge.weight).collect();
    let (mut light, scratch) = (Vec::new(), &mut Vec::new());
    for row in rows.iter().map(|&row| row as usize) {
        let mut consider = |column: usize, weight: f64| {
            if !weight.is_finite() {
                return Err(reader.refuse((row, column), weight));
            }
            let edge = cores.raise(Edge::new(
                row as u32,
                column as u32,
                reader.weighting.distance(weight),
            ));
            let (a, b) = (place(row), place(column));
            let beats = |gap: u32| edge.rank() < lineup.limit(gap).rank();
            // If one of them has the heavier gap to the pivot, that is the gap between them too.
            if beats(gaps[a].max(gaps[b]))
                && (gaps[a] != gaps[b] || beats(lineup.gap_between(a, b)))
            {
                light.push(edge);
            }
            Ok(())
        };
        for stretch in ranges(len - row - 1, reader.triangle.stretch()) {
            reader.run.check()?;
            let first = row + 1 + stretch.start;
            let weights = reader.triangle.weights(row, first..first + stretch.len(), scratch);
            let (lines, rest) = weights.as_chunks::<LANES>();
            let columns =
                limits[first..].as_chunks::<LANES>().0.iter().zip((first..).step_by(LANES));
            for (weights, (column_limits, first)) in lines.iter().zip(columns) {
                let distances = f64x8::load_array_ref(simd, weights) * sign;
                let limits = f64x8::load_array_ref(simd, column_limits).max(limits[row]);
                let heavy = distances.simd_gt(limits) & distances.simd_lt(f64::INFINITY);
                for lane in set_bits((!heavy).to_bitmask()) {
                    consider(first + lane, weights[lane])?;
                }
            }
            for (column, &weight) in (first + lines.len() * LANES..).zip(rest) {
                consider(column, weight)?;
            }
        }
        pool.add(&light, reader.run)?;
        light.clear();
        reader.run.advance(2.0 * (len - row - 1) as f64 / (len as f64).powi(2));
    }
    Ok(())
}

impl Pairs for Reader<'_> {
    fn len(&self) -> usize {
        self.triangle.len()
    }

    fn max_distance(&self) -> f64 {
        self.weighting.reach()
    }

    fn weigh_all(&self, rows: &[u32], columns: &[u32]) -> Vec<f64> {
        let (mut weights, scratch) = (vec![0.0; rows.len() * columns.len()], &mut Vec::new());
        // The triangle is read along its rows, so a pair is found from its lower item.
        let sides = [(rows, columns, [columns.len(), 1]), (columns, rows, [1, columns.len()])];
        for (lows, highs, [low_step, high_step]) in sides {
            let mut place = 0;
            for run in highs.chunk_by(|a, b| a + 1 == *b) {
                let (first, end) = (run[0] as usize, run[0] as usize + run.len());
                for (index, low) in lows.iter().map(|&low| low as usize).enumerate() {
                    let highs = first.max(low + 1)..end;
                    for (weight, high) in self.distances(low, highs.clone(), scratch).zip(highs) {
                        weights[index * low_step + (place + high - first) * high_step] = weight;
                    }
                }
                place += run.len();
            }
        }
        weights
    }

    fn weigh(&self, edges: &mut [Edge]) {
        for edges in
            edges.chunks_mut(self.triangle.stretch()).take_while(|_| self.run.check().is_ok())
        {
            self.triangle.gather(edges);
            for edge in edges {
                if !edge.weight.is_finite() {
                    self.refuse(edge.rows(), edge.weight);
                }
                edge.weight = self.weighting.distance(edge.weight);
            }
        }
    }
}
