//! Distance matrices in text.

use crate::run::{cluster, edges, scores, tree};

const NAMED: &str = "a,b,0.1 a,c,0.2";
const SQUARE: &str = ",a,b,c\na,0,.1,.2\nb,.1,0,.3\nc,.2,.3,0\n";

#[test]
fn names_or_an_outline_show_a_matrix() {
    for matrix in [
        SQUARE.into(),
        format!("snp-dists 0.8.2{}", SQUARE.replace(',', "\t")),
        SQUARE.replace(',', ";").replace('.', "0,"),
        SQUARE.replace(',', "  "),
        SQUARE.replace('\n', ",\r\n"),
        format!("Distances\n\n# a remark\n{SQUARE}"),
        ",a,b,c\na,0\nb,.1,0\nc,.2,.3,0\n".into(),
        ",a,b,c\na,,,\nb,.1,,\nc,.2,.3,\n".into(),
        ",a,b,c\na,0,.1,.2\nb,NA,0,.3\nc,NA,NA,0\n".into(),
        ",a,b,c\na,,.1,.2\nb,,,.3\nc,,,\n".into(),
        "\t3\na\nb\t.1\nc\t.2\t.3\n".into(),
        "a\nb .1\nc .2 .3\n".into(),
        "  3\na  0 .1 .2\nb  .1 0 .3\nc  .2 .3 0\n".into(),
        "3\na  0 .1\n .2\nb  .1 0\n .3\nc  .2 .3\n 0\n".into(),
    ] {
        println!("{matrix:?}");
        tree(matrix, "").prints(&edges(NAMED));
    }
}

#[test]
fn other_matrices_need_the_kind() {
    for matrix in ["a,b,c\n0,.1,.2\n.1,0,.3\n.2,.3,0\n", "a 0 .1 .2\nb .1 0 .3\nc .2 .3 0\n"] {
        tree(matrix, "").fails(1, "--kind matrix or --kind points");
        tree(matrix, "--kind matrix").prints(&edges(NAMED));
    }
    tree(",b,a\na,1,0\nb,0,1\n", "").fails(1, "--kind matrix or --kind points");
    tree("3\na .1 .2\nb .3\nc\n", "--kind matrix").prints(&edges(NAMED));
    for matrix in [
        "0 1 2\n1 0 3\n2 3 0\n",
        "0\n1 0\n2 3 0\n",
        "3\n0 1 2\n1 0 3\n2 3 0\n",
        ",0,1,2\n0,0,1,2\n1,1,0,3\n2,2,3,0\n",
        "3\n0\n1\t1\n2\t2\t3\n",
    ] {
        tree(matrix, "--metric precomputed").prints(&edges("0,1,1.0 0,2,2.0"));
    }
    cluster("0\n", "--kind matrix -k 1").prints("id,cluster\n0,0\n");
}

#[test]
fn numbers_can_be_names() {
    tree("dist,7,3\n7,0,4\n3,4,0\n", "").prints(&edges("7,3,4.0"));
    tree("7 3\n7 0 4\n3 4 0\n", "--kind matrix").prints(&edges("7,3,4.0"));
}

#[test]
fn strict_phylip_names_may_hold_spaces_or_touch_the_numbers() {
    tree("2\nH sapiens 0.0 0.5\nPanpaniscu0.5 0.0\n", "")
        .prints("source,target,distance\nH sapiens,Panpaniscu,0.5\n");
}

#[test]
fn matrix_market_arrays_go_by_column() {
    let banner = "%%MatrixMarket matrix array real";
    tree(format!("{banner} symmetric\n3 3\n0\n1\n2\n0\n3\n0\n"), "")
        .prints(&edges("1,2,1.0 1,3,2.0"));
    tree(format!("{banner} general\n2 2\n0\n1.000001\n1\n0\n"), "--kind matrix")
        .prints(&edges("1,2,1.0"));
    tree(format!("{banner} general\n2 2\n1\n4\n2\n6\n"), "").prints(&edges("1,2,5.0"));
}

#[test]
fn similarities_may_have_any_diagonal() {
    let matrix = ",a,b,c\na,1,.9,.2\nb,.9,1,.3\nc,.2,.3,1\n";
    tree(matrix, "").fails(1, "line 2: a is 1.0 from itself").says("--similarity");
    tree(matrix, "--similarity").prints(&scores("a,b,0.9 b,c,0.3"));
}

#[test]
fn the_upper_triangle_counts_where_the_halves_differ_by_rounding() {
    tree(SQUARE.replace("b,.1,", "b,.09999999,"), "").prints(&edges(NAMED));
}

#[test]
fn bad_matrices_are_refused_by_line_and_item() {
    for (from, to, message) in [
        ("b,.1,0,.3\n", "", "line 3 is the row of c, but the header has b"),
        ("c,.2,.3,0\n", "", "the row of c is missing"),
        ("b,.1,0,.3", "b,.1,0,", "line 3, items b and c: the value is blank"),
        ("b,.1,0,.3", "b,,0,.3", "line 3, items b and a: the value is blank"),
        ("b,.1,0,.3", "b,.1,0,inf", "line 3, items b and c: the value is infinite"),
        ("b,.1,0,.3", "b,.1,0,x", "line 3, the row of b: \"x\" is not a number"),
        ("b,.1,0,.3", "b,.1,0", "line 3: the row of b has 2 values, not 3"),
        ("c,.2,.3", "c,.2,.4", "line 4: the matrix is not symmetric; items b and c"),
        ("c", "a", "a is used twice"),
        (".3,0\n", ".3,0\nTotal,.3,.4,.5\n", "line 5, Total, is past the end"),
    ] {
        tree(SQUARE.replace(from, to), "--kind matrix").fails(1, message);
    }
    tree("3\na\nb 1\na 2 3\n", "").fails(1, "line 4: a is used twice");
    tree("3000000000\na\nb 1\n", "--kind matrix").fails(1, "more than the limit");
    tree("900000000\na\nb 1\n", "--kind matrix").fails(1, "truncated");
}

#[test]
fn blanks_can_be_skipped() {
    tree(SQUARE.replace(".2", ""), "--kind matrix --skip-invalid")
        .prints(&edges("a,b,0.1 b,c,0.3"));
}

#[test]
fn asymmetry_is_found_however_far_apart_the_rows() {
    let matrix = |odd: (usize, usize)| -> String {
        let cell = |a: usize, b: usize| format!("{} ", a.abs_diff(b) + usize::from((a, b) == odd));
        (0..200).map(|a| (0..200).map(|b| cell(a, b)).collect::<String>() + "\n").collect()
    };
    tree(matrix((200, 0)), "--kind matrix").says("199 edges of total weight 199");
    for (a, b) in [(0, 199), (63, 64), (70, 130), (127, 192), (198, 199)] {
        for odd in [(a, b), (b, a)] {
            tree(matrix(odd), "--kind matrix").fails(1, &format!("items {a} and {b} have"));
        }
    }
}
