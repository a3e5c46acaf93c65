//! A cell's tree in outline: its points in groups, each a branch with a box round it.

use fearless_simd::Level;
use serde::{Deserialize, Serialize};

use super::check_count;
use crate::run::Run;
use crate::sets::Sets;
use crate::{Error, Metric, Points, Tree};

/// Two branches that have this many points each stay apart.
const GROUP: usize = 32;
/// The heaviest one in this many edges join no groups: an outlier would widen its group's reach.
const EDGES_PER_HEAVY: usize = 128;

/// What the other cells need to know of one, in about a fiftieth of its size.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Chart {
    /// For each group, a low and a high side per column.
    pub(super) boxes: Vec<[f64; 2]>,
    /// The heaviest edge in each group.
    pub(super) heaviest: Vec<f64>,
    /// Two groups, and the heaviest edge on the path between their leaders.
    pub(super) links: Vec<(u32, u32, f64)>,
}

impl Chart {
    /// Charts a cell's `points` by their `tree`. Also returns the row that leads each group, and
    /// the group of each row.
    ///
    /// # Errors
    /// If the tree has another number of items, and as for [`Cuts::new`](super::Cuts::new).
    pub fn new(
        points: Points,
        metric: Metric,
        tree: &Tree,
    ) -> Result<(Self, Vec<u32>, Vec<u32>), Error> {
        let (rows, edges) = (points.rows(), &tree.edges);
        check_count("rows in the tree", tree.items, rows)?;
        let heavy =
            (edges.len() - edges.partition_point(|edge| edge.weight == 0.0)) / EDGES_PER_HEAVY;
        let (mut sets, mut heaviest, mut links) = (Sets::new(rows), vec![0.0; rows], Vec::new());
        // A set's root leads it. One that is linked stays a root, since it only takes in smaller sets.
        for (index, edge) in edges.iter().enumerate() {
            sets.look_ahead(|steps| edges.get(index + steps).map(|edge| edge.rows()));
            let (a, b) = (sets.root(edge.low as usize), sets.root(edge.high as usize));
            if index + heavy >= edges.len() || sets.size(a).min(sets.size(b)) >= GROUP {
                links.push((a, b, edge.weight));
            } else if let Some((leader, _)) = sets.join((a, b)) {
                heaviest[leader] = edge.weight;
            }
        }

        let leaders = Vec::from_iter((0..rows).filter(|&row| sets.root(row) == row));
        let mut groups = vec![0; rows];
        leaders.iter().zip(0..).for_each(|(&leader, group)| groups[leader] = group);
        (0..rows).for_each(|row| groups[row] = groups[sets.root(row)]);
        let boxes = metric.in_space(points, &Run::serial(Level::new()), |space| {
            let mut point = vec![0.0; space.coordinates.columns()];
            let mut boxes = vec![[f64::MAX, f64::MIN]; leaders.len() * point.len()];
            for (row, &group) in groups.iter().enumerate() {
                space.coordinates.load(row, &mut point);
                for (sides, &value) in boxes[group as usize * point.len()..].iter_mut().zip(&point)
                {
                    *sides = [value.min(sides[0]), value.max(sides[1])];
                }
            }
            boxes
        })?;
        let chart = Self {
            boxes,
            heaviest: leaders.iter().map(|&leader| heaviest[leader]).collect(),
            links: links.into_iter().map(|(a, b, weight)| (groups[a], groups[b], weight)).collect(),
        };
        Ok((chart, leaders.into_iter().map(|leader| leader as u32).collect(), groups))
    }
}
