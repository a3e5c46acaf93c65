//! Which component each point, and each whole subtree, is in.

use fearless_simd::{dispatch, prelude::*, u32x8};
use fearless_simd_macros::simd;

use super::Region;
use crate::kdtree::{KdTree, NONE};
use crate::kernel::lanes::LANES;
use crate::mst::contract::Renumbering;
use crate::run::{Cancelled, Run, pieces};

/// The label of a slot with points of several components under it.
pub(super) const MIXED: u32 = u32::MAX;

pub(super) struct Components {
    pub count: usize,
    /// By leaf. An unused lane repeats the label of the first.
    pub of_points: Vec<[u32; LANES]>,
    /// By node, likewise.
    pub of_slots: Vec<[u32; LANES]>,
    /// The one that seems largest. It looks for no edge, since the others will find it.
    pub resting: u32,
}

impl Components {
    /// Every position on its own.
    pub fn singletons(tree: &KdTree, run: &Run) -> Self {
        let of_points = run.buffer(tree.rows.len(), |leaf| {
            std::array::from_fn(|lane| {
                let used = tree.rows[leaf][lane] != NONE;
                (leaf * LANES + lane * usize::from(used)) as u32
            })
        });
        let of_slots = run.buffer(tree.nodes.len(), |_| [MIXED; LANES]);
        Self { count: tree.rows.len() * LANES, of_points, of_slots, resting: MIXED }
    }

    #[inline(always)]
    pub fn of(&self, position: u32) -> u32 {
        self.of_points.as_flattened()[position as usize]
    }

    pub fn renumber(
        &mut self,
        numbers: Renumbering,
        tree: &KdTree,
        regions: &[Region],
        run: &Run,
    ) -> Result<(), Cancelled> {
        self.count = numbers.components;
        let points = pieces(&mut self.of_points, regions.iter().map(|region| region.leaves.len()));
        let slots = pieces(&mut self.of_slots, regions.iter().map(|region| region.twigs.len()));
        run.for_each(regions.iter().zip(points).zip(slots), |((region, points), slots)| {
            dispatch!(run.level, simd => renumber_region(simd, &numbers, tree, region, points, slots));
        })?;
        for (index, node) in tree.nodes.iter().enumerate().skip(tree.twigs) {
            self.of_slots[index] = std::array::from_fn(|lane| {
                let child = node.children[if lane < node.len as usize { lane } else { 0 }];
                let labels = self.of_slots[child as usize];
                if labels == [labels[0]; LANES] { labels[0] } else { MIXED }
            });
        }

        let step = self.of_points.len().div_ceil(64);
        let mut sample: Vec<_> = self.of_points.iter().step_by(step).map(|leaf| leaf[0]).collect();
        sample.sort_unstable();
        let commonest = sample.chunk_by(u32::eq).max_by_key(|run| run.len());
        self.resting = commonest.map_or(MIXED, |run| run[0]);
        Ok(())
    }
}

#[simd]
fn renumber_region<S: Simd>(
    simd: S,
    numbers: &Renumbering,
    tree: &KdTree,
    region: &Region,
    points: &mut [[u32; LANES]],
    slots: &mut [[u32; LANES]],
) {
    let twigs = &tree.nodes[region.twigs.clone()];
    let leaves = pieces(points, twigs.iter().map(|twig| twig.len as usize));
    for (leaves, slots) in leaves.zip(slots) {
        let used = leaves.len();
        for (labels, slot) in leaves.iter_mut().zip(&mut *slots) {
            if *slot == MIXED {
                let new = u32x8::from_fn(simd, |lane| numbers.of(labels[lane]));
                new.store_array(labels);
                *slot = if new.simd_eq(new[0]).all_true() { new[0] } else { MIXED };
            } else {
                *slot = numbers.of(*slot);
                *labels = [*slot; LANES];
            }
        }
        let first = slots[0];
        slots[used..].fill(first);
    }
}
