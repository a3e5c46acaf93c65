//! Each format, read back.

use std::fs::File;

use parquet::file::reader::SerializedFileReader;
use serde_json::Value;

use crate::run::Folder;

pub const TABLES: [&str; 4] = ["csv", "tsv", "json", "parquet"];
pub const PICTURES: [&str; 3] = ["svg", "png", "html"];
pub const OTHERS: [&str; 3] = ["npy", "nwk", "graphml"];

/// The named columns of a table, row by row. An id such as `i7` is its number, and a null is NaN.
pub fn table(folder: &Folder, file: &str, columns: &[&str]) -> Vec<f64> {
    let rows: Vec<Value> = match file.rsplit('.').next() {
        // As text, since serde_json may misread a float's last digit.
        Some("json") => {
            let text = folder.read(file).replace(['"', ' ', '\n', '{'], "");
            let rows = text.trim_matches(['[', ']', '}']).split("},");
            rows.map(|row| row.split(',').filter_map(|pair| pair.split_once(':')).collect())
                .collect()
        }
        Some("parquet") => {
            let rows = SerializedFileReader::new(File::open(folder.path(file)).unwrap()).unwrap();
            rows.into_iter().map(|row| row.unwrap().to_json_value()).collect()
        }
        extension => {
            let (text, mark) =
                (folder.read(file), if extension == Some("tsv") { '\t' } else { ',' });
            let (header, rows) = text.split_once('\n').unwrap();
            rows.lines().map(|row| header.split(mark).zip(row.split(mark)).collect()).collect()
        }
    };
    let cell = |cell: &Value| number(cell.to_string().trim_matches('"'));
    rows.iter().flat_map(|row| columns.iter().map(|&name| cell(&row[name]))).collect()
}

fn number(text: &str) -> f64 {
    text.trim_start_matches('i').parse().unwrap_or(f64::NAN)
}

pub fn array<T: npyz::Deserialize>(folder: &Folder, file: &str) -> Vec<T> {
    npyz::NpyFile::new(&folder.bytes(file)[..]).unwrap().into_vec().unwrap()
}

/// Each edge's source, target and distance.
pub fn graph(text: &str) -> Vec<f64> {
    let after = |edge: &str, mark: &str| {
        number(edge.split_once(mark).unwrap().1.split(['"', '<']).next().unwrap())
    };
    let marks = ["source=\"", "target=\"", "\"distance\">"];
    text.split("<edge ").skip(1).flat_map(|edge| marks.map(|mark| after(edge, mark))).collect()
}

/// The distances of a Newick tree's merges, rising.
pub fn merges(newick: &str) -> Vec<f64> {
    let (mut heights, mut merges) = (Vec::<f64>::new(), Vec::new());
    for piece in newick.split_inclusive([',', ')']) {
        let Some((name, length)) = piece.split_once(':') else { continue };
        let below = if name.is_empty() { heights.pop().unwrap() } else { 0.0 };
        heights.push(below + number(length.trim_end_matches([',', ')'])));
        if piece.ends_with(')') {
            merges.push(2.0 * heights.pop().unwrap());
        }
    }
    merges.sort_by(f64::total_cmp);
    merges
}
