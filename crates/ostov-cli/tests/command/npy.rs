//! NumPy arrays.

use crate::run::{edges, gzip, tree};

const POINTS: [u8; 6] = [0, 0, 3, 4, 3, 6];
const EDGES: &str = "1,2,2.0 0,1,5.0";

pub fn npy(element: &str, fortran_order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header =
        format!("{{'descr': '{element}', 'fortran_order': {fortran_order}, 'shape': {shape}, }}\n");
    let length = (header.len() as u16).to_le_bytes();
    [b"\x93NUMPY\x01\x00", &length[..], header.as_bytes(), data].concat()
}

fn points<const SIZE: usize>(encode: impl Fn(u8) -> [u8; SIZE]) -> Vec<u8> {
    POINTS.map(encode).concat()
}

#[test]
fn every_type_gives_the_same_tree() {
    for (element, data) in [
        ("<f2", points(|value| half::f16::from(value).to_le_bytes())),
        ("<f4", points(|value| f32::from(value).to_le_bytes())),
        ("<f8", points(|value| f64::from(value).to_le_bytes())),
        (">f8", points(|value| f64::from(value).to_be_bytes())),
        ("|i1", points(|value| (value as i8 - 3).to_le_bytes())),
        ("<i2", points(|value| (i16::from(value) - 3).to_le_bytes())),
        (">i4", points(|value| (i32::from(value) - 3).to_be_bytes())),
        ("<i8", points(|value| (i64::from(value) - 3).to_le_bytes())),
        ("|u1", points(|value| (value + 125).to_le_bytes())),
        ("<u2", points(|value| u16::from(value).to_le_bytes())),
        ("<u4", points(|value| u32::from(value).to_le_bytes())),
        ("<u8", points(|value| u64::from(value).to_le_bytes())),
    ] {
        tree(npy(element, "False", "(3, 2)", &data), "").prints(&edges(EDGES));
    }
}

#[test]
fn fortran_order_one_dimension_and_gzip_are_read() {
    tree(npy("|u1", "True", "(3, 2)", &[0, 3, 3, 0, 4, 6]), "").prints(&edges(EDGES));
    tree(npy("|u1", "False", "(3,)", &[0, 5, 7]), "").prints(&edges(EDGES));
    tree(gzip(npy("|u1", "False", "(3, 2)", &POINTS)), "").prints(&edges(EDGES));
}

#[test]
fn bad_arrays_are_refused() {
    for (element, shape, message) in [
        ("|u1", "(4, 2)", "truncated"),
        ("<f8", "(2000000000, 1000000)", "truncated"),
        ("|u1", "(2, 2)", "more data follows"),
        ("|u1", "(1, 2, 3)", "shape [1, 2, 3]"),
        ("|u1", "(0, 2)", "empty"),
        ("<c8", "(3, 2)", "type is <c8"),
        ("|u1", "oops", "header"),
    ] {
        tree(npy(element, "False", shape, &POINTS), "").fails(1, message);
    }
    tree(npy("|u1", "False", "(3, 2)", &POINTS), "--columns 1").fails(1, "no named columns");

    let zipped = gzip(npy("|u1", "False", "(3, 2)", &POINTS));
    tree(&zipped[..zipped.len() - 2], "").fails(1, "truncated");
}

#[test]
fn bad_values_are_placed_by_row_and_column() {
    let floats = [0.0, 0.0, f32::NAN, 0.0].map(f32::to_le_bytes).concat();
    tree(npy("<f4", "False", "(2, 2)", &floats), "").fails(1, "row 1, column 0: NaN");
    let integers = [0, (1_i64 << 53) + 1].map(i64::to_le_bytes).concat();
    tree(npy("<i8", "False", "(2,)", &integers), "")
        .fails(1, "row 1, column 0: 9007199254740992.0 is the nearest float64 to the integer");
}

#[test]
fn matrices_and_edges_are_read() {
    let expected = edges("0,1,1.0 0,2,2.0");
    for (order, shape, data, kind) in [
        ("False", "(3, 3)", &[0, 1, 2, 1, 0, 3, 2, 3, 0][..], "matrix"),
        ("True", "(3, 3)", &[0, 1, 2, 1, 0, 3, 2, 3, 0], "matrix"),
        ("False", "(3,)", &[1, 2, 3], "matrix"),
        ("False", "(2, 3)", &[2, 0, 2, 0, 1, 1], "edges"),
        ("True", "(2, 3)", &[2, 0, 0, 1, 2, 1], "edges"),
    ] {
        tree(npy("|u1", order, shape, data), &format!("--kind {kind}")).prints(&expected);
    }
    for (shape, message) in [
        ("(2, 2)", "items 0 and 1 have 2.0 here but 1.0 at row 0"),
        ("(4,)", "not a condensed matrix"),
        ("(4, 1)", "square or condensed"),
        ("(900000000, 900000000)", "truncated"),
    ] {
        tree(npy("|u1", "False", shape, &[0, 1, 2, 0]), "--kind matrix").fails(1, message);
    }
}

#[test]
fn frames_are_flattened() {
    tree(npy("|u1", "False", "(2, 1, 3)", &POINTS), "--metric mismatches")
        .prints(&edges("0,1,3.0"));
}

#[test]
fn rows_with_nan_can_be_skipped() {
    let floats = [0.0, f32::NAN, 2.0].map(f32::to_le_bytes).concat();
    tree(npy("<f4", "False", "(3,)", &floats), "--skip-invalid").prints(&edges("0,2,2.0"));
}
