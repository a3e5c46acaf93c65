//! The clusters that a scene shows, and how they lie on its tree.

use std::borrow::Cow;
use std::io;

use ostov::Edge;

use crate::{Palette, Scene, suggested_cut};

pub struct Clusters<'a> {
    pub labels: Cow<'a, [i32]>,
    pub palette: Palette,
    /// How many edges they keep, if they are those of a single-linkage cut.
    pub kept: Option<usize>,
}

impl<'a> Clusters<'a> {
    pub fn of(scene: &Scene<'a>) -> io::Result<Self> {
        let Scene { tree, layout, labels, ids, .. } = scene;
        let counts = [
            ("positions", Some(layout.positions().len())),
            ("labels", labels.map(<[_]>::len)),
            ("ids", ids.as_ref().map(Vec::len)),
        ];
        for (name, count) in counts {
            if let Some(count) = count.filter(|&count| count != tree.items()) {
                let message = format!("there are {count} {name} for {} items", tree.items());
                return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
            }
        }
        let labels: Cow<_> = match *labels {
            Some(labels) => labels.into(),
            None => {
                tree.cut(suggested_cut(tree)).map_err(io::Error::other)?.labels().to_vec().into()
            }
        };
        let palette = Palette::new(&labels);
        let is_kept = |edge: &Edge| labels[edge.low as usize] == labels[edge.high as usize];
        let kept = tree.edges().iter().take_while(|edge| is_kept(edge)).count();
        let is_plain = palette.clusters().len() == tree.items() - kept;
        Ok(Self { labels, palette, kept: is_plain.then_some(kept) })
    }

    pub fn noise(&self) -> usize {
        self.labels.iter().filter(|&&label| label < 0).count()
    }
}
