//! Trees, cuts and summaries.

use serde_json::{Value, json};

use crate::run::{cluster, edges, summary, tree};

#[test]
fn portugal_splits_into_the_mainland_madeira_and_the_azores() {
    let places = include_str!("../../../../examples/portugal.csv");
    let outcome = cluster(places, "-k 3").says("3 clusters of size 975, 42, 62");
    assert!(outcome.stdout.starts_with("name,cluster\nZibreira,0\n"));
    assert!(outcome.stdout.contains("\nFunchal,1\n"));
    assert!(outcome.stdout.contains("\nPonta Delgada,2\n"));
}

#[test]
fn zero_is_a_distance_and_one_item_is_an_input() {
    tree("0\n0\n5\n", "").prints(&edges("0,1,0.0 0,2,5.0"));
    tree("4,2\n", "").prints(&edges(""));
    cluster("4,2\n", "-k 1").prints("id,cluster\n0,0\n");
}

#[test]
fn a_tie_is_reported() {
    cluster("0\n1\n2\n3\n", "-k 2").prints("id,cluster\n0,0\n1,0\n2,0\n3,1\n").says("tied");
    let cut = json!({
        "clusters": 2, "spacing": 1.0, "spacing_pair": [2, 3],
        "tied": true, "largest": 3, "singletons": 1, "noise": 0,
    });
    let expected = json!({"items": 4, "tree_weight": 3.0, "cuts": [cut]});
    assert_eq!(summary("0\n1\n2\n3\n", "cluster -k 2"), expected);
}

#[test]
fn a_threshold_is_inclusive() {
    cluster("0\n1\n3\n7\n", "-t 2").prints("id,cluster\n0,0\n1,0\n2,0\n3,1\n");
}

#[test]
fn each_cut_is_a_column() {
    cluster("0\n1\n3\n7\n", "-k 2,4 -t 1.5")
        .prints("id,cluster_k2,cluster_k4,cluster_t1.5\n0,0,0,0\n1,0,1,0\n2,0,2,1\n3,1,3,2\n");
    cluster("0\n1\n3\n7\n", "-t 4,1")
        .prints("id,cluster_t4,cluster_t1\n0,0,0\n1,0,0\n2,0,1\n3,0,2\n");
}

#[test]
fn thresholds_alone_stop_the_tree_early() {
    let points = "id,x\na,0\nb,1\nc,3\nd,7\n";
    let early = summary(points, "cluster -t 1,2");
    assert_eq!(early["tree_weight"], Value::Null);
    assert_eq!(early["cuts"][0]["spacing_pair"], json!(["b", "c"]));
    assert_eq!(early["cuts"][1]["spacing"], Value::Null);

    let whole = summary(points, "cluster -k 1 -t 2");
    assert_eq!(whole["tree_weight"], 7.0);
    assert_eq!(whole["cuts"][1]["spacing"], 4.0);
    assert_eq!(summary(points, "tree"), json!({"items": 4, "tree_weight": 7.0, "cuts": []}));
}

#[test]
fn an_unknown_spacing_comes_with_the_way_to_find_it() {
    cluster("0\n1\n7\n", "-t 2").says("the spacing is above the threshold (add -k 1");
    cluster("0\n1\n7\n", "-t 2 -k 1").says("-t 2: 2 clusters of size 2, 1; spacing 6.0");
}

#[test]
fn pairs_that_may_be_a_forest_are_not_sent_to_one_cluster() {
    let outcome = cluster("source,target,weight\na,b,1\nc,d,5\n", "-t 2").says("a looser one");
    assert!(!outcome.stderr.contains("-k 1"), "{outcome:?}");
}

#[test]
fn a_negative_threshold_links_nothing() {
    cluster("0\n0\n", "-t -1").prints("id,cluster\n0,0\n1,1\n");
}

#[test]
fn metrics_reach_the_library() {
    for (flags, distance) in [
        ("", "5.0"),
        ("--metric sqeuclidean", "25.0"),
        ("--metric chebyshev", "4.0"),
        ("--metric minkowski --p 1", "7.0"),
    ] {
        tree("0,0\n3,4\n", flags).prints(&edges(&format!("0,1,{distance}")));
    }
}

#[test]
fn every_algorithm_and_thread_count_gives_the_same_edges_on_a_shuffled_grid() {
    let cells = (0..400).map(|step| step * 149 % 400);
    let grid: String = cells.map(|cell| format!("{},{}\n", cell / 20, cell % 20)).collect();
    let expected = tree(&grid, "").says("399 edges of total weight 399").stdout;
    for algorithm in ostov::Algorithm::NAMES {
        for threads in [1, 3] {
            tree(&grid, &format!("--algorithm {algorithm} --threads {threads}")).prints(&expected);
        }
    }
}

#[test]
fn a_large_offset_keeps_float64_weights() {
    let (low, middle, high) = (5e6, 5e6 + 0.01, 5e6 + 0.03);
    tree(format!("{low}\n{middle}\n{high}\n"), "").prints(&edges(&format!(
        "0,1,{} 1,2,{}",
        middle - low,
        high - middle
    )));
}

#[test]
fn bad_values_are_placed_by_line_and_column() {
    tree("x,y\n0,0\n\nNaN,0\n5,0\n", "").fails(1, "in.csv: line 4, column x: NaN is not a finite");
    tree("x,y\n1,1\n0,0\n", "--metric cosine").fails(1, "in.csv: line 3 ").says("--metric");
    tree("x\n0\n1e200\n3e200\n", "").fails(1, "line 3").says("column x");
    tree("x\n0\n1e-200\n3e-200\n", "").fails(1, "line 3").says("column x");
}

#[test]
fn what_could_be_distances_needs_a_kind_or_a_metric() {
    for matrix in ["0,1,2\n1,0,3\n2,3,0\n", ",0,1\n0,0,1\n1,1,0\n"] {
        tree(matrix, "").fails(1, "distance matrix").says("--kind points");
    }
    tree("i,j,weight\n1,2,5\n2,3,4\n", "").fails(1, "list of edges");
    tree("a b 1\nb c 2\n", "").fails(1, "list of edges");
    for flags in ["--kind points", "--metric euclidean"] {
        tree("0,1\n1,0\n", flags).prints(&edges("0,1,1.4142135623730951"));
    }
}
