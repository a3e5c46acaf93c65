//! Borůvka's algorithm on a k-d tree, driven by certified neighbour lists.
//!
//! In each round the components find their lightest outgoing edges and merge along them. Nearly
//! all of those edges are on short lists of neighbours, found once. Whatever is not on a point's
//! list is at least its *radius* away, so a point searches the tree again only when its radius
//! does not rule out something lighter than its component's best.

mod components;
mod cores;
mod frontier;
mod lightest;
mod neighbours;
mod search;

use std::ops::Range;
use std::sync::atomic::AtomicU32;

use fearless_simd::dispatch;

use self::components::Components;
use self::frontier::Entry;
use self::lightest::{Lightest, Link};
use self::neighbours::{List, Output};
use super::Problem;
use super::contract::contract;
use crate::Edge;
use crate::coordinates::Coordinates;
use crate::kdtree::{Cores, KdTree};
use crate::kernel::lanes::LANES;
use crate::kernel::memory;
use crate::metric::{Key, Norm};
use crate::reach::{self, Reach};
use crate::run::{Cancelled, Run, pieces};
use crate::sort::sort_edges;

/// One task's share of the tree.
struct Region {
    twigs: Range<usize>,
    leaves: Range<usize>,
}

impl Region {
    /// Each leaf's slot, and the leaf.
    #[inline(always)]
    fn slots(&self, tree: &KdTree) -> impl Iterator<Item = (usize, usize)> {
        self.twigs.clone().flat_map(|twig| (twig * LANES..).zip(tree.nodes[twig].leaves()))
    }
}

/// What the passes of one round share.
struct Round<'a, N> {
    tree: &'a KdTree,
    norm: N,
    components: &'a Components,
    lightest: Lightest<'a, N>,
}

/// The share of the whole job that core distances take, if there are any.
const CORES_SHARE: f64 = 0.3;

/// The forest's edges, sorted.
pub(super) fn forest<N: Norm>(
    problem: &Problem<N>,
    min_samples: usize,
    run: &Run,
) -> Result<Vec<Edge>, Cancelled> {
    let (mut tree, mut edges) = KdTree::new(problem.coordinates, run)?;
    run.advance(0.15);
    let (rows, norm) = (problem.coordinates.rows(), problem.norm);
    let mut reaches = Vec::new();
    if min_samples > 1 {
        reaches = raise(&mut tree, problem, &edges, min_samples, run)?;
    }
    let mut links = run.buffer(rows - edges.len(), |_| (0, 0));
    let mut unused = &mut links[..];
    link(&tree, problem, &mut unused, if min_samples > 1 { 0.8 - CORES_SHARE } else { 0.8 }, run)?;
    let count = rows - edges.len() - unused.len();
    let reach = |index: usize| tree.edge(norm, links[index].0, links[index].1);
    if min_samples > 1 {
        run.extend(&mut reaches, count, reach);
        drop((tree, links));
        sort_edges(reaches, run).map(reach::edges)
    } else {
        run.extend(&mut edges, count, |index| reach(index).edge);
        drop((tree, links));
        sort_edges(edges, run)
    }
}

/// Gives the tree its core distances, and returns the edges of the `repeats` under them.
fn raise<N: Norm>(
    tree: &mut KdTree,
    problem: &Problem<N>,
    repeats: &[Edge],
    min_samples: usize,
    run: &Run,
) -> Result<Vec<Reach>, Cancelled> {
    let rows = problem.coordinates.rows();
    let mut positions = vec![0; if repeats.is_empty() { 0 } else { rows }];
    for (&row, position) in tree.rows.as_flattened().iter().zip(0..) {
        if let Some(place) = positions.get_mut(row as usize) {
            *place = position;
        }
    }
    let mut copies = run.buffer(tree.rows.len(), |_| [1; LANES]);
    for edge in repeats {
        copies.as_flattened_mut()[positions[edge.low as usize] as usize] += 1;
    }
    tree.cores = Cores::new(tree, cores::find(tree, problem, &copies, min_samples, run)?);
    let mut reaches = memory::with_capacity(rows);
    run.extend(&mut reaches, repeats.len(), |index| {
        let core = tree.cores.of_point(positions[repeats[index].low as usize]);
        Reach {
            edge: Edge { weight: core.map_or(0.0, |core| core.1), ..repeats[index] },
            plain: 0.0,
        }
    });
    Ok(reaches)
}

