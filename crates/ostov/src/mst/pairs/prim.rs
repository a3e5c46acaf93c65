//! Prim's algorithm under any distance.

use super::Pairs;
use crate::Edge;
use crate::edge::Ranked;
use crate::reach::{Cores, Reach};
use crate::run::{Cancelled, Run};

const TASK_ITEMS: usize = 1 << 11;

/// The forest's edges, unsorted.
pub(super) fn forest(
    pairs: &dyn Pairs,
    cores: &Cores,
    items: &[u32],
    run: &Run,
) -> Result<Vec<Reach>, Cancelled> {
    let mut outside = items.to_vec();
    // Each outside item's lightest edge to the tree.
    let mut reaches = vec![Reach::after(f64::INFINITY); items.len()];
    let (mut forest, mut place) = (Vec::new(), 0);
    while !outside.is_empty() {
        let (newest, edge) = (outside.swap_remove(place), reaches.swap_remove(place));
        forest.extend(
            Some(edge).filter(|reach| reach.edge.weight <= pairs.max_distance().min(f64::MAX)),
        );
        let tasks = outside.chunks(TASK_ITEMS).zip(reaches.chunks_mut(TASK_ITEMS));
        let nearest =
            run.map(tasks.zip((0..).step_by(TASK_ITEMS)), |((items, reaches), first)| {
                let mut edges: Vec<_> =
                    items.iter().map(|&item| Edge::new(newest, item, 0.0)).collect();
                pairs.weigh(&mut edges);
                // Weights alone settle nearly every comparison.
                let mut nearest = 0;
                for (place, edge) in edges.into_iter().enumerate() {
                    if edge.weight <= reaches[place].edge.weight {
                        let reach = cores.raise(edge);
                        reaches[place] = std::cmp::min_by_key(reaches[place], reach, Reach::rank);
                    }
                    if reaches[place].edge.weight <= reaches[nearest].edge.weight
                        && reaches[place].rank() < reaches[nearest].rank()
                    {
                        nearest = place;
                    }
                }
                (reaches[nearest].rank(), first + nearest)
            })?;
        place = nearest.into_iter().min().map_or(0, |(_, place)| place);
        run.advance(2.0 * outside.len() as f64 / (items.len() as f64).powi(2));
    }
    Ok(forest)
}
