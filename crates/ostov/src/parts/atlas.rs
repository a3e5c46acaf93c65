//! The charts of all cells, and the rough tree that joins them.
//!
//! The cells' trees and the tree of all their groups' leaders make a rough tree. A rough path runs
//! from one point to its leader, on to the other's leader, and to the other. Edges are held here as
//! their *reach*: the gap between boxes that an edge so heavy can span.

use std::ops::Range;

use fearless_simd::Level;
use serde::{Deserialize, Serialize};

use super::{Chart, check_count};
use crate::metric::Space;
use crate::mst::lineup::{Gaps, Lineup};
use crate::mst::sparse;
use crate::reach::Cores;
use crate::run::Run;
use crate::{Algorithm, Edge, Error, Metric, Points, Tree};

/// The charts of all cells, and how heavy an edge between any two of their groups can be.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Atlas {
    pub(super) columns: usize,
    /// A binary tree over each cell's groups. A node comes just before its first child.
    pub(super) nodes: Vec<Node>,
    /// For each node, a low and a high side per column.
    boxes: Vec<[f64; 2]>,
    /// The first node of each cell, unless it is empty.
    pub(super) roots: Vec<Option<usize>>,
    /// Between the leaders, in the order of their rough dendrogram.
    gaps: Gaps,
    /// For each gap, and last for an open one.
    reaches: Vec<f64>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Node {
    pub(super) groups: u32,
    /// In its cell, the number of the first of those.
    pub(super) group: u32,
    /// The first and the last of their leaders' places.
    pub(super) places: [u32; 2],
    /// That of the heaviest edge in any of them.
    pub(super) reach: f64,
}

impl Atlas {
    /// Joins the `charts` of all cells, where an empty cell has the default one. The `leaders` of
    /// their groups come in the same order, with their `tree`.
    ///
    /// # Errors
    /// If those do not match in number, and as for [`Cuts::new`](super::Cuts::new).
    pub fn new(
        charts: &[Chart],
        leaders: Points,
        metric: Metric,
        tree: &Tree,
    ) -> Result<Self, Error> {
        let (count, run) = (leaders.rows(), &Run::serial(Level::new()));
        check_count("groups", charts.iter().map(|chart| chart.heaviest.len()).sum(), count)?;
        check_count("rows in the tree", tree.items, count)?;
        let (mut edges, mut first) = (tree.edges.clone(), 0);
        for Chart { links, heaviest, .. } in charts {
            edges.extend(
                links.iter().map(|&(a, b, weight)| Edge::new(first + a, first + b, weight)),
            );
            first += heaviest.len() as u32;
        }
        let max_distance = tree.weighting.reach();
        let rough = sparse::forest(&edges, count, Algorithm::Auto, run)?;
        let rough = Cores::default().raise_all(rough, max_distance);
        let lineup = Lineup::new(count, max_distance, &rough, &Vec::from_iter(0..count as u32));
        let mut places = vec![0; count];
        lineup.items.iter().zip(0..).for_each(|(&leader, place)| places[leader as usize] = place);

        metric.in_space(leaders, run, |space| {
            let weights = rough.iter().map(|reach| reach.edge.weight).chain([max_distance]);
            let mut atlas = Self {
                columns: space.coordinates.columns(),
                nodes: Vec::new(),
                boxes: Vec::new(),
                roots: Vec::new(),
                gaps: lineup.gaps,
                reaches: weights.map(|weight| space.reach(weight)).collect(),
            };
            let mut places = &places[..];
            for chart in charts {
                let mut groups = Vec::from_iter(0..chart.heaviest.len());
                check_count("box sides", chart.boxes.len(), groups.len() * atlas.columns)?;
                let root =
                    (!groups.is_empty()).then(|| atlas.grow(space, chart, places, &mut groups));
                atlas.roots.push(root);
                places = &places[groups.len()..];
            }
            Ok(atlas)
        })?
    }

    /// Adds the tree over some `groups` of a chart, and returns its root.
    fn grow(
        &mut self,
        space: &Space,
        chart: &Chart,
        places: &[u32],
        groups: &mut [usize],
    ) -> usize {
        let (root, columns) = (self.nodes.len(), self.columns);
        let sides = |group: usize, column: usize| chart.boxes[group * columns + column];
        self.boxes.extend((0..columns).map(|column| {
            let all = groups.iter().map(|&group| sides(group, column));
            all.fold([f64::MAX, f64::MIN], |a, b| [a[0].min(b[0]), a[1].max(b[1])])
        }));
        let (group, reach) = (groups[0], space.reach(chart.heaviest[groups[0]]));
        self.nodes.push(Node { groups: 1, group: group as u32, places: [places[group]; 2], reach });
        if groups.len() > 1 {
            let widths = self.sides(root).iter().map(|[low, high]| high - low).enumerate();
            let column = widths.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |widest| widest.0);
            let centre = |group: usize| sides(group, column)[0].midpoint(sides(group, column)[1]);
            let half = groups.len() / 2;
            groups.select_nth_unstable_by(half, |&a, &b| centre(a).total_cmp(&centre(b)));
            let (front, back) = groups.split_at_mut(half);
            let [a, b] = [front, back].map(|groups| self.grow(space, chart, places, groups));
            self.nodes[root] = self.nodes[a].with(&self.nodes[b]);
        }
        root
    }

    /// That of the heaviest edge on the rough path between any two leaders in a range of places.
    pub(super) fn reach(&self, places: Range<u32>) -> f64 {
        let gap = self.gaps.heaviest(places.start as usize..places.end as usize) as usize;
        self.reaches[gap.min(self.reaches.len() - 1)]
    }

    pub(super) fn children(&self, node: usize) -> [usize; 2] {
        [node + 1, node + self.nodes[node].groups as usize / 2 * 2]
    }

    pub(super) fn sides(&self, node: usize) -> &[[f64; 2]] {
        &self.boxes[node * self.columns..][..self.columns]
    }
}

impl Node {
    fn with(self, other: &Self) -> Self {
        Self {
            groups: self.groups + other.groups,
            places: [self.places[0].min(other.places[0]), self.places[1].max(other.places[1])],
            reach: self.reach.max(other.reach),
            ..self
        }
    }
}
