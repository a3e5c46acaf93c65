//! Mutual reachability and the cuts that survive noise: small cases worked by hand, and refusals.

use ostov::{Builder, Cut, Error, Graph, Hdbscan, Metric, Points, Tree};

fn line(points: &[i32], builder: Builder) -> Result<Tree, Error> {
    builder.spanning_tree(Points::new(points, 1)?, Metric::Euclidean)
}

fn least_size(min_cluster_size: usize) -> Hdbscan {
    Hdbscan { min_cluster_size, ..Hdbscan::default() }
}

#[test]
fn no_edge_is_lighter_than_its_core_distances() {
    let tree = line(&[0, 1, 3, 7, 20, 21, 23, 27], Builder::new().min_samples(2)).unwrap();
    let weights: Vec<_> = tree.edges().iter().map(|edge| edge.weight).collect();
    assert_eq!(weights, [1.0, 1.0, 2.0, 2.0, 4.0, 4.0, 13.0]);
}

#[test]
fn an_item_midway_is_noise_in_any_order() {
    let mut points = [0, 1, 2, 4, 6, 7, 8];
    for _ in 0..points.len() {
        points.rotate_left(1);
        let clustering =
            line(&points, Builder::new()).unwrap().cut(Cut::Hdbscan(least_size(3))).unwrap();
        let midway = points.iter().position(|&point| point == 4).unwrap();
        assert_eq!((clustering.sizes(), clustering.labels()[midway]), (vec![3, 3], -1));
    }
}

#[test]
fn scores_are_finite_on_duplicates() {
    let found = line(&[0, 0, 0, 1, 10, 10, 10, 11], Builder::new())
        .unwrap()
        .hdbscan(least_size(2))
        .unwrap();
    assert_eq!(found.clustering().labels(), [0, 0, 0, 0, 1, 1, 1, 1]);
    assert_eq!(found.probabilities(), [1.0, 1.0, 1.0, 0.0, 1.0, 1.0, 1.0, 0.0]);
    assert_eq!(found.outlier_scores(), [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0]);
}

#[test]
fn similarities_are_densities() {
    let graph =
        Graph::new(&[0, 1, 2, 3], &[1, 2, 3, 4], &[0.9, 0.1, 0.8, 0.4]).unwrap().items(6).unwrap();
    let found = Builder::new()
        .similarity(true)
        .spanning_forest(graph)
        .unwrap()
        .hdbscan(least_size(2))
        .unwrap();
    assert_eq!(found.clustering().labels(), [0, 0, 1, 1, 1, -1]);
    assert_eq!(found.probabilities(), [1.0, 1.0, 1.0, 1.0, 0.5, 0.0]);
}

#[test]
fn small_clusters_become_noise() {
    let tree = line(&[50, 0, 1, 20, 21, 22], Builder::new()).unwrap();
    let clustering = tree.cut(Cut::Clusters(3)).unwrap().min_size(2);
    assert_eq!(clustering.labels(), [-1, 0, 0, 1, 1, 1]);
    assert_eq!((clustering.clusters(), clustering.noise()), (2, 1));
}

#[test]
fn impossible_parameters_are_named() {
    let name = |error| match error {
        Some(Error::BadParameter { name, .. }) => name,
        other => panic!("{other:?}"),
    };
    for min_samples in [0, 3] {
        assert_eq!(
            name(line(&[0, 1], Builder::new().min_samples(min_samples)).err()),
            "min_samples"
        );
    }
    let refusal = |cut: Cut| name(cut.check(10).err());
    assert_eq!(refusal(Cut::Genie { clusters: 2, gini_threshold: f64::NAN }), "gini_threshold");
    assert_eq!(refusal(Cut::Hdbscan(least_size(1))), "min_cluster_size");
    assert_eq!(
        refusal(Cut::Hdbscan(Hdbscan { max_cluster_size: Some(4), ..least_size(5) })),
        "max_cluster_size"
    );
}

#[test]
fn a_tree_that_stopped_early_is_refused() {
    let stopped = line(&[0, 1, 5], Builder::new().max_distance(2.0)).unwrap();
    for cut in [Cut::Genie { clusters: 2, gini_threshold: 0.3 }, Cut::Hdbscan(least_size(2))] {
        assert_eq!(stopped.cut(cut), Err(Error::StoppedEarly { max_distance: 2.0 }));
    }
}
