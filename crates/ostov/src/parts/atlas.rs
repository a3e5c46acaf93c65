//! Which points of a cell may have an edge to another cell.
//!
//! The cells' trees and the tree of all their groups' leaders make a rough tree. A pair that is
//! farther apart than the heaviest edge on its rough path is not in the true tree, and that path
//! runs from one point to its leader, on to the other's leader, and to the other. So each two groups
//! have a limit, and a point matters only if it is within that of the other group's box.

use std::collections::VecDeque;

use fearless_simd::Level;
use serde::{Deserialize, Serialize};

use super::{Chart, check_count};
use crate::metric::Space;
use crate::mst::lineup::{Gaps, Lineup};
use crate::mst::sparse;
use crate::reach::Cores;
use crate::run::Run;
use crate::{Algorithm, Edge, Error, Metric, Points, Tree};

/// The most boxes of another cell that a point is tested against. With many columns, more are near,
/// and coarser ones stand in for them.
const MOST_NEAR: usize = 48;

/// The charts of all cells, and how heavy an edge between any two of their groups can be.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Atlas {
    columns: usize,
    /// A binary tree over each cell's groups. A node comes just before its first child.
    nodes: Vec<Node>,
    /// For each node, a low and a high side per column.
    boxes: Vec<[f64; 2]>,
    /// The first node of each cell, unless it is empty.
    roots: Vec<Option<usize>>,
    /// Between the leaders, in the order of their rough dendrogram.
    gaps: Gaps,
    /// For each gap, and last for an open one.
    reaches: Vec<f64>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Node {
    groups: u32,
    /// In its cell, the number of the first of those.
    group: u32,
    /// The first and the last of their leaders' places.
    places: [u32; 2],
    /// That of the heaviest edge in any of them.
    reach: f64,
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

    /// For each other cell, the rows of this `cell` that may have an edge to it, if there are any.
    /// The `points` and their `groups` are as they were charted.
    ///
    /// # Errors
    /// If they do not fit the cell's chart, or a value is bad.
    pub fn borders(
        &self,
        cell: usize,
        points: Points,
        metric: Metric,
        groups: &[u32],
    ) -> Result<Vec<(usize, Vec<u32>)>, Error> {
        let missing = Error::NoSuchItem { row: cell, items: self.roots.len() };
        let own = self.roots.get(cell).copied().flatten().ok_or(missing)?;
        let count = self.nodes[own].groups as usize;
        check_count("groups of rows", groups.len(), points.rows())?;
        check_count("groups", groups.iter().max().map_or(0, |&last| last as usize + 1), count)?;
        metric.in_space(points, &Run::serial(Level::new()), |space| {
            check_count("columns", space.coordinates.columns(), self.columns)?;
            let others = self.roots.iter().enumerate().filter(|&(other, _)| other != cell);
            let borders = others.filter_map(|(other, &root)| {
                let mut near = Vec::new();
                self.approach(space, own, &[(root?, 0.0)], &mut near);
                let rows = self.within_reach(space, groups, count, &near);
                (!rows.is_empty()).then_some((other, rows))
            });
            Ok(borders.collect())
        })?
    }

    /// Lists each group under a `node` that is within reach of any `others`, with the nodes at or
    /// under those that it is, and their reaches.
    fn approach(&self, space: &Space, node: usize, others: &[Reached], found: &mut Vec<Near>) {
        let own = self.nodes[node];
        let mut waiting = VecDeque::from_iter(others.iter().map(|other| other.0));
        let mut near = Vec::new();
        while let Some(other) = waiting.pop_front() {
            let reach = self.reach(own.with(&self.nodes[other]));
            if space.gap(self.sides(node), self.sides(other)) > reach {
                continue;
            }
            match self.nodes[other].groups > own.groups && near.len() + waiting.len() < MOST_NEAR {
                true => waiting.extend(self.children(other)),
                false => near.push((other, reach)),
            }
        }
        if near.is_empty() {
            return;
        }
        if own.groups == 1 {
            found.push((own.group, near));
        } else {
            self.children(node)
                .into_iter()
                .for_each(|child| self.approach(space, child, &near, found));
        }
    }

    /// The rows that are themselves within reach of a node near their group.
    fn within_reach(&self, space: &Space, groups: &[u32], count: usize, near: &[Near]) -> Vec<u32> {
        if near.is_empty() {
            return Vec::new();
        }
        let mut lists: Vec<&[Reached]> = vec![&[]; count];
        near.iter().for_each(|(group, nodes)| lists[*group as usize] = nodes);
        let (mut point, mut sides) = (vec![0.0; self.columns], vec![[0.0; 2]; self.columns]);
        let rows = (0..).zip(groups).map(|(row, &group)| (row, lists[group as usize]));
        let rows = rows.filter(|(_, nodes)| !nodes.is_empty()).filter(|&(row, nodes)| {
            space.coordinates.load(row as usize, &mut point);
            sides.iter_mut().zip(&point).for_each(|(sides, &value)| *sides = [value; 2]);
            nodes.iter().any(|&(node, reach)| space.gap(&sides, self.sides(node)) <= reach)
        });
        rows.map(|(row, _)| row).collect()
    }

    /// That of the heaviest edge on the rough path between any two points of a node.
    fn reach(&self, Node { places: [first, last], reach, .. }: Node) -> f64 {
        let gap = self.gaps.heaviest(first as usize..last as usize) as usize;
        reach.max(self.reaches[gap.min(self.reaches.len() - 1)])
    }

    fn children(&self, node: usize) -> [usize; 2] {
        [node + 1, node + self.nodes[node].groups as usize / 2 * 2]
    }

    fn sides(&self, node: usize) -> &[[f64; 2]] {
        &self.boxes[node * self.columns..][..self.columns]
    }
}

/// A node, and the reach between it and another.
type Reached = (usize, f64);
/// A group, and the nodes within its reach.
type Near = (u32, Vec<Reached>);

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
