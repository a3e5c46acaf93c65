//! `scan`, `explain`, `report` and the table of clusters.

use serde_json::Value;

use crate::run::{Folder, cluster};

const LINE: &str = "name,x\nLisbon,0\nSintra,1\nPorto,10\nBraga,12\nFaro,13\n";
const STEPS: &str = "source,target,weight,weakest\n";

#[test]
fn a_scan_marks_the_widest_gap() {
    let folder = Folder::with(LINE);
    let outcome = folder.run("scan in.csv").says("The widest gap");
    let start = "n_clusters,major,threshold,spacing,gap,clear_gap,largest,singletons,widest\n\
                 2,2,2.0,9.0,7.0,7.0,3,0,true\n";
    assert!(outcome.stdout.starts_with(start), "{outcome:?}");
    folder.run("scan in.csv -o cuts.json").prints("");
    let cuts: Value = serde_json::from_str(&folder.read("cuts.json")).unwrap();
    assert_eq!(cuts[0]["widest"], true);
    folder.run("scan in.csv -o cuts.npy").fails(1, "the result is a table");
}

#[test]
fn a_chain_has_its_steps_and_its_weakest_link() {
    let folder = Folder::with(LINE);
    let steps = "Braga,Porto,2.0,false\nPorto,Sintra,9.0,true\nSintra,Lisbon,1.0,false\n";
    let outcome = folder.run("explain in.csv Braga Lisbon").prints(&format!("{STEPS}{steps}"));
    outcome.says("from Porto to Sintra: they share a cluster at -t 9.0, and part at any lower");
    folder.run("explain in.csv Faro Faro").prints(STEPS).says("the same item");
    folder.run("explain in.csv 0 1 --no-id").prints(&format!("{STEPS}0,1,1.0,true\n"));
}

#[test]
fn items_of_a_forest_may_not_be_connected() {
    let folder = Folder::with("source,target,weight\na,b,0.9\nb,c,0.4\nd,e,0.5\n");
    folder.run("explain in.csv a e -q").prints(STEPS).says("a and e are not connected");
    folder.run("explain in.csv a c --similarity").says("at -t 0.4, and part at any higher");
}

#[test]
fn an_id_must_name_one_item() {
    let folder = Folder::with(format!("{LINE}Faro,14\n"));
    folder.run("explain in.csv lisboa Porto").fails(1, "did you mean Lisbon?");
    folder.run("explain in.csv Faro Porto").fails(1, "ambiguous: line 6 and line 7");
    folder.run("explain in.csv Faro 1 --no-id").fails(1, "give a row number");
    folder.run("explain in.csv 0 6 --no-id").fails(1, "no row 6");
}

#[test]
fn the_table_of_clusters_sees_past_the_threshold() {
    let folder = Folder::with(LINE);
    folder.output("cluster in.csv -t 2 --clusters c.csv");
    let header = "label,size,representative,longest_edge,nearest,distance\n";
    let rows = "0,2,Lisbon,1.0,1,9.0\n1,3,Braga,2.0,0,9.0\n";
    assert_eq!(folder.read("c.csv"), format!("{header}{rows}"));
    folder.output("cluster in.csv --clusters 1 --clusters c.csv -t 0");
    let start = format!("cut,{header}cluster_k1,0,5,Porto,9.0,,\ncluster_t0,0,1,Lisbon,,1,1.0\n");
    assert!(folder.read("c.csv").starts_with(&start));
    folder.run("cluster in.csv -k 2 --clusters c.csv -o c.csv").fails(1, "would overwrite");
}

#[test]
fn whole_numbers_after_clusters_are_counts() {
    cluster(LINE, "--clusters 2,5").prints(&cluster(LINE, "-k 2,5").stdout);
}

#[test]
fn a_report_takes_any_method_or_none() {
    let folder = Folder::with(LINE.replace("Faro", "<b>Faro"));
    for (flags, file, start) in [
        ("", "a.svg", &b"<"[..]),
        ("-t 1", "a.html", b"<!"),
        ("--method genie -k 2", "a.PNG", b"\x89PNG"),
        ("--method hdbscan --min-cluster-size 2", "b.svg", b"<"),
    ] {
        folder.run(&format!("report in.csv {flags} -o {file}")).prints("");
        assert!(folder.bytes(file).starts_with(start), "{file}");
    }
    assert!(folder.read("a.svg").contains("&lt;b&gt;Faro"));
    folder.run("report in.csv -k 2 -o k2.svg").prints("");
    assert_eq!(folder.read("a.svg"), folder.read("k2.svg"));
    folder.run("report in.csv -t 1 -o a.svg").says("spacing 2.0");

    folder.run("report in.csv -k 2").fails(2, "--output");
    folder.run("report in.csv -k 2 -o a.pdf").fails(2, ".svg, .png or .html");
    folder.run("report in.csv -k 2,3 -o a.svg").fails(2, "one cut");
}
