//! Help, refused flags and exit statuses.

use crate::run::{Folder, cluster};

const POINTS: &str = "0\n1\n3\n";

#[test]
fn help_has_examples() {
    for args in ["--help", "cluster --help", "tree --help"] {
        let outcome = Folder::with("").run(args);
        assert_eq!(outcome.status, Some(0));
        assert!(outcome.stdout.contains("Examples:"), "{outcome:?}");
    }
}

#[test]
fn bad_usage_exits_with_2() {
    for (flags, message) in [
        ("", "--clusters"),
        ("-k 0", "--clusters"),
        ("-k -1", "--clusters"),
        ("-t nan", "-t NaN"),
        ("-k 2 --metric taxi", "manhattan"),
        ("-k 2 --p 3", "--p does not apply to --metric euclidean"),
        ("-k 2 --metric minkowski --p -1", "--p must be"),
        ("-k 2 --algorithm fast", "boruvka"),
        ("-k 2 --kind matrix", "points"),
        ("-k 2 -o labels.xlsx", "use .csv or .tsv"),
    ] {
        cluster(POINTS, flags).fails(2, message);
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
