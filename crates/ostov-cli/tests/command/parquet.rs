//! Parquet as input.

use std::sync::Arc;

use parquet::data_type::{ByteArrayType, DoubleType, FloatType, Int64Type};
use parquet::file::metadata::KeyValue;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;

use crate::run::{cluster, edges, gzip, scores, tree};

pub enum Column<'a> {
    Text(&'a [&'a str]),
    Integers(&'a [i64]),
    Floats(&'a [Option<f64>]),
    Lists(&'a [&'a [f32]]),
    /// Lists of structs with one field, `e`.
    Structs(&'a [&'a [f32]]),
}

/// A file that has these rows `groups` times over, each time in a row group of their own.
pub fn file(columns: &[(&str, Column)], groups: usize) -> Vec<u8> {
    frame(columns, groups, "")
}

/// The same, with this in pandas' list of index columns.
fn frame(columns: &[(&str, Column)], groups: usize, index: &str) -> Vec<u8> {
    let field = |(name, column): &(&str, Column)| match column {
        Column::Text(_) => format!("required binary {name} (STRING);"),
        Column::Integers(_) => format!("required int64 {name};"),
        Column::Floats(_) => format!("optional double {name};"),
        Column::Structs(_) => format!(
            "required group {name} (LIST) {{ repeated group list {{ required group element {{ \
             required float e; }} }} }}"
        ),
        Column::Lists(_) => {
            format!(
                "required group {name} (LIST) {{ repeated group list {{ required float e; }} }}"
            )
        }
    };
    let fields: String = columns.iter().map(field).collect();
    let schema = Arc::new(parse_message_type(&format!("message table {{ {fields} }}")).unwrap());
    let mut writer = SerializedFileWriter::new(Vec::new(), schema, Arc::default()).unwrap();
    let pandas = format!(
        r#"{{"index_columns": [{index}], "columns": [{{"field_name": "wait", "numpy_type": "timedelta64[us]"}}]}}"#
    );
    writer.append_key_value_metadata(KeyValue::new("pandas".into(), pandas));
    for _ in 0..groups {
        let mut group = writer.next_row_group().unwrap();
        for (_, column) in columns {
            let mut out = group.next_column().unwrap().unwrap();
            match *column {
                Column::Text(cells) => {
                    let cells: Vec<_> = cells.iter().map(|&cell| cell.into()).collect();
                    out.typed::<ByteArrayType>().write_batch(&cells, None, None)
                }
                Column::Integers(cells) => out.typed::<Int64Type>().write_batch(cells, None, None),
                Column::Floats(cells) => {
                    let values: Vec<_> = cells.iter().flatten().copied().collect();
                    let defined: Vec<_> = cells.iter().map(|cell| cell.is_some().into()).collect();
                    out.typed::<DoubleType>().write_batch(&values, Some(&defined), None)
                }
                Column::Lists(lists) | Column::Structs(lists) => {
                    let places = lists.iter().flat_map(|list| 0..list.len());
                    let repeated: Vec<_> = places.map(|place| (place > 0).into()).collect();
                    let defined = vec![1; repeated.len()];
                    let out = out.typed::<FloatType>();
                    out.write_batch(&lists.concat(), Some(&defined), Some(&repeated))
                }
            }
            .unwrap();
            out.close().unwrap();
        }
        group.close().unwrap();
    }
    writer.into_inner().unwrap()
}

const CODES: Column = Column::Text(&["007", "7", "8"]);
const X: Column = Column::Integers(&[0, 3, 3]);
const Y: Column = Column::Floats(&[Some(0.0), Some(4.0), Some(4.5)]);
const EDGES: &str = "7,8,0.5 007,7,5.0";

#[test]
fn text_is_never_a_coordinate_nor_is_the_index() {
    let table = file(&[("x", X), ("code", CODES), ("y", Y)], 1);
    tree(&table, "").prints(&edges(EDGES));
    tree(gzip(&table), "").prints(&edges(EDGES));
    tree(file(&[("code", CODES), ("x", X), ("y", Y), ("wait", X)], 1), "").prints(&edges(EDGES));
    tree(file(&[("wait", X), ("x", X), ("y", Y)], 1), "").says("ids are row numbers");
    let index = ("__index_level_0__", Column::Integers(&[9, 2, 5]));
    tree(file(&[("x", X), ("y", Y), index], 1), "").prints(&edges("2,5,0.5 9,2,5.0"));
}

