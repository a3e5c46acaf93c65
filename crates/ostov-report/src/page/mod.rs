//! The interactive page: a fixed template, and the scene packed into it.
//!
//! Every text of the user's is inside the packed data, so none can be taken for markup.

use std::io::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use ostov::Cut;
use serde_json::json;

use crate::clusters::Clusters;
use crate::layout::bounds;
use crate::{Palette, Scene, spacing_curve};

const MARKUP: &str = concat!(
    include_str!("page.html"),
    "<style>\n",
    include_str!("page.css"),
    "</style>\n<script>\n/* D3, under the ISC licence:\n\n",
    include_str!("../../vendor/d3-LICENSE.txt"),
    "*/\n",
    include_str!("../../vendor/d3.min.js"),
    "</script>\n<script type=\"module\">\n",
    include_str!("data.js"),
    include_str!("cuts.js"),
    include_str!("paint.js"),
    include_str!("view.js"),
    include_str!("controls.js"),
    "</script>\n",
);

/// Positions are whole numbers up to this, which is a few metres on a map of the world.
const STEPS: f64 = ((1 << 24) - 1) as f64;

pub fn write(scene: &Scene, clusters: &Clusters, out: &mut impl Write) -> io::Result<()> {
    let data = STANDARD.encode(pack(scene, clusters)?);
    write!(
        out,
        "{MARKUP}<script id=\"data\" type=\"text/plain\">{data}</script>\n</body>\n</html>\n"
    )
}

/// The compressed sections that `data.js` reads, each after its length.
fn pack(scene: &Scene, clusters: &Clusters) -> io::Result<Vec<u8>> {
    let Scene { tree, layout, .. } = scene;
    let (edges, weighting, bounds) = (tree.edges(), tree.weighting(), bounds(layout.positions()));
    // The page works out the labels of a plain cut for itself.
    let gives_labels = |&kept: &usize| {
        tree.cut(Cut::Clusters(tree.items() - kept))
            .is_ok_and(|cut| *cut.labels() == *clusters.labels)
    };
    let kept = clusters.kept.filter(gives_labels);
    let suggested = tree.scan().into_iter().filter(|cut| cut.is_widest).map(|cut| cut.clusters);
    let facts = json!({
        "title": scene.title,
        "measure": scene.measure(),
        "idName": scene.id_name,
        "guardsFormulas": scene.guards_formulas,
        "axes": layout.axes(),
        "aspect": layout.aspect(),
        "wraps": layout.wraps,
        "bounds": bounds,
        "steps": STEPS,
        "shades": Palette::SHADES,
        "similarity": weighting.similarity,
        "shares": weighting.shares,
        "maxDistance": weighting.max_distance,
        "kept": kept,
        "suggested": suggested.collect::<Vec<_>>(),
        "curve": spacing_curve(tree),
    });
    let coordinates = |axis: usize| {
        let [low, high] = bounds[axis].map(|bound| bound / 2.0);
        let step = |at: &[f64; 2]| ((at[axis] / 2.0 - low) / (high - low) * STEPS).round() as u32;
        planes(layout.positions(), |at| step(at).to_le_bytes())
    };
    let ids = scene.ids.as_deref().unwrap_or_default();
    let labels = if kept.is_some() { &[][..] } else { &clusters.labels };

    let mut packed = ZlibEncoder::new(Vec::new(), Compression::new(2));
    let mut section = |bytes: Vec<u8>| {
        packed.write_all(&u32::try_from(bytes.len()).map_err(io::Error::other)?.to_le_bytes())?;
        packed.write_all(&bytes)
    };
    section(facts.to_string().into())?;
    section(coordinates(0))?;
    section(coordinates(1))?;
    section(planes(edges, |edge| edge.low.to_le_bytes()))?;
    section(planes(edges, |edge| edge.high.to_le_bytes()))?;
    section(planes(edges, |edge| edge.weight.to_le_bytes()))?;
    section(planes(labels, |label| label.to_le_bytes()))?;
    section(planes(ids, |id| (id.encode_utf16().count() as u32).to_le_bytes()))?;
    section(ids.concat().into())?;
    packed.finish()
}

/// The first byte of every value, then the second of each, and so on, which compresses better.
fn planes<T, const N: usize>(values: &[T], bytes: impl Fn(&T) -> [u8; N]) -> Vec<u8> {
    let mut planes = vec![0; N * values.len()];
    for (index, value) in values.iter().enumerate() {
        for (plane, byte) in bytes(value).into_iter().enumerate() {
            planes[plane * values.len() + index] = byte;
        }
    }
    planes
}
