//! What a `Tree` prints as.

use ostov::{Metric, Tree, Weighting};

pub fn describe(tree: &Tree, metric: Option<Metric>) -> String {
    let Weighting { max_distance, similarity, min_samples, .. } = tree.weighting();
    let (edges, parts) = (tree.edges(), tree.parts());
    let range = edges.first().zip(edges.last());
    let facts = [
        Some(format!("n_items={}, n_edges={}", tree.items(), edges.len())),
        metric.map(|metric| format!("metric='{metric}'")),
        range.map(|(first, last)| {
            format!("weights from {} to {}", brief(first.weight), brief(last.weight))
        }),
        tree.weight().map(|weight| format!("total_weight={weight:?}")),
        (parts > 1 || max_distance.is_some()).then(|| format!("n_parts={parts}")),
        max_distance.map(|limit| format!("max_distance={limit:?}")),
        (min_samples > 1).then(|| format!("min_samples={min_samples}")),
        similarity.then(|| "similarity=True".into()),
    ];
    format!("<ostov.Tree {}>", Vec::from_iter(facts.into_iter().flatten()).join(", "))
}

/// To six significant digits.
fn brief(value: f64) -> String {
    format!("{:?}", format!("{value:.5e}").parse().unwrap_or(value))
}
