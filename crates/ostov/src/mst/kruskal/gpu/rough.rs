//! A rough forest by Borůvka's rounds on estimates. Beside a GPU, survivors are what costs time, so
//! it pays to come far closer to the minimum than the processor's rough forest does.

use super::neighbours::Search;
use crate::bound::Tensors;
use crate::mst::kruskal::rough::settle_ties;
use crate::mst::merge::merge_parts;
use crate::mst::pairs::Pairs;
use crate::reach::{Cores, Reach};
use crate::run::{Run, ranges};
use crate::sample::spread;
use crate::sets::Sets;
use crate::{Edge, Error};

/// More pivots cost the GPU time, and fewer cost survivors. The sum is least for a multiple of the
/// root of the number of items.
const PIVOTS_PER_ROOT: usize = 400;
const NEIGHBOURS: usize = 2;
const TASK_EDGES: usize = 1 << 13;

/// This is `share` of the whole job.
pub(super) fn forest(
    pairs: &dyn Pairs,
    tensors: &Tensors,
    items: &[u32],
    mut share: f64,
    run: &Run,
) -> Result<Vec<Reach>, Error> {
    let (mut sets, mut parts, mut found) = (Sets::new(pairs.len()), items.len(), Vec::new());
    let mut wanted = (PIVOTS_PER_ROOT * items.len().isqrt()).min(items.len());
    let mut seekers = items.to_vec();
    let mut groups = Vec::from_iter(0..pairs.len() as u32);
    let mut pivots = Vec::from_iter(spread(wanted, items.len(), 0).map(|index| items[index]));
    while parts > 1 {
        let search = Search { tensors, groups: &groups, count: NEIGHBOURS, share, run };
        let guesses = search.nearest(&seekers, &pivots)?;
        let edge = |index: usize| {
            Some(Edge::new(seekers[index / search.count], pivots[guesses[index].place()?], 0.0))
        };
        let tasks = ranges(guesses.len(), TASK_EDGES);
        let edges = run.map(tasks, |indices| Vec::from_iter(indices.filter_map(edge)))?;
        let join = |edges: &Vec<_>| sets.join_all(edges, Edge::rows, |_| parts -= 1);
        let weigh = |edges: &Vec<_>| {
            let mut edges = edges.clone();
            pairs.weigh(&mut edges);
            Cores::default().raise_all(edges, pairs.max_distance())
        };
        found.extend(run.join(|| edges.iter().for_each(join), || run.map(&edges, weigh)).1?);

        if parts > 1 {
            groups = run.buffer(pairs.len(), |row| sets.find(row) as u32);
            pivots = sample(items, &groups, items.len() / wanted);
            let root = |item: &u32| groups[*item as usize] as usize;
            let largest = pivots.iter().map(root).max_by_key(|&root| sets.size(root));
            seekers = pivots.iter().copied().filter(|item| Some(root(item)) != largest).collect();
            // Larger groups need fewer of their items to find each other.
            (wanted, share) = (wanted - wanted / 3, 0.0);
        }
    }
    let forest = merge_parts(pairs.len(), found, run)?;
    Ok(settle_ties(pairs, forest, items, run)?)
}

/// The first of each group's `items`, and then one in every `step`.
fn sample(items: &[u32], groups: &[u32], step: usize) -> Vec<u32> {
    let mut seen = vec![0u32; groups.len()];
    let is_due = |&item: &u32| {
        let seen = &mut seen[groups[item as usize] as usize];
        std::mem::replace(seen, *seen + 1).is_multiple_of(step as u32)
    };
    items.iter().copied().filter(is_due).collect()
}
