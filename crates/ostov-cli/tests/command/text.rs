//! Tables in text: each form is read right or refused with its cause.

use std::fs::File;

use crate::run::{Folder, Outcome, cluster, edges, gzip, tree};

const CLEAN: &str = "id,x,y\na,0,0\nb,3,4\nc,3,4.5\n";
const NAMED: &str = "b,c,0.5 a,b,5.0";
const NUMBERED: &str = "1,2,0.5 0,1,5.0";

fn zstd(text: &str) -> Vec<u8> {
    zstd::encode_all(text.as_bytes(), 1).unwrap()
}

#[test]
fn dialects_give_the_same_tree() {
    for table in [
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', ";"),
        CLEAN.replace(',', "|"),
        CLEAN.replace(',', "   "),
        CLEAN.replace(',', ", "),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', ",\n,,,\n\n"),
        CLEAN.trim_end().into(),
        format!("\u{feff}{CLEAN}"),
        format!("#{CLEAN}"),
        format!("# a \"remark, with; marks\n#another\n{CLEAN}# the end\n"),
        "\"id\",\"x\",\"y\"\n\"a\",\"0\",0\n\"b\",3,4\nc,3,\"4.5\"\n".into(),
        "\"x\" \"y\"\n\"a\" 0 0\n\"b\" 3 4\n\"c\" 3 4.5\n".into(),
        "a,0,0\nb,3,4\nc,+3e0,4.5\n".into(),
    ] {
        println!("{table:?}");
        tree(table, "").prints(&edges(NAMED));
    }
}

#[test]
fn rows_without_ids_are_numbered() {
    for table in ["x,y\n0,0\n3,4\n3,4.5\n", "0,0\n3,4\n3,4.5\n", "  0  0\n  3 \t4\n  3  4.5\n"] {
        tree(table, "").prints(&edges(NUMBERED));
    }
    tree("# x y z\n0 0 9\n3 4 8\n3 4.5 1\n", "--columns x,y").prints(&edges(NUMBERED));
}

#[test]
fn a_skipped_row_that_shifts_the_row_numbers_is_noted() {
    tree("x,y\n0,0\n\n3,4\n3,4.5\n", "").prints(&edges(NUMBERED)).says("drift apart from line 4");
}

#[test]
fn standard_input_and_archives_are_read() {
    let (start, end) = CLEAN.split_at(15);
    for content in [
        CLEAN.into(),
        gzip(CLEAN),
        [gzip(start), gzip(end)].concat(),
        [zstd(start), zstd(end)].concat(),
    ] {
        let folder = Folder::with(content);
        let input = File::open(folder.path("in.csv")).unwrap();
        Outcome::of(folder.command("tree -").stdin(input)).prints(&edges(NAMED));
    }
}

#[test]
fn a_truncated_archive_is_an_error() {
    for (whole, magic) in [(gzip(CLEAN), 2), (zstd(CLEAN), 4)] {
        for length in magic..whole.len() {
            tree(&whole[..length], "").fails(1, "truncated");
        }
    }
}

#[test]
fn an_id_is_never_a_coordinate() {
    for name in ["id", "ID", "SampleID", "user_id", "index", "", "Unnamed: 0"] {
        tree(format!("{name},x,y\n70,0,0\n8,3,4\n900,3,4.5\n"), "")
            .prints(&edges("8,900,0.5 70,8,5.0"));
    }
    tree(",0,1\n0,0,0\n1,3,4\n2,3,4.5\n", "").prints(&edges(NUMBERED));
    tree(",x,id,note,y\n0,0,a,p,0\n1,3,b,q,4\n2,3,c,r,4.5\n", "")
        .prints(&edges(NAMED))
        .says("Read 3 items with 2 columns (x, y); ids are from column id")
        .says("Left out as text, ids or blank: 1, note");
    tree("grid,humid\n0,0\n3,4\n3,4.5\n", "").prints(&edges(NUMBERED));
}

#[test]
fn a_column_that_counts_the_rows_is_not_a_coordinate_unnoticed() {
    for first in [0, 1] {
        let rows: String = (first..first + 10).map(|index| format!("{index},0.5\n")).collect();
        tree(&rows, "").fails(1, "column 1 has no name and counts the rows");
        tree(&rows, "--id 1").says("total weight 0.0");
        tree(&rows, "--columns 1,2").says("total weight 9.0");
        for name in ["No.", "patient"] {
            tree(format!("{name},x\n{rows}"), "").fails(1, &format!("add --id {name}"));
            tree(format!("{name},x\n{rows}"), "--no-id").says("total weight 9.0");
        }
        tree(format!("t,x\n{rows}"), "").says("add --id t").says("total weight 9.0");
    }
}

#[test]
fn a_coordinate_is_not_dropped_for_its_name() {
    tree("row,col\n0,0\n3,4\n3,4.5\n", "").prints(&edges(NUMBERED));
    for table in ["index,x\n1.33,0\n1.5,4\n", "# Sample points\n0 0\n3 4\n3 5\n"] {
        tree(table, "").fails(1, "is named like an id, but its numbers could be coordinates");
    }
    tree("index,x\n1.33,0\n1.5,4\n", "--id index").prints(&edges("1.33,1.5,4.0"));
    tree("id,x\n1.10,0\n1.1,4\n", "").prints(&edges("1.10,1.1,4.0"));
    tree("# index x\n1 0\n2 4\n3 5\n", "").prints(&edges("2,3,1.0 1,2,4.0"));
}

