//! Output that has more than the items' ids: the input table, and rows that were skipped.

use crate::run::{Folder, cluster};

const TABLE: &str = "zip;note;x;n\n007;\"a, b\";-1,5;1\n010;;;2\n020;c;9;3\n";

#[test]
fn a_skipped_row_gets_an_empty_label() {
    cluster("id,x\na,NA\nb,0\nc,\nd,9\n", "--skip-invalid -k 1,2")
        .prints("id,cluster_k1,cluster_k2\na,,\nb,0,0\nc,,\nd,0,1\n")
        .says("between b and d");
    cluster("0\nnan\n9\n", "--skip-invalid -k 2").prints("id,cluster\n0,0\n1,\n2,1\n");
    cluster("0\nnan\n9\n", "--skip-invalid -k 2 -o labels.npy").fails(1, "use .csv");
}

#[test]
fn the_input_comes_back_as_it_was_written() {
    cluster(TABLE, "--columns x --skip-invalid --append -k 2")
        .prints("zip,note,x,n,cluster\n007,\"a, b\",\"-1,5\",1,0\n010,,,2,\n020,c,9,3,1\n");
    cluster("1 2.50\n", "--append -k 1").prints("1,2,cluster\n1,2.50,0\n");
    cluster("cat\ncut\n", "--kind strings --append -k 1").prints("string,cluster\ncat,0\ncut,0\n");
}

#[test]
fn an_earlier_label_column_is_kept_apart() {
    cluster("x,cluster\n1,5\n", "--columns x --append -k 1").prints("x,cluster,cluster_3\n1,5,0\n");
}

#[test]
fn numbers_are_typed_where_that_loses_nothing() {
    let folder = Folder::with("id,zip,x,n\n1,007,0.5,1\n2,010,2,\n");
    folder.run("cluster in.csv --columns x --append -k 2 -o out.json").prints("");
    let rows: serde_json::Value = serde_json::from_str(&folder.read("out.json")).unwrap();
    let expected = serde_json::json!([
        {"id": "1", "zip": "007", "x": 0.5, "n": 1, "cluster": 0},
        {"id": "2", "zip": "010", "x": 2.0, "n": null, "cluster": 1},
    ]);
    assert_eq!(rows, expected);
}

#[test]
fn only_a_table_of_items_can_be_appended_to() {
    cluster("from,to,weight\na,b,1\n", "--append -k 1").fails(1, "--append does not apply");
    cluster(">a\nAC\n", "--metric snps --append -k 1").fails(1, "--append");
}
