//! The main panel: the items by cluster, and the tree's edges. What a large input would only draw
//! over again is left out, so that the file stays small.

use super::canvas::{Canvas, INK, Pen};
use super::scale::{Scale, Warp};
use super::words::grouped;
use super::{LEFT, MARGIN, RIGHT, WIDTH, names};
use crate::clusters::Clusters;
use crate::layout::bounds;
use crate::{Layout, Palette, Scene};

const MOST_DOTS: usize = 40_000;
/// Limits for the edges kept and again for those cut: in number, and in pixels of length.
const MOST_LINES: usize = 10_000;
const MOST_LENGTH: f64 = 150_000.0;
const FEW_CUTS: usize = 50;

type Line = [[f64; 2]; 2];

/// What the legend needs to know.
pub struct Drawn {
    pub bottom: f64,
    pub has_cut_edges: bool,
    pub cut_pen: Pen,
    pub notes: Vec<String>,
}

pub fn draw(canvas: &mut Canvas, scene: &Scene, clusters: &Clusters, top: f64) -> Drawn {
    let Scene { tree, layout, .. } = scene;
    let [across, up] = frame(layout, top);
    let place = |[x, y]: [f64; 2]| [across.pixel(x), up.pixel(y)];
    let places: Vec<_> = layout.positions().iter().copied().map(place).collect();
    let layers: Vec<_> =
        clusters.labels.iter().map(|&label| clusters.palette.layer(label)).collect();
    let (dots, cell) = thin_dots(&places, &layers, up.pixels[0]);
    let radius = (60.0 / (places.len() as f64).sqrt())
        .clamp(if cell > 0.0 { 0.8 } else { 1.0 }, 5.5)
        .max(0.7 * cell);

    let (mut kept, mut cut, mut hidden_cuts) = (Vec::new(), Vec::new(), Vec::new());
    for edge in tree.edges() {
        let [a, b] = [edge.low, edge.high].map(|row| row as usize);
        let layer = layers[a].min(layers[b]);
        let is_cut = clusters.labels[a] != clusters.labels[b] && layer > 0;
        // Two dots hide the edge between them.
        if length(&[places[a], places[b]]) > 2.0 * radius {
            let lines = layout.lines(edge).map(|line| (Palette::shade(layer), line.map(place)));
            if is_cut { &mut cut } else { &mut kept }.extend(lines);
        } else if is_cut {
            hidden_cuts.push(places[a]);
        }
    }
    let are_cuts_few = cut.len() + hidden_cuts.len() <= FEW_CUTS;
    let mut notes = Vec::new();
    let kept_length = thin_lines(&mut kept, "kept", &mut notes);
    let cut_length = thin_lines(&mut cut, "cut", &mut notes);
    // The more there is to draw, the fainter, but a tree layout is read by its edges.
    let faintest = if layout.axes().is_some() { 0.15 } else { 0.7 };
    let fade = |length: f64| (6000.0 / length).sqrt().clamp(faintest, 1.0);
    let width = (radius / 2.0).clamp(0.5, 1.5);
    let cut_width = (1.2 * fade(4.0 * cut_length)).max(0.6);
    let cut_pen = Pen { opacity: fade(cut_length), ..Pen::dashed(INK, cut_width) };

    let draw_cut = |canvas: &mut Canvas| canvas.lines(cut.iter().map(|line| line.1), &cut_pen);
    // A few would be lost under a cloud of dots.
    let is_cut_on_top = are_cuts_few && dots.len() > 1000;

    canvas.clipped([across.pixels, up.pixels], |canvas| {
        for (shade, colour) in Palette::SHADES.into_iter().enumerate() {
            let pen = Pen { opacity: 0.8 * fade(kept_length), ..Pen::solid(colour, width) };
            canvas.lines(kept.iter().filter(|line| line.0 == shade).map(|line| line.1), &pen);
        }
        if !is_cut_on_top {
            draw_cut(canvas);
        }
    });
    for (shade, colour) in Palette::SHADES.into_iter().enumerate() {
        let rows = dots.iter().filter(|&&row| Palette::shade(layers[row]) == shade);
        canvas.dots(rows.map(|&row| places[row]), radius, colour);
    }
    if is_cut_on_top {
        canvas.clipped([across.pixels, up.pixels], draw_cut);
    }
    if are_cuts_few && !hidden_cuts.is_empty() {
        let cross =
            |&[x, y]: &[f64; 2]| [-3.5, 3.5].map(|arm| [[x - 3.5, y - arm], [x + 3.5, y + arm]]);
        canvas.lines(hidden_cuts.iter().flat_map(cross), &Pen::solid(INK, 1.2));
        notes.push("× is a cut edge too short to see".into());
    }
    names::draw(canvas, scene, clusters, &places, radius);

    let mut bottom = up.pixels[0];
    if let Some([across_name, up_name]) = layout.axes() {
        across.draw_across(canvas, bottom, across_name);
        up.draw_up(canvas, across.pixels[0], up_name);
        bottom += 38.0;
    } else if !tree.edges().is_empty() {
        notes.push("the longer an edge, roughly, the less alike its items".into());
    }
    Drawn { bottom, has_cut_edges: !cut.is_empty(), cut_pen, notes }
}

