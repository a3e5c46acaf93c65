//! Which engine is fastest for a problem, and whether threads are worth starting.
//!
//! Costs are in processor cycles, fitted to `bench/engines.py`. The all-pairs engines cost what
//! the table's size says. A k-d tree's cost depends on the data, so it is probed.

use fearless_simd::Level;

use super::{Algorithm, Problem, boruvka};
use crate::coordinates::Coordinates;
use crate::kernel::dot;
use crate::metric::{Costs, Norm};
use crate::run::Run;
use crate::{Error, Points};

/// Work that ends sooner than threads would pay for themselves.
const BRIEF: f64 = 1.3e6;
/// Up to this many columns, a k-d tree prunes well on any data.
const NARROW: usize = 3;
const SMALLEST_SAMPLE: usize = 64;
/// The most bytes that probing takes, beyond the size of the input in float32.
const PROBE_BYTES: usize = 32 << 20;

pub(crate) struct Model {
    rows: f64,
    columns: f64,
    costs: Costs,
    /// How many times as long the bounds' tiles take as with byte products.
    tile_slowdown: f64,
}

impl Model {
    pub fn new(rows: usize, columns: usize, norm: impl Norm, level: Level) -> Self {
        let tile_slowdown = if dot::per_word(level) == 4 { 1.0 } else { 1.5 };
        Self { rows: rows as f64, columns: columns as f64, costs: norm.costs(), tile_slowdown }
    }

    pub fn is_brief(&self, algorithm: Algorithm) -> bool {
        // A k-d tree is at worst about as slow as Prim's algorithm.
        let boruvka = if self.columns <= NARROW as f64 { self.boruvka(2.0) } else { self.prim() };
        let cost = match algorithm {
            Algorithm::Auto => return self.prefers_prim(1) || self.kruskal().min(boruvka) < BRIEF,
            Algorithm::Kruskal => self.kruskal(),
            Algorithm::Prim => self.prim() / 10.0,
            Algorithm::Boruvka => boruvka,
        };
        cost < BRIEF
    }

    fn prefers_prim(&self, threads: usize) -> bool {
        let rival = self.kruskal().min(self.boruvka(self.fewest_steps()));
        self.prim() < (rival / threads as f64).min(10.0 * BRIEF)
    }

    fn pairs(&self) -> f64 {
        self.rows * self.rows / 2.0
    }

    fn prim(&self) -> f64 {
        self.rows * (130.0 + 8.0 * self.columns)
            + self.pairs() * (0.55 + self.costs.exact * self.columns)
    }

    fn kruskal(&self) -> f64 {
        let Costs { exact, bound, .. } = self.costs;
        let rounds = (self.rows / 4000.0).ceil().min(3.0);
        let item = (1500.0 + 900.0 * rounds)
            + self.columns * (10.0 + 10.0 * exact + 300.0 * bound * rounds);
        3e4 + 700.0 * self.columns
            + self.rows * item
            + self.pairs() * (0.17 + bound * self.columns) * self.tile_slowdown
    }

    /// Given how many nodes and leaves it looks at per point.
    fn boruvka(&self, steps: f64) -> f64 {
        let step = 65.0 + 64.0 * self.costs.estimate * self.columns;
        3e4 + self.rows * (400.0 + self.columns * (45.0 + 4.0 * self.costs.exact) + steps * step)
    }

    /// The steps that noise takes, if that is few; up to all the leaves.
    fn fewest_steps(&self) -> f64 {
        (0.4 * 2f64.powf(self.columns)).min(self.rows / 50.0)
    }
}

pub(super) fn choose<N: Norm>(problem: &Problem<N>, run: &Run) -> Result<Algorithm, Error> {
    let (rows, columns) = (problem.coordinates.rows(), problem.coordinates.columns());
    let model = Model::new(rows, columns, problem.norm, run.level);
    Ok(if model.prefers_prim(run.threads()) {
        Algorithm::Prim
    } else if columns <= NARROW || tree_beats(model.kruskal(), &model, problem, run)? {
        Algorithm::Boruvka
    } else {
        Algorithm::Kruskal
    })
}

/// Solves ever larger samples on a k-d tree, until the answer is clear.
fn tree_beats<N: Norm>(
    rival: f64,
    model: &Model,
    problem: &Problem<N>,
    run: &Run,
) -> Result<bool, Error> {
    let (rows, columns) = (problem.coordinates.rows(), problem.coordinates.columns());
    // A sample and its tree take four float64 copies.
    let largest = (rows / 16)
        .max(rows.min(2048) / 8)
        .min((PROBE_BYTES + 4 * rows * columns) / (32 * columns));
    let sizes: Vec<_> = std::iter::successors(Some(largest), |size| Some(size / 4))
        .take_while(|&size| size >= SMALLEST_SAMPLE)
        .collect();
    let (mut steps, mut growth) = (0.0, 0.0);
    for &size in sizes.iter().rev() {
        if model.boruvka(steps) > rival {
            return Ok(false);
        }
        let values = problem.coordinates.sample(size);
        let coordinates = &Coordinates::checked(Points::new(&values, columns)?);
        let before = std::mem::replace(
            &mut steps,
            boruvka::steps(&Problem { coordinates, ..*problem }, run)?,
        );
        growth = (steps / before).log(4.0).clamp(0.0, 1.0);
        // The steps grow with the rows, but no faster.
        if model.boruvka(steps * rows as f64 / size as f64) < rival {
            return Ok(true);
        }
    }
    // Their growth slows down as the tree gets deeper.
    let steps = match sizes.first() {
        Some(&size) => steps * (rows as f64 / size as f64).powf(0.85 * growth),
        None => model.fewest_steps(),
    };
    Ok(model.boruvka(steps) < rival)
}
