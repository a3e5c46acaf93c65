//! Text among the items: ids and weights if they are few, or else the labels of the largest
//! clusters, so that colour is not the only key.

use super::WIDTH;
use super::canvas::{Canvas, INK, MUTED, Pen, text_width};
use super::words::{number, shortened};
use crate::clusters::Clusters;
use crate::layout::bounds;
use crate::{Palette, Scene};

const MOST_NAMED: usize = 60;

pub fn draw(
    canvas: &mut Canvas,
    scene: &Scene,
    clusters: &Clusters,
    places: &[[f64; 2]],
    radius: f64,
) {
    let is_few = places.len() <= MOST_NAMED;
    // The middle and the size of all that a text must not cover.
    let dots = places.iter().filter(|_| is_few);
    let mut taken: Vec<_> = dots.map(|&place| (place, [2.0 * radius; 2])).collect();
    let mut write = |[x, y]: [f64; 2], away: f64, text: &str, size: f64, colour: &str| {
        let width = text_width(text, size);
        let [across, up] = [away + width / 2.0, away + size / 2.0];
        let spots = match away {
            0.0 => vec![[x, y]],
            _ => vec![[x, y - up], [x + across, y], [x - across, y], [x, y + up]],
        };
        let is_free = |&[x, y]: &[f64; 2]| {
            let is_clear = |(at, other): &([f64; 2], [f64; 2])| {
                2.0 * (x - at[0]).abs() >= width + other[0]
                    || 2.0 * (y - at[1]).abs() >= size + other[1]
            };
            (width / 2.0..WIDTH - width / 2.0).contains(&x) && taken.iter().all(is_clear)
        };
        if let Some([x, y]) = spots.into_iter().find(is_free) {
            if away == 0.0 && !is_few {
                // A rim alone is lost in a cloud of dots.
                let half = (width - size).max(0.0) / 2.0;
                canvas.lines([[[x - half, y], [x + half, y]]], &Pen::solid("white", size + 5.0));
            }
            canvas.rimmed_text([x, y + 0.35 * size], text, size, colour);
            // Numbers side by side would read as one.
            let gaps = if is_few { 0.0 } else { 1.2 * size };
            taken.push(([x, y], [width + gaps, size]));
        }
    };
    if is_few {
        for edge in scene.tree.edges().iter().rev().filter(|_| scene.layout.axes().is_none()) {
            let [a, b] = [edge.low, edge.high].map(|row| places[row as usize]);
            let middle = [a[0].midpoint(b[0]), a[1].midpoint(b[1])];
            write(middle, 0.0, &number(edge.weight, 4), 10.0, MUTED);
        }
        for (row, &place) in places.iter().enumerate() {
            write(place, radius + 2.0, &shortened(&scene.id(row), 24), 11.0, INK);
        }
    } else if clusters.palette.clusters().len() > 1 {
        let largest = clusters.palette.clusters().iter().take(Palette::COLOURS);
        for &(label, _) in largest.filter(|(label, _)| clusters.palette.layer(*label) > 1) {
            let members =
                places.iter().zip(clusters.labels.iter()).filter(|(_, own)| **own == label);
            let members: Vec<_> = members.map(|(&place, _)| place).collect();
            let (place, is_within) = spot(&members);
            let away = if is_within { 0.0 } else { radius + 2.0 };
            write(place, away, &label.to_string(), 13.0, INK);
        }
    }
}

/// Where a cluster's label goes, and whether it is large enough to have it within.
fn spot(members: &[[f64; 2]]) -> ([f64; 2], bool) {
    let [[left, right], [top, bottom]] = bounds(members);
    let is_within = members.len() > 100 && (right - left).min(bottom - top) > 80.0;
    let mean =
        |axis: usize| members.iter().map(|place| place[axis]).sum::<f64>() / members.len() as f64;
    let aim = [mean(0), if is_within { mean(1) } else { top - 20.0 }];
    let miss = |[x, y]: &[f64; 2]| (x - aim[0]).powi(2) + (y - aim[1]).powi(2);
    (members.iter().copied().min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or(aim), is_within)
}
