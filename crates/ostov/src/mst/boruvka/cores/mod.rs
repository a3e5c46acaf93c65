//! Core distances on a k-d tree.

mod least;

use fearless_simd::{dispatch, f64x8, mask64x8, prelude::*};
use fearless_simd_macros::simd;

use self::least::Least;
use super::Region;
use crate::kdtree::cores::Line;
use crate::kdtree::{KdTree, Visitor, Walker};
use crate::kernel::lanes::{LANES, Lanes, set_bits};
use crate::metric::{DOUBT, Key, Norm, estimate};
use crate::mst::Problem;
use crate::run::{Cancelled, Run, pieces};

/// For each leaf, the core distances of its points, given how many rows each stands for.
/// One that is above the `max_distance` may be wrong, but is still above it.
pub(super) fn find<N: Norm>(
    tree: &KdTree,
    problem: &Problem<N>,
    copies: &[[u32; LANES]],
    min_samples: usize,
    run: &Run,
) -> Result<Vec<Line>, Cancelled> {
    let regions = super::regions(tree);
    let mut cores = run.buffer(tree.rows.len(), |_| Line::EMPTY);
    let outputs = pieces(&mut cores, regions.iter().map(|region| region.leaves.len()));
    run.for_each(regions.iter().zip(outputs), |(region, cores)| {
        run.advance(super::CORES_SHARE / regions.len() as f64);
        dispatch!(run.level, simd => in_region(simd, tree, problem, copies, (min_samples, run), region, cores));
    })?;
    run.check()?;
    Ok(cores)
}

#[simd]
fn in_region<S: Simd, N: Norm>(
    simd: S,
    tree: &KdTree,
    problem: &Problem<N>,
    copies: &[[u32; LANES]],
    (min_samples, run): (usize, &Run),
    region: &Region,
    cores: &mut [Line],
) {
    let norm = problem.norm;
    let unreached = f64x8::splat(simd, Key::limit(norm, problem.max_distance).ceiling());
    let mut walker = Walker::new(tree, norm);
    let least = &mut Least::new(simd, min_samples);
    for ((slot, leaf), cores) in region.slots(tree).zip(cores).take_while(|_| run.check().is_ok()) {
        let queries = tree.leaf(leaf);
        let used = queries[0].load(simd).simd_lt(f64::INFINITY);
        least.restart(used.select(unreached, f64x8::splat(simd, 0.0)));
        let mut nearest = Nearest { tree, norm, copies, queries, least };
        nearest.visit(std::iter::once(leaf));
        walker.walk(slot, used, &mut nearest);
        cores.reduced.store(used.select(least.answer(), Lanes::EMPTY.load(simd)));
        cores.distances = Lanes(cores.reduced.0.map(|reduced| norm.distance(reduced)));
    }
}

/// The search from one leaf's points, one in each lane.
struct Nearest<'a, S: Simd, N> {
    tree: &'a KdTree,
    norm: N,
    copies: &'a [[u32; LANES]],
    queries: &'a [Lanes],
    /// Of the deciding reduced distances.
    least: &'a mut Least<S>,
}

impl<S: Simd, N: Norm> Visitor<S> for Nearest<'_, S, N> {
    #[inline(always)]
    fn reach(&self) -> f64 {
        self.least.limit.reduce_max() * (1.0 + DOUBT)
    }

    #[inline(always)]
    fn open(&mut self, node: usize, wanted: mask64x8<S>) -> (mask64x8<S>, f64x8<S>) {
        let bounds =
            estimate::to_boxes(wanted.token(), self.norm, self.queries, self.tree.boxes(node));
        super::neighbours::within(bounds, self.least.limit * (1.0 + DOUBT), wanted)
    }

    #[inline(always)]
    fn visit(&mut self, leaves: impl Iterator<Item = usize>) {
        let simd = self.least.limit.simd;
        for leaf in leaves {
            let distances =
                estimate::exactly_to_points(simd, self.norm, self.tree.leaf(leaf), self.queries);
            let farthest = self.least.limit;
            let mut near = 0;
            for (lane, distances) in distances.iter().enumerate() {
                near |= u64::from(distances.simd_lt(farthest).any_true()) << lane;
            }
            for lane in set_bits(near) {
                self.least.offer(distances[lane % LANES], self.copies[leaf][lane % LANES]);
            }
            self.least.tighten();
        }
    }
}
