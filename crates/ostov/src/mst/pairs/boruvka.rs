//! Borůvka's algorithm under any distance. An item looks at all the others again only when its
//! nearest foreign one has joined its component.

use super::Pairs;
use crate::Edge;
use crate::mst::merge::merge;
use crate::run::{Cancelled, Run};
use crate::sets::Sets;

/// The forest's edges, sorted.
pub(super) fn forest(pairs: &dyn Pairs, items: &[u32], run: &Run) -> Result<Vec<Edge>, Cancelled> {
    let (mut sets, mut forest) = (Sets::new(pairs.len()), Vec::new());
    // Each item that may have a wanted edge out of its component, and the lightest when last seen.
    let mut nearest: Vec<_> =
        items.iter().map(|&item| (item, Some(Edge::new(0, 0, 0.0)))).collect();
    let mut share = 0.5;
    while !nearest.is_empty() {
        let components = run.buffer(pairs.len(), |item| sets.find(item));
        let is_inner =
            |edge: &Edge| components[edge.low as usize] == components[edge.high as usize];
        let part = share / nearest.len() as f64;
        run.for_each(&mut nearest, |(item, lightest)| {
            if lightest.as_ref().is_some_and(is_inner) {
                let edges = items.iter().map(|&other| Edge::new(*item, other, 0.0));
                let mut edges: Vec<_> = edges.filter(|edge| !is_inner(edge)).collect();
                pairs.weigh(&mut edges);
                edges.retain(|edge| edge.weight <= pairs.max_distance());
                *lightest = edges.into_iter().min_by_key(Edge::rank);
            }
            run.advance(part);
        })?;
        nearest.retain(|(_, lightest)| lightest.is_some());

        let mut chosen = vec![None; pairs.len()];
        for &(item, edge) in &nearest {
            let held = &mut chosen[components[item as usize]];
            *held = held.iter().copied().chain(edge).min_by_key(Edge::rank);
        }
        forest.extend(chosen.into_iter().flatten().filter(|edge| sets.join(edge.rows()).is_some()));
        share /= 2.0;
    }
    merge(pairs.len(), forest, run)
}
