//! Each component's lightest known outgoing edge, shared between threads.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use crate::edge::Ranked;
use crate::kdtree::KdTree;
use crate::metric::{Key, Norm};
use crate::reach::Reach;
use crate::run::Run;

/// An edge as two positions: one inside a component, and one outside.
pub(super) type Link = (u32, u32);

const NO_LINK: u64 = u64::MAX;

pub(super) struct Lightest<'a, N> {
    tree: &'a KdTree,
    norm: N,
    max_distance: f64,
    links: Vec<AtomicU64>,
    /// The key of some outgoing edge, or of `max_distance`. Threads may overwrite each other's
    /// lower keys, which is harmless: a bound only has to be no lower than the lightest.
    bounds: Vec<AtomicU32>,
}

impl<'a, N: Norm> Lightest<'a, N> {
    pub fn new(tree: &'a KdTree, norm: N, max_distance: f64, components: usize, run: &Run) -> Self {
        let limit = Key::limit(norm, max_distance);
        let links = run.buffer(components, |_| AtomicU64::new(NO_LINK));
        let bounds = run.buffer(components, |_| AtomicU32::new(limit.0));
        Self { tree, norm, max_distance, links, bounds }
    }

    #[inline(always)]
    pub fn bound(&self, component: u32) -> Key {
        Key(self.bounds[component as usize].load(Relaxed))
    }

    #[inline(always)]
    pub fn lower_bound(&self, component: u32, key: Key) {
        let bound = &self.bounds[component as usize];
        bound.store(bound.load(Relaxed).min(key.0), Relaxed);
    }

    #[inline(always)]
    pub fn link(&self, component: u32) -> Option<Link> {
        unpack(self.links[component as usize].load(Relaxed))
    }

    /// Whether this edge would be the component's lightest so far.
    pub fn is_improved_by(&self, component: u32, edge: Reach) -> bool {
        self.beats(edge, self.link(component))
    }

    /// Keeps the link if its edge is the component's lightest so far.
    #[inline(always)]
    pub fn offer(&self, component: u32, (inside, outside): Link) {
        let _ = self.links[component as usize].fetch_update(Relaxed, Relaxed, |held| {
            let unopposed = held == NO_LINK && self.max_distance == f64::INFINITY;
            (unopposed || self.beats(self.tree.edge(self.norm, inside, outside), unpack(held)))
                .then_some(u64::from(inside) << 32 | u64::from(outside))
        });
    }

    fn beats(&self, edge: Reach, held: Option<Link>) -> bool {
        edge.edge.weight <= self.max_distance
            && held.is_none_or(|(a, b)| edge.rank() < self.tree.edge(self.norm, a, b).rank())
    }
}

#[inline(always)]
fn unpack(link: u64) -> Option<Link> {
    (link != NO_LINK).then_some(((link >> 32) as u32, link as u32))
}
