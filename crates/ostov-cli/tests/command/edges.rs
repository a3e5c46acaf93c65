//! Lists of edges: delimited, Matrix Market and DIMACS.

use crate::run::{cluster, edges, scores, tree};

const NAMED: &str = "b,c,0.5 a,b,2.0";
const NUMBERED: &str = "2,3,0.5 1,2,2.0";
const MARKET: &str = "%%MatrixMarket matrix coordinate real general\n";

#[test]
fn the_spacing_of_a_small_graph() {
    cluster("1 2 1\n1 3 4\n1 4 9\n2 3 3\n2 4 8\n3 4 6\n", "--kind edges -k 2,3")
        .prints("id,cluster_k2,cluster_k3\n1,0,0\n2,0,0\n3,0,1\n4,1,2\n")
        .says("spacing 6.0")
        .says("spacing 3.0");
}

#[test]
fn a_telling_header_or_format_needs_no_kind() {
    for list in [
        "source,target,weight\na,b,2\nb,c,0.5\n",
        "Weight;From;To\n2;a;b\n0,5;b;c\n",
        ",id_1,id_2,d\n0,a,b,2\n1,b,c,0.5\n",
        "Roads\n\nsrc\tdst\tlanes\tlength\na\tb\t7\t2\nb\tc\t1\t0.5\n",
        "a\tb\t2\t0.01\t456/1000\nb\tc\t0.5\t0\t900/1000\n",
    ] {
        tree(list, "").prints(&edges(NAMED));
    }
}

#[test]
fn other_lists_need_the_kind() {
    for list in ["a b 2\nb c .5\n", "x, y, z\na, b, 2\nb, c, .5\n", "# a list\na,b,2\nb,c,.5\n"] {
        tree(list, "").fails(1, "--kind edges or --kind points");
        tree(list, "--kind edges").prints(&edges(NAMED));
    }
    tree("1 2 2\n2 3 0.5\n", "").fails(1, "--kind edges or --kind points");
    tree("1 2 2\n2 3 0.5\n", "--kind edges").prints(&edges(NUMBERED));

    let wide = "w,p,note,q\n2,a,x,b\n0.5,b,y,c\n";
    tree(wide, "--kind edges").fails(1, "with --columns");
    tree(wide, "--kind edges --columns p,q,w").prints(&edges(NAMED));
}

#[test]
fn repeats_zeros_negatives_and_loops() {
    tree("a b .1\na b .1\n", "--kind edges").prints(&edges("a,b,0.1"));
    tree("a b 3\nb a .1\nb c 0\nc d -1\n", "--kind edges")
        .prints(&edges("c,d,-1.0 b,c,0.0 a,b,0.1"));
    cluster("a,b,1\nc,c,5\nd,d,\n", "--kind edges -t 9").prints("id,cluster\na,0\nb,0\nc,1\nd,2\n");
    cluster("a b -2\nb c -1\n", "--kind edges -t -1.5").prints("id,cluster\na,0\nb,0\nc,1\n");
}

#[test]
fn two_triangles_are_a_forest() {
    let triangles = "a b 1\nb c 1\na c 1\nd e 1\ne f 1\nd f 1\n";
    tree(triangles, "--kind edges").says("4 edges");
    cluster(triangles, "--kind edges -k 1").fails(1, "2 separate parts");
}

#[test]
fn pairs_with_no_weight_weigh_one() {
    tree("from,to\na,b\nb,c\n", "").prints(&edges("a,b,1.0 b,c,1.0"));
    tree("a,b\nb,c\n", "--kind edges").fails(1, "--header or --no-header");
    tree("a,b\nb,c\n", "--kind edges --no-header").prints(&edges("a,b,1.0 b,c,1.0"));
}

#[test]
fn similarities_are_compared_as_they_are() {
    let list = "a,b,0.95\nb,c,0.94\nb,a,0.2\n";
    cluster(list, "--similarity -t 0.95").prints("id,cluster\na,0\nb,0\nc,1\n");
    cluster(list, "--similarity -t 0.95,0.9").says("-t 0.9: 1 cluster");
    tree(list, "--similarity").prints(&scores("a,b,0.95 b,c,0.94"));
}

