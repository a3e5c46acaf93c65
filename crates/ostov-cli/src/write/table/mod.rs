//! A table of text and numbers, in any of the formats that hold one.

mod aligned;
mod delimited;
mod json;
mod parquet;

use std::collections::HashSet;
use std::io;

use super::destination::Sink;
use super::format::TableFormat;
use crate::dataset::Ids;

/// Cells are fetched as they are written, so a table takes no memory of its own.
pub struct Table<'a> {
    pub rows: usize,
    pub columns: Vec<Column<'a>>,
}

pub struct Column<'a> {
    name: String,
    cells: Cells<'a>,
}

/// A column's cell in each row. `None` is an empty one.
enum Cells<'a> {
    Text(ByRow<'a, &'a str>),
    Integers(ByRow<'a, i64>),
    Floats(ByRow<'a, f64>),
    Marks(ByRow<'a, bool>),
}

type ByRow<'a, T> = Box<dyn Fn(usize) -> Option<T> + 'a>;

impl<'a> Column<'a> {
    pub fn text(name: &str, cell: impl Fn(usize) -> Option<&'a str> + 'a) -> Self {
        Self { name: name.into(), cells: Cells::Text(Box::new(cell)) }
    }

    pub fn integers(name: &str, cell: impl Fn(usize) -> Option<i64> + 'a) -> Self {
        Self { name: name.into(), cells: Cells::Integers(Box::new(cell)) }
    }

    pub fn floats(name: &str, cell: impl Fn(usize) -> Option<f64> + 'a) -> Self {
        Self { name: name.into(), cells: Cells::Floats(Box::new(cell)) }
    }

    pub fn marks(name: &str, cell: impl Fn(usize) -> bool + 'a) -> Self {
        Self { name: name.into(), cells: Cells::Marks(Box::new(move |row| Some(cell(row)))) }
    }

    pub fn counts(name: &str, cell: impl Fn(usize) -> usize + 'a) -> Self {
        Self::integers(name, move |row| Some(cell(row) as i64))
    }

    /// The id of the item in each row, or its number if there are no ids.
    pub fn items(name: &str, ids: Option<&'a Ids>, item: impl Fn(usize) -> usize + 'a) -> Self {
        Self::some_items(name, ids, move |row| Some(item(row)))
    }

    pub fn some_items(
        name: &str,
        ids: Option<&'a Ids>,
        item: impl Fn(usize) -> Option<usize> + 'a,
    ) -> Self {
        match ids {
            Some(ids) => Self::text(name, move |row| Some(ids.get(item(row)?))),
            None => Self::integers(name, move |row| Some(item(row)? as i64)),
        }
    }
}

impl Table<'_> {
    /// Returns how many cells were kept from becoming formulas.
    pub fn write(
        &self,
        format: TableFormat,
        guard_formulas: bool,
        out: &mut Sink,
    ) -> io::Result<usize> {
        match format {
            TableFormat::Csv => return delimited::write(self, b',', guard_formulas, out),
            TableFormat::Tsv => return delimited::write(self, b'\t', guard_formulas, out),
            TableFormat::Aligned => aligned::write(self, out)?,
            TableFormat::Json => json::write(self, out)?,
            TableFormat::Parquet => parquet::write(self, out)?,
        }
        Ok(0)
    }

    /// For formats that find a column by its name, where a repeat would hide the one before it.
    fn distinct_names(&self) -> Vec<String> {
        let original: HashSet<_> = self.columns.iter().map(|column| &column.name).collect();
        let mut seen = HashSet::new();
        let distinct = self.columns.iter().zip(1..).map(|(column, position): (_, usize)| {
            let mut name = column.name.clone();
            if !seen.insert(&column.name) {
                while original.contains(&name) {
                    name = format!("{name}_{position}");
                }
            }
            name
        });
        distinct.collect()
    }
}

#[cfg(test)]
mod tests {
    use std::io::{BufWriter, Write};

    use ::parquet::file::reader::{FileReader, SerializedFileReader};

    use super::*;

    /// A full row, then an empty one.
    fn write_gaps(format: TableFormat, file: &mut (dyn Write + Send)) {
        let columns = vec![
            Column::text("a", |row| (row == 0).then_some("007")),
            Column::integers("a", |row| (row == 0).then_some(-7)),
            Column::floats("a_2", |row| (row == 0).then_some(0.5)),
        ];
        let mut out = BufWriter::new(file);
        Table { rows: 2, columns }.write(format, true, &mut out).unwrap();
        out.flush().unwrap();
    }

    #[test]
    fn every_format_takes_empty_cells_and_repeated_names() {
        let text = |format| {
            let mut bytes = Vec::new();
            write_gaps(format, &mut bytes);
            String::from_utf8(bytes).unwrap()
        };
        assert_eq!(text(TableFormat::Csv), "a,a,a_2\n007,-7,0.5\n,,\n");
        assert_eq!(text(TableFormat::Tsv), "a\ta\ta_2\n007\t-7\t0.5\n\t\t\n");
        assert_eq!(
            text(TableFormat::Json),
            "[\n{\"a\":\"007\",\"a_2_2\":-7,\"a_2\":0.5},\n{\"a\":null,\"a_2_2\":null,\"a_2\":null}\n]\n"
        );

        assert_eq!(text(TableFormat::Aligned), "a     a  a_2\n007  -7  0.5\n\n");

        let mut file = tempfile::tempfile().unwrap();
        write_gaps(TableFormat::Parquet, &mut file);
        let reader = SerializedFileReader::new(file).unwrap();
        let rows = reader.get_row_iter(None).unwrap().map(|row| row.unwrap().to_string());
        assert_eq!(
            rows.collect::<Vec<_>>(),
            ["{a: \"007\", a_2_2: -7, a_2: 0.5}", "{a: null, a_2_2: null, a_2: null}"]
        );
    }
}