/// How many nodes and leaves the engine looks at, per point.
pub(super) fn steps<N: Norm>(problem: &Problem<N>, run: &Run) -> Result<f64, Cancelled> {
    let rows = problem.coordinates.rows();
    let (tree, _) = KdTree::new(problem.coordinates, run)?;
    let steps = link(&tree, problem, &mut &mut vec![(0, 0); rows][..], 0.0, run)?;
    Ok(steps as f64 / rows as f64)
}

/// Fills `links` from the front, and leaves it the places that are not needed. This is
/// `share` of the whole job. Returns how many nodes and leaves were looked at.
fn link<N: Norm>(
    tree: &KdTree,
    problem: &Problem<N>,
    links: &mut &mut [Link],
    share: f64,
    run: &Run,
) -> Result<usize, Cancelled> {
    let &Problem { norm, max_distance, .. } = problem;
    let regions = &regions(tree);
    let leaf_counts = || regions.iter().map(|region| region.leaves.len());
    let limit = Key::limit(norm, max_distance);

    let mut lists = run.buffer(tree.rows.len(), |_| [List::default(); LANES]);
    let mut radii = run.buffer(tree.rows.len(), |_| [0; LANES]);
    let mut partners = run.buffer(tree.rows.len() * LANES, |_| AtomicU32::new(0));
    let outputs = pieces(&mut lists, leaf_counts())
        .zip(pieces(&mut radii, leaf_counts()))
        .zip(pieces(&mut partners, leaf_counts().map(|leaves| leaves * LANES)))
        .map(|((lists, radii), partners)| Output { lists, radii, partners });
    let first_steps = run.map(regions.iter().zip(outputs), |(region, output)| {
        run.advance(share / 2.0 / regions.len() as f64);
        dispatch!(run.level, simd => neighbours::find(simd, tree, norm, limit, region, output))
    })?;
    let mut steps = first_steps.into_iter().sum();
    if let Some(link) = vanishing_link(tree, problem, lists.as_flattened()) {
        *links.split_off_first_mut().expect("two points have room for an edge") = link;
        return Ok(steps);
    }

    let mut components = Components::singletons(tree, run);
    let numbers = contract(partners, |point, partner| (point, partner), links, run)?;
    components.renumber(numbers, tree, regions, run)?;
    let mut entries = run.buffer(tree.rows.len() * LANES, Entry::new);

    let mut frontiers: Vec<_> = pieces(&mut entries, leaf_counts().map(|n| n * LANES)).collect();
    let mut share = share / 2.0;
    while components.count > 1 {
        let lightest = Lightest::new(tree, norm, max_distance, components.count, run);
        let round = &Round { tree, norm, components: &components, lightest };
        run.for_each(&mut frontiers, |frontier| {
            frontier::offer_neighbours(round, lists.as_flattened(), frontier);
        })?;
        let searches = run.map(regions.iter().zip(pieces(&mut radii, leaf_counts())), |(region, radii)| {
            dispatch!(run.level, simd => search::search(simd, round, region, radii))
        })?;
        steps += searches.into_iter().sum::<usize>();

        let partners = run.buffer(components.count, |component| {
            let link = round.lightest.link(component as u32);
            AtomicU32::new(link.map_or(component as u32, |(_, outside)| components.of(outside)))
        });
        let link = |component, _| round.lightest.link(component).expect("it has a partner");
        let numbers = contract(partners, link, links, run)?;
        if numbers.components == components.count {
            break;
        }
        components.renumber(numbers, tree, regions, run)?;
        share *= 0.75;
        run.advance(share / 3.0);
    }
    Ok(steps)
}

/// Two points closer than float64 resolves, which gets the input refused. Rounds must not run on
/// such points: their keys and their edges need not agree on an order.
fn vanishing_link<N: Norm>(tree: &KdTree, problem: &Problem<N>, lists: &[List]) -> Option<Link> {
    let least = Coordinates::least_distance(problem.norm);
    let lists = if problem.coordinates.may_vanish { lists } else { &[] };
    let mut nearest = (0..).zip(lists).map(|(point, list)| (point, list[0]));
    nearest.find(|&(a, b)| a != b && tree.edge(problem.norm, a, b).edge.weight < least)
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
