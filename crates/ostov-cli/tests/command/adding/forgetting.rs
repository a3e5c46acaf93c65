//! `ostov forget`.

use super::{POINTS, saved};

#[test]
fn a_cut_that_blocks_a_batch_can_be_forgotten() {
    let (first, batch) = ("from,to,weight\na,b,1\nb,c,5\n", "from,to,weight\nd,e,1\n");
    let folder = saved(first, "-k 1 -t 2", batch);
    folder.run("add s.ostov new.csv").fails(1, "these items: ostov forget s.ostov -k 1");
    folder.run("forget s.ostov -k 1").prints("").says("s.ostov keeps -t 2");
    folder.run("add s.ostov new.csv").prints("id,cluster\na,0\nb,0\nc,1\nd,2\ne,2\n");
}

#[test]
fn a_cut_is_named_by_the_flags_that_an_error_lists() {
    for flags in [
        "-t 1.5 --min-cluster-size 2",
        "-k 2 --method genie --gini-threshold 0.5",
        "--method hdbscan --cluster-selection-method leaf --min-cluster-size 2",
        "--method hdbscan --cluster-selection-epsilon 0.5 --max-cluster-size 4 \
         --allow-single-cluster --min-cluster-size 2",
    ] {
        let folder = saved(POINTS, flags, "");
        folder.run("forget s.ostov -t 1.5").fails(1, &format!("it keeps {flags}\n"));
        folder.run(&format!("forget s.ostov {flags}")).says("keeps no cut");
        folder.run("cluster s.ostov").fails(2, "say where to cut");
    }
}

#[test]
fn a_refusal_changes_nothing() {
    let folder = saved(POINTS, "-t 2", "");
    let before = folder.bytes("s.ostov");
    folder.run("forget s.ostov -t 2,3").fails(1, "-t 3 is not among the saved cuts");
    folder.run("forget s.ostov").fails(2, "name the cuts");
    folder.run("forget s.ostov -t 2 --clusters c.csv").fails(2, "writes no table");
    folder.run("forget in.csv -t 2").fails(1, "not made by --save");
    folder.run("forget absent.ostov -t 2").fails(1, "absent.ostov: there is no such file");
    assert!(folder.bytes("s.ostov") == before && folder.read("in.csv") == POINTS);
}
