//! Genie, HDBSCAN and least sizes.

use crate::run::{cluster, edges, tree};

/// The output of `ostov cluster` for items with no ids.
fn labels(labels: &[i32]) -> String {
    labels
        .iter()
        .enumerate()
        .fold("id,cluster\n".into(), |table, (row, label)| format!("{table}{row},{label}\n"))
}

#[test]
fn genie_keeps_an_outlier_from_taking_a_cluster() {
    let points = "0\n1\n2\n10\n11\n12\n99\n";
    cluster(points, "-k 2").prints(&labels(&[0, 0, 0, 0, 0, 0, 1]));
    cluster(points, "-k 2 --method genie --gini-threshold 0.2")
        .prints(&labels(&[0, 0, 0, 1, 1, 1, 1]));
}

#[test]
fn hdbscan_leaves_an_item_midway_as_noise() {
    cluster("8\n4\n0\n1\n2\n6\n7\n", "--method hdbscan --min-cluster-size 3 --min-samples 1")
        .prints(&labels(&[0, -1, 1, 1, 1, 0, 0]))
        .says("1 item of noise");
}

#[test]
fn hdbscan_scores_the_parts_of_a_graph() {
    cluster("source,target,weight\na,b,1\nb,c,2\nd,e,1\nf,f,0\n", "--method hdbscan --min-cluster-size 2 --scores").prints(
        "id,cluster,probability,outlier_score\na,0,1.0,0.0\nb,0,1.0,0.0\nc,0,0.5,0.5\nd,1,1.0,0.0\ne,1,1.0,0.0\nf,-1,0.0,1.0\n",
    );
}

#[test]
fn min_samples_gives_the_tree_of_mutual_reachability() {
    tree("0\n1\n3\n7\n", "--min-samples 3").prints(&edges("0,1,3.0 1,2,3.0 2,3,6.0"));
}

#[test]
fn small_clusters_of_a_plain_cut_become_noise() {
    cluster("50\n0\n1\n", "-t 2 --min-cluster-size 2").prints(&labels(&[-1, 0, 0]));
}

#[test]
fn a_giant_and_specks_point_to_the_other_methods() {
    let line: String = (0..200).chain([999]).map(|point| format!("{point}\n")).collect();
    cluster(&line, "-k 2").says("--method genie or --method hdbscan");
    assert!(!cluster("0\n1\n8\n9\n", "-k 2").stderr.contains("genie"));
}

#[test]
fn impossible_flags_are_named() {
    for (flags, status, message) in [
        ("--method genie", 2, "needs -k"),
        ("--method genie -k 2 --gini-threshold 2", 2, "--gini-threshold must be from 0 to 1"),
        ("--method hdbscan -k 2", 2, "leave out -k"),
        ("--method hdbscan --min-cluster-size 1", 2, "--min-cluster-size must be at least 2"),
        ("-k 2 --scores", 2, "--scores applies only to --method hdbscan"),
        ("--method hdbscan", 1, "which --min-samples defaults to, is 5"),
    ] {
        cluster("0\n1\n5\n", flags).fails(status, message);
    }
}
