//! Borůvka's algorithm with contraction: every component takes its lightest edge, the components
//! are numbered anew, and the edges inside them are dropped.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use super::source::{Source, TASK_EDGES};
use crate::Edge;
use crate::kdtree::NONE;
use crate::mst::contract::{Renumbering, contract};
use crate::run::{Cancelled, Run};

const NO_OFFER: u64 = u64::MAX;

/// An edge, and the components at its ends.
#[derive(Clone, Copy)]
struct Link {
    edge: Edge,
    ends: [u32; 2],
}

/// The forest's edges, unsorted.
pub(super) fn forest(source: &dyn Source, items: usize, run: &Run) -> Result<Vec<Edge>, Cancelled> {
    let mut groups = run.map(source.tasks(), |range| {
        let mut links = Vec::with_capacity(range.len());
        source.scan(range, &mut |edges| {
            let edges = edges.iter().filter(|edge| edge.low != edge.high);
            links.extend(edges.map(|&edge| Link { edge, ends: [edge.low, edge.high] }));
        });
        links
    })?;
    let mut forest = run.buffer(items - 1, |_| Edge::default());
    let (mut unused, mut components) = (&mut forest[..], items);
    let mut share = 0.4;
    while groups.iter().any(|links| !links.is_empty()) {
        let numbers = hook(&groups, components, &mut unused, run)?;
        components = numbers.components;
        run.for_each(&mut groups, |links| renumber(links, &numbers))?;
        run.advance(share);
        share /= 2.0;
    }
    let unused = unused.len();
    forest.truncate(items - 1 - unused);
    Ok(forest)
}

/// Merges each component along its lightest edge, which goes to the `forest`.
fn hook(
    groups: &[Vec<Link>],
    components: usize,
    forest: &mut &mut [Edge],
    run: &Run,
) -> Result<Renumbering, Cancelled> {
    // An offer is the leading bits of a weight, and then the place of its link.
    let place_bits = (groups.len() * TASK_EDGES).next_power_of_two() as u64 - 1;
    let link = |offer: u64| {
        let place = (offer & place_bits) as usize;
        &groups[place / TASK_EDGES][place % TASK_EDGES]
    };
    let offers = run.buffer(components, |_| AtomicU64::new(NO_OFFER));
    run.for_each(groups.iter().zip((0..).step_by(TASK_EDGES)), |(links, first)| {
        for (Link { edge, ends }, place) in links.iter().zip(first..) {
            let offer = edge.weight_rank() & !place_bits | place;
            for &end in ends {
                let _ = offers[end as usize].fetch_update(Relaxed, Relaxed, |held| {
                    let is_close = offer ^ held <= place_bits && held != NO_OFFER;
                    let wins = match is_close {
                        true => (edge.rank(), offer) < (link(held).edge.rank(), held),
                        false => offer < held,
                    };
                    wins.then_some(offer)
                });
            }
        }
    })?;
    let lightest = |component: usize| {
        Some(offers[component].load(Relaxed)).filter(|&offer| offer != NO_OFFER).map(link)
    };
    let partners = run.buffer(components, |component| {
        let partner = |link: &Link| link.ends[0] ^ link.ends[1] ^ component as u32;
        AtomicU32::new(lightest(component).map_or(NONE, partner))
    });
    let edge = |component, _| lightest(component as usize).expect("it has a partner").edge;
    contract(partners, edge, forest, run)
}

fn renumber(links: &mut Vec<Link>, numbers: &Renumbering) {
    let mut kept = 0;
    for index in 0..links.len() {
        let link = Link { ends: links[index].ends.map(|end| numbers.of(end)), ..links[index] };
        links[kept] = link;
        kept += usize::from(link.ends[0] != link.ends[1]);
    }
    links.truncate(kept);
}
