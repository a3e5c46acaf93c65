//! Mutual reachability in one pass over edges.
//!
//! Core distances only fall as edges arrive. So an edge that is among the nearest of neither end
//! keeps its weight for good, and can be merged like any other. The rest are held to the end.

use crate::Edge;
use crate::mst::merge::merge;
use crate::reach::{self, Cores};
use crate::run::{Cancelled, Run};

pub(crate) struct Neighbourhoods {
    /// How many other items make a core.
    size: usize,
    /// Each item's nearest others so far, nearest first.
    lists: Vec<Vec<(f64, u32)>>,
    /// The last distance of each full list, and otherwise infinity.
    cores: Vec<f64>,
}

impl Neighbourhoods {
    /// `None` if distances stay as they are.
    pub fn new(min_samples: usize) -> Option<Self> {
        (min_samples > 1).then(|| Self {
            size: min_samples - 1,
            lists: Vec::new(),
            cores: Vec::new(),
        })
    }

    /// Takes in an edge, and adds those that are now known to keep their weights to `settled`.
    pub fn push(&mut self, edge: Edge, settled: &mut Vec<Edge>) {
        if self.lists.len() <= edge.high as usize {
            self.lists.resize(edge.high as usize + 1, Vec::new());
            self.cores.resize(edge.high as usize + 1, f64::INFINITY);
        }
        let kept_by_low = self.offer(edge.low, edge.high, edge.weight, settled);
        if !self.offer(edge.high, edge.low, edge.weight, settled) && !kept_by_low {
            settled.push(edge);
        }
    }

    /// Returns whether the item's list now stands for this edge.
    fn offer(&mut self, item: u32, other: u32, weight: f64, settled: &mut Vec<Edge>) -> bool {
        if weight >= self.cores[item as usize] {
            return false;
        }
        let list = &mut self.lists[item as usize];
        match list.iter().position(|&(_, held)| held == other) {
            Some(place) if list[place].0 <= weight => return true,
            Some(place) => _ = list.remove(place),
            None => {}
        }
        let displaced = if list.len() == self.size { list.pop() } else { None };
        list.insert(list.partition_point(|&(held, _)| held <= weight), (weight, other));
        self.cores[item as usize] = list.get(self.size - 1).map_or(f64::INFINITY, |last| last.0);
        if let Some((weight, other)) = displaced
            && self.lists[other as usize].iter().all(|&(_, held)| held != item)
        {
            settled.push(Edge::new(item, other, weight));
        }
        true
    }

    /// The sorted forest of the held edges and the forest of the `settled` ones.
    pub fn finish(self, settled: Vec<Edge>, run: &Run) -> Result<Vec<Edge>, Cancelled> {
        let edges = Vec::from_iter(self.held().chain(settled));
        merge(self.lists.len(), Cores(self.cores).raise_all(edges, f64::MAX), run).map(reach::edges)
    }

    pub fn held(&self) -> impl Iterator<Item = Edge> {
        let lists = self.lists.iter().zip(0..);
        lists.flat_map(|(list, item)| {
            list.iter().map(move |&(weight, other)| Edge::new(item, other, weight))
        })
    }
}
