//! Visiting the leaves near some *queries*, which are points of one leaf.

use fearless_simd::{f64x8, mask64x8, prelude::*, u32x8, u64x8};

use super::{KdTree, NONE};
use crate::kernel::lanes::LANES;
use crate::metric::Norm;

/// The most nodes opened between two visits. Their work overlaps in the processor, but they are
/// all judged by the same, ageing limits.
const BATCH: usize = 8;

/// What a walk is for. All distances here are estimates of reduced distances.
pub(crate) trait Visitor<S: Simd> {
    /// The distance from which nothing is of interest to any query.
    fn reach(&self) -> f64;

    /// The children of a node that may be of interest wherever they are, as bits.
    #[inline(always)]
    fn wanted(&self, _node: usize) -> u64 {
        u64::MAX
    }

    /// Learns that the walk passes by boxes at least `bounds` from every query.
    #[inline(always)]
    fn pass(&mut self, _bounds: f64x8<S>) {}

    /// Which of the `wanted` children to enter, and the distance of each from the nearest query.
    fn open(&mut self, node: usize, wanted: mask64x8<S>) -> (mask64x8<S>, f64x8<S>);

    fn visit(&mut self, leaves: impl Iterator<Item = usize>);
}

pub(crate) struct Walker<'a, N> {
    tree: &'a KdTree,
    norm: N,
    /// The box around the queries.
    spans: Vec<(f64, f64)>,
    /// The nodes to open, and the leaves to visit.
    pending: [Stack; 2],
    /// How many nodes and leaves it has looked at, in all its walks.
    pub steps: usize,
}

impl<'a, N: Norm> Walker<'a, N> {
    pub fn new(tree: &'a KdTree, norm: N) -> Self {
        Self {
            tree,
            norm,
            spans: vec![(0.0, 0.0); tree.columns],
            pending: Default::default(),
            steps: 0,
        }
    }

    /// Works outward from the leaf in a twig's `slot`, which is not itself visited.
    #[inline(always)]
    pub fn walk<S: Simd>(
        &mut self,
        slot: usize,
        queries: mask64x8<S>,
        visitor: &mut impl Visitor<S>,
    ) {
        let (simd, tree) = (queries.token(), self.tree);
        let far = f64x8::splat(simd, f64::INFINITY);
        for (span, line) in self.spans.iter_mut().zip(tree.leaf(tree.child(slot))) {
            let line = line.load(simd);
            *span =
                (queries.select(line, far).reduce_min(), queries.select(line, -far).reduce_max());
        }
        let mut climbed = slot as u32;
        while climbed != NONE {
            let (ancestor, lane) = (climbed as usize / LANES, climbed as usize % LANES);
            // One test with the queries' box settles most of the nodes on the way to the root.
            let siblings = mask64x8::from_bitmask(simd, visitor.wanted(ancestor) & !(1 << lane));
            let gaps = siblings.select(self.gaps(simd, ancestor), far);
            if gaps.simd_lt(visitor.reach()).any_true() {
                self.descend(ancestor, siblings, visitor);
            } else {
                visitor.pass(gaps);
            }
            climbed = tree.nodes[ancestor].parent_slot;
        }
    }

    #[inline(always)]
    fn descend<S: Simd>(
        &mut self,
        top: usize,
        children: mask64x8<S>,
        visitor: &mut impl Visitor<S>,
    ) {
        let (simd, tree) = (children.token(), self.tree);
        let (mut batch, mut batch_len, mut allowed) = ([top; BATCH], 1, children);
        // The nearest nodes shrink the limits most, so the first batches are small.
        for width in (2..).map(|step| BATCH.min(step)) {
            for &node in &batch[..batch_len] {
                let wanted = allowed & mask64x8::from_bitmask(simd, visitor.wanted(node));
                let (near, bounds) = visitor.open(node, wanted);
                let children = u32x8::load_array_ref(simd, &tree.nodes[node].children);
                self.pending[usize::from(node < tree.twigs)].push(children, near, bounds);
            }
            allowed = mask64x8::splat(simd, true);
            let [nodes, leaves] = &mut self.pending;
            self.steps += batch_len + leaves.len;
            visitor.visit(leaves.pop(usize::MAX).map(|(leaf, _)| leaf));
            if nodes.len == 0 {
                return;
            }
            let reach = visitor.reach();
            let mut passed = f64::INFINITY;
            batch_len = 0;
            for (node, bound) in nodes.pop(width) {
                batch[batch_len % BATCH] = node;
                batch_len += usize::from(bound < reach);
                passed = if bound < reach || passed < bound { passed } else { bound };
            }
            visitor.pass(f64x8::splat(simd, passed));
        }
    }

    /// The distance from the queries' box to each child's.
    #[inline(always)]
    fn gaps<S: Simd>(&self, simd: S, node: usize) -> f64x8<S> {
        let mut gaps = f64x8::splat(simd, 0.0);
        let sides = self.tree.boxes(node).iter().zip(&self.spans);
        for (column, ([low, high], &(least, greatest))) in sides.enumerate() {
            let (low, high, least) = (low.load(simd), high.load(simd), f64x8::splat(simd, least));
            let gap = (low - greatest).max(least - high).max(0.0);
            let farthest = (high - least).max(-low + greatest);
            gaps = self.norm.estimate_lanes(gaps, self.norm.wrap_gaps(column, gap, farthest));
        }
        gaps
    }
}

/// Nodes or leaves, each in the low half of its distance.
#[derive(Default)]
struct Stack {
    entries: Vec<u64>,
    len: usize,
}

impl Stack {
    const CHILD_BITS: u64 = u32::MAX as u64;

    /// Pushes the `chosen` children, the nearest last.
    #[inline(always)]
    fn push<S: Simd>(&mut self, children: u32x8<S>, chosen: mask64x8<S>, bounds: f64x8<S>) {
        if self.entries.len() <= self.len + LANES {
            self.entries.resize(2 * (self.len + LANES), 0);
        }
        let (low, high) = children.widen();
        let entries = bounds.bitcast::<u64x8<S>>() & !Self::CHILD_BITS | low.combine(high);
        let nearest = chosen.select(entries, u64x8::splat(bounds.simd, u64::MAX)).reduce_min();
        let others = entries.compress(chosen & entries.simd_ne(nearest));
        others.store_slice(&mut self.entries[self.len..][..LANES]);
        let count = chosen.to_bitmask().count_ones() as usize;
        self.entries[self.len + count.saturating_sub(1)] = nearest;
        self.len += count;
    }

    /// Up to `count` children from the top, each with a lower bound on its distance.
    #[inline(always)]
    fn pop(&mut self, count: usize) -> impl Iterator<Item = (usize, f64)> {
        let end = self.len;
        self.len = end.saturating_sub(count);
        let unpack = |&entry| (entry as u32 as usize, f64::from_bits(entry & !Self::CHILD_BITS));
        self.entries[self.len..end].iter().rev().map(unpack)
    }
}
