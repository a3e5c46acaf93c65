//! The crate as its users see it, in one binary to keep the build short.

#[cfg(unix)]
mod browser;
mod dendrogram;
mod layout;
#[cfg(unix)]
mod page;
mod picture;

use ostov::{Builder, Graph, Metric, Points, Tree};
use ostov_report::Layout;
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

const NO_NAMES: &[&str] = &[];

fn uniform(count: usize) -> Vec<f64> {
    StdRng::seed_from_u64(1).random_iter().take(count).collect()
}

fn tree_and_layout(values: &[f64], columns: usize) -> (Tree, Layout) {
    let points = Points::new(values, columns).unwrap();
    let layout = Layout::of_points(points, NO_NAMES, Metric::Euclidean).unwrap();
    (ostov::spanning_tree(points, Metric::Euclidean).unwrap(), layout)
}

fn forest(items: usize, edges: &[(u32, u32, f64)], similarity: bool) -> Tree {
    let (sources, targets, weights): (Vec<_>, Vec<_>, Vec<_>) = edges.iter().copied().collect();
    let graph = Graph::new(&sources, &targets, &weights).unwrap().items(items).unwrap();
    Builder::default().similarity(similarity).spanning_forest(graph).unwrap()
}

/// Edges of few different weights, 0 among them, that leave an item in ten to start a new part.
fn random_edges(items: u32) -> Vec<(u32, u32, f64)> {
    let mut random = StdRng::seed_from_u64(items.into());
    let edge = |item| (random.random_range(0..item), item, random.random_range(0..8).into());
    (1..items).filter(|item| item % 10 != 0).map(edge).collect()
}
