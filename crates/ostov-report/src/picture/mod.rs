//! The picture: the items above, and the dendrogram and the spacing curve below.

mod canvas;
mod heights;
mod items;
mod names;
mod png;
mod scale;
mod words;

use crate::clusters::Clusters;
use crate::{Palette, Scene};
use canvas::{Anchor, Canvas, INK, MUTED, text_width};
pub use png::png;
use words::{count, grouped, number, shortened};

const WIDTH: f64 = 900.0;
const MARGIN: f64 = 20.0;
/// Where the panels start, to leave room for an axis.
const LEFT: f64 = 84.0;
const RIGHT: f64 = WIDTH - MARGIN;

pub fn svg(scene: &Scene, clusters: &Clusters) -> String {
    let (mut canvas, mut y) = (Canvas::default(), 28.0);
    if !scene.title.is_empty() {
        canvas.text([MARGIN, y], &shortened(scene.title, 85), 18.0, Anchor::Start, INK);
        y += 24.0;
    }
    let has_heights = !scene.tree.edges().is_empty();
    let heading = format!("{}{}", if has_heights { "(a) " } else { "" }, summary(scene, clusters));
    canvas.text([MARGIN, y], &heading, 14.0, Anchor::Start, INK);
    let drawn = items::draw(&mut canvas, scene, clusters, y + 12.0);
    y = legend(&mut canvas, clusters, &drawn, drawn.bottom + 22.0);
    if has_heights {
        y = heights::draw(&mut canvas, scene, clusters, y + 36.0);
    }
    canvas.finish([WIDTH, (y + MARGIN).ceil()], scene.title)
}

fn summary(Scene { tree, .. }: &Scene, clusters: &Clusters) -> String {
    let found = count(clusters.palette.clusters().len(), "cluster");
    let mut summary = format!("{} in {found}", count(tree.items(), "item"));
    if let Some(next) = clusters.kept.and_then(|kept| tree.edges().get(kept)) {
        summary += &format!(", spacing {}", number(next.weight, 4));
    }
    if tree.parts() > 1 {
        summary += &format!("; the tree is a forest of {}", count(tree.parts(), "part"));
    }
    summary
}

/// Names the colours and the lines, from the baseline `y` down, and returns the last baseline.
fn legend(canvas: &mut Canvas, clusters: &Clusters, drawn: &items::Drawn, mut y: f64) -> f64 {
    let (palette, all) = (&clusters.palette, clusters.palette.clusters());
    let coloured = all.partition_point(|&(label, _)| palette.layer(label) > 1);
    let named = &all[..coloured.min(Palette::COLOURS)];
    let dot = |colour, text| (Some(colour), text);
    let entry =
        |&(label, size)| dot(palette.colour(label), format!("{label}: {}", count(size, "item")));
    let mut entries: Vec<_> = named.iter().map(entry).collect();
    if coloured > named.len() {
        entries
            .push((None, format!("{} more in the same colours", grouped(coloured - named.len()))));
    }
    if all.len() > coloured {
        entries.push(dot(Palette::SHADES[1], count(all.len() - coloured, "lone item")));
    }
    if clusters.noise() > 0 {
        entries
            .push(dot(Palette::SHADES[0], format!("noise: {}", count(clusters.noise(), "item"))));
    }
    entries.extend(drawn.notes.iter().map(|note| (None, note.clone())));

    let mut x = LEFT;
    let mut place = |width: f64| {
        if x + width > RIGHT {
            (x, y) = (LEFT, y + 18.0);
        }
        x += width + 16.0;
        [x - width - 16.0, y]
    };
    if drawn.has_cut_edges {
        let [x, y] = place(76.0);
        canvas.lines([[[x, y - 4.0], [x + 23.0, y - 4.0]]], &drawn.cut_pen.strong());
        canvas.text([x + 28.0, y], "cut edge", 12.0, Anchor::Start, INK);
    }
    for (colour, text) in entries {
        let indent = if colour.is_some() { 13.0 } else { 0.0 };
        let [x, y] = place(indent + text_width(&text, 12.0));
        if let Some(colour) = colour {
            canvas.dots([[x + 4.5, y - 4.0]], 4.5, colour);
        }
        canvas.text([x + indent, y], &text, 12.0, Anchor::Start, colour.map_or(MUTED, |_| INK));
    }
    y
}