/// The scales across and up, for a panel as tall as the layout's shape asks.
fn frame(layout: &Layout, top: f64) -> [Scale; 2] {
    const PADDING: f64 = 22.0;
    let bounds = bounds(layout.positions());
    let left = if layout.axes().is_some() { LEFT } else { MARGIN };
    let halves = bounds.map(|[low, high]| high / 2.0 - low / 2.0);
    let mut room = [RIGHT - left - 2.0 * PADDING, 400.0];
    let mut halves = match (layout.aspect(), halves) {
        (_, [0.0, 0.0]) => {
            room[1] = 120.0;
            halves
        }
        (Some(aspect), [across, up]) => {
            room[1] = (room[0] * (aspect * up / across)).clamp(160.0, 560.0);
            let per_pixel = (across / room[0]).max(aspect * up / room[1]);
            [per_pixel * room[0], per_pixel * room[1] / aspect]
        }
        (None, _) => halves,
    };
    let pixels = [[left, RIGHT], [top + room[1] + 2.0 * PADDING, top]];
    [0, 1].map(|axis| {
        halves[axis] *= 1.0 + 2.0 * PADDING / room[axis];
        let middle = bounds[axis][0].midpoint(bounds[axis][1]);
        let values = [middle - halves[axis], middle + halves[axis]];
        Scale { values, pixels: pixels[axis], warp: Warp::Linear }
    })
}

/// The top row in each cell of the finest grid that leaves few enough, and the side of a cell.
fn thin_dots(places: &[[f64; 2]], layers: &[u32], bottom: f64) -> (Vec<usize>, f64) {
    const EMPTY: u32 = u32::MAX;
    let (mut rows, mut cell): (Vec<_>, _) = ((0..places.len()).collect(), 0.0);
    while rows.len() > MOST_DOTS {
        cell += 0.5;
        let [columns, lines] = [WIDTH, bottom].map(|side| (side / cell) as usize + 1);
        let mut tops = vec![EMPTY; columns * lines];
        for row in rows {
            let [x, y] = places[row].map(|pixel| (pixel / cell) as usize);
            let top = &mut tops[y.min(lines - 1) * columns + x.min(columns - 1)];
            if *top == EMPTY || layers[row] > layers[*top as usize] {
                *top = row as u32;
            }
        }
        rows = tops.into_iter().filter(|&top| top != EMPTY).map(|top| top as usize).collect();
    }
    (rows, cell)
}

/// Keeps an even share of the lines, the heaviest among them, and returns their length.
fn thin_lines(lines: &mut Vec<(usize, Line)>, kind: &str, notes: &mut Vec<String>) -> f64 {
    let total: f64 = lines.iter().map(|(_, line)| length(line)).sum();
    let step = lines.len().div_ceil(MOST_LINES).max((total / MOST_LENGTH).ceil() as usize).max(1);
    if step > 1 {
        *lines = lines.iter().copied().rev().step_by(step).collect();
        notes.push(format!("one {kind} edge in {} is drawn", grouped(step)));
    }
    total / step as f64
}

fn length([a, b]: &Line) -> f64 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt()
}
