//! Help, refused flags and exit statuses.

use crate::run::{Folder, cluster};

const POINTS: &str = "0\n1\n3\n";

#[test]
fn help_has_examples() {
    for args in ["", "cluster", "tree", "scan", "explain", "report", "add"] {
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
fn bad_input_exits_with_1() {
    cluster(POINTS, "-k 2,4").fails(1, "in.csv: -k 4");
    Folder::with("").run("tree absent.csv").fails(1, "absent.csv");
}

#[test]
fn quiet_drops_the_notes() {
    cluster(POINTS, "-k 2").says("Read 3 items").says("spacing 2.0, between 1 and 2");
    assert_eq!(cluster(POINTS, "-k 2 --quiet").stderr, "");
}
