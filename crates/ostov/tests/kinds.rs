//! Graphs, matrices and the other kinds of item: small cases worked by hand, and refusals.

use ostov::{
    Builder, Categories, ColumnFault, Condensed, Cut, Error, Graph, Items, Metric, MetricOptions,
    Points, RowFault, Strings, Tree, ValueFault, names, spanning_forest, spanning_tree,
};

fn named(name: &str) -> Metric {
    Metric::from_name(name, &MetricOptions::default()).unwrap()
}

fn weights(tree: &Tree) -> Vec<f64> {
    tree.edges().iter().map(|edge| edge.weight).collect()
}

fn measure<'a>(items: Result<impl Into<Items<'a>>, Error>, name: &str) -> Result<Vec<f64>, Error> {
    spanning_tree(items?, named(name)).map(|tree| weights(&tree))
}

#[test]
fn a_graph_keeps_its_closest_repeat_its_zeros_and_its_lone_items() {
    let graph = Graph::new(&[0, 1, 2, 4], &[1, 0, 1, 4], &[0.3, -0.1, 0.0, f64::NAN]).unwrap();
    let forest = spanning_forest(graph).unwrap();
    assert_eq!(weights(&forest), [-0.1, 0.0]);
    assert_eq!(forest.cut(Cut::Clusters(3)).unwrap().labels(), [0, 0, 0, 1, 2]);
    assert_eq!(forest.cut(Cut::Clusters(2)), Err(Error::Disconnected { parts: 3 }));
}

#[test]
fn similarities_are_compared_as_they_are() {
    let graph = Graph::new(&[0, 1, 0], &[1, 2, 2], &[0.95, 0.2, 0.6]).unwrap();
    let tree = Builder::new().similarity(true).spanning_forest(graph).unwrap();
    assert_eq!(weights(&tree), [0.95, 0.6]);
    assert_eq!(tree.cut(Cut::Threshold(0.95)).unwrap().labels(), [0, 0, 1]);
    assert_eq!(tree.linkage(), Err(Error::Similarities));
    assert_eq!(Tree::restore(3, tree.edges().to_vec(), tree.weighting()).as_ref(), Ok(&tree));

    let stopped = Builder::new().similarity(true).max_distance(0.7).spanning_forest(graph).unwrap();
    assert!(stopped.cut(Cut::Threshold(0.8)).is_ok());
    assert!(matches!(stopped.cut(Cut::Threshold(0.6)), Err(Error::AboveMaxDistance { .. })));
}

#[test]
fn bad_edges_are_named() {
    let build = |target: i64, weight: f64| {
        spanning_forest(Graph::new(&[0, 1], &[1, target], &[1.0, weight])?.items(3)?)
    };
    for item in [-1, 3, 1 << 32] {
        assert_eq!(build(item, 1.0), Err(Error::BadItem { index: 1, item, items: 3 }));
    }
    let value = f64::INFINITY;
    assert_eq!(build(2, value), Err(Error::BadDistance { rows: (1, 2), value }));
    assert_eq!(Graph::new(&[0], &[1, 2], &[1.0]).err(), Some(Error::UnequalLengths([1, 2, 1])));

    let mut stream = Builder::new().stream().unwrap();
    assert_eq!(stream.push(2, 1, value), Err(Error::BadDistance { rows: (2, 1), value }));
    assert!(matches!(stream.push(0, u32::MAX, 1.0), Err(Error::TooManyItems { .. })));
    assert_eq!(stream.finish(0), Err(Error::NoItems));
}

#[test]
fn a_matrix_is_checked_up_to_rounding() {
    let square = |cells: [f64; 4]| measure(Points::new(&cells, 2), "precomputed");
    assert_eq!(square([1e-16, 0.3, 0.1 + 0.2, 0.0]), Ok(vec![0.3]));
    assert_eq!(
        square([0.0, 3.0, 4.0, 0.0]),
        Err(Error::Asymmetric { rows: (0, 1), values: (3.0, 4.0) })
    );
    assert_eq!(square([0.0, 0.2, 0.2, 1.0]), Err(Error::BadDiagonal { row: 1, value: 1.0 }));
    assert!(matches!(
        square([0.0, 1.0, f64::NAN, 0.0]),
        Err(Error::BadValue { row: 1, column: 0, .. })
    ));
    assert_eq!(Condensed::new(&[1, 2]).err(), Some(Error::NotCondensed { values: 2 }));
    assert_eq!(measure(Condensed::new::<f64>(&[]), "precomputed"), Ok(vec![]));
}

