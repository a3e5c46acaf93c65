//! Opens out the crowded ends of a tree layout: items push their neighbours away, and edges hold
//! them back. The work is capped, so a large part gets fewer rounds or none.

use std::f64::consts::{PI, TAU};

use foldhash::HashMap;

/// How far an item pushes.
const REACH: f64 = 12.0;
const PUSH: f64 = 0.15;
/// Short steps keep branches from jumping over each other.
const LONGEST_STEP: f64 = 0.5;
/// In a fuller cell of the grid, this many items push for them all.
const MOST_PUSHING: usize = 16;
const LEAST_ANGLE: f64 = 0.45;
const MOST_ROUNDS: usize = 500;
/// Fewer would only blur the branches.
const LEAST_ROUNDS: usize = 200;
/// Rounds times items.
const MOST_WORK: usize = 1_000_000;

/// An edge from a parent to a child, by index in the positions. Siblings are listed together.
pub struct Link {
    pub ends: [usize; 2],
    pub length: f64,
}

/// The number of rounds for each part of a tree of this many items.
pub fn rounds(items: usize) -> usize {
    Some(MOST_ROUNDS.min(MOST_WORK / items)).filter(|&rounds| rounds >= LEAST_ROUNDS).unwrap_or(0)
}

pub fn relax(positions: &mut [[f64; 2]], links: &[Link], rounds: usize) {
    for round in 0..rounds {
        let heat = (3.0 * (1.0 - round as f64 / rounds as f64)).min(1.0);
        for (position, [x, y]) in pushes(positions, round).into_iter().enumerate() {
            let share = heat * PUSH.min(LONGEST_STEP / (x * x + y * y).sqrt());
            positions[position][0] += share * x;
            positions[position][1] += share * y;
        }
        for siblings in
            links.chunk_by(|a, b| a.ends[0] == b.ends[0]).filter(|links| links.len() > 1)
        {
            fan_out(positions, siblings);
        }
        for &Link { ends: [a, b], length } in links.iter().rev().chain(links) {
            let apart = [0, 1].map(|axis| positions[b][axis] - positions[a][axis]);
            let now = (apart[0] * apart[0] + apart[1] * apart[1]).sqrt().max(1e-9);
            for (axis, apart) in apart.into_iter().enumerate() {
                let pull = 0.25 * apart * (now - length) / now;
                positions[a][axis] += pull;
                positions[b][axis] -= pull;
            }
        }
    }
}

fn pushes(positions: &[[f64; 2]], round: usize) -> Vec<[f64; 2]> {
    let cell = |position: [f64; 2]| position.map(|value| (value / REACH).floor() as i32);
    let mut cells = HashMap::<_, Vec<_>>::default();
    for &position in positions {
        cells.entry(cell(position)).or_default().push(position);
    }
    let push = |&[x, y]: &[f64; 2]| {
        let ([column, row], mut push) = (cell([x, y]), [0.0; 2]);
        for others in (0..9).filter_map(|at| cells.get(&[column + at % 3 - 1, row + at / 3 - 1])) {
            let step = others.len().div_ceil(MOST_PUSHING);
            for other in others.iter().skip(round % step).step_by(step) {
                let [x, y] = [x - other[0], y - other[1]];
                let near = ((x * x + y * y + 0.01).recip() - REACH.powi(-2)).max(0.0);
                // The steeper term spreads siblings round their parent.
                let strength = (near + 12.0 * near * near) * step as f64;
                push = [push[0] + strength * x, push[1] + strength * y];
            }
        }
        push
    };
    positions.iter().map(push).collect()
}

/// Turns apart edges that leave an item in nearly one direction, lest they read as a chain.
fn fan_out(positions: &mut [[f64; 2]], siblings: &[Link]) {
    let [x, y] = positions[siblings[0].ends[0]];
    let arm = |link: &Link| {
        let [across, up] = positions[link.ends[1]];
        ((up - y).atan2(across - x), link.ends[1])
    };
    let mut arms: Vec<_> = siblings.iter().map(arm).collect();
    arms.sort_by(|a, b| a.0.total_cmp(&b.0));
    let least = LEAST_ANGLE.min(PI / arms.len() as f64);
    for (&(before, a), &(after, b)) in arms.iter().zip(arms.iter().cycle().skip(1)) {
        let lack = least - (after - before).rem_euclid(TAU);
        for (end, turn) in [(a, -lack / 4.0), (b, lack / 4.0)].into_iter().filter(|_| lack > 0.0) {
            let [across, up] = positions[end];
            positions[end] = [across - turn * (up - y), up + turn * (across - x)];
        }
    }
}
