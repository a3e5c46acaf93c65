//! `--save`, and a saved file as input.

use crate::run::{Folder, gzip};

const POINTS: &str = "name,x,y\na,0,0\nb,1,0\nc,5,0\nd,6,0\n";

fn saved(flags: &str) -> Folder {
    let folder = Folder::with(POINTS);
    folder.output(&format!("cluster in.csv {flags} --save s.ostov"));
    folder
}

#[test]
fn a_saved_file_stands_in_for_its_data() {
    let folder = saved("-t 1");
    folder.write("packed.gz", gzip(folder.bytes("s.ostov")));
    for args in ["tree @", "scan @", "explain @ a d", "cluster @ -k 3 -t 4", "cluster @ -t 1"] {
        let expected = folder.output(&args.replace('@', "in.csv"));
        folder.run(&args.replace('@', "s.ostov")).prints(&expected);
        folder.run(&args.replace('@', "packed.gz")).prints(&expected);
    }
    // Under one name, which is the title.
    folder.output("report in.csv -t 1 -o a.svg");
    folder.write("in.csv", folder.bytes("s.ostov"));
    folder.output("report in.csv -o b.svg");
    assert_eq!(folder.read("a.svg"), folder.read("b.svg"));
}

#[test]
fn no_cut_means_the_saved_ones() {
    let folder = saved("-t 1 -k 1");
    folder
        .run("cluster s.ostov")
        .prints("name,cluster_k1,cluster_t1\na,0,0\nb,0,0\nc,0,1\nd,0,1\n");
    folder.output("tree in.csv --save uncut.ostov");
    folder.run("cluster uncut.ostov").fails(2, "say where to cut");
}

#[test]
fn a_cut_is_kept_only_by_saving_again() {
    let folder = saved("-t 1");
    let before = folder.bytes("s.ostov");
    folder.run("cluster s.ostov -t 0").says("-t 0 is not among the saved cuts");
    assert_eq!(folder.bytes("s.ostov"), before);
    folder.output("cluster s.ostov -t 0 --save s.ostov");
    assert!(folder.output("cluster s.ostov").starts_with("name,cluster_t1,cluster_t0\n"));
}

#[test]
fn history_is_replaced_only_on_request() {
    let folder = saved("-t 1");
    let before = folder.bytes("s.ostov");
    folder.run("cluster in.csv -k 1 --save s.ostov").fails(1, "--overwrite");
    folder.run("tree s.ostov --summary s.ostov").fails(1, "it is the input");
    folder.run("tree in.csv --save in.csv --overwrite").fails(1, "would replace the input");
    assert_eq!((folder.bytes("s.ostov"), &*folder.read("in.csv")), (before, POINTS));
    folder.output("cluster in.csv -k 1 --save s.ostov --overwrite");
    folder.run("cluster s.ostov").prints("name,cluster\na,0\nb,0\nc,0\nd,0\n");
}

#[test]
fn flags_may_repeat_the_file_but_not_contradict_it() {
    let folder = saved("-t 1 --metric minkowski --p 3");
    folder.output("cluster s.ostov --metric minkowski --p 3 --id name --columns x,y --kind points");
    for (flags, flag) in [
        ("--metric cosine", "--metric"),
        ("--metric minkowski --p 2", "--p"),
        ("--standardize", "--standardize"),
        ("--box 9", "--box"),
        ("--similarity", "--similarity"),
        ("--kind edges", "--kind"),
        ("--columns x", "--columns"),
        ("--id x", "--id"),
        ("--no-id", "--no-id"),
        ("--append", "--append"),
        ("--min-samples 2", "--min-samples"),
        ("--method hdbscan --min-cluster-size 2", "--min-samples 1"),
    ] {
        folder.run(&format!("cluster s.ostov {flags}")).fails(1, flag);
    }
}

#[test]
fn saved_items_need_ids_that_last() {
    let folder = Folder::with("id,x\na,0\nb,1\na,2\n");
    folder.run("tree in.csv --save s.ostov").fails(1, "line 2 and line 4 both have the id a");
    folder.write("in.csv", "x,y\n0,0\n1,\n2,2\n");
    folder.run("tree in.csv --skip-invalid --save s.ostov").fails(1, "give the rows ids");
    assert!(!folder.path("s.ostov").exists());
}

#[test]
fn a_damaged_file_is_refused_with_its_cause() {
    let folder = saved("-t 1");
    let whole = folder.bytes("s.ostov");
    let mut altered = whole.clone();
    altered[60] ^= 1;
    for bytes in [&whole[..0], &whole[..20], &whole[..whole.len() / 2], &altered] {
        folder.write("s.ostov", bytes);
        folder.run("tree s.ostov").fails(1, "damaged");
        folder.run("add s.ostov in.csv").fails(1, "damaged");
    }
}
