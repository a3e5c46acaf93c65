//! A flat k-d tree, eight wide: a leaf is up to eight points and a node up to eight boxes.
//!
//! A point is known by its *position*, `leaf * 8 + lane`, and a node's child by its *slot*,
//! `node * 8 + lane`. The nodes just above the leaves are *twigs*; they come first, and every
//! other node comes after its children.

mod branches;
mod cells;
pub(crate) mod cores;
mod twigs;
mod walk;

use std::ops::Range;

pub(crate) use cores::Cores;
pub(crate) use walk::{Visitor, Walker};

use crate::Edge;
use crate::coordinates::Coordinates;
use crate::kernel::lanes::{LANES, Lanes};
use crate::kernel::memory;
use crate::metric::Norm;
use crate::reach::Reach;
use crate::run::{Cancelled, Run};

/// The row of an unused lane, and the parent of the root.
pub(crate) const NONE: u32 = u32::MAX;

pub(crate) struct KdTree {
    pub columns: usize,
    /// One line per leaf and column.
    coordinates: Vec<Lanes>,
    pub rows: Vec<[u32; LANES]>,
    pub nodes: Vec<Node>,
    /// The low and the high sides of the children's boxes, per node and column.
    boxes: Vec<[Lanes; 2]>,
    pub twigs: usize,
    pub cores: Cores,
}

#[derive(Clone, Copy)]
pub(crate) struct Node {
    /// Leaves in a twig, where they are consecutive; nodes otherwise.
    pub children: [u32; LANES],
    pub lowest_rows: [u32; LANES],
    pub len: u32,
    pub parent_slot: u32,
}

impl Node {
    const EMPTY: Self =
        Self { children: [0; LANES], lowest_rows: [NONE; LANES], len: 0, parent_slot: NONE };

    /// The leaves of a twig.
    pub fn leaves(&self) -> Range<usize> {
        self.children[0] as usize..(self.children[0] + self.len) as usize
    }
}

impl KdTree {
    /// Builds the tree of the distinct points. Each repeated row is left out, and joined to the
    /// first like it by one of the returned edges, which have room for the rest of the forest.
    pub fn new(coordinates: &Coordinates, run: &Run) -> Result<(Self, Vec<Edge>), Cancelled> {
        let width = coordinates.columns() + 1;
        let mut table = cells::table(coordinates, run)?;
        let mut spare = run.buffer(table.len(), |_| 0.0);
        let cells = cells::divide(&mut table, &mut spare, width, 0, run)?;
        let mut repeats = memory::with_capacity(coordinates.rows());
        cells.iter().for_each(|cell| repeats.extend(&cell.repeats));
        let mut tree = twigs::grow(&cells, coordinates.columns(), run)?;
        branches::join(&mut tree, &cells, run);
        Ok((tree, repeats))
    }

    #[inline(always)]
    pub fn leaf(&self, leaf: usize) -> &[Lanes] {
        &self.coordinates[leaf * self.columns..][..self.columns]
    }

    #[inline(always)]
    pub fn child(&self, slot: usize) -> usize {
        self.nodes[slot / LANES].children[slot % LANES] as usize
    }

    #[inline(always)]
    pub fn boxes(&self, node: usize) -> &[[Lanes; 2]] {
        &self.boxes[node * self.columns..][..self.columns]
    }

    #[inline(always)]
    pub fn point(&self, position: u32) -> impl Iterator<Item = f64> {
        let position = position as usize;
        self.leaf(position / LANES).iter().map(move |line| line.0[position % LANES])
    }

    #[inline(always)]
    pub fn row(&self, position: u32) -> u32 {
        self.rows.as_flattened()[position as usize]
    }

    /// The deciding reduced distance between two positions, raised to their core distances.
    #[inline(always)]
    pub fn reduced(&self, norm: impl Norm, a: u32, b: u32) -> f64 {
        let plain = self.plain_reduced(norm, a, b);
        match self.cores.of_point(a).zip(self.cores.of_point(b)) {
            Some(((a, _), (b, _))) => plain.max(a.max(b)),
            None => plain,
        }
    }

    #[inline(always)]
    fn plain_reduced(&self, norm: impl Norm, a: u32, b: u32) -> f64 {
        // With a constant count the loop unrolls, which halves the cost for the commonest data.
        match self.columns {
            2 => self.reduced_over(2, norm, a as usize, b as usize),
            3 => self.reduced_over(3, norm, a as usize, b as usize),
            columns => self.reduced_over(columns, norm, a as usize, b as usize),
        }
    }

    #[inline(always)]
    fn reduced_over(&self, columns: usize, norm: impl Norm, a: usize, b: usize) -> f64 {
        let leaf = |position| &self.coordinates[position / LANES * columns..][..columns];
        norm.reduced(leaf(a).iter().zip(leaf(b)).map(|(x, y)| x.0[a % LANES] - y.0[b % LANES]))
    }

    #[inline(always)]
    pub fn edge(&self, norm: impl Norm, a: u32, b: u32) -> Reach {
        let plain = norm.distance(self.plain_reduced(norm, a, b));
        let cores = self.cores.of_point(a).zip(self.cores.of_point(b));
        let weight = cores.map_or(plain, |((_, a), (_, b))| plain.max(a.max(b)));
        Reach { edge: Edge::new(self.row(a), self.row(b), weight), plain }
    }

    /// An edge that comes no later than any from this position to a point under this slot.
    pub fn edge_bound(&self, norm: impl Norm, position: u32, slot: usize) -> Reach {
        let (node, lane) = (slot / LANES, slot % LANES);
        let sides = self.point(position).zip(self.boxes(node));
        let gaps = sides.enumerate().map(|(column, (x, [low, high]))| {
            let (low, high) = (low.0[lane], high.0[lane]);
            let round =
                norm.side(column).map_or(f64::INFINITY, |side| side - (high - x).max(x - low));
            (x - x.max(low).min(high)).abs().min(round)
        });
        let plain = norm.distance(norm.reduced(gaps));
        let cores = self.cores.of_point(position).zip(self.cores.of_nodes.get(node));
        let weight =
            cores.map_or(plain, |((_, own), line)| plain.max(own.max(line.distances.0[lane])));
        Reach {
            edge: Edge::new(self.row(position), self.nodes[node].lowest_rows[lane], weight),
            plain,
        }
    }
}
