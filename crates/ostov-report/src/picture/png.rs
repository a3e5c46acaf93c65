//! The SVG as pixels, in a font of its own so that every machine gives the same.

use std::io;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, Font, FontData, FontKey, FontResolver, Resolvers};

/// 1,800 pixels are six inches at 300 to the inch.
const ZOOM: f32 = 2.0;

struct OnlyArimo;

impl FontResolver for OnlyArimo {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(FontData::new(include_bytes!("../../vendor/arimo.ttf"), 0))
    }
}

pub fn png(svg: &str) -> io::Result<Vec<u8>> {
    let resolvers = Resolvers { font: &OnlyArimo, ..Resolvers::default() };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers)
        .map_err(io::Error::other)?;
    let [width, height] = [tree.size().width(), tree.size().height()].map(|side| side * ZOOM);
    let mut pixels = Pixmap::new(width as u32, height as u32).expect("a picture has a modest size");
    resvg::render(&tree, Transform::from_scale(ZOOM, ZOOM), &mut pixels.as_mut());
    pixels.encode_png().map_err(io::Error::other)
}
