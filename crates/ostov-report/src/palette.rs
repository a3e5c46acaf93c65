//! Which cluster gets which colour.

use std::cmp::Reverse;

use foldhash::HashMap;

/// Colours for clusters, as `#rrggbb`. The largest take theirs first, and then they repeat.
#[derive(Clone, Debug)]
pub struct Palette {
    clusters: Vec<(i32, usize)>,
    shades: HashMap<i32, u8>,
}

impl Palette {
    /// Okabe and Ito's colours, then some of Paul Tol's: both sets are made for colour-blind
    /// readers. The last two are for lone items and for noise.
    pub(crate) const SHADES: [&str; 12] = [
        "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#332288", "#ddcc77",
        "#882255", "#999933", "#808890", "#c8c8c8",
    ];
    pub(crate) const LONE: u8 = 10;
    pub(crate) const NOISE: u8 = 11;

    /// The palette for these labels, where a negative one is noise. If the colours must repeat,
    /// clusters of one item are all grey.
    pub fn new(labels: &[i32]) -> Self {
        let mut sizes = HashMap::<i32, usize>::default();
        for &label in labels.iter().filter(|&&label| label >= 0) {
            *sizes.entry(label).or_default() += 1;
        }
        let mut clusters: Vec<_> = sizes.into_iter().collect();
        clusters.sort_unstable_by_key(|&(label, size)| (Reverse(size), label));
        let coloured = clusters.iter().filter(|(_, size)| *size > 1 || clusters.len() <= 10);
        let shades = coloured.map(|(label, _)| *label).zip((0..Self::LONE).cycle()).collect();
        Self { clusters, shades }
    }

    /// The colour of the items with this label.
    pub fn colour(&self, label: i32) -> &'static str {
        Self::SHADES[usize::from(self.shade(label))]
    }

    /// Each cluster's label and size, the largest first.
    pub fn clusters(&self) -> &[(i32, usize)] {
        &self.clusters
    }

    pub(crate) fn shade(&self, label: i32) -> u8 {
        let plain = if label < 0 { Self::NOISE } else { Self::LONE };
        self.shades.get(&label).copied().unwrap_or(plain)
    }
}
