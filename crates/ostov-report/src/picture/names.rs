//! Text among the items: ids and weights if they are few, or else the labels of the largest
//! clusters, so that colour is not the only key.

use super::WIDTH;
use super::canvas::{Canvas, INK, MUTED, text_width};
use super::words::{number, shortened};
use crate::clusters::Clusters;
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
            canvas.rimmed_text([x, y + 0.35 * size], text, size, colour);
            taken.push(([x, y], [width, size]));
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
            if let Some((&top, _)) = members.min_by(|(a, _), (b, _)| a[1].total_cmp(&b[1])) {
                write(top, radius + 2.0, &label.to_string(), 12.0, INK);
            }
        }
    }
}
