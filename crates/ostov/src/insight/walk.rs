//! Following a tree's edges.

use crate::{Edge, Error, Tree};

/// An item that a [walk](Tree::walk) reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visit {
    /// Its row.
    pub item: usize,
    /// The item that it is reached from and the index of their edge, unless it starts a part.
    pub from: Option<(usize, usize)>,
}

/// The chain of edges between two items.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    /// The rows along it, both ends included.
    pub items: Vec<usize>,
    /// The weight of each step.
    pub weights: Vec<f64>,
    /// The step that a cut removes first. The ends share a cluster at just those thresholds that
    /// keep it.
    pub weakest: Option<usize>,
}

impl Tree {
    /// Visits, breadth first, all that each of the `starts` in turn leads to along the edges that
    /// it `follows`. No item is visited twice.
    ///
    /// # Panics
    /// If a start is not an item.
    pub fn walk(
        &self,
        starts: impl IntoIterator<Item = usize>,
        follows: impl Fn(&Edge) -> bool,
    ) -> Vec<Visit> {
        // Each item's edges are a linked list, the closest first.
        const END: u32 = u32::MAX;
        let (mut firsts, mut nexts) = (vec![END; self.items], vec![[END; 2]; self.edges.len()]);
        for (index, edge) in self.edges.iter().enumerate().rev().filter(|(_, edge)| follows(edge)) {
            let ends = [edge.low, edge.high];
            nexts[index] =
                ends.map(|end| std::mem::replace(&mut firsts[end as usize], index as u32));
        }
        let (mut visits, mut is_seen, mut done) = (Vec::new(), vec![false; self.items], 0);
        for start in starts {
            if !std::mem::replace(&mut is_seen[start], true) {
                visits.push(Visit { item: start, from: None });
            }
            while let Some(&Visit { item, .. }) = visits.get(done) {
                done += 1;
                let mut index = firsts[item];
                while index != END {
                    let (low, high) = self.edges[index as usize].rows();
                    let other = low + high - item;
                    if !std::mem::replace(&mut is_seen[other], true) {
                        visits.push(Visit { item: other, from: Some((item, index as usize)) });
                    }
                    index = nexts[index as usize][usize::from(item == high)];
                }
            }
        }
        visits
    }

    /// The path from `a` to `b`, or `None` if they are in separate parts of a forest. No other chain
    /// between them has a stronger weakest link.
    ///
    /// # Errors
    /// [`Error::NoSuchItem`].
    pub fn path(&self, a: usize, b: usize) -> Result<Option<Path>, Error> {
        if a.max(b) >= self.items {
            return Err(Error::NoSuchItem { row: a.max(b), items: self.items });
        }
        let (mut items, mut edges) = (vec![a], Vec::new());
        for visit in self.walk([b], |_| true).into_iter().rev() {
            if let Some((next, edge)) = visit.from.filter(|_| items.last() == Some(&visit.item)) {
                items.push(next);
                edges.push(edge);
            }
        }
        let weakest = (0..edges.len()).max_by_key(|&step| edges[step]);
        let weights = edges.into_iter().map(|edge| self.edges[edge].weight).collect();
        Ok((items.last() == Some(&b)).then_some(Path { items, weights, weakest }))
    }
}
