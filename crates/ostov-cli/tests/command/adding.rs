//! `ostov add`.

mod forgetting;
mod layout;
mod safety;

use crate::run::Folder;

const POINTS: &str = "name,x,y\na,0,0\nb,1,0\nc,5,0\nd,6,0\ne,20,0\n";

fn saved(first: &str, flags: &str, batch: &str) -> Folder {
    let folder = Folder::with(first);
    folder.output(&format!("cluster in.csv {flags} --save s.ostov"));
    folder.write("new.csv", batch);
    folder
}

/// Adding `batch` to `first`, with no flags, gives the tree of `whole`.
#[track_caller]
fn check(first: &str, batch: &str, whole: &str, flags: &str) {
    let folder = saved(first, &format!("-t 0.5 {flags}"), batch);
    folder.output("add s.ostov new.csv");
    folder.write("whole.csv", whole);
    folder.run("tree s.ostov").prints(&folder.output(&format!("tree whole.csv {flags}")));
}

#[test]
fn every_kind_of_item_gives_the_tree_of_a_fresh_run() {
    let bits = "id,p,q,r\n";
    for (header, first, batch, flags) in [
        ("", "0,0\n3,4\n9,9\n", "0.1,2\n", ""),
        ("id,x,y\n", "a,0,0\nb,3,4\nc,9,9\n", "d,1,2\ne,9,8\n", "--min-samples 2"),
        ("", "0,0,7\n3,4,1\n", "9,1,2\n", "--columns 3,1"),
        ("from,to,weight,time\n", "a,b,1,5\n", "b,c,2,7\n", "--columns from,to,time"),
        ("id,x,y\n", "a,0,0\nb,3,4\n", "d,9,9\n", "--box 10"),
        ("id,x,y,z\n", "a,0,0,7\nb,3,4,1\n", "d,9,9,2\n", "--columns y,x"),
        ("id,lon,lat\n", "a,0,50\nb,3,40\n", "c,1,41\n", "--metric haversine --unit mi"),
        (bits, "a,1,0,1\nb,0,1,1\n", "c,true,true,false\n", "--metric jaccard"),
        ("", "0110\n1100\n", "0111\n", "--metric dice"),
        ("id,hue,n\n", "a,red,1\nb,blue,2\nc,red,2\n", "d,blue,1.0\n", "--metric mismatches"),
        (bits, "a,1,2,3\nb,1,5,LNF\n", "c,INF-1,5,0a1b2c3d4e\n", "--metric alleles"),
        ("", "kitten\nsitting\n", "mitten\n", "--metric levenshtein"),
        ("id,umi\n", "a,ACGT\nb,AGGT\n", "c,ACG\n", "--metric levenshtein"),
        ("", ">a\nACGT\n>b\nTTGT\n", ">c\nTCGN\n", "--metric snps"),
        ("#FPS1\n", "0f\ta\nf1\tb\n", "1f\tc\n", ""),
    ] {
        let whole = format!("{header}{first}{batch}");
        check(&format!("{header}{first}"), &format!("{header}{batch}"), &whole, flags);
    }
}

#[test]
fn edges_go_on_from_the_saved_ids_even_in_their_ties() {
    let header = "source,target,weight\n";
    let (first, batch) = ("a,b,2\nb,c,2\nc,d,3\n", "e,d,1\nd,c,1\ne,c,1\nf,a,4\ne,a,2\n");
    for flags in ["", "--similarity", "--min-samples 2"] {
        let whole = format!("{header}{first}{batch}");
        check(&format!("{header}{first}"), &format!("{header}{batch}"), &whole, flags);
        check(&format!("{header}{first}"), batch, &whole, flags);
    }
    let whole = "p sp 4 3\na 1 2 5\na 2 3 1\na 4 1 2\n";
    check("p sp 3 2\na 1 2 5\na 2 3 1\n", "p sp 4 1\na 4 1 2\n", whole, "");
    let (first, whole) = ("3 2\n0 1 5\n1 2 1\n", "4 3\n0 1 5\n1 2 1\n3 1 2\n");
    check(first, "4 1\n3 1 2\n", whole, "--kind edges");
    check(first, "source,target,weight\n3,1,2\n", whole, "--kind edges");
}

#[test]
fn a_matrix_is_added_by_its_names() {
    let (first, whole) = (",a,b\na,0,4\nb,4,0\n", ",a,b,c\na,0,4,1\nb,4,0,2\nc,1,2,0\n");
    check(first, ",c,b,a\nc,0,2,1\nb,2,0,4\na,1,4,0\n", whole, "");
    check(first, "3\nc 0 2 1\nb 2 0 4\na 1 4 0\n", whole, "");
    saved(first, "-t 1", "0,1\n1,0\n")
        .run("add s.ostov new.csv --kind matrix")
        .fails(1, "must name");
}

#[test]
fn columns_are_matched_by_name() {
    let whole = format!("{POINTS}f,3,1\n");
    check(POINTS, "y,note,name,x\n1,late,f,3\n", &whole, "");
    let (first, batch) = ("id,n,hue\na,1,red\nb,2,blue\n", "hue,id,n\nred,c,2\n");
    check(first, batch, &format!("{first}c,2,red\n"), "--metric mismatches");
}

#[test]
fn scaling_stays_that_of_the_first_batch() {
    let folder = saved("x\n0\n2\n", "-k 1 --standardize", "x\n12\n");
    folder.output("add s.ostov new.csv");
    folder.run("tree s.ostov").prints("source,target,distance\n0,1,2.0\n1,2,10.0\n");
}

#[test]
fn numbers_last_and_changes_are_logged() {
    let folder = saved(POINTS, "-t 2", "name,x,y\nf,3,0\ng,40,0\nh,21,0\n");
    let labels = "name,cluster\na,0\nb,0\nc,0\nd,0\ne,2\nf,0\ng,3\nh,2\n";
    folder.run("add s.ostov new.csv --changes log.csv").prints(labels).says("Added 3 items");
    assert_eq!(
        folder.read("log.csv"),
        "cut,event,cluster,size,added,other,bridge\nthreshold=2,merged,0,5,1,1,f\n\
         threshold=2,grew,2,2,1,,\nthreshold=2,new,3,1,1,,\n"
    );
    folder.run("cluster s.ostov").prints(labels);
    folder.run("cluster s.ostov -t 2 --clusters c.csv").prints(labels);
    assert!(folder.read("c.csv").ends_with("\n3,1,g,,2,19.0\n"));
}

#[test]
fn a_dry_run_shows_the_nearest_known_item() {
    let folder = saved(POINTS, "-t 2", "name,x,y\nf,7,0\ng,8,0\n");
    let before = folder.bytes("s.ostov");
    let placed =
        "item,nearest,distance,cut,cluster\nf,d,1.0,threshold=2,1\ng,d,2.0,threshold=2,1\n";
    folder.run("add s.ostov new.csv --dry-run").prints(placed);
    assert_eq!(folder.bytes("s.ostov"), before);
}
