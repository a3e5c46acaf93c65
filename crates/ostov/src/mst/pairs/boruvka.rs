//! Borůvka's algorithm under any distance. An item lists its nearest foreign ones. It looks at all
//! the others again only when those have joined its component, and one off the list could still
//! beat the component's best edge. The largest component never looks.

use super::Pairs;
use crate::Edge;
use crate::edge::Ranked;
use crate::reach::{Cores, Reach};
use crate::run::{Cancelled, Run};
use crate::sets::Sets;

const LISTED: usize = 12;

struct List {
    item: u32,
    /// The lightest edges out of its component, in order.
    edges: Vec<Reach>,
    /// Every other such edge comes after this.
    floor: Reach,
}

/// The forest's edges, unsorted.
pub(super) fn forest(
    pairs: &dyn Pairs,
    cores: &Cores,
    items: &[u32],
    run: &Run,
) -> Result<Vec<Reach>, Cancelled> {
    let (mut sets, mut forest) = (Sets::new(pairs.len()), Vec::new());
    let (floor, none) = (Reach::after(f64::NEG_INFINITY), Reach::after(pairs.max_distance()));
    let mut lists =
        Vec::from_iter(items.iter().map(|&item| List { item, edges: Vec::new(), floor }));
    let mut share = 0.5;
    loop {
        let components = run.buffer(pairs.len(), |item| sets.find(item));
        let component = |item: u32| components[item as usize];
        let largest = items.iter().map(|&item| component(item)).max_by_key(|&root| sets.size(root));
        let lightest = |lists: &[List]| {
            let mut lightest = vec![none; pairs.len()];
            for list in lists.iter().filter(|list| Some(component(list.item)) != largest) {
                let held = &mut lightest[component(list.item)];
                *held =
                    std::cmp::min_by_key(*held, *list.edges.first().unwrap_or(held), Reach::rank);
            }
            lightest
        };
        for list in &mut lists {
            list.edges.retain(|reach| component(reach.edge.low) != component(reach.edge.high));
        }
        let listed = lightest(&lists);
        run.for_each(&mut lists, |list| {
            let own = component(list.item);
            if Some(own) != largest && list.floor.rank() < listed[own].rank() {
                let foreign = items.iter().filter(|&&other| component(other) != own);
                list.renew(pairs, cores, foreign.copied());
            }
            run.advance(share / items.len() as f64);
        })?;

        let before = forest.len();
        let found = lightest(&lists).into_iter().filter(|reach| reach.rank() < none.rank());
        forest.extend(found.filter(|reach| sets.join(reach.edge.rows()).is_some()));
        if forest.len() == before {
            return Ok(forest);
        }
        share /= 2.0;
    }
}

impl List {
    fn renew(&mut self, pairs: &dyn Pairs, cores: &Cores, foreign: impl Iterator<Item = u32>) {
        let mut edges = Vec::with_capacity(pairs.len());
        edges.extend(foreign.map(|other| Edge::new(self.item, other, 0.0)));
        pairs.weigh(&mut edges);
        self.edges.clear();
        self.floor = Reach::after(pairs.max_distance());
        for edge in edges {
            if edge.weight <= self.floor.edge.weight {
                self.offer(cores.raise(edge));
            }
        }
    }

    fn offer(&mut self, reach: Reach) {
        if reach.rank() < self.floor.rank() {
            self.edges.insert(self.edges.partition_point(|held| held.rank() < reach.rank()), reach);
            self.edges.truncate(LISTED);
            self.floor = *self.edges.get(LISTED - 1).unwrap_or(&self.floor);
        }
    }
}
