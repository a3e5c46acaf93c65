//! Disjoint sets of items.

use crate::kernel::memory;

pub(crate) struct Sets {
    /// An item's parent or, for a root, minus the size of its set.
    links: Vec<i32>,
}

impl Sets {
    pub fn new(items: usize) -> Self {
        Self { links: memory::filled(items, -1) }
    }

    #[inline]
    pub fn root(&mut self, mut item: usize) -> usize {
        while let Ok(parent) = usize::try_from(self.links[item]) {
            let Ok(grandparent) = usize::try_from(self.links[parent]) else { return parent };
            self.links[item] = grandparent as i32;
            item = grandparent;
        }
        item
    }

    /// [`Sets::root`] for several threads: it shortens no path.
    #[inline]
    pub fn find(&self, mut item: usize) -> usize {
        while let Ok(parent) = usize::try_from(self.links[item]) {
            item = parent;
        }
        item
    }

    #[inline]
    pub fn is_root(&self, item: usize) -> bool {
        self.links[item] < 0
    }

    #[inline]
    pub fn size(&self, root: usize) -> usize {
        self.links[root].unsigned_abs() as usize
    }

    /// Joins the `ends` of each edge in turn, and reports the edges that were needed.
    #[inline]
    pub fn join_all<E>(
        &mut self,
        edges: &[E],
        ends: impl Fn(&E) -> (usize, usize),
        mut joined: impl FnMut(&E),
    ) {
        for (index, edge) in edges.iter().enumerate() {
            self.look_ahead(|steps| edges.get(index + steps).map(&ends));
            if self.join(ends(edge)).is_some() {
                joined(edge);
            }
        }
    }

    /// Fetches the items of the pairs some steps ahead, and the parents of those that are nearer.
    #[inline(always)]
    pub fn look_ahead(&self, pair: impl Fn(usize) -> Option<(usize, usize)>) {
        const STEPS: usize = 12;
        if let (Some(far), Some(near)) = (pair(2 * STEPS), pair(STEPS)) {
            let parent = |item: usize| self.links[item].max(0) as usize;
            for item in [far.0, far.1, parent(near.0), parent(near.1)] {
                memory::prefetch_one(&self.links[item]);
            }
        }
    }

    /// Joins the sets of two items. Returns the root kept and the root absorbed, if they differed.
    #[inline]
    pub fn join(&mut self, (a, b): (usize, usize)) -> Option<(usize, usize)> {
        let (a, b) = (self.root(a), self.root(b));
        if a == b {
            return None;
        }
        let (kept, absorbed) = if self.size(a) >= self.size(b) { (a, b) } else { (b, a) };
        self.links[kept] += self.links[absorbed];
        self.links[absorbed] = kept as i32;
        Some((kept, absorbed))
    }
}
