//! What one cut made of the tree.

use ostov::{Clustering, Cut, Error, Spacing, Tree};

use crate::settings::as_flag;

pub struct Labelling {
    pub cut: Cut,
    pub clustering: Clustering,
    /// A saved file's numbers for those clusters.
    pub numbers: Option<Vec<i32>>,
    /// Columns with a value for each item, and their names.
    pub scores: Vec<(&'static str, Vec<f64>)>,
    /// A plain cut into k only peeled specks off one giant cluster.
    pub is_lopsided: bool,
}

impl Labelling {
    pub fn new(tree: &Tree, cut: Cut, min_size: usize, has_scores: bool) -> Result<Self, Error> {
        let (mut clustering, scores) = match cut {
            Cut::Hdbscan(hdbscan) if has_scores => {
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
        if min_size > 1 {
            clustering = clustering.min_size(min_size);
        }
        Ok(Self { cut, clustering, numbers: None, scores, is_lopsided })
    }

    pub fn labels(&self) -> &[i32] {
        self.numbers.as_deref().unwrap_or(self.clustering.labels())
    }

    /// Of their columns: `cluster` for a lone cut; among several, `cluster_k3` or `cluster_t0.5`.
    pub fn names(all: &[Self]) -> Vec<String> {
        let mut names = Vec::new();
        for Self { cut, .. } in all {
            let name = match cut {
                _ if all.len() == 1 => "cluster".into(),
                Cut::Hdbscan(_) => "cluster_hdbscan".into(),
                _ => format!("cluster_{}", as_flag(*cut)[1..].replace(' ', "")),
            };
            // A saved file's cuts can differ in nothing but their method or least size.
            names.push(if names.contains(&name) {
                format!("{name}_{}", names.len() + 2)
            } else {
                name
            });
        }
        names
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
