//! A cell's tree in outline: its points in groups, each a branch with a box round it.

use fearless_simd::Level;
use serde::{Deserialize, Serialize};

use super::check_count;
use crate::run::Run;
use crate::sets::Sets;
use crate::{Edge, Error, Metric, Points, Tree};

/// Two branches that have this many points each stay apart.
const GROUP: usize = 32;
/// The heaviest one in this many edges join no groups: an outlier would widen its group's reach.
const EDGES_PER_HEAVY: usize = 128;

/// What the other cells need to know of one, in a small share of its size.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Chart {
    /// For each group, a low and a high side per column.
    pub(super) boxes: Vec<[f64; 2]>,
    /// The heaviest edge in each group.
    pub(super) heaviest: Vec<f64>,
    /// Two groups, and the heaviest edge on the path between their leaders.
    pub(super) links: Vec<(u32, u32, f64)>,
}

/// The groups of a [`Chart`], row by row. They stay with the cell.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Groups {
    leaders: Vec<u32>,
    pub(super) of_rows: Vec<u32>,
    /// The heaviest edge on the path from each row to its leader.
    pub(super) paths: Vec<f64>,
}

impl Groups {
    /// The row that leads each group.
    pub fn leaders(&self) -> &[u32] {
        &self.leaders
    }

    /// Also returns the edges that join no groups, each between two leaders.
    fn new(Tree { items, edges, .. }: &Tree) -> (Self, Vec<Edge>) {
        let copies = edges.partition_point(|edge| edge.weight == 0.0);
        let light = edges.len() - (edges.len() - copies) / EDGES_PER_HEAVY;
        let (mut sets, mut links, mut joins) =
            (Sets::new(*items), Vec::new(), Vec::with_capacity(light));
        // A set's root leads it. One that is linked stays a root: it takes in only smaller sets.
        for (index, edge) in edges.iter().enumerate() {
            sets.look_ahead(|steps| edges.get(index + steps).map(Edge::rows));
            let (a, b) = (sets.root(edge.low as usize), sets.root(edge.high as usize));
            if index >= light || sets.size(a).min(sets.size(b)) >= GROUP {
                links.push(Edge::new(a as u32, b as u32, edge.weight));
            } else if let Some((kept, absorbed)) = sets.join((a, b)) {
                joins.push((kept as u32, absorbed as u32, edge.weight));
            }
        }

        let leaders = Vec::from_iter(
            (0..*items as u32).filter(|&row| sets.root(row as usize) == row as usize),
        );
        let (mut of_rows, mut paths) = (vec![0; *items], vec![0.0; *items]);
        leaders.iter().zip(0..).for_each(|(&leader, group)| of_rows[leader as usize] = group);
        for (kept, absorbed, weight) in joins.into_iter().rev() {
            of_rows[absorbed as usize] = of_rows[kept as usize];
            paths[absorbed as usize] = weight.max(paths[kept as usize]);
        }
        (Self { leaders, of_rows, paths }, links)
    }
}

impl Chart {
    /// Charts a cell's `points` by their `tree`.
    ///
    /// # Errors
    /// If the tree has another number of items, and as for [`Cuts::new`](super::Cuts::new).
    pub fn new(points: Points, metric: Metric, tree: &Tree) -> Result<(Self, Groups), Error> {
        check_count("rows in the tree", tree.items, points.rows())?;
        let (groups, links) = Groups::new(tree);
        let group = |row: u32| groups.of_rows[row as usize];
        let links = links.iter().map(|link| (group(link.low), group(link.high), link.weight));
        let chart = metric.in_space(points, &Run::serial(Level::new()), |space| {
            let (count, mut point) = (groups.leaders.len(), vec![0.0; space.coordinates.columns()]);
            let mut boxes = vec![[f64::MAX, f64::MIN]; count * point.len()];
            let mut heaviest = vec![0.0; count];
            for (row, (&group, path)) in groups.of_rows.iter().zip(&groups.paths).enumerate() {
                space.coordinates.load(row, &mut point);
                for (sides, &value) in boxes[group as usize * point.len()..].iter_mut().zip(&point)
                {
                    *sides = [value.min(sides[0]), value.max(sides[1])];
                }
                heaviest[group as usize] = path.max(heaviest[group as usize]);
            }
            Self { boxes, heaviest, links: links.collect() }
        })?;
        Ok((chart, groups))
    }
}
