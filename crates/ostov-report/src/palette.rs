//! Which cluster gets which colour.

use std::cmp::Reverse;

use foldhash::HashMap;

/// Colours for clusters, as `#rrggbb`. The largest take theirs first, and then they repeat.
#[derive(Clone, Debug)]
pub struct Palette {
    clusters: Vec<(i32, usize)>,
    /// The place by size of each cluster that has a colour.
    ranks: HashMap<i32, u32>,
}

impl Palette {
    /// Greys for noise and for lone items, Okabe and Ito's colours, then some of Paul Tol's. Both
    /// sets are made for colour-blind readers.
    pub(crate) const SHADES: [&str; 12] = [
        "#c8c8c8", "#8c939b", "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00",
        "#332288", "#ddcc77", "#882255", "#999933",
    ];
    pub(crate) const COLOURS: usize = 10;

    /// The palette for these labels, where a negative one is noise. If the colours must repeat,
    /// clusters of one item are all grey.
    pub fn new(labels: &[i32]) -> Self {
        let mut sizes = HashMap::<i32, usize>::default();
        for &label in labels.iter().filter(|&&label| label >= 0) {
            *sizes.entry(label).or_default() += 1;
        }
        let mut clusters: Vec<_> = sizes.into_iter().collect();
        clusters.sort_unstable_by_key(|&(label, size)| (Reverse(size), label));
        let repeats = clusters.len() > Self::COLOURS;
        let coloured = clusters.iter().filter(|(_, size)| *size > 1 || !repeats);
        let ranks = coloured.map(|(label, _)| *label).zip(0..).collect();
        Self { clusters, ranks }
    }

    /// The colour of the items with this label.
    pub fn colour(&self, label: i32) -> &'static str {
        Self::SHADES[Self::shade(self.layer(label))]
    }

    /// Each cluster's label and size, the largest first.
    pub fn clusters(&self) -> &[(i32, usize)] {
        &self.clusters
    }

    /// Where items overlap the higher layer shows: noise, lone items, then ever smaller clusters.
    pub(crate) fn layer(&self, label: i32) -> u32 {
        self.ranks.get(&label).map_or(u32::from(label >= 0), |rank| rank + 2)
    }

    /// A layer's index in [`Self::SHADES`].
    pub(crate) fn shade(layer: u32) -> usize {
        (layer as usize).checked_sub(2).map_or(layer as usize, |rank| 2 + rank % Self::COLOURS)
    }
}
