//! What surrounds and spells a table's numbers, and the flags that settle or change its reading.

use crate::run::{cluster, edges, tree};

const NAMED: &str = "b,c,0.5 a,b,5.0";
const NUMBERED: &str = "1,2,0.5 0,1,5.0";

#[test]
fn other_encodings_are_read() {
    let table = "id,x\nKöln,1\nb,3\n";
    let expected = edges("Köln,b,2.0");
    let wide = |text: &str| text.encode_utf16().collect::<Vec<_>>().into_iter();
    let marked = format!("\u{feff}{table}");
    tree(wide(&marked).flat_map(u16::to_le_bytes).collect::<Vec<_>>(), "").prints(&expected);
    tree(wide(&marked).flat_map(u16::to_be_bytes).collect::<Vec<_>>(), "").prints(&expected);
    let unmarked: Vec<_> = wide(table).flat_map(u16::to_le_bytes).collect();
    tree(&unmarked, "").fails(1, "--encoding utf-16le");
    tree(&unmarked, "--encoding utf-16le").prints(&expected);
    tree(b"id,x\nK\xf6ln,1\nb,3\n", "--encoding latin-1").prints(&expected);
}

#[test]
fn titles_are_skipped() {
    let table = "id,x,y\na,0,0\nb,3,4\nc,3,4.5\n";
    for title in ["Survey\n", "Survey,,\n,,\n", "Made,2024\nBy,hand\n", ",Place,\n", "sep=,\n"] {
        tree(format!("{title}{table}"), "").prints(&edges(NAMED));
    }
    tree(format!("A survey of some places\n{}", table.replace(',', " ")), "")
        .prints(&edges(NAMED))
        .says("Skipped a title");
}

#[test]
fn units_and_totals_need_a_flag() {
    let table = "id,x,y\n,m,m\na,0,0\nb,3,4\nc,3,4.5\nTotal,6,8.5\n";
    tree(table, "").fails(1, "line 2, column x").says("--skip-lines");
    tree(table, "--skip-lines 2").fails(1, "add --skip-lines 6");
    tree(table, "--skip-lines 2,6-99").prints(&edges(NAMED));
}

#[test]
fn decimal_commas_are_read_where_they_are_clear() {
    for table in [
        "x;y\n0;0\n3;4\n3;4,5\n",
        "x,y\n0,0\n3,4\n3,\"4,5\"\n",
        "x y\n0 0\n3 4\n3 4,5\n",
        "0,0 0,0\n3,0 4,0\n3,0 4,5\n",
        "x\n0\n5\n5,5\n",
    ] {
        tree(table, "").prints(&edges(NUMBERED));
    }
    tree("x;y\n1.5;0\n2;0,5\n", "").fails(1, "has a point among decimal commas");
}

#[test]
fn thousands_need_the_decimal_mark() {
    let table = "x;y\n0;0\n1,250;0\n";
    tree(table, "").fails(1, "--decimal comma or --decimal point");
    tree(table, "--decimal comma").prints(&edges("0,1,1.25"));
    tree(table, "--decimal point").prints(&edges("0,1,1250.0"));
    tree("x;y\n1.000,5;0\n1 002;0\n", "--decimal comma").prints(&edges("0,1,1.5"));
    tree("x;y\n12,50;0\n", "--decimal point").fails(1, "line 2, column x");
}

#[test]
fn a_lone_column_of_decimal_commas_is_not_taken_for_points() {
    let tenths: String = (8..20).map(|whole| format!("{},5\n", whole / 2 * 3)).collect();
    for column in ["1,05\n2,5\n", "-0,5\n1,5\n", &tenths] {
        tree(column, "").fails(1, "--delimiter , or --decimal comma");
    }
    tree("1,5\n2,25\n", "").says("add --decimal comma");
    tree("1,05\n2,05\n", "--delimiter ,").prints(&edges("0,1,1.0"));
    tree("1,5\n2,25\n", "--decimal comma").prints(&edges("0,1,0.75"));
}

#[test]
fn a_shuffled_or_gapped_index_is_not_a_coordinate_unnoticed() {
    for (step, modulus, x) in [(7, 12, "5"), (9, 1000, "5"), (401, 1000, "0.5")] {
        let rows: String = (0..12).map(|row| format!("{} {x}\n", row * step % modulus)).collect();
        tree(&rows, "").fails(1, "--id 1").says("--no-id");
        tree(&rows, "--id 1").says("total weight 0.0");
        tree(&rows, "--no-id").says("2 columns");
    }
    tree(",0,1\n7,0,0\n2,3,4\n", "").prints(&edges("7,2,5.0"));
}

#[test]
fn a_line_of_counts_is_not_a_point() {
    tree("3 3\n0 0 1\n3 4 1\n3 4.5 1\n", "").prints(&edges(NUMBERED));
    let table = "3 2\n0 0\n3 4\n3 4.5\n";
    tree(table, "").fails(1, "--no-header or --skip-lines 1");
    tree(table, "--skip-lines 1").prints(&edges(NUMBERED));
    tree(table, "--no-header").says("Read 4 items");
}

#[test]
fn any_word_can_have_a_vector() {
    cluster("5 2\n1990 0 0 \n, 0 1 \n\" 0 2 \n# 0 3 \n7 0 4 \n", "-k 1")
        .prints("id,cluster\n1990,0\n\",\",0\n\"\"\"\",0\n#,0\n7,0\n");
    tree("3 2\nthe 0 0\nof 0 1\n", "").fails(1, "truncated");
}

#[test]
fn standardized_columns_weigh_alike() {
    for table in ["x,y,z\n0,5,7\n1000,5.5,7\n", "x,y,z\n-1e308,0,0\n1e308,1e-300,0\n"] {
        tree(table, "--standardize --metric manhattan").prints(&edges("0,1,4.0"));
    }
}

#[test]
fn skipped_rows_keep_their_numbers_and_their_lines() {
    let table = "x,y\n1,1\nNA,1\n4,inf\n4,5\n,2\n";
    tree(table, "--skip-invalid").prints(&edges("0,3,5.0")).says("Skipped 3 rows");
    tree(format!("{table}0,0\n"), "--skip-invalid --metric cosine").fails(1, "line 7");
    tree(format!("{table}1,oops\n"), "--skip-invalid").fails(1, "line 7, column y");
    tree("x,y\n1,\n,1\n", "--skip-invalid").fails(1, "every row has a missing value");
}

#[test]
fn cells_with_line_breaks_survive_being_read_in_parallel() {
    let id = |row: usize| format!("\"{row}{}\"", "\n1,2".repeat(100));
    let rows = |ending: &str| (0..4000).map(|row| id(row) + ",0" + ending).collect::<String>();
    let table = format!("id,x\n{}", rows("\n"));
    for ending in ["\n", "\r\n"] {
        let outcome = cluster(table.replace('\n', ending), "-k 1 --threads 3");
        assert!(outcome.stdout == format!("id,cluster\n{}", rows("\n")), "{}", outcome.stderr);
    }
    tree(format!("{table}a,oops\n"), "--threads 3").fails(1, "line 404002, column x");
}

#[test]
fn input_past_a_limit_is_refused() {
    tree(format!("id,x\n{},1\n", "a".repeat(17 << 20)), "").fails(1, "longer than 16 MiB");
}