#[test]
fn pandas_names_the_index() {
    let sku = ("sku", Column::Integers(&[9, 2, 5]));
    tree(frame(&[("x", X), ("y", Y), sku], 1, "\"sku\""), "").prints(&edges("2,5,0.5 9,2,5.0"));
    for (stop, expected) in [(15, "12,14,0.5 10,12,5.0"), (99, "1,2,0.5 0,1,5.0")] {
        let range = format!(r#"{{"kind":"range","name":null,"start":10,"stop":{stop},"step":2}}"#);
        tree(frame(&[("x", X), ("y", Y)], 1, &range), "").prints(&edges(expected));
    }
    let (a, b) = (Column::Integers(&[0, 4]), Column::Integers(&[4, 0]));
    let matrix = [("a", a), ("b", b), ("site", Column::Text(&["a", "b"]))];
    tree(frame(&matrix, 1, "\"site\""), "").prints(&edges("a,b,4.0"));
}

#[test]
fn a_column_is_left_out_only_if_it_is_null_throughout() {
    let mut late = vec![None; 1500];
    let table = |y: &[_]| file(&[("x", Column::Integers(&[0; 1500])), ("y", Column::Floats(y))], 1);
    tree(table(&late), "").says("Left out as text, ids or blank: y");
    late[1499] = Some(1.0);
    tree(table(&late), "").fails(1, "row 0, column y: the cell is empty");
}

#[test]
fn whole_floats_name_items_as_integers_do() {
    let target = Column::Floats(&[Some(3.0), Some(4.0), Some(5.0)]);
    tree(file(&[("source", X), ("target", target), ("weight", Y)], 1), "")
        .prints(&edges("0,3,0.0 3,4,4.0 3,5,4.5"));
}

#[test]
fn every_row_group_is_read() {
    tree(file(&[("x", X), ("y", Y)], 400), "").says("1199 edges of total weight 5.5");
}

#[test]
fn a_list_is_an_embedding() {
    let lists = || Column::Lists(&[&[0.0, 0.0], &[3.0, 4.0], &[3.0, 4.5]]);
    tree(file(&[("id", CODES), ("year", X), ("e", lists())], 1), "").prints(&edges(EDGES));

    let ragged = Column::Lists(&[&[1.0], &[1.0, 2.0], &[1.0]]);
    let two = file(&[("id", CODES), ("tokens", ragged), ("e", lists())], 1);
    tree(&two, "").fails(1, "columns tokens, e all hold lists");
    tree(&two, "--columns e").prints(&edges(EDGES));
    tree(&two, "--columns tokens").fails(1, "row 1, column tokens: the list has 2 values");
}

#[test]
fn nested_columns_are_written_back_as_json() {
    let ragged: &[&[f32]] = &[&[1.0], &[1.0, 2.5]];
    let x = || ("x", Column::Integers(&[0, 9]));
    let rows = "0,\"[{\"\"e\"\":1.0}]\",0\n9,\"[{\"\"e\"\":1.0},{\"\"e\"\":2.5}]\",1\n";
    let structs = file(&[x(), ("s", Column::Structs(ragged))], 2);
    cluster(&structs, "-k 2 --append").prints(&format!("x,s,cluster\n{rows}{rows}"));
    cluster(&structs, "-k 2 --columns s").fails(1, "only lists of numbers can be data");

    let lists = file(&[x(), ("tokens", Column::Lists(ragged))], 1);
    cluster(&lists, "-k 2 --append --columns x").fails(1, "add --exclude tokens");
    for flags in ["--exclude tokens", "--columns x --exclude tokens"] {
        cluster(&lists, &format!("-k 2 --append {flags}"))
            .prints("x,tokens,cluster\n0,[1.0],0\n9,\"[1.0,2.5]\",1\n");
    }
}

#[test]
fn a_null_is_a_missing_value() {
    let table = file(&[("y", Column::Floats(&[Some(0.0), None, Some(2.0)]))], 1);
    tree(&table, "").fails(1, "row 1, column y: the cell is empty");
    tree(&table, "--skip-invalid").prints(&edges("0,2,2.0"));
}

#[test]
fn pairs_matrices_and_strings_are_read() {
    let pairs = [("match_probability", Y), ("unique_id_l", X), ("unique_id_r", CODES)];
    tree(file(&pairs, 2), "--similarity").prints(&scores("3,8,4.5 3,7,4.0 0,007,0.0"));

    let (a, b) = (Column::Integers(&[0, 4]), Column::Floats(&[Some(4.0), Some(0.0)]));
    let matrix = [("a", a), ("b", b), ("__index_level_0__", Column::Text(&["a", "b"]))];
    tree(file(&matrix, 1), "").prints(&edges("a,b,4.0"));

    cluster(file(&[("x", X), ("code", CODES)], 1), "--kind strings -t 1")
        .prints("id,cluster\n0,0\n1,1\n2,1\n");
}

#[test]
fn a_truncated_file_is_an_error() {
    let whole = file(&[("x", X)], 1);
    for length in (5..whole.len()).step_by(9) {
        tree(&whole[..length], "").fails(1, "truncated");
    }
}

#[test]
fn a_hash_that_was_rounded_is_refused() {
    let calls = |hash| file(&[("l1", Column::Floats(&[Some(7.0), Some(hash)]))], 1);
    tree(calls(4e18), "--metric alleles").fails(1, "has lost its last digits");
    tree(calls(4e9), "--metric alleles").prints(&edges("0,1,1.0"));
}
