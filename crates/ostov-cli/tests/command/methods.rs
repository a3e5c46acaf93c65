//! Genie, HDBSCAN, and noise.

use serde_json::{Value, json};

use crate::run::{Outcome, cluster, edges, summary, tree};

const TWO_GROUPS: &str = "0\n1\n2\n4\n6\n7\n8\n";
const HDBSCAN: &str = "--method hdbscan --min-cluster-size 3 --min-samples 1";

/// The last column, with spaces between its cells.
#[track_caller]
fn labels(outcome: Outcome) -> String {
    assert_eq!(outcome.status, Some(0), "{outcome:?}");
    let cells = outcome.stdout.lines().skip(1).filter_map(|line| line.rsplit(',').next());
    cells.collect::<Vec<_>>().join(" ")
}

#[test]
fn genie_does_not_spend_a_cluster_on_an_outlier() {
    let points = "0\n1\n2\n3\n10\n11\n12\n13\n40\n";
    cluster(points, "--method genie -k 2,1").says("-k 2: 2 clusters of size 4, 5; spacing 7.0").prints(
        "id,cluster_k2,cluster_k1\n0,0,0\n1,0,0\n2,0,0\n3,0,0\n4,1,0\n5,1,0\n6,1,0\n7,1,0\n8,1,0\n",
    );
    assert_eq!(
        labels(cluster(points, "--method genie -k 2 --gini-threshold 1")),
        "0 0 0 0 0 0 0 0 1"
    );
    let small = cluster(points, "--method genie -k 2 --min-cluster-size 5");
    assert_eq!(labels(small), "-1 -1 -1 -1 0 0 0 0 0");
    assert_eq!(summary(points, "cluster --method genie -k 2")["cuts"][0]["tied"], Value::Null);
}

#[test]
fn hdbscan_leaves_noise_out_and_scores_each_item() {
    let outcome = cluster(TWO_GROUPS, HDBSCAN).says("2 clusters of size 3, 3; 1 item of noise");
    assert_eq!(labels(outcome), "0 0 0 -1 1 1 1");
    let points = "id,probability\na,0\nb,1\nc,2\nd,NaN\ne,4\nf,10\ng,11\nh,12\n";
    cluster(points, &format!("{HDBSCAN} --scores --append --skip-invalid")).prints(
        "id,probability,cluster,probability_4,outlier_score\na,0,0,1.0,0.0\nb,1,0,1.0,0.0\n\
         c,2,0,1.0,0.0\nd,NaN,,,\ne,4,0,0.5,0.5\nf,10,1,1.0,0.0\ng,11,1,1.0,0.0\nh,12,1,1.0,0.0\n",
    );
}

#[test]
fn each_parameter_of_hdbscan_reaches_the_library() {
    let points = "0\n2\n4\n7\n9\n11\n100\n102\n104\n";
    let (coarse, fine) = ("0 0 0 0 0 0 1 1 1", "0 0 0 1 1 1 2 2 2");
    for (flags, expected) in [
        ("", coarse),
        ("--cluster-selection-method leaf", fine),
        ("--cluster-selection-method leaf --cluster-selection-epsilon 5", coarse),
        ("--max-cluster-size 5", fine),
        ("--cluster-selection-epsilon 95 --allow-single-cluster", "0 0 0 0 0 0 0 0 0"),
    ] {
        assert_eq!(labels(cluster(points, &format!("{HDBSCAN} {flags}"))), expected, "{flags}");
    }
}

#[test]
fn min_samples_is_by_default_the_least_size_for_hdbscan_alone() {
    let weight = |flags| summary(TWO_GROUPS, &format!("cluster {flags}"))["tree_weight"].clone();
    assert_eq!(weight("--method hdbscan"), weight("-k 1 --min-samples 5"));
    assert_eq!(weight("--method hdbscan --min-cluster-size 3"), 12.0);
    assert_eq!(weight("-k 1 --min-cluster-size 3"), 8.0);
    for items in ["0\n1\n", "source,target,weight\na,b,1\n", "2 1\n1 2 1\n"] {
        let kind = if items.len() > 4 { "--kind edges" } else { "" };
        cluster(items, &format!("{kind} --method hdbscan"))
            .fails(1, "in.csv: --min-cluster-size, which --min-samples defaults to, is 5");
        tree(items, &format!("{kind} --min-samples 3")).fails(1, "in.csv: --min-samples is 3");
    }
}

