//! Which engine is fastest for a problem, and whether threads are worth starting.
//!
//! Costs are in processor cycles, fitted to `bench/engines.py`. The all-pairs engines cost what
//! the table's size says. A k-d tree's cost depends on the data, so it is probed.

use fearless_simd::Level;

use super::{Algorithm, Plan, Problem, Task, boruvka, kruskal};
use crate::coordinates::Coordinates;
use crate::kernel::dot;
use crate::metric::{Costs, Norm};
use crate::run::Run;
use crate::{Error, Points};

/// Work that ends sooner than threads would pay for themselves.
const BRIEF: f64 = 1.5e6;
/// The nodes and leaves that a k-d tree looks at per point, when it prunes well.
const NARROW_STEPS: f64 = 2.0;
/// About how many cores a GPU stands for, in the pass.
const GPU_CORES: f64 = 300.0;
const SMALLEST_SAMPLE: usize = 100;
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
        let boruvka = if self.is_narrow() { self.boruvka(NARROW_STEPS) } else { self.prim() };
        let cost = match algorithm {
            Algorithm::Auto => (self.prim() / 1.6).min(self.kruskal()).min(boruvka),
            Algorithm::Kruskal => self.kruskal(),
            Algorithm::Prim => self.prim() / 10.0,
            Algorithm::Boruvka => boruvka,
        };
        cost < BRIEF
    }

    /// With so few columns, a k-d tree prunes well on any data.
    fn is_narrow(&self) -> bool {
        self.columns <= 3.0
    }

    fn pairs(&self) -> f64 {
        self.rows * self.rows / 2.0
    }

    fn prim(&self) -> f64 {
        self.rows * (130.0 + 8.0 * self.columns)
            + self.pairs() * (0.3 + self.costs.exact * self.columns)
    }

    fn kruskal(&self) -> f64 {
        self.kruskal_on(self.columns)
    }

    /// Given how many columns its pass has to look at.
    fn kruskal_on(&self, telling_columns: f64) -> f64 {
        let Costs { exact, bound, .. } = self.costs;
        let rounds = kruskal::rounds(self.rows as usize) as f64;
        let item = (300.0 + 1400.0 * rounds)
            + self.columns * (10.0 + 10.0 * exact + 300.0 * bound * rounds);
        3e4 + 2000.0 * self.columns
            + self.rows * item
            + self.pairs() * (0.17 + bound * telling_columns) * self.tile_slowdown
    }

    /// Given how many rows are new.
    fn extension(&self, new: usize) -> f64 {
        let pair = (0.17 + self.costs.bound * self.columns) * self.tile_slowdown;
        // Too few columns leave the bounds too coarse.
        let coarse = if self.is_narrow() { f64::INFINITY } else { 0.0 };
        coarse + self.rows * (600.0 + 5.0 * self.columns + new as f64 * pair)
    }

    /// Given how many nodes and leaves it looks at per point.
    fn boruvka(&self, steps: f64) -> f64 {
        let step = 65.0 + 64.0 * self.costs.estimate * self.columns;
        // Building is slower per coordinate once a cell no longer fits in the cache.
        let coordinate = 30.0 + self.columns.min(400.0) / 2.0 + 4.0 * self.costs.exact;
        3e4 + self.rows * (300.0 + self.columns * coordinate + steps * step)
    }
}

pub(super) fn choose<N: Norm>(
    problem: &Problem<N>,
    plan: &Plan,
    run: &Run,
) -> Result<Algorithm, Error> {
    let (rows, columns) = (problem.coordinates.rows(), problem.coordinates.columns());
    let mut model = Model::new(rows, columns, problem.norm, run.level);
    if let Task::Extend(known) = plan.task
        && model.extension(rows - known.items) < model.boruvka(NARROW_STEPS)
    {
        return Ok(Algorithm::Kruskal);
    }
    if plan.gpu.is_some() && !model.is_narrow() {
        model.tile_slowdown = run.threads() as f64 / GPU_CORES;
    }
    // At the sizes where it competes, Prim's algorithm runs on one thread.
    let prim = model.prim() * (run.threads() as f64).min(3.0).powf(0.7);
    let (all_pairs, cost) = match model.kruskal() {
        kruskal if kruskal < prim || plan.weighting.min_samples > 1 => {
            (Algorithm::Kruskal, kruskal)
        }
        _ => (Algorithm::Prim, prim),
    };
    // Data that suits a k-d tree has few dimensions that matter, which suits a head as well.
    let cost = if model.costs.has_head {
        cost.min(model.kruskal_on(model.columns.min(64.0)))
    } else {
        cost
    };
    let best_case = model.boruvka(NARROW_STEPS);
    let tree_wins = match model.is_narrow() {
        true => best_case < cost,
        // A probe has to have something to gain.
        false => 1.25 * best_case < cost && tree_beats(cost, &model, problem, run)?,
    };
    Ok(if tree_wins { Algorithm::Boruvka } else { all_pairs })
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
        .max(rows.min(4000) / 6)
        .min((PROBE_BYTES + 4 * rows * columns) / (32 * columns));
    let sizes: Vec<_> = std::iter::successors(Some(largest), |size| Some(size / 4))
        .take_while(|&size| size >= SMALLEST_SAMPLE)
        .collect();
    // With few columns, few kinds of data take more steps than noise.
    let noise = (1.8 * 0.5f64.powf(model.columns) + 100.0 / model.rows).recip();
    if columns <= 10 && model.boruvka(noise) < rival {
        return Ok(true);
    }
    let mut wins = false;
    for &size in sizes.iter().rev() {
        let values = problem.coordinates.sample(size);
        let coordinates = &mut Coordinates::checked(Points::new(&values, columns)?);
        coordinates.may_vanish = problem.coordinates.may_vanish;
        let steps = boruvka::steps(&Problem { coordinates, ..*problem }, run)?;
        // The steps grow with the rows, but no faster; and about as they have from a tiny sample.
        let cost = |growth: f64| model.boruvka(steps * (model.rows / size as f64).powf(growth));
        let growth = (steps / NARROW_STEPS).log(size as f64 / 16.0).clamp(0.0, 1.0);
        wins = cost(growth) < rival;
        if cost(0.0) > rival || cost(1.0) < rival || cost(growth) > 4.0 * rival {
            break;
        }
    }
    Ok(wins)
}
