//! Help, refused flags and exit statuses.

use crate::run::{Folder, cluster};

const POINTS: &str = "0\n1\n3\n";

#[test]
fn help_has_examples() {
    for args in
        ["", "cluster", "tree", "scan", "explain", "report", "add", "forget", "completions", "man"]
    {
        let outcome = Folder::with("").run(&format!("{args} --help"));
        assert_eq!(outcome.status, Some(0));
        assert!(outcome.stdout.contains("Examples:"), "{outcome:?}");
    }
}

#[test]
fn bad_usage_exits_with_2() {
    for (flags, message) in [
        ("", "--clusters"),
        ("-k 0", "-k"),
        ("-k -1", "-k"),
        ("--clusters 0", "--clusters"),
        ("--clusters -1", "--clusters"),
        ("--clusters 2.5", "--clusters 2.5: this is a table"),
        ("--clusters a.csv", "say where to cut"),
        ("-t nan", "-t NaN"),
        ("-k 2 --metric taxi", "manhattan"),
        ("-k 2 --p 3", "--p does not apply to --metric euclidean"),
        ("-k 2 --metric minkowski --p -1", "--p must be"),
        ("-k 2 --algorithm fast", "boruvka"),
        ("-k 2 --device tpu", "cuda"),
        ("-k 2 --device cuda --metric manhattan", "does not take the manhattan metric"),
        ("-k 2 --device cuda --kind edges", "does not take edges"),
        ("-k 2 --kind graph", "edges"),
        ("-k 2 --kind matrix --metric cosine", "leave out --metric"),
        ("-k 2 --similarity --metric cosine", "--similarity applies to edges and matrices"),
        ("-k 2 --min-called 0.1", "--min-called does not apply"),
        ("-k 2 --metric snps --min-called 2", "--min-called must be"),
        ("-t 2 --metric hamming", "mismatches"),
        ("-k 2 --metric haversine --standardize", "--standardize does not apply"),
        ("-k 2 --encoding klingon", "windows-1252"),
        ("-k 2 --skip-lines 0", "from 1"),
        ("-k 2 -o labels.xlsx", "use .csv or .tsv"),
    ] {
        cluster(POINTS, flags).fails(2, message);
    }
}

#[test]
fn a_method_takes_only_its_own_flags_and_is_checked_before_the_input() {
    for (flags, message) in [
        ("--method ward -k 2", "--method"),
        ("--method genie", "--method genie needs -k"),
        ("--method genie -k 2 -t 1", "-t (--threshold) applies only to --method single"),
        ("--method genie -k 2 --gini-threshold 1.5", "--gini-threshold must be from 0 to 1"),
        ("--method genie -k 2 --gini-threshold nan", "--gini-threshold must be"),
        ("--method genie -k 2 --scores", "--scores applies only to --method hdbscan"),
        ("-k 2 --gini-threshold 0.3", "--gini-threshold applies only to --method genie"),
        ("-k 2 --allow-single-cluster", "--allow-single-cluster applies only"),
        ("-k 2 --min-cluster-size 0", "--min-cluster-size"),
        ("-k 2 --min-samples -1", "--min-samples"),
        ("-k 2 --min-samples 2000000000", "--min-samples is 2000000000"),
        ("--method hdbscan -k 2", "leave out -k"),
        ("--method hdbscan -t 2", "--threshold"),
        ("--method hdbscan --min-cluster-size 1", "--min-cluster-size must be at least 2"),
        ("--method hdbscan --max-cluster-size 4", "--max-cluster-size must be at least --min-cl"),
        ("--method hdbscan --cluster-selection-epsilon -1", "--cluster-selection-epsilon must"),
        ("--method hdbscan --cluster-selection-method best", "eom, leaf"),
        ("--method hdbscan --cluster-selection-method leaf --max-cluster-size 9", "not apply"),
        ("--method hdbscan --scores -o labels.npy", "--scores"),
    ] {
        Folder::with("").run(&format!("cluster absent.csv {flags}")).fails(2, message);
    }
}

#[test]
fn bad_input_exits_with_1() {
    cluster(POINTS, "-k 2,4").fails(1, "in.csv: -k 4");
    Folder::with("").run("tree absent.csv").fails(1, "absent.csv");
}

#[test]
fn quiet_drops_the_notes() {
    cluster(POINTS, "-k 2").says("Read 3 items").says("spacing 2.0, between 1 and 2");
    assert_eq!(cluster(POINTS, "-k 2 --quiet").stderr, "");
}
