//! The part of a shard that never changes: its vertices, and their ends of edges.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Ownership;
use crate::{Edge, Error};

/// One vertex's end of an edge.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Link {
    weight: f64,
    /// By its place in the shard.
    pub vertex: u32,
    /// By its number in the graph.
    neighbour: u32,
    /// The shard of the neighbour, and the door there that leads to its end of this edge.
    pub shard: u32,
    pub door: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Links {
    /// Each vertex's number in the graph, and where its links start.
    numbers: Vec<u32>,
    starts: Vec<u32>,
    /// By vertex, lightest first.
    pub all: Vec<Link>,
    /// For each shard, the links to it. Two shards list their edges alike, so a place in this list,
    /// a door, is all the address that a message needs.
    pub doors: Vec<Vec<u32>>,
}

impl Links {
    /// From the sorted, distinct edges between the shard `own` and each shard.
    pub fn new(ownership: &Ownership, own: usize, shared: Vec<Vec<Edge>>) -> Result<Self, Error> {
        let mut all = Vec::new();
        let mut doors = Vec::new();
        for (shard, edges) in shared.into_iter().enumerate() {
            let first = all.len();
            for edge in edges {
                let ends = [(edge.low, edge.high), (edge.high, edge.low)];
                for (owner, (vertex, neighbour)) in ownership.owners(&edge).into_iter().zip(ends) {
                    if owner == own {
                        // The two ends of an inner edge are side by side.
                        let door = (all.len() - first) as u32 ^ u32::from(shard == own);
                        let (weight, shard) = (edge.weight, shard as u32);
                        all.push(Link { weight, vertex, neighbour, shard, door });
                    }
                }
            }
            doors.push(vec![0; all.len() - first]);
        }
        let count = u32::try_from(all.len()).map_err(|_| Error::BadParameter {
            name: "the number of edge ends in one shard",
            value: all.len() as f64,
            expected: "below 2^32",
        })?;
        all.shrink_to_fit();
        all.sort_unstable_by_key(|link| link.vertex);
        let (mut numbers, mut starts, mut place) = (Vec::new(), Vec::new(), 0);
        for links in all.chunk_by_mut(|a, b| a.vertex == b.vertex) {
            let number = links[0].vertex;
            links
                .sort_unstable_by_key(|link| Edge::new(number, link.neighbour, link.weight).rank());
            starts.push(place);
            for link in links {
                let door = link.door ^ u32::from(link.shard as usize == own);
                doors[link.shard as usize][door as usize] = place;
                link.vertex = numbers.len() as u32;
                place += 1;
            }
            numbers.push(number);
        }
        starts.push(count);
        Ok(Self { numbers, starts, all, doors })
    }

    pub fn vertices(&self) -> usize {
        self.numbers.len()
    }

    pub fn of(&self, vertex: usize) -> Range<u32> {
        self.starts[vertex]..self.starts[vertex + 1]
    }

    pub fn edge(&self, link: u32) -> Edge {
        let link = &self.all[link as usize];
        Edge::new(self.numbers[link.vertex as usize], link.neighbour, link.weight)
    }

    pub fn is_low_end(&self, link: u32) -> bool {
        self.edge(link).high == self.all[link as usize].neighbour
    }

    pub fn bytes(&self) -> usize {
        size_of::<u32>() * (2 * self.vertices() + self.all.len()) + size_of_val(&self.all[..])
    }
}
