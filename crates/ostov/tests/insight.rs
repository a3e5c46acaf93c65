//! Scans, paths and outlines.

use ostov::{Builder, Cut, Error, Graph, Metric, Points, Tree, spanning_forest, spanning_tree};
use rand::prelude::*;
use rand_distr::StandardNormal;

fn line(points: &[f64]) -> Tree {
    spanning_tree(Points::new(points, 1).unwrap(), Metric::Euclidean).unwrap()
}

#[test]
fn a_scan_sees_past_outliers() {
    let rng = &mut StdRng::seed_from_u64(0);
    let mut blob = |centre: f64| centre + rng.sample::<f64, _>(StandardNormal);
    let mut points: Vec<_> = (0..900).map(|item| blob(30.0 * f64::from(item % 3))).collect();
    points.extend([-500.0, 900.0, 2000.0, 11.0]);
    let tree = line(&points);
    let scan = tree.scan();
    let widest = scan.iter().max_by(|a, b| a.clear_gap.partial_cmp(&b.clear_gap).unwrap()).unwrap();
    assert_eq!((widest.major, widest.clusters, widest.is_widest), (3, 6, true));
    assert!(scan.iter().all(|candidate| candidate.major > 1 || !candidate.is_widest));
    for candidate in scan {
        let clustering = tree.cut(Cut::Threshold(candidate.threshold)).unwrap();
        let sizes = clustering.sizes();
        assert_eq!(
            (candidate.clusters, candidate.largest),
            (sizes.len(), *sizes.iter().max().unwrap())
        );
        assert_eq!(candidate.singletons, sizes.iter().filter(|&&size| size == 1).count());
        assert_eq!(candidate.spacing, clustering.spacing().map(|spacing| spacing.distance));
    }
}

#[test]
fn a_scan_finds_the_gap_above_near_duplicates() {
    let points: Vec<_> =
        (0..1000).map(|item| f64::from(item / 2).powf(1.01) + 0.01 * f64::from(item % 2)).collect();
    let widest: Vec<_> =
        line(&points).scan().into_iter().filter(|candidate| candidate.is_widest).collect();
    assert_eq!(Vec::from_iter(widest.iter().map(|candidate| candidate.clusters)), [500]);
    assert_eq!(line(&[4.0]).scan(), []);
}

#[test]
fn a_path_names_its_weakest_link() {
    let tree = line(&[7.0, 0.0, 3.0, 1.0]);
    let path = tree.path(1, 0).unwrap().unwrap();
    assert_eq!(
        (path.items, path.weights, path.weakest),
        (vec![1, 3, 2, 0], vec![1.0, 2.0, 4.0], Some(2))
    );
    assert_eq!(tree.path(2, 2).unwrap().unwrap().items, [2]);
    assert_eq!(tree.path(0, 4), Err(Error::NoSuchItem { row: 4, items: 4 }));

    let graph = Graph::new(&[0, 1], &[1, 2], &[0.2, 0.9]).unwrap().items(4).unwrap();
    let scores = Builder::new().similarity(true).spanning_forest(graph).unwrap();
    assert_eq!(scores.path(2, 0).unwrap().unwrap().weakest, Some(1));
    assert_eq!(spanning_forest(graph).unwrap().path(0, 3), Ok(None));
}

#[test]
fn outlines_give_the_middle_and_the_nearest_cluster() {
    let outlines =
        line(&[0.0, 1.0, 3.0, 50.0, 10.0, -99.0]).outlines(&[7, 7, 7, 2, 4, -1]).unwrap();
    let rows = outlines.iter().map(|outline| {
        let nearest = outline.nearest.unwrap();
        (
            outline.label,
            outline.size,
            outline.representative,
            outline.longest_edge,
            nearest.label,
            nearest.distance,
        )
    });
    assert_eq!(
        Vec::from_iter(rows),
        [(2, 1, 3, None, 4, 40.0), (4, 1, 4, None, 7, 7.0), (7, 3, 1, Some(2.0), 4, 7.0)]
    );
}

#[test]
fn a_scan_marks_a_small_distant_group_and_nothing_in_one_blob() {
    let rng = &mut StdRng::seed_from_u64(1);
    let mut values = Vec::from_iter((0..40_000).map(|_| rng.sample::<f64, _>(StandardNormal)));
    let marked = |values: &[f64]| {
        let scan =
            spanning_tree(Points::new(values, 2).unwrap(), Metric::Euclidean).unwrap().scan();
        Vec::from_iter(
            scan.iter().filter(|candidate| candidate.is_widest).map(|candidate| candidate.clusters),
        )
    };
    assert_eq!(marked(&values), [0; 0]);
    values[..160].iter_mut().for_each(|value| *value += 100.0);
    assert_eq!(marked(&values), [2]);
}
