//! Borůvka's algorithm on a k-d tree, driven by certified neighbour lists.
//!
//! In each round the components find their lightest outgoing edges and merge along them. Nearly
//! all of those edges are on short lists of neighbours, found once. Whatever is not on a point's
//! list is at least its *radius* away, so a point searches the tree again only when its radius
//! does not rule out something lighter than its component's best.

mod components;
mod contract;
mod frontier;
mod lightest;
mod neighbours;
mod search;

use std::ops::Range;

use fearless_simd::dispatch;

use self::components::Components;
use self::contract::contract;
use self::frontier::Entry;
use self::lightest::{Lightest, Link};
use self::neighbours::NEIGHBOURS;
use super::Problem;
use crate::Edge;
use crate::kdtree::{KdTree, NONE};
use crate::kernel::lanes::LANES;
use crate::kernel::pages;
use crate::metric::{Key, Norm};
use crate::run::{Cancelled, Run, pieces};

/// One task's share of the tree.
struct Region {
    twigs: Range<usize>,
    leaves: Range<usize>,
}

/// What the passes of one round share.
struct Round<'a, N> {
    tree: &'a KdTree,
    norm: N,
    components: &'a Components,
    lightest: Lightest<'a, N>,
}

/// The forest's edges, unsorted.
pub(super) fn forest<N: Norm>(problem: &Problem<N>, run: &Run) -> Result<Vec<Edge>, Cancelled> {
    let (tree, repeats) = KdTree::new(problem.coordinates, run)?;
    run.advance(0.15);
    let links = link(&tree, problem, run)?;
    Ok(run.buffer(links.len() + repeats.len(), |index| match links.get(index) {
        Some(&(a, b)) => tree.edge(problem.norm, a, b),
        None => repeats[index - links.len()],
    }))
}

fn link<N: Norm>(tree: &KdTree, problem: &Problem<N>, run: &Run) -> Result<Vec<Link>, Cancelled> {
    let &Problem { norm, max_distance, .. } = problem;
    let regions = &regions(tree);
    let leaf_counts = || regions.iter().map(|region| region.leaves.len());
    let limit = Key::limit(norm, max_distance);

    let mut lists = run.buffer(tree.rows.len(), |_| [[0; LANES]; NEIGHBOURS]);
    let mut radii = run.buffer(tree.rows.len(), |_| [0; LANES]);
    let outputs = pieces(&mut lists, leaf_counts()).zip(pieces(&mut radii, leaf_counts()));
    run.for_each(regions.iter().zip(outputs), |(region, (lists, radii))| {
        let twigs = region.twigs.clone();
        dispatch!(run.level, simd => neighbours::find(simd, tree, norm, limit, twigs, lists, radii));
        run.advance(0.5 / regions.len() as f64);
    })?;

    let mut links = pages::with_capacity(tree.rows.len() * LANES);
    let mut components = Components::singletons(tree, run);
    let mut entries = run.buffer(components.count, |point| {
        let neighbour = lists[point / LANES][0][point % LANES];
        Entry {
            point: point as u32,
            neighbour,
            key: Key::of(tree.reduced(norm, point as u32, neighbour)),
        }
    });
    // The first round needs no search: a point whose list leaves its nearest in doubt just waits.
    let partner = |point: u32| {
        let Entry { neighbour, key, .. } = entries[point as usize];
        let certain = Key(radii.as_flattened()[point as usize]).clearly_above(key)
            && limit.clearly_above(key);
        match tree.row(point) {
            NONE => components.of(point),
            _ if certain => neighbour,
            _ => point,
        }
    };
    let link = |point| (point, entries[point as usize].neighbour);
    let numbers = contract(components.count, partner, link, &mut links, run)?;
    links.retain(|(a, b)| a != b);
    components.renumber(&numbers, tree, regions, run)?;
    drop(numbers);

    let mut frontiers: Vec<_> = pieces(&mut entries, leaf_counts().map(|n| n * LANES)).collect();
    let mut share = 0.25;
    while components.count > 1 {
        let lightest = Lightest::new(tree, norm, max_distance, components.count, run);
        let round = &Round { tree, norm, components: &components, lightest };
        run.for_each(&mut frontiers, |frontier| {
            dispatch!(run.level, simd => frontier::offer_neighbours(simd, round, &lists, frontier));
        })?;
        run.for_each(regions.iter().zip(pieces(&mut radii, leaf_counts())), |(region, radii)| {
            dispatch!(run.level, simd => search::search(simd, round, region, radii));
        })?;

        let link = |component| round.lightest.link(component);
        let partner = |component| link(component).map_or(component, |(_, b)| components.of(b));
        let link = |component| link(component).expect("a hooked component has a link");
        let numbers = contract(components.count, partner, link, &mut links, run)?;
        if numbers.components == components.count {
            break;
        }
        components.renumber(&numbers, tree, regions, run)?;
        share *= 0.75;
        run.advance(share / 3.0);
    }
    Ok(links)
}

/// Regions small enough that every thread gets many, even where searches are slow.
fn regions(tree: &KdTree) -> Vec<Region> {
    let twigs = (tree.twigs / 64).min(256 / tree.columns.pow(2)).max(1);
    let region = |first: usize| {
        let twigs = first..(first + twigs).min(tree.twigs);
        let leaves = tree.nodes[first].leaves().start..tree.nodes[twigs.end - 1].leaves().end;
        Region { twigs, leaves }
    };
    (0..tree.twigs).step_by(twigs).map(region).collect()
}
