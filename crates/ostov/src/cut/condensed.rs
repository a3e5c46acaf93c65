//! The condensed tree: the dendrogram of the clusters that reach a least size.
//!
//! All merges at one height happen together, so it does not depend on the order of the rows.
//! Heights are *densities*: one over a distance, or a similarity itself.

use crate::sets::Sets;
use crate::{Edge, Error, Tree};

const NONE: u32 = u32::MAX;

/// A row of the condensed tree: an item or a cluster leaves its parent cluster.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Condensation {
    /// The cluster that is left. Clusters are numbered on from the items, the root first.
    pub parent: usize,
    /// A row, or a cluster.
    pub child: usize,
    /// The density at which that happens. It is infinite for duplicates.
    pub density: f64,
    /// The number of items that leave.
    pub size: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cluster {
    /// The root is its own.
    pub parent: usize,
    pub size: usize,
    /// The weight at which it splits from its parent.
    pub birth: f64,
    /// The greatest density at which anything leaves it.
    pub peak: f64,
    /// The sum of the densities at which its items leave it, alone or in clusters.
    pub mass: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Condensed {
    /// Each comes before its parent, so the root is last.
    pub clusters: Vec<Cluster>,
    /// For each item, the last cluster that it is in, and the density at which it leaves.
    pub exits: Vec<(u32, f64)>,
}

impl Condensed {
    pub fn new(tree: &Tree, min_size: usize) -> Result<Self, Error> {
        tree.check_whole()?;
        let extremes = tree.edges.first().into_iter().chain(tree.edges.last());
        if let Some(edge) = extremes.into_iter().find(|edge| edge.weight < 0.0) {
            return Err(Error::NegativeWeight { rows: edge.rows(), weight: edge.weight });
        }
        let mut growth = Growth::new(tree.items, min_size.min(tree.items));
        let mut done = 0;
        for level in tree.edges.chunk_by(|a, b| a.weight == b.weight) {
            for edge in level {
                growth.sets.look_ahead(|steps| tree.edges.get(done + steps).map(Edge::rows));
                done += 1;
                growth.merge(edge.rows());
            }
            if !growth.new_sets.is_empty() || !growth.new_children.is_empty() {
                growth.finish_level(level[0].weight, tree.weighting.density(level[0].weight));
            }
        }
        if tree.parts() > 1 || tree.items == 1 {
            (0..tree.items).for_each(|item| growth.merge((0, item)));
        }
        let apart = if tree.weighting.similarity { 0.0 } else { f64::INFINITY };
        growth.finish_level(apart, 0.0);
        Ok(growth.finish(apart))
    }

    pub fn rows(&self, density: impl Fn(f64) -> f64) -> Vec<Condensation> {
        let number = |cluster: usize| self.exits.len() + self.clusters.len() - 1 - cluster;
        let clusters =
            self.clusters.iter().enumerate().rev().skip(1).map(|(index, cluster)| Condensation {
                parent: number(cluster.parent),
                child: number(index),
                density: density(cluster.birth),
                size: cluster.size,
            });
        let items = self.exits.iter().enumerate().map(|(child, &(cluster, density))| {
            Condensation { parent: number(cluster as usize), child, density, size: 1 }
        });
        clusters.chain(items).collect()
    }
}

/// A cluster while the tree is built from the bottom up. One that is made on the current level
/// may yet turn out to be part of another.
#[derive(Default)]
struct Node {
    cluster: Cluster,
    /// The node that took it in, or itself.
    up: u32,
    /// Whether that node is its parent, rather than the same cluster.
    is_child: bool,
    /// Whether other clusters merged to make it.
    is_split: bool,
    /// The items that it has gained on this level.
    gained: usize,
}

struct Growth {
    min_size: usize,
    /// Items merge here until their set is big enough for a cluster, or joins one.
    sets: Sets,
    /// For the root of a set that has done so: which, and at what density.
    exits: Vec<(u32, f64)>,
    nodes: Vec<Node>,
    /// The first node made on this level.
    first_fresh: u32,
    /// The sets, and the clusters from lower levels, that were taken in on this level.
    new_sets: Vec<usize>,
    new_children: Vec<u32>,
}

impl Growth {
    fn new(items: usize, min_size: usize) -> Self {
        let (sets, exits) = (Sets::new(items), vec![(NONE, 0.0); items]);
        Self {
            min_size,
            sets,
            exits,
            nodes: Vec::new(),
            first_fresh: 0,
            new_sets: Vec::new(),
            new_children: Vec::new(),
        }
    }

    /// The node that has taken in all others above this one.
    fn top(&mut self, mut node: u32) -> u32 {
        while self.nodes[node as usize].up != node {
            let up = self.nodes[node as usize].up;
            self.nodes[node as usize].up = self.nodes[up as usize].up;
            node = up;
        }
        node
    }

    fn merge(&mut self, (a, b): (usize, usize)) {
        let (a, b) = (self.sets.root(a), self.sets.root(b));
        let (set, node) = match (self.exits[a].0, self.exits[b].0) {
            (NONE, NONE) => {
                let set = self.sets.join((a, b)).map_or(a, |(kept, _)| kept);
                if self.sets.size(set) < self.min_size {
                    return;
                }
                (set, self.add_node(false))
            }
            (NONE, node) => (a, node),
            (node, NONE) => (b, node),
            (a, b) => return self.merge_clusters(a, b),
        };
        self.exits[set].0 = node;
        self.new_sets.push(set);
    }

    fn add_node(&mut self, is_split: bool) -> u32 {
        let up = self.nodes.len() as u32;
        self.nodes.push(Node { up, is_split, ..Node::default() });
        up
    }

    fn merge_clusters(&mut self, a: u32, b: u32) {
        let (a, b) = (self.top(a), self.top(b));
        let (older, newer, first_fresh) = (a.min(b), a.max(b), self.first_fresh);
        let is_fresh_leaf = |node: u32| node >= first_fresh && !self.nodes[node as usize].is_split;
        let (kept, taken) = match () {
            () if a == b => return,
            // It was too small for a cluster on the level below, so it is just more items.
            () if is_fresh_leaf(newer) => return self.nodes[newer as usize].up = older,
            () if newer >= first_fresh => (newer, &[older][..]),
            () => (self.add_node(true), &[older, newer][..]),
        };
        for &node in taken {
            self.nodes[node as usize].up = kept;
            if node < first_fresh {
                self.nodes[node as usize].is_child = true;
                self.new_children.push(node);
            }
        }
    }

    fn finish_level(&mut self, weight: f64, density: f64) {
        while let Some(child) = self.new_children.pop() {
            let parent = self.top(child) as usize;
            let cluster = &mut self.nodes[child as usize].cluster;
            (cluster.parent, cluster.birth) = (parent, weight);
            self.nodes[parent].gained += cluster.size;
        }
        for index in 0..self.new_sets.len() {
            let set = self.new_sets[index];
            let node = self.top(self.exits[set].0);
            self.exits[set] = (node, density);
            self.nodes[node as usize].gained += self.sets.size(set);
        }
        // One sum per cluster and level, so that not even its rounding depends on the rows' order.
        let fresh = self.first_fresh..self.nodes.len() as u32;
        for node in self.new_sets.drain(..).map(|set| self.exits[set].0).chain(fresh) {
            let Node { cluster, gained, .. } = &mut self.nodes[node as usize];
            if *gained > 0 {
                cluster.peak = cluster.peak.max(density);
                cluster.mass += *gained as f64 * density;
                cluster.size += std::mem::take(gained);
            }
        }
        self.first_fresh = self.nodes.len() as u32;
    }

    /// Drops the nodes that were parts of others, and gives each item its set's exit.
    fn finish(mut self, root_birth: f64) -> Condensed {
        let (mut numbers, mut clusters) = (Vec::new(), Vec::new());
        for (index, node) in self.nodes.into_iter().enumerate() {
            numbers.push(clusters.len());
            if node.is_child {
                clusters.push(node.cluster);
            } else if node.up as usize == index {
                clusters.push(Cluster { parent: index, birth: root_birth, ..node.cluster });
            }
        }
        clusters.iter_mut().for_each(|cluster| cluster.parent = numbers[cluster.parent]);
        let exit = |item: usize| {
            let (node, density) = self.exits[self.sets.root(item)];
            (numbers[node as usize] as u32, density)
        };
        Condensed { clusters, exits: (0..self.exits.len()).map(exit).collect() }
    }
}