#[test]
fn splink_scores_are_never_taken_for_distances() {
    let pairs = "match_weight,match_probability,unique_id_l,unique_id_r,name_l,name_r\n\
                 4.2,0.9,7,8,Ann,Anne\n";
    tree(pairs, "").fails(1, "add --similarity");
    tree(pairs, "--similarity").prints(&scores("7,8,0.9"));
    let linked = "match_probability,source_dataset_l,source_dataset_r,unique_id_l,unique_id_r\n\
                  0.9,old,new,7,7\n";
    tree(linked, "--similarity").prints(&scores("old-__-7,new-__-7,0.9"));
}

#[test]
fn ids_are_text() {
    cluster("007,7,1\n1.10,NA,2\n", "--kind edges -k 2")
        .prints("id,cluster\n007,0\n7,0\n1.10,1\nNA,1\n");
    cluster("90,12345678,1\n0,90,1\n", "--kind edges -k 1")
        .prints("id,cluster\n90,0\n12345678,0\n0,0\n");
}

#[test]
fn numbered_formats_keep_their_numbers_and_their_lone_items() {
    for list in [
        "4 2\n3 2 .5\n2 1 2\n".into(),
        "4\n3 2 .5\n2 1 2\n".into(),
        "c a \"remark\", quoted\np sp 4 2\na 3 2 .5\na 2 1 2\n".into(),
        format!("{MARKET}% a remark\n4 4 3\n3 2 .5\n2 1 2\n1 2 7\n"),
    ] {
        tree(&list, "--kind edges").prints(&edges(NUMBERED));
        cluster(&list, "--kind edges -k 2").prints("id,cluster\n1,0\n2,0\n3,0\n4,1\n");
    }
    tree("3 1\n2 0 .5\n", "").prints(&edges("0,2,0.5")).says("3 items, numbered from 0");
    tree("p edge 2 1\ne 2 1\n", "").prints(&edges("1,2,1.0"));
    tree(format!("{MARKET}2 2 1\n1 2 0\n"), "").prints(&edges("1,2,0.0"));
}

#[test]
fn bad_lists_are_refused_by_line_and_item() {
    for (list, message) in [
        ("a b 1\nb c nan\n", "line 2, items b and c: NaN is not a finite number"),
        ("a,b,1\nb,c,\n", "line 2, items b and c: the cell is empty"),
        ("a,b,\nb,c,1\n", "line 1, items a and b: the cell is empty"),
        ("a b 1\nb c\n", "line 2 has 2 cells"),
        ("a,b,1\nTotal,,1\n", "line 2: an edge needs two ids"),
        ("3 1\n1 4 1\n", "line 2, items 1 and 4: 4 is not one of the 3 items"),
        ("3 2\n0 1 1\n1 3 1\n", "line 3 names item 3 and line 2 names item 0"),
        ("3 2\n1 2 1\n", "line 1 promises 2 edges but the file holds 1"),
        ("4000000000 1\n1 2 1\n", "more than the limit"),
        ("900000000\n1 2 1\n", "too many for 1 pairs"),
        ("p sp 2 1\na 0 1 1\n", "0 is not one of the 2 items"),
        ("p sp 2 1\na 1 2\n", "line 2"),
        (&format!("{MARKET}2 3 1\n1 2 1\n"), "not 2 by 3"),
        (&format!("{MARKET}2 2 2\n1 2 1\n"), "truncated"),
        (&MARKET.replace("real", "complex"), "cannot hold distances"),
    ] {
        tree(list, "--kind edges").fails(1, message);
    }
}

#[test]
fn a_missing_weight_can_be_skipped_without_losing_its_items() {
    cluster("a,b,1\nb,c,NA\n", "--kind edges --skip-invalid -t 5")
        .prints("id,cluster\na,0\nb,0\nc,1\n")
        .says("Skipped 1 pair");
}

#[test]
fn a_long_list_gives_the_same_tree_on_any_number_of_threads() {
    let rows = (0..90_000).map(|at| format!("n{},{},{}\n", at * 7 % 1000, at % 997, at % 5003));
    let list: String = rows.collect();
    let expected = tree(&list, "--kind edges --threads 1").says("90000 edges on 1997 items").stdout;
    tree(&list, "--kind edges --threads 3").prints(&expected);
}
