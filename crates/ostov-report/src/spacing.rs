//! Spacing against the number of clusters.

use ostov::{Cut, Tree};

/// The number of clusters and the spacing of each cut that has one, by rising number. Past the
/// first 200 they thin out to about one in each 1%, to suit a logarithmic axis.
pub fn spacing_curve(tree: &Tree) -> Vec<(usize, f64)> {
    let edges = tree.edges();
    let next =
        |&cut: &usize| (cut < edges.len()).then(|| edges.len().min(cut + (cut / 100).max(1)));
    std::iter::successors((!edges.is_empty()).then_some(1), next)
        .map(|cut| (tree.parts() + cut, edges[edges.len() - cut].weight))
        .collect()
}

/// The cut at the widest gap of [`Tree::scan`] or, if there is none, into the tree's parts.
pub fn suggested_cut(tree: &Tree) -> Cut {
    let gaps = tree
        .scan()
        .into_iter()
        .filter(|cut| cut.is_widest)
        .filter_map(|cut| Some((cut.clear_gap?, cut.clusters)));
    let widest = gaps.min_by(|a, b| b.0.total_cmp(&a.0));
    Cut::Clusters(widest.map_or(tree.parts(), |(_, clusters)| clusters))
}

/// The weight that lengths are measured from: 0, unless an edge is lower or they are similarities.
pub(crate) fn closest_weight(tree: &Tree) -> f64 {
    let first = tree.edges().first().map_or(0.0, |edge| edge.weight);
    if tree.weighting().similarity { first } else { first.min(0.0) }
}