#[test]
fn points_their_matrix_and_their_edges_give_the_same_results() {
    tree("0\n1\n3\n7\n", "--min-samples 2")
        .prints(&edges("0,1,1.0 1,2,2.0 2,3,4.0"))
        .says("7.0 in mutual reachability");
    let places: Vec<u32> = (0..30).map(|step| step * step * 7 % 41 + step % 3 * 60).collect();
    let points: String = places.iter().map(|place| format!("{place}\n")).collect();
    let (mut matrix, mut named, mut numbered) = (String::new(), String::new(), "30\n".to_owned());
    for (a, from) in places.iter().enumerate() {
        for (b, to) in places.iter().enumerate() {
            let distance = from.abs_diff(*to);
            matrix += &format!("{distance}{}", if b == 29 { '\n' } else { ',' });
            named += &format!("{a},{b},{distance}\n");
            numbered += &format!("{} {} {distance}\n", a + 1, b + 1);
        }
    }
    for flags in [
        "--method hdbscan --scores",
        "--method hdbscan --min-cluster-size 3",
        "--method genie -k 5 --min-samples 4",
        "-t 4 --min-samples 3 --min-cluster-size 2",
    ] {
        let expected = labels(cluster(&points, flags));
        for (content, kind) in [(&matrix, "matrix"), (&named, "edges"), (&numbered, "edges")] {
            let outcome = cluster(content, &format!("{flags} --kind {kind}"));
            assert_eq!(labels(outcome), expected, "{flags} on {kind}");
        }
    }
}

#[test]
fn hdbscan_takes_a_forest_of_scores_but_no_negative_weight() {
    let pairs = "source,target,weight\na,b,0.9\nb,c,0.9\nd,e,0.8\ne,f,0.8\ng,h,0.9\n";
    assert_eq!(labels(cluster(pairs, &format!("{HDBSCAN} --similarity"))), "0 0 0 1 1 1 -1 -1");
    cluster(pairs.replace("c,0.9", "c,-1"), HDBSCAN).fails(1, "b and c are joined at -1.0");
}

#[test]
fn a_forest_of_scores_is_described_as_one() {
    cluster("source,target,weight\na,c,0.5\nb,b,1\n", "--similarity -k 2,3")
        .says("-k 2: 2 clusters of size 2, 1; no edge joins them")
        .says("greatest similarity across clusters 0.5, between a and c");
}

#[test]
fn the_figures_count_noise_apart_from_clusters() {
    let flags = "-t 1 -k 1 --min-cluster-size 2";
    let outcome = cluster(TWO_GROUPS, flags).says("size 3, 3; 1 item of noise, labelled -1\n");
    assert_eq!(labels(outcome), "0 0 0 -1 1 1 1");
    let cut = json!({
        "clusters": 2, "largest": 3, "singletons": 0, "noise": 1,
        "spacing": null, "spacing_pair": null, "tied": null,
    });
    assert_eq!(summary(TWO_GROUPS, &format!("cluster {flags}"))["cuts"][1], cut);
    cluster(TWO_GROUPS, "-t 1 --min-cluster-size 9").says("-t 1: 0 clusters; 7 items of noise");
}

#[test]
fn a_giant_and_specks_draw_one_line_of_advice() {
    let points: String = (0..100).chain([200, 400]).map(|place| format!("{place}\n")).collect();
    cluster(&points, "-k 1,2,3").says(
        "\n-k 2, -k 3 gave one giant cluster and specks; for noisy data, try --method genie or \
         --method hdbscan\n",
    );
    for flags in ["-k 1", "-k 60", "-t 5", "--method genie -k 2 --gini-threshold 1"] {
        assert!(!cluster(&points, flags).says("cluster").stderr.contains("giant"), "{flags}");
    }
}
