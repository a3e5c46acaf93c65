//! What one cut made of the tree.

use ostov::{Clustering, Cut, Error, Spacing, Tree};

use crate::settings::Cutting;

pub struct Labelling {
    pub cut: Cut,
    pub clustering: Clustering,
    /// Columns with a value for each item, and their names.
    pub scores: Vec<(&'static str, Vec<f64>)>,
    /// A plain cut into k only peeled specks off one giant cluster.
    pub is_lopsided: bool,
}

impl Labelling {
    pub fn new(tree: &Tree, cut: Cut, cutting: &Cutting) -> Result<Self, Error> {
        let (mut clustering, scores) = match cut {
            Cut::Hdbscan(hdbscan) if cutting.scores => {
                let found = tree.hdbscan(hdbscan)?;
                let scores = vec![
                    ("probability", found.probabilities()),
                    ("outlier_score", found.outlier_scores()),
                ];
                (found.clustering().clone(), scores)
            }
            _ => (tree.cut(cut)?, Vec::new()),
        };
        // No method would do otherwise with clusters that are just the parts of a forest.
        let is_lopsided = matches!(cut, Cut::Clusters(k) if k > tree.parts())
            && is_giant_and_specks(clustering.sizes());
        if cutting.min_size > 1 && !matches!(cut, Cut::Hdbscan(_)) {
            clustering = clustering.min_size(cutting.min_size);
        }
        Ok(Self { cut, clustering, scores, is_lopsided })
    }

    /// Unknown under noise, where the pair at the cut's spacing may be in no cluster.
    pub fn spacing(&self) -> Option<Spacing> {
        self.clustering.spacing().filter(|_| self.clustering.noise() == 0)
    }

    /// Only single linkage tells whether a tie decided the cut.
    pub fn tied(&self) -> Option<bool> {
        let is_plain = matches!(self.cut, Cut::Clusters(_) | Cut::Threshold(_));
        self.spacing().filter(|_| is_plain).map(|spacing| spacing.tied)
    }
}

/// Whether the largest cluster has four fifths of the items, and is 50 times the next.
fn is_giant_and_specks(mut sizes: Vec<usize>) -> bool {
    sizes.sort_unstable();
    let items: usize = sizes.iter().sum();
    matches!(sizes[..], [.., next, giant] if giant >= items - items / 5 && giant / 50 >= next)
}
