//! The dendrogram and the spacing curve, which share a scale of weights.

use ostov::Tree;

use super::canvas::{Anchor, Canvas, INK, MUTED, Pen, text_width};
use super::scale::{Scale, Warp};
use super::words::{grouped, shortened};
use super::{LEFT, MARGIN, RIGHT};
use crate::clusters::Clusters;
use crate::spacing::closest_weight;
use crate::{Dendrogram, Scene, spacing_curve};

const HEIGHT: f64 = 200.0;
const LEAVES: usize = 40;
const DENDROGRAM: [f64; 2] = [LEFT, 550.0];
const CURVE: [f64; 2] = [632.0, RIGHT];

/// Draws both under headings at `top`, and returns where they end. The tree has an edge.
pub fn draw(canvas: &mut Canvas, scene: &Scene, clusters: &Clusters, top: f64) -> f64 {
    let (edges, floor) = (scene.tree.edges(), top + 24.0 + HEIGHT);
    let up = weight_scale(scene.tree, clusters.kept, [floor, floor - HEIGHT]);
    if let Some(kept) = clusters.kept.filter(|&kept| kept < edges.len()) {
        let below = kept.checked_sub(1).map_or(up.values[0], |last| edges[last].weight);
        let y = up.pixel(below).midpoint(up.pixel(edges[kept].weight));
        canvas
            .lines([DENDROGRAM, CURVE].map(|panel| panel.map(|x| [x, y])), &Pen::dashed(INK, 0.8));
    }
    curve(canvas, scene, clusters, &up, top);
    dendrogram(canvas, scene, clusters, &up, top).max(floor + 38.0)
}

/// Logarithmic if a few long edges would flatten all the rest.
fn weight_scale(tree: &Tree, kept: Option<usize>, pixels: [f64; 2]) -> Scale {
    let edges = tree.edges();
    let values = [closest_weight(tree), edges[edges.len() - 1].weight];
    let apart = edges.partition_point(|edge| edge.weight == values[0]).min(edges.len() - 1);
    let usual =
        edges[apart.midpoint(edges.len()).min(kept.unwrap_or(usize::MAX)).max(apart)].weight;
    let is_flat = values[0] == 0.0 && usual > 0.0 && values[1] > 30.0 * usual;
    let unit = 10f64.powf(usual.max(values[1] * 1e-12).log10().floor());
    Scale { values, pixels, warp: if is_flat { Warp::LogAbove(unit) } else { Warp::Linear } }
}

fn dendrogram(
    canvas: &mut Canvas,
    scene: &Scene,
    clusters: &Clusters,
    up: &Scale,
    top: f64,
) -> f64 {
    let Dendrogram { segments, leaves, .. } = Dendrogram::new(scene.tree, &clusters.labels, LEAVES);
    let is_whole = leaves.len() == scene.tree.items();
    let heading = match is_whole {
        true => "(b) Dendrogram",
        false => "(b) Dendrogram of the highest and largest merges; (n) is a branch of n items",
    };
    canvas.text([MARGIN, top], heading, 14.0, Anchor::Start, INK);
    up.draw_up(canvas, DENDROGRAM[0], &scene.measure());
    let values = [-1.0, leaves.len() as f64];
    let across = Scale { values, pixels: DENDROGRAM, warp: Warp::Linear };
    let colour = |label: Option<i32>| label.map_or(MUTED, |label| clusters.palette.colour(label));
    for segment in segments {
        let line = segment.ends.map(|[x, y]| [across.pixel(x), up.pixel(y)]);
        let width = if segment.label.is_some() { 1.5 } else { 1.0 };
        canvas.lines([line], &Pen::solid(colour(segment.label), width));
    }
    let (floor, mut longest) = (up.pixel(up.values[0]), 0.0_f64);
    for (index, leaf) in leaves.iter().enumerate() {
        let name = match leaf.size {
            1 => shortened(&scene.id(leaf.row), 16),
            size => format!("({})", grouped(size)),
        };
        let x = across.pixel(index as f64);
        canvas.dots([[x, floor]], 2.2, colour(leaf.label));
        canvas.upright_text([x + 3.5, floor + 7.0], &name, 10.0, Anchor::End);
        longest = longest.max(text_width(&name, 10.0));
    }
    floor + longest
}

fn curve(canvas: &mut Canvas, scene: &Scene, clusters: &Clusters, up: &Scale, top: f64) {
    let Scene { tree, .. } = scene;
    canvas.text(
        [CURVE[0] - 60.0, top],
        "(c) Spacing of each single-linkage cut",
        14.0,
        Anchor::Start,
        INK,
    );
    let values = [(tree.parts() + 1) as f64 / 1.15, tree.items() as f64 * 1.05];
    let across = Scale { values, pixels: CURVE, warp: Warp::Log };
    up.draw_up(canvas, CURVE[0], "spacing");
    across.draw_across(canvas, up.pixels[0], "number of clusters, k");

    let place = |(k, spacing): (usize, f64)| [across.pixel(k as f64), up.pixel(spacing)];
    let places: Vec<_> = spacing_curve(tree).into_iter().map(place).collect();
    canvas.lines(places.windows(2).map(|pair| [pair[0], pair[1]]), &Pen::solid(MUTED, 1.2));
    let distinct = 1 + places.windows(2).take_while(|pair| pair[1][0] - pair[0][0] > 3.0).count();
    canvas.dots(places[..distinct].iter().copied(), 2.0, MUTED);
    if let Some(kept) = clusters.kept.filter(|&kept| kept < tree.edges().len()) {
        let k = tree.items() - kept;
        let ([x, y], name) = (place((k, tree.edges()[kept].weight)), format!("k = {}", grouped(k)));
        canvas.dots([[x, y]], 4.0, INK);
        let half = text_width(&name, 12.0) / 2.0;
        // The curve falls, so there is room above it on the right and below it on the left.
        let has_room = x + 2.0 * half + 6.0 < RIGHT;
        let at = if has_room {
            [x + half + 6.0, y - 7.0]
        } else {
            [x - half - 6.0, (y + 16.0).min(up.pixels[0] - 5.0)]
        };
        canvas.rimmed_text(at, &name, 12.0, INK);
    }
}
