//! Cuts, spacing and the dendrogram, through the public interface.

use ostov::{Builder, Cut, Edge, Error, Metric, Points, Spacing, Tree};
use rand::prelude::*;

fn line(values: &[f64]) -> Tree {
    ostov::spanning_tree(Points::new(values, 1).unwrap(), Metric::Euclidean).unwrap()
}

/// Every partition of this many items, as labels that count up in order of first row.
fn partitions(items: usize) -> Vec<Vec<i32>> {
    (1..items).fold(vec![vec![0]], |shorter, _| {
        let extend = |labels: Vec<i32>| {
            let fresh = labels.iter().max().unwrap() + 1;
            (0..=fresh).map(move |label| [&labels[..], &[label]].concat())
        };
        shorter.into_iter().flat_map(extend).collect()
    })
}

#[test]
fn no_partition_has_greater_spacing() {
    let rng = &mut StdRng::seed_from_u64(0);
    for _ in 0..60 {
        let items = rng.random_range(2..=7);
        let side = *[3, 8, 1000].choose(rng).unwrap();
        let values: Vec<i32> = (0..2 * items).map(|_| rng.random_range(0..side)).collect();
        let gap = |a: usize, b: usize, axis: usize| values[2 * a + axis] - values[2 * b + axis];
        let distance = |(a, b)| f64::from(gap(a, b, 0).abs() + gap(a, b, 1).abs());
        let spacing_of = |labels: &[i32]| {
            let pairs = (0..items).flat_map(|b| (0..b).map(move |a| (a, b)));
            pairs.filter(|&(a, b)| labels[a] != labels[b]).map(distance).fold(f64::MAX, f64::min)
        };
        let tree =
            ostov::spanning_tree(Points::new(&values, 2).unwrap(), Metric::Manhattan).unwrap();
        let all = partitions(items);
        for clusters in 2..=items {
            let rivals =
                all.iter().filter(|labels| labels.iter().max() == Some(&(clusters as i32 - 1)));
            let greatest = rivals.clone().map(|labels| spacing_of(labels)).fold(0.0, f64::max);
            let best: Vec<_> = rivals.filter(|labels| spacing_of(labels) == greatest).collect();

            let clustering = tree.cut(Cut::Clusters(clusters)).unwrap();
            let (labels, spacing) = (clustering.labels().to_vec(), clustering.spacing().unwrap());
            assert!(best.contains(&&labels), "{values:?}, k = {clusters}");
            assert_eq!((spacing.distance, distance(spacing.pair)), (greatest, greatest));
            assert_ne!(labels[spacing.pair.0], labels[spacing.pair.1]);
            assert_eq!(spacing.tied, best.len() > 1, "{values:?}, k = {clusters}");
        }
    }
}

#[test]
fn a_tie_is_cut_at_its_last_edge() {
    let tree = line(&[0.0, 1.0, 2.0, 3.0]);
    assert_eq!(tree.cut(Cut::Clusters(2)).unwrap().sizes(), [3, 1]);
    assert_eq!(tree.spacing(2), Ok(Some(Spacing { distance: 1.0, pair: (2, 3), tied: true })));
    assert_eq!(tree.spacing(1), Ok(None));
}

#[test]
fn a_threshold_is_inclusive() {
    let tree = line(&[7.0, 0.0, 1.0, 3.0]);
    assert_eq!(tree.cut(Cut::Threshold(2.0)).unwrap().labels(), [0, 1, 1, 1]);
    assert_eq!(tree.cut(Cut::Threshold(2f64.next_down())).unwrap().labels(), [0, 1, 1, 2]);
}

#[test]
fn impossible_cuts_are_refused() {
    let tree = line(&[0.0, 1.0]);
    for clusters in [0, 3] {
        assert_eq!(tree.spacing(clusters), Err(Error::BadClusterCount { clusters, items: 2 }));
    }
    assert!(matches!(tree.cut(Cut::Threshold(f64::NAN)), Err(Error::BadParameter { .. })));
}

#[test]
fn an_early_stop_answers_only_what_it_knows() {
    let points = Points::new(&[0.0, 1.0, 3.0, 7.0], 1).unwrap();
    let forest = Builder::new().max_distance(2.0).spanning_tree(points, Metric::Euclidean).unwrap();
    assert_eq!(forest.cut(Cut::Clusters(2)).unwrap().labels(), [0, 0, 0, 1]);
    assert_eq!((forest.spacing(2), forest.weight()), (Ok(None), None));
    assert_eq!(forest.linkage(), Err(Error::Disconnected { parts: 2 }));
    let too_high = Error::AboveMaxDistance { threshold: 2.5, max_distance: 2.0 };
    assert_eq!(forest.cut(Cut::Threshold(2.5)), Err(too_high));
}

#[test]
fn linkage_numbers_clusters_as_scipy_does() {
    let expected = [[1.0, 2.0, 1.0, 2.0], [3.0, 4.0, 2.0, 3.0], [0.0, 5.0, 4.0, 4.0]];
    assert_eq!(line(&[7.0, 0.0, 1.0, 3.0]).linkage().unwrap(), expected);
}

#[test]
fn a_chain_of_many_links_needs_no_deep_stack() {
    let squares: Vec<_> = (0..100_000).map(|i| f64::from(i).powi(2)).collect();
    assert_eq!(
        line(&squares).linkage().unwrap().last(),
        Some(&[99_999.0, 199_997.0, 199_997.0, 1e5])
    );
}

#[test]
fn only_a_sorted_forest_is_restored() {
    let tree = line(&[0.0, 1.0, 3.0]);
    assert_eq!(Tree::from_edges(3, tree.edges().to_vec(), None).as_ref(), Ok(&tree));
    let edge = |low, high, weight| Edge { weight, low, high };
    for bad in
        [edge(0, 1, 2.0), edge(1, 3, 2.0), edge(2, 1, 2.0), edge(1, 2, 0.5), edge(1, 2, f64::NAN)]
    {
        let restored = Tree::from_edges(3, vec![edge(0, 1, 1.0), bad], None);
        assert_eq!(restored, Err(Error::BadEdge { index: 1 }));
    }
}
