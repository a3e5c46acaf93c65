//! Dots, lines and text, as SVG.

use std::fmt::{Arguments, Write};

pub const INK: &str = "#222222";
pub const MUTED: &str = "#666666";

/// Renderers slow down on a path of very many pieces.
const PIECES_IN_PATH: usize = 200;

#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy)]
pub struct Pen {
    pub colour: &'static str,
    pub width: f64,
    pub opacity: f64,
    pub is_dashed: bool,
}

impl Pen {
    pub fn solid(colour: &'static str, width: f64) -> Self {
        Self { colour, width, opacity: 1.0, is_dashed: false }
    }

    pub fn dashed(colour: &'static str, width: f64) -> Self {
        Self { is_dashed: true, ..Self::solid(colour, width) }
    }

    /// The same, but plain to see in a legend.
    pub fn strong(self) -> Self {
        Self { width: self.width.max(1.0), opacity: 1.0, ..self }
    }
}

#[derive(Default)]
pub struct Canvas {
    svg: String,
}

impl Canvas {
    /// Dots are lines of no length with round ends, which take a quarter of the bytes of circles.
    pub fn dots(
        &mut self,
        dots: impl IntoIterator<Item = [f64; 2]>,
        radius: f64,
        colour: &'static str,
    ) {
        self.lines(dots.into_iter().map(|dot| [dot; 2]), &Pen::solid(colour, 2.0 * radius));
    }

    pub fn lines(&mut self, lines: impl IntoIterator<Item = [[f64; 2]; 2]>, pen: &Pen) {
        let lines: Vec<_> = lines.into_iter().collect();
        if lines.is_empty() {
            return;
        }
        let Pen { colour, width, opacity, is_dashed } = pen;
        let ends =
            if *is_dashed { r#"stroke-dasharray="5 4""# } else { r#"stroke-linecap="round""# };
        self.put(format_args!(
            r#"<g fill="none" stroke="{colour}" stroke-width="{width:.2}" stroke-opacity="{opacity:.2}" {ends}>"#
        ));
        for lines in lines.chunks(PIECES_IN_PATH) {
            self.svg += r#"<path d=""#;
            for &[[x, y], [to_x, to_y]] in lines {
                self.put(format_args!("M{x:.1} {y:.1}"));
                match [x, y] == [to_x, to_y] {
                    true => self.svg += "h0",
                    false => self.put(format_args!(" {to_x:.1} {to_y:.1}")),
                }
            }
            self.svg += "\"/>\n";
        }
        self.svg += "</g>\n";
    }

    pub fn text(&mut self, at: [f64; 2], text: &str, size: f64, anchor: Anchor, colour: &str) {
        self.styled_text(at, text, size, anchor, format_args!(r#"fill="{colour}""#));
    }

    /// Text that reads upwards.
    pub fn upright_text(&mut self, at @ [x, y]: [f64; 2], text: &str, size: f64, anchor: Anchor) {
        let style = format_args!(r#"fill="{INK}" transform="rotate(-90 {x:.1} {y:.1})""#);
        self.styled_text(at, text, size, anchor, style);
    }

    /// Centred text with a white rim, to be read over dots and lines.
    pub fn rimmed_text(&mut self, at: [f64; 2], text: &str, size: f64, colour: &str) {
        let rim = format_args!(r#"stroke="white" stroke-width="3" stroke-linejoin="round""#);
        self.styled_text(at, text, size, Anchor::Middle, rim);
        self.text(at, text, size, Anchor::Middle, colour);
    }

    /// Keeps what `draw` draws within the ranges across and down.
    pub fn clipped(
        &mut self,
        [[left, right], [bottom, top]]: [[f64; 2]; 2],
        draw: impl FnOnce(&mut Self),
    ) {
        let (width, height, id) = (right - left, bottom - top, self.svg.len());
        self.put(format_args!(
            r#"<clipPath id="clip{id}"><rect x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{height:.1}"/></clipPath><g clip-path="url(#clip{id})">"#
        ));
        draw(self);
        self.svg += "</g>\n";
    }

    pub fn finish(self, [width, height]: [f64; 2], title: &str) -> String {
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Arimo, Arial, Helvetica, sans-serif" role="img">
<title>{}</title>
<rect width="{width}" height="{height}" fill="white"/>
{}</svg>
"#,
            escaped(title),
            self.svg
        )
    }

    fn styled_text(
        &mut self,
        [x, y]: [f64; 2],
        text: &str,
        size: f64,
        anchor: Anchor,
        style: Arguments,
    ) {
        let (text, anchor) = (escaped(text), ["start", "middle", "end"][anchor as usize]);
        self.put(format_args!(
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}" text-anchor="{anchor}" {style}>{text}</text>"#
        ));
        self.svg.push('\n');
    }

    fn put(&mut self, text: Arguments) {
        self.svg.write_fmt(text).expect("a string takes any text");
    }
}

/// Near enough to keep texts apart.
pub fn text_width(text: &str, size: f64) -> f64 {
    let width = |letter| match letter {
        ' ' | ',' | '.' | ':' | 'i' | 'j' | 'l' | 't' | 'f' | 'r' => 0.3,
        'A'..='Z' | 'm' | 'w' => 0.72,
        _ => 0.56,
    };
    size * text.chars().map(width).sum::<f64>()
}

fn escaped(text: &str) -> String {
    // XML cannot hold these even as entities.
    let is_unfit = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(is_unfit, " ")
}
