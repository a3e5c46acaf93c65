//! Which shard has which vertices and edges.

use fearless_simd::Level;
use foldhash::HashMap;

use crate::run::Run;
use crate::sets::Sets;
use crate::sort::sort_edges;
use crate::{Edge, Error, MAX_ITEMS};

/// Two vertices, in either order, and a weight.
type Triple = (u32, u32, f64);

/// A range of vertex numbers for each shard. Ranges keep neighbours together where the numbering
/// does, as in road maps and meshes.
#[derive(Clone, Debug)]
pub struct Ownership {
    borders: Vec<u32>,
}

impl Ownership {
    /// Each border is the first vertex of a shard, so there is one shard more than `borders`.
    pub fn new(mut borders: Vec<u32>) -> Self {
        borders.sort_unstable();
        Self { borders }
    }

    /// For each shard, those of the `edges` that it owns an end of. Loops are dropped.
    ///
    /// # Errors
    /// If a weight is not finite, or a vertex is not below [`MAX_ITEMS`].
    pub fn deal(&self, edges: impl IntoIterator<Item = Triple>) -> Result<Vec<Vec<Triple>>, Error> {
        let mut hands = vec![Vec::new(); self.shards()];
        for edge in edges {
            if let Some([first, second]) = checked(edge)?.map(|edge| self.owners(&edge)) {
                hands[first].push(edge);
                if second != first {
                    hands[second].push(edge);
                }
            }
        }
        Ok(hands)
    }

    /// For each shard, the sorted forest of the edges between it and the shard `own`.
    ///
    /// Both shards drop the same edges without a message. The protocol would reject a vertex's
    /// surplus edges one at a time, with a round trip for each.
    pub(super) fn shared_forests(
        &self,
        own: usize,
        edges: impl IntoIterator<Item = Triple>,
    ) -> Result<Vec<Vec<Edge>>, Error> {
        let mut shared = vec![Vec::new(); self.shards()];
        for edge in edges {
            let Some(edge) = checked(edge)? else { continue };
            match self.owners(&edge) {
                [first, second] if first == own => shared[second].push(edge),
                [first, second] if second == own => shared[first].push(edge),
                _ => {}
            }
        }
        shared.into_iter().map(forest).collect()
    }

    pub(super) fn shards(&self) -> usize {
        self.borders.len() + 1
    }

    pub(super) fn owners(&self, edge: &Edge) -> [usize; 2] {
        [edge.low, edge.high].map(|vertex| self.borders.partition_point(|&first| first <= vertex))
    }
}

/// `None` for a loop.
fn checked((a, b, weight): Triple) -> Result<Option<Edge>, Error> {
    // The sum turns -0 into 0, so that they tie.
    let edge = Edge::new(a, b, weight + 0.0);
    if edge.high as usize >= MAX_ITEMS {
        return Err(Error::TooManyItems { items: edge.high as usize + 1 });
    }
    if a != b && !weight.is_finite() {
        return Err(Error::BadDistance { rows: (a as usize, b as usize), value: weight });
    }
    Ok((a != b).then_some(edge))
}

/// Kruskal's algorithm, in memory that follows the edges and not the highest vertex.
fn forest(edges: Vec<Edge>) -> Result<Vec<Edge>, Error> {
    let mut edges = sort_edges(edges, &Run::serial(Level::new()))?;
    let mut numbers = HashMap::<u32, u32>::default();
    let mut number = |vertex| {
        let next = numbers.len() as u32;
        *numbers.entry(vertex).or_insert(next) as usize
    };
    let mut sets = Sets::new(MAX_ITEMS.min(2 * edges.len()));
    edges.retain(|edge| sets.join((number(edge.low), number(edge.high))).is_some());
    edges.shrink_to_fit();
    Ok(edges)
}
