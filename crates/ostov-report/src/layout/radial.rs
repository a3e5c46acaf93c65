//! A layout from the tree alone: each branch starts in a wedge in proportion to its size.

use std::cmp::Reverse;
use std::f64::consts::TAU;

use ostov::{Tree, Visit};

use super::bounds;
use super::relax::{Link, relax, rounds};
use crate::spacing::closest_weight;

/// The length of an edge between identical items.
const SHORTEST: f64 = 1.3;
/// The room between two parts of a forest.
const GUTTER: f64 = 3.0;

pub fn arrange(tree: &Tree) -> Vec<[f64; 2]> {
    let visits = tree.walk(centres(tree), |_| true);
    let (sizes, lengths) = (branch_sizes(&visits), lengths(tree));
    let mut positions = vec![[0.0; 2]; tree.items()];
    // For each item, where the free part of its wedge starts and the angle for each item below it.
    let mut wedges = vec![[0.0; 2]; tree.items()];
    for &Visit { item, from } in &visits {
        let (mut start, mut width) = (0.0, TAU);
        if let Some((parent, edge)) = from {
            (start, width) = (wedges[parent][0], wedges[parent][1] * f64::from(sizes[item]));
            wedges[parent][0] += width;
            let ([x, y], (sin, cos)) = (positions[parent], (start + width / 2.0).sin_cos());
            positions[item] = [x + lengths[edge] * cos, y + lengths[edge] * sin];
        }
        wedges[item] = [start, width / f64::from(sizes[item] - 1)];
    }
    let parts: Vec<_> = visits.chunk_by(|_, next| next.from.is_some()).collect();
    let mut indices = vec![0; tree.items()];
    for part in parts.iter().filter(|part| part.len() > 1) {
        part.iter().enumerate().for_each(|(index, visit)| indices[visit.item] = index);
        let link = |visit: &Visit| {
            let (parent, edge) = visit.from?;
            Some(Link { ends: [indices[parent], indices[visit.item]], length: lengths[edge] })
        };
        let links: Vec<_> = part.iter().filter_map(link).collect();
        let mut own: Vec<_> = part.iter().map(|visit| positions[visit.item]).collect();
        relax(&mut own, &links, rounds(tree.items()));
        lay_flat(&mut own);
        part.iter().zip(own).for_each(|(visit, position)| positions[visit.item] = position);
    }
    shelve(parts, &mut positions);
    positions
}

/// The item of each part that leaves no branch with more than half of it.
fn centres(tree: &Tree) -> Vec<usize> {
    let visits = tree.walk(0..tree.items(), |_| true);
    let sizes = branch_sizes(&visits);
    let centre = |part: &[Visit]| {
        part.iter().map(|visit| visit.item).rfind(|&item| 2 * sizes[item] as usize > part.len())
    };
    visits.chunk_by(|_, next| next.from.is_some()).filter_map(centre).collect()
}

fn branch_sizes(visits: &[Visit]) -> Vec<u32> {
    let mut sizes = vec![1; visits.len()];
    for visit in visits.iter().rev() {
        if let Some((parent, _)) = visit.from {
            sizes[parent] += sizes[visit.item];
        }
    }
    sizes
}

/// A logarithm keeps both the steps within an outbreak and those between lineages readable.
fn lengths(tree: &Tree) -> Vec<f64> {
    let zero = closest_weight(tree);
    let spans: Vec<_> =
        tree.edges().iter().map(|edge| (edge.weight / 2.0 - zero / 2.0).abs()).collect();
    let apart = &spans[spans.partition_point(|&span| span == 0.0)..];
    let Some(&longest) = apart.last() else { return vec![2.0 * SHORTEST; spans.len()] };
    let unit = apart[apart.len() / 4].max(longest * 1e-6);
    let stretch = 4.5 / (longest / unit).ln_1p();
    spans.iter().map(|span| SHORTEST + stretch * (span / unit).ln_1p()).collect()
}

/// Turns a part about the origin so that it is widest across, like a page's panel.
fn lay_flat(positions: &mut [[f64; 2]]) {
    let sum = |term: fn(&[f64; 2]) -> f64| positions.iter().map(term).sum::<f64>();
    let angle = sum(|[x, y]| 2.0 * x * y).atan2(sum(|[x, y]| x * x - y * y)) / 2.0;
    let (sin, cos) = angle.sin_cos();
    positions.iter_mut().for_each(|[x, y]| (*x, *y) = (*x * cos + *y * sin, *y * cos - *x * sin));
}

/// Moves the parts into rows, the tallest first.
fn shelve(parts: Vec<&[Visit]>, positions: &mut [[f64; 2]]) {
    let boxed = |part: &[Visit]| {
        let [[left, right], [bottom, top]] =
            bounds(part.iter().map(|visit| &positions[visit.item]));
        ([left, top], [right - left + GUTTER, top - bottom + GUTTER])
    };
    let mut parts: Vec<_> = parts.into_iter().map(|part| (boxed(part), part)).collect();
    parts.sort_by_key(|((_, [_, height]), part)| Reverse((height.round() as u64, part.len())));
    let area: f64 = parts.iter().map(|((_, size), _)| size[0] * size[1]).sum();
    let room = parts.iter().map(|((_, size), _)| size[0]).fold((1.6 * area).sqrt(), f64::max);
    let (mut x, mut y, mut next_y) = (0.0, 0.0, 0.0_f64);
    for (([left, top], [width, height]), part) in parts {
        if x + width > room {
            (x, y) = (0.0, next_y);
        }
        for visit in part {
            let [across, up] = positions[visit.item];
            positions[visit.item] = [across - left + x, up - top + y];
        }
        (x, next_y) = (x + width, next_y.min(y - height));
    }
}
