//! Borůvka's algorithm under any distance. An item looks at all the others again only when its
//! nearest foreign one has joined its component.

use super::Pairs;
use crate::Edge;
use crate::edge::Ranked;
use crate::reach::{Cores, Reach};
use crate::run::{Cancelled, Run};
use crate::sets::Sets;

/// The forest's edges, unsorted.
pub(super) fn forest(
    pairs: &dyn Pairs,
    cores: &Cores,
    items: &[u32],
    run: &Run,
) -> Result<Vec<Reach>, Cancelled> {
    let (mut sets, mut forest) = (Sets::new(pairs.len()), Vec::new());
    // Each item that may have a wanted edge out of its component, and the lightest when last seen.
    let mut nearest: Vec<_> = items.iter().map(|&item| (item, Some(Reach::default()))).collect();
    let mut share = 0.5;
    while !nearest.is_empty() {
        let components = run.buffer(pairs.len(), |item| sets.find(item));
        let is_inner =
            |edge: &Edge| components[edge.low as usize] == components[edge.high as usize];
        let part = share / nearest.len() as f64;
        run.for_each(&mut nearest, |(item, lightest)| {
            if lightest.is_some_and(|held| is_inner(&held.edge)) {
                let edges = items.iter().map(|&other| Edge::new(*item, other, 0.0));
                let mut edges: Vec<_> = edges.filter(|edge| !is_inner(edge)).collect();
                pairs.weigh(&mut edges);
                *lightest = cores
                    .raise_all(edges, pairs.max_distance())
                    .into_iter()
                    .min_by_key(Reach::rank);
            }
            run.advance(part);
        })?;
        nearest.retain(|(_, lightest)| lightest.is_some());

        let mut chosen = vec![None; pairs.len()];
        for &(item, edge) in &nearest {
            let held = &mut chosen[components[item as usize]];
            *held = held.iter().copied().chain(edge).min_by_key(Reach::rank);
        }
        forest.extend(
            chosen.into_iter().flatten().filter(|reach| sets.join(reach.edge.rows()).is_some()),
        );
        share /= 2.0;
    }
    Ok(forest)
}