#[test]
fn a_bad_cell_is_found_anywhere_in_a_large_matrix() {
    let items = 300;
    for (row, column) in [(0, 299), (127, 128), (140, 270), (298, 299)] {
        let mut square: Vec<_> =
            (0..items * items).map(|at| f64::from(at % (items + 1) != 0)).collect();
        square[column * items + row] = 2.0;
        let asymmetric = Error::Asymmetric { rows: (row, column), values: (1.0, 2.0) };
        assert_eq!(measure(Points::new(&square, items), "precomputed"), Err(asymmetric));

        let (rows, value) = (Vec::from_iter(0..items), f64::INFINITY);
        let distance = |&a: &usize, &b: &usize| if (a, b) == (row, column) { value } else { 1.0 };
        for min_samples in [1, 3] {
            let built = Builder::new().min_samples(min_samples).spanning_tree_by(&rows, distance);
            assert_eq!(built, Err(Error::BadDistance { rows: (row, column), value }));
        }
    }
}

#[test]
fn places_wrap_round_the_globe() {
    let apart =
        |places: [f64; 4]| measure(Points::new(&places, 2), "haversine").map(|weights| weights[0]);
    assert!((apart([60.0, 10.0, 60.0, 11.0]).unwrap() - 55.597).abs() < 5e-4);
    assert!((apart([0.0, 179.99, 0.0, -179.99]).unwrap() - 2.224).abs() < 5e-4);
    assert_eq!(apart([10.0, 180.0, 10.0, -180.0]), Ok(0.0));
    assert_eq!(apart([90.0, 3.0, 90.0, 77.0]), Ok(0.0));
    let fault = ValueFault::NotLatitude;
    assert_eq!(
        apart([0.0, 0.0, 200.0, 0.0]),
        Err(Error::BadValue { row: 1, column: 0, value: 200.0, fault })
    );
    assert_eq!(names::place_columns(&["name", "Longitude", "decimalLatitude"]), Some([2, 1]));
    assert_eq!(names::place_columns(&["pickup_lat", "pickup_lon", "dropoff_lat"]), None);
}

#[test]
fn points_outside_a_box_wrap() {
    let points =
        Points::new(&[0.5, 99.5, 100.0, -0.25, 50.0], 1).unwrap().in_box(&[100.0]).unwrap();
    let tree = spanning_tree(points, Metric::Euclidean).unwrap();
    assert_eq!(tree.cut(Cut::Threshold(1.0)).unwrap().labels(), [0, 0, 0, 0, 1]);
    let unused = Error::UnusedOption { option: "box", metric: Metric::Cosine };
    assert_eq!(spanning_tree(points, Metric::Cosine), Err(unused));
}

#[test]
fn allele_calls_are_read_as_callers_write_them() {
    let distances = |rows: &[&str]| {
        let mut profiles = Categories::alleles(rows[0].split(' ').count());
        rows.iter().for_each(|row| profiles.push_row(row.split(' ')));
        measure(profiles.points(), "alleles")
    };
    assert_eq!(distances(&["INF-7 PLOT3 1", "*7 9 1", "8 9 1"]), Ok(vec![0.0, 1.0]));
    assert_eq!(distances(&["12ab 5f", "12cd 5f"]), Ok(vec![1.0]));
    let fault = RowFault::FewCalls { called: 0, sites: 2 };
    assert_eq!(distances(&["1 1", "2 2", "0 -"]), Err(Error::BadRow { row: 2, fault }));
    assert_eq!(distances(&["1 1", "2"]), Err(Error::Ragged { values: 1, columns: 2 }));
}

