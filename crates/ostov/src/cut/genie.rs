//! Genie: merge along the lightest edge, but while the clusters are too unequal, along the lightest
//! edge of a smallest one. In a forest, that is a smallest one that has an edge left.

use super::{Clustering, Spacing};
use crate::sets::Sets;
use crate::{Error, Tree};

impl Tree {
    pub(super) fn genie(&self, clusters: usize, gini_threshold: f64) -> Result<Clustering, Error> {
        let merges = self.kept_edges(clusters)?;
        self.check_whole()?;
        let (mut sets, mut sizes) = (Sets::new(self.items), Sizes::singletons(self.items));
        // In order, the edges that may be unused, as an item of the cluster at each end.
        let mut unused: Vec<_> = self.edges.iter().map(|edge| [edge.low, edge.high]).collect();
        // No edge before `sweep` touches a cluster of the `smallest` size, and no edge a smaller one.
        let (mut lightest, mut sweep, mut smallest) = (0, 0, 1);
        while self.items - sizes.clusters < merges {
            let is_unequal = sizes.gini() > gini_threshold;
            if is_unequal && (sweep == unused.len() || sizes.least() > smallest) {
                unused.retain(|[a, b]| a != b);
                (lightest, sweep, smallest) = (0, 0, sizes.above(smallest));
            }
            let next = if is_unequal { &mut sweep } else { &mut lightest };
            sets.look_ahead(|steps| {
                unused.get(*next + steps).map(|&[a, b]| (a as usize, b as usize))
            });
            let ends = &mut unused[*next];
            *next += 1;
            if ends[0] == ends[1] {
                continue;
            }
            let [a, b] = ends.map(|item| sets.root(item as usize));
            let (size_a, size_b) = (sets.size(a), sets.size(b));
            *ends = [a as u32, b as u32];
            if !is_unequal || size_a.min(size_b) == smallest {
                sizes.merge(size_a, size_b);
                sets.join((a, b));
                ends[1] = ends[0];
            }
            sweep = sweep.max(lightest);
        }
        // The lightest edge left is as near as any two clusters come.
        let is_cut = |(a, b): (usize, usize)| sets.root(a) != sets.root(b);
        let spacing =
            self.edges.iter().map(|edge| edge.rows()).position(is_cut).map(|index| Spacing {
                distance: self.edges[index].weight,
                pair: self.edges[index].rows(),
                tied: false,
            });
        Ok(Clustering::of_sets(self.items, sets, spacing))
    }
}

/// The sizes of the clusters. Few are distinct, above all under Genie's rule.
struct Sizes {
    items: usize,
    clusters: usize,
    /// Each size, rising, and how many clusters have it.
    counts: Vec<(usize, usize)>,
    /// The sum of the differences between all pairs of sizes.
    differences: usize,
}

impl Sizes {
    fn singletons(items: usize) -> Self {
        Self { items, clusters: items, counts: vec![(1, items)], differences: 0 }
    }

    fn gini(&self) -> f64 {
        self.differences as f64 / ((self.clusters - 1) * self.items) as f64
    }

    fn least(&self) -> usize {
        self.counts[0].0
    }

    fn above(&self, size: usize) -> usize {
        self.counts[self.counts.partition_point(|entry| entry.0 <= size)].0
    }

    fn merge(&mut self, a: usize, b: usize) {
        let (a, b, sum) = (a.min(b), a.max(b), a + b);
        // Against any other size c, |sum − c| − |a − c| − |b − c| is this, less c.
        let change = |c: usize| 2 * (c.min(a) + c.min(b) - c.min(sum));
        let (mut gained, mut place) = (0, 0);
        while let Some((size, count)) = self.counts.get_mut(place).filter(|entry| entry.0 < sum) {
            *count -= usize::from(*size == a) + usize::from(*size == b);
            gained += *count * change(*size);
            if *count == 0 {
                self.counts.remove(place);
            } else {
                place += 1;
            }
        }
        match self.counts.get_mut(place) {
            Some((size, count)) if *size == sum => *count += 1,
            _ => self.counts.insert(place, (sum, 1)),
        }
        self.differences = self.differences + gained - (self.items - sum) - (b - a);
        self.clusters -= 1;
    }
}