#[test]
fn a_category_is_not_an_id() {
    tree("x,y,kind\n0,0,oak\n3,4,oak\n3,4.5,oak\n", "").prints(&edges(NUMBERED));
    tree("x,file\n0,1.jpg\n4,2.0.jpg\n", "").prints(&edges("1.jpg,2.0.jpg,4.0"));
}

#[test]
fn columns_are_chosen_by_name_or_position() {
    let table = "town,code,X,y,z\np,a,0,0,1\nq,b,3,4,\nr,c,3,4.5,7\n";
    tree(table, "--id code --columns x,y").prints(&edges(NAMED));
    tree(table, "--columns x,w").fails(1, "--columns w: no such column; line 1 has town, code");
    tree("5,0,0\n6,3,4\n", "--id 1").prints(&edges("5,6,5.0"));
    tree("x,x\n5,1\n6,2\n", "--columns x").fails(1, "2 columns of that name");
}

#[test]
fn ids_come_back_as_written() {
    let ids = ["007", "7", "1.10", "NA", "#12", "Évora", "\"a, \"\"b\"\"\"", "\"two\nlines\""];
    let rows: String = ids.iter().map(|id| format!("{id},0\n")).collect();
    cluster(format!("id,x\n{rows}"), "-k 1").prints(&format!("id,cluster\n{rows}"));
}

#[test]
fn a_first_row_that_could_be_either_needs_a_flag() {
    for table in ["0,1\n0.0,0.0\n3.0,4.0\n3.0,4.5\n", "x,2020\n0,0\n3,4\n3,4.5\n"] {
        tree(table, "").fails(1, "--header or --no-header");
        tree(table, "--header").prints(&edges(NUMBERED));
    }
    tree("0,1\n0.0,1.5\n0.0,3.5\n", "--no-header").prints(&edges("0,1,0.5 1,2,2.0"));
}

#[test]
fn a_first_row_is_neither_lost_to_the_header_nor_made_from_it() {
    tree("ID-1,0,0\nID-2,3,4\n", "").prints(&edges("ID-1,ID-2,5.0"));
    tree("id,0,1\nid_a,0,0\nid_b,3,4\n", "").prints(&edges("id_a,id_b,5.0"));
    tree("SampleID,0,1\na,0,0\nb,3,4\n", "").prints(&edges("a,b,5.0"));
    for table in [
        "Boise ID,43.6,-116.2\nReno NV,39.5,-119.8\n".into(),
        "country,2000,2005,2010\na,1.5,2,3\nb,2.5,1,1\n".into(),
        format!("400,410\n{}", "0.5,0.25\n".repeat(10)),
    ] {
        tree(table, "").fails(1, "--header or --no-header");
    }
}

#[test]
fn what_would_be_misread_is_refused() {
    for (table, message) in [
        ("", "there is no data"),
        ("x,y\n", "no data below it"),
        ("a,b\nc,d\n", "no column of numbers"),
        ("x,y\r\n1,2\r\n\r\n3,oops\r\n4,5\r\n", "line 4, column y: \"oops\" is not a number"),
        ("id,x\n\"a\nb\",1\nc,\n", "line 4, column x: the cell is empty"),
        ("x\n1\n#N/A\n", "line 3, column x: \"#N/A\" marks a missing value"),
        ("x,y\n1,2\n###,3\n", "line 3, column x"),
        ("x,y\n1,2\n3\n", "line 3 has 1 cell but line 1 has 2"),
        ("x,y\n1,2\n3,4,5\n", "line 3 has 3 cells"),
        ("x;y\n1;2,500\n3;4,500\n", "line 2, column y: \"2,500\" has a comma"),
        ("x,y\n1,$2\n3,$4\n", "\"$2\" is not a plain number"),
        ("x,y\n1,2 km\n3,4 km\n", "\"2 km\" is not a plain number"),
        ("x,y\n1,39.5N\n3,38.1N\n", "\"39.5N\" is not a plain number"),
        ("3\na 1 2\nb 3 4\n", "line 1 promises 3 rows but the file holds 2"),
        ("x,y\nm,m\n1,2\n3,4\n", "line 2, column x"),
        ("id,x\na,1\nb,2\nTotal,3\n", "line 4 looks like a row of totals"),
        ("id,x\na,1\n# b,2\nc,3\n", "line 3 could be a comment or a row"),
        ("x,id\n1,\"a\n2,b\n", "line 2: a cell opens with a quotation mark"),
        ("x,id\n1,\"a\n2,\"b\n3,c\n", "line 2: a cell opens with a quotation mark"),
        ("x\n0\n9007199254740993\n", "line 3, column x: \"9007199254740993\" is an integer"),
    ] {
        tree(table, "").fails(1, message);
    }
    tree(b"id,x\nK\xf6ln,1\n", "").fails(1, "line 2 is not UTF-8").says("--encoding");
    tree(b"PK\x03\x04", "").fails(1, ".xlsx");
    tree("x\n0\n9007199254740994\n", "").prints(&edges("0,1,9007199254740994.0"));
}

#[test]
fn rows_far_down_are_held_to_the_layout() {
    let rows = |cell: &str| format!("1,{cell}\r\n").repeat(20_000);
    tree(format!("x,y\r\n{}1,oops\r\n", rows("2")), "").fails(1, "line 20002, column y");
    tree(format!("x,y\r\n{}1,2\r\n", rows("")), "").fails(1, "column y starts with text or blanks");
}