#[test]
fn allele_numbers_match_the_same_calls_as_text() {
    let mut profiles =
        Categories::of_alleles(Points::new(&[7, u64::MAX, 7, u64::MAX - 1, 8, 0], 2).unwrap())
            .unwrap();
    profiles.push_row(["INF-7", &u64::MAX.to_string()]);
    assert_eq!(measure(profiles.points(), "alleles"), Ok(vec![0.0, 1.0, 1.0]));
    let negative = Categories::of_alleles(Points::new(&[1, -1], 1).unwrap());
    assert!(matches!(negative, Err(Error::BadValue { row: 1, fault: ValueFault::NotAllele, .. })));
}

#[test]
fn strings_need_one_length_only_for_mismatches() {
    let strings = || Strings::new(&["ACGT", "ACGT", "ACGTA"]);
    assert_eq!(measure(strings(), "levenshtein"), Ok(vec![0.0, 1.0]));
    let fault = RowFault::Length { length: 5, expected: 4 };
    assert_eq!(measure(strings(), "mismatches"), Err(Error::BadRow { row: 2, fault }));
    assert!(matches!(measure(strings(), "cosine"), Err(Error::WrongItems { .. })));
}

#[test]
fn hamming_refuses_a_count_for_a_threshold() {
    let tree = spanning_tree(Strings::new(&["ab", "ac"]).unwrap(), named("hamming")).unwrap();
    assert_eq!(weights(&tree), [0.5]);
    assert_eq!(tree.cut(Cut::Threshold(1.0)), Err(Error::ShareThreshold(1.0)));
}

#[test]
fn columns_without_a_spread_of_their_own_are_named() {
    let constant = Points::new(&[1.0, 0.1, 2.0, 0.1, 4.0, 0.1], 2);
    let fault = ColumnFault::Constant;
    assert_eq!(measure(constant, "seuclidean"), Err(Error::BadColumn { column: 1, fault }));
    let dependent = Points::new(&[1.0, 0.1, 2.0, 0.2, 4.0, 0.4], 2);
    let fault = ColumnFault::Dependent;
    assert_eq!(measure(dependent, "mahalanobis"), Err(Error::BadColumn { column: 1, fault }));
}

#[test]
fn an_outlier_costs_standardised_distances_no_digits() {
    let weights = measure(Points::new(&[0.0, 1.0, 3.0, 1e17], 1), "seuclidean").unwrap();
    assert!((weights[0] / 2e-17 - 1.0).abs() < 1e-12 && (weights[1] / 4e-17 - 1.0).abs() < 1e-12);
    let merged = measure(Points::new(&[0.0, 1e-30, 5.0, 5.0, 6.0], 1), "seuclidean");
    assert_eq!(merged, Err(Error::OutOfRange { rows: (0, 1), column: 0 }));
}

#[test]
fn a_distant_first_item_excuses_no_asymmetry() {
    for (there, back) in [(1.5, 900.0), (100_000.0, 100_001.0)] {
        let cells = [0.0, 1e9, 1e9, 1e9, 0.0, there, 1e9, back, 0.0];
        let asymmetric = Error::Asymmetric { rows: (1, 2), values: (there, back) };
        assert_eq!(measure(Points::new(&cells, 3), "precomputed"), Err(asymmetric));
    }
}

#[test]
fn record_numbers_are_not_taken_for_a_billion_items() {
    let graph = Graph::new(&[0], &[999_999_999], &[1.0]).unwrap();
    assert_eq!(
        spanning_forest(graph),
        Err(Error::SparseNumbers { highest: 999_999_999, edges: 1 })
    );
}

#[test]
fn an_infinite_side_leaves_its_column_open() {
    let points = Points::new(&[-1e-3, 0.5, 1e-3, 9.5], 2).unwrap().in_box(&[f64::INFINITY, 10.0]);
    assert_eq!(measure(points, "manhattan"), Ok(vec![1.002]));
}

#[test]
fn names_tell_indexes_and_map_axes() {
    assert!(
        ["level_0", "Unnamed: 0.1", "__index_level_0__", "sampleID"].into_iter().all(names::is_id)
    );
    assert!(!["level", "grid", "Unnamed: 3"].into_iter().any(names::is_id));
    for columns in [["lon", "y"], ["X", "Y"], ["east", "LATITUD"]] {
        assert_eq!(names::place_columns(&columns), Some([1, 0]));
    }
}
