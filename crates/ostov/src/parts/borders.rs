//! Which points of a cell may have an edge to another cell.
//!
//! A pair that is farther apart than the heaviest edge on its rough path is not in the true tree.
//! That edge is on the way from one of the two points to its leader, or else between the leaders.
//! The pair is left to that point, or else to the one whose leader comes later in the lineup, which
//! is on the smaller side of the edge. So a point *visits* the cells that are within its own reach,
//! and an outlier does not draw in all that is around it.

use std::collections::VecDeque;

use fearless_simd::Level;

use super::atlas::Node;
use super::{Atlas, Groups, check_count};
use crate::metric::Space;
use crate::run::Run;
use crate::{Error, Metric, Points};

/// The most boxes that a point is tested against. Where more are near, coarser ones stand in.
const MOST_NEAR: usize = 64;
/// A box is split only if that may shorten its reach by more than this factor.
const WORTH_NARROWING: f64 = 1.25;

impl Atlas {
    /// The rows of a `cell` that visit each other cell and, under its own number, those that may have
    /// an edge to a visitor. No list is empty. The `points` and `groups` are as they were charted.
    ///
    /// # Errors
    /// If they do not fit the cell's chart, or a value is bad.
    pub fn borders(
        &self,
        cell: usize,
        points: Points,
        metric: Metric,
        groups: &Groups,
    ) -> Result<Vec<(usize, Vec<u32>)>, Error> {
        let missing = Error::NoSuchItem { row: cell, items: self.roots.len() };
        let own = self.roots.get(cell).copied().flatten().ok_or(missing)?;
        check_count("charted rows", groups.of_rows.len(), points.rows())?;
        check_count("groups", groups.leaders().len(), self.nodes[own].groups as usize)?;
        metric.in_space(points, &Run::serial(Level::new()), |space| {
            check_count("columns", space.coordinates.columns(), self.columns)?;
            let borders = self.roots.iter().enumerate().filter_map(|(other, &root)| {
                let search = Search { atlas: self, space, is_visit: other != cell };
                let others = match search.is_visit {
                    true => vec![root?],
                    false => {
                        self.roots.iter().flatten().copied().filter(|&root| root != own).collect()
                    }
                };
                let mut near = Vec::new();
                search.approach(own, others.into(), &mut near);
                let rows = if near.is_empty() { Vec::new() } else { search.rows(groups, &near) };
                (!rows.is_empty()).then_some((other, rows))
            });
            Ok(borders.collect())
        })?
    }
}

/// A node of another cell, and how far from it a group's points matter, whatever their own paths.
type Reached = (usize, f64);
/// A group, and the nodes within its reach.
type Near = (u32, Vec<Reached>);

struct Search<'a> {
    atlas: &'a Atlas,
    space: &'a Space<'a>,
    /// Whether only the pairs count that are left to this cell's points.
    is_visit: bool,
}

impl Search<'_> {
    /// Lists each group under a `node` that is within reach of any `others`.
    fn approach(&self, node: usize, mut others: VecDeque<usize>, found: &mut Vec<Near>) {
        let (atlas, own) = (self.atlas, &self.atlas.nodes[node]);
        // Smaller boxes would not bring the reach much below this.
        let least = own.reach.max(atlas.reach(own.places[0].saturating_sub(1)..own.places[1]));
        let least = self.space.widened(least, WORTH_NARROWING);
        let mut near = Vec::new();
        while let Some(other) = others.pop_front() {
            let reach = self.reach(own, &atlas.nodes[other]);
            if self.space.gap(atlas.sides(node), atlas.sides(other)) > reach.max(own.reach) {
                continue;
            }
            let is_coarse = reach > least && atlas.nodes[other].groups > own.groups;
            match is_coarse && near.len() + others.len() < MOST_NEAR {
                true => others.extend(atlas.children(other)),
                false => near.push((other, reach)),
            }
        }
        if near.is_empty() {
            return;
        }
        if own.groups == 1 {
            found.push((own.group, near));
        } else {
            for child in atlas.children(node) {
                self.approach(child, near.iter().map(|other| other.0).collect(), found);
            }
        }
    }

    /// That of the rough paths from the leaders of one node to the points of another.
    fn reach(&self, own: &Node, other: &Node) -> f64 {
        let ([first, last], [other_first, other_last]) = (own.places, other.places);
        match self.is_visit {
            true if other_first < last => self.atlas.reach(other_first..last),
            true => 0.0,
            false => {
                self.atlas.reach(first.min(other_first)..last.max(other_last)).max(other.reach)
            }
        }
    }

    /// The rows that are themselves within reach of a node near their group.
    fn rows(&self, groups: &Groups, near: &[Near]) -> Vec<u32> {
        let Self { atlas, space, .. } = self;
        let mut lists: Vec<&[Reached]> = vec![&[]; groups.leaders().len()];
        near.iter().for_each(|(group, nodes)| lists[*group as usize] = nodes);
        let (mut point, mut sides) = (vec![0.0; atlas.columns], vec![[0.0; 2]; atlas.columns]);
        let rows = groups.of_rows.iter().map(|&group| lists[group as usize]).enumerate();
        let rows = rows.filter(|(_, nodes)| !nodes.is_empty()).filter(|&(row, nodes)| {
            space.coordinates.load(row, &mut point);
            sides.iter_mut().zip(&point).for_each(|(sides, &value)| *sides = [value; 2]);
            let own = space.reach(groups.paths[row]);
            nodes
                .iter()
                .any(|&(node, reach)| space.gap(&sides, atlas.sides(node)) <= reach.max(own))
        });
        rows.map(|(row, _)| row as u32).collect()
    }
}
