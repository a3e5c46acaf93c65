//! What each format holds, and what it refuses.

use std::fs::{self, File};

use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::RowAccessor;
use serde_json::{Value, json};

use crate::run::Folder;

const POINTS: &str = "id,x\na,0\nb,1\nc,4\n";
const AWKWARD: [&str; 8] = ["007", "NA", "1.10", "=1+1", "<b>&", "it's \"q\"", "a\tb\nc", "é\u{1}"];

/// Points on a line, so that each edge joins an item to the next.
fn with_ids(ids: &[&str]) -> Folder {
    let rows = ids.iter().zip(0..).map(|(id, x)| format!("\"{}\",{x}\n", id.replace('"', "\"\"")));
    Folder::with(format!("id,x\n{}", rows.collect::<String>()))
}

fn tree_as(folder: &Folder, name: &str) -> String {
    folder.run(&format!("tree in.csv -o {name}")).prints("");
    folder.read(name)
}

fn array<T: npyz::Deserialize>(folder: &Folder, args: &str) -> (Vec<u64>, Vec<T>) {
    folder.run(&format!("{args} -o out.npy")).prints("");
    let file = npyz::NpyFile::new(File::open(folder.path("out.npy")).unwrap()).unwrap();
    (file.shape().to_vec(), file.into_vec().unwrap())
}

#[test]
fn json_has_an_object_for_each_row() {
    let parse = |text: String| serde_json::from_str::<Value>(&text).unwrap();
    let edges = parse(tree_as(&Folder::with("0\n1.5\n"), "out.JSON"));
    assert_eq!(edges, json!([{"source": 0, "target": 1, "distance": 1.5}]));
    assert_eq!(parse(tree_as(&Folder::with("id,x\na,0\n"), "out.json")), json!([]));

    let folder = with_ids(&AWKWARD);
    folder.run("cluster in.csv -k 1 -o out.json").prints("");
    assert_eq!(
        parse(folder.read("out.json")),
        json!(AWKWARD.map(|id| json!({"id": id, "cluster": 0})))
    );
}

#[test]
fn parquet_keeps_ids_as_text_through_many_batches() {
    let numbered: Vec<_> = (0..3000).map(|row| format!("{row:05}")).collect();
    let ids: Vec<_> = AWKWARD.into_iter().chain(numbered.iter().map(String::as_str)).collect();
    let folder = with_ids(&ids);
    folder.run("tree in.csv -o out.Parquet").prints("");
    let file = SerializedFileReader::new(File::open(folder.path("out.Parquet")).unwrap()).unwrap();
    let rows: Vec<_> = file.get_row_iter(None).unwrap().map(Result::unwrap).collect();
    assert_eq!(rows.len(), ids.len() - 1);
    for (row, pair) in rows.iter().zip(ids.windows(2)) {
        assert_eq!([row.get_string(0).unwrap(), row.get_string(1).unwrap()], pair);
        assert_eq!(row.get_double(2).unwrap(), 1.0);
    }
}

#[test]
fn npy_is_the_linkage_matrix_or_the_labels() {
    let folder = Folder::with(POINTS);
    let linkage = vec![0., 1., 1., 2., 2., 3., 3., 3.];
    assert_eq!(array::<f64>(&folder, "tree in.csv"), (vec![2, 4], linkage));
    assert_eq!(array::<i64>(&folder, "cluster in.csv -k 2"), (vec![3], vec![0, 0, 1]));
    let two_cuts = (vec![3, 2], vec![0, 0, 0, 1, 1, 2]);
    assert_eq!(array::<i64>(&folder, "cluster in.csv -k 2,3"), two_cuts);
    assert_eq!(array::<f64>(&Folder::with("id,x\na,0\n"), "tree in.csv"), (vec![0, 4], vec![]));
}

#[test]
fn newick_paths_are_as_long_as_the_distance_of_the_merge() {
    assert_eq!(tree_as(&Folder::with(POINTS), "out.nwk"), "((a:0.5,b:0.5):1.0,c:1.5);\n");
    assert_eq!(tree_as(&Folder::with("id,x\na,0\n"), "out.NEWICK"), "a;\n");
}

#[test]
fn newick_labels_are_quoted_where_they_need_it() {
    for label in ["'a b'", "'a_b'", "'(a:1,b);'", "'[a]'", "'it''s'", "007"] {
        let id = label.trim_matches('\'').replace("''", "'");
        assert_eq!(tree_as(&with_ids(&[&id, "z"]), "out.nwk"), format!("({label}:0.5,z:0.5);\n"));
    }
}

#[test]
fn newick_can_be_as_deep_as_the_items_are_many() {
    let squares: String = (0..100_000_u64).map(|i| format!("{}\n", i * i)).collect();
    let newick = tree_as(&Folder::with(squares), "out.nwk");
    assert!(newick.starts_with(&format!("{}0:0.5,1:0.5):1.0,2:1.5)", "(".repeat(99_999))));
    assert!(newick.ends_with(",99999:99998.5);\n"));
}

#[test]
fn graphml_escapes_ids_and_keeps_repeated_ones_apart() {
    let graph = tree_as(&with_ids(&["<b>&\"", "a\tb\nc"]), "out.GraphML");
    assert!(graph.contains(r#"<edge source="&lt;b&gt;&amp;&quot;" target="a&#9;b&#10;c">"#));
    assert!(graph.contains(r#"<data key="distance">1.0</data>"#), "{graph}");

    let graph = tree_as(&with_ids(&["a", "a"]), "out.graphml");
    assert!(graph.contains(r#"<edge source="0" target="1">"#), "{graph}");
    assert_eq!(graph.matches(r#"<data key="label">a</data>"#).count(), 2);
}

#[test]
fn an_id_that_a_format_cannot_hold_is_refused() {
    let folder = with_ids(&AWKWARD);
    folder.run("tree in.csv -o out.graphml").fails(1, r"'\u{1}' in the id é\u{1}");
    folder.run("tree in.csv -o out.nwk").fails(1, r"'\n' in the id a\tb\nc");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
fn a_format_that_does_not_suit_is_refused_before_the_input_is_read() {
    for name in ["out.nwk", "out.graphml"] {
        let outcome = Folder::with("").run(&format!("cluster in.csv -k 2 -o {name}"));
        assert_ne!(outcome.says("hold a tree, not labels").status, Some(0));
    }
}
