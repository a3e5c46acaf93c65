//! Parquet, with nullable columns of strings, int64 and float64.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical};
use parquet::data_type::{BoolType, ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::errors::{ParquetError, Result};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::Type;

use super::{Cells, Table};
use crate::write::destination::Sink;

const GROUP_ROWS: usize = 1 << 20;
const BATCH_ROWS: usize = 1 << 10;

pub fn write(table: &Table, out: &mut Sink) -> io::Result<()> {
    write_groups(table, out).map_err(|error| match error {
        // A full disk or a closed pipe must still be known as one.
        ParquetError::External(cause) => {
            cause.downcast().map_or_else(io::Error::other, |cause| *cause)
        }
        other => other.into(),
    })
}

fn write_groups(table: &Table, out: &mut Sink) -> Result<()> {
    // Ids and weights seldom repeat, so a dictionary would cost time and save nothing.
    let properties = WriterProperties::builder()
        .set_compression(Compression::SNAPPY)
        .set_dictionary_enabled(false)
        .build();
    let mut file = SerializedFileWriter::new(out, Arc::new(schema(table)?), Arc::new(properties))?;
    for rows in pieces(0..table.rows, GROUP_ROWS) {
        let mut group = file.next_row_group()?;
        for column in &table.columns {
            let mut chunk = group.next_column()?.expect("the schema has every column");
            for rows in pieces(rows.clone(), BATCH_ROWS) {
                match &column.cells {
                    Cells::Text(cell) => {
                        let cells = rows.map(|row| cell(row).map(Into::into));
                        write_batch::<ByteArrayType>(cells, &mut chunk)?;
                    }
                    Cells::Integers(cell) => write_batch::<Int64Type>(rows.map(cell), &mut chunk)?,
                    Cells::Marks(cell) => write_batch::<BoolType>(rows.map(cell), &mut chunk)?,
                    Cells::Floats(cell) => write_batch::<DoubleType>(rows.map(cell), &mut chunk)?,
                }
            }
            chunk.close()?;
        }
        group.close()?;
    }
    file.close().map(drop)
}

fn schema(table: &Table) -> Result<Type> {
    let fields = table.columns.iter().zip(table.distinct_names()).map(|(column, name)| {
        let (physical, logical) = match column.cells {
            Cells::Text(_) => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
            Cells::Integers(_) => (Physical::INT64, None),
            Cells::Marks(_) => (Physical::BOOLEAN, None),
            Cells::Floats(_) => (Physical::DOUBLE, None),
        };
        let field = Type::primitive_type_builder(&name, physical).with_logical_type(logical);
        field.with_repetition(Repetition::OPTIONAL).build().map(Arc::new)
    });
    Type::group_type_builder("schema").with_fields(fields.collect::<Result<_>>()?).build()
}

fn write_batch<T: DataType>(
    cells: impl Iterator<Item = Option<T::T>>,
    chunk: &mut SerializedColumnWriter,
) -> Result<()> {
    let mut filled = Vec::with_capacity(BATCH_ROWS);
    let values: Vec<_> =
        cells.inspect(|cell| filled.push(i16::from(cell.is_some()))).flatten().collect();
    chunk.typed::<T>().write_batch(&values, Some(&filled), None).map(drop)
}

fn pieces(rows: Range<usize>, length: usize) -> impl Iterator<Item = Range<usize>> {
    let end = rows.end;
    rows.step_by(length).map(move |start| start..end.min(start + length))
}
