//! Some rows of a Parquet file, decoded by column and handed on by row.

use std::fmt::Write;
use std::ops::Range;

use anyhow::{Result, ensure};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::file::reader::RowGroupReader;
use parquet::record::Field;
use parquet::schema::types::ColumnDescPtr;

use super::nested::Nested;
use super::schema::{Column, Leaf};
use crate::console::{argument, count, excerpt};
use crate::read::record::{Record, Visit};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    Not,
    /// Floats need not be spelled out.
    Numbers,
    Text,
    /// As text, with whole floats spelt as integers.
    Names,
    /// As text, with lists cut or padded to fit.
    Preview,
}

pub struct Batch {
    rows: Range<usize>,
    columns: Vec<Cells>,
}

pub(super) struct Cells {
    column: Column,
    wanted: Use,
    fields: Vec<Field>,
    /// Where each row starts in `fields`, and where the last ends.
    starts: Vec<usize>,
}

pub(super) enum Reader {
    Flat(Box<ColumnReader>),
    Nested(Box<Nested>),
}

impl Reader {
    /// `None` if nothing stored is wanted.
    pub fn open(column: &Column, wanted: Use, group: &dyn RowGroupReader) -> Result<Option<Self>> {
        Ok(match (&column.leaf, &column.nested) {
            _ if wanted == Use::Not => None,
            (Some(leaf), _) => Some(Self::Flat(group.get_column_reader(leaf.index)?.into())),
            (_, Some(nested)) => Some(Self::Nested(Nested::open(nested, group)?.into())),
            _ => None,
        })
    }
}

impl Batch {
    pub(super) fn new(rows: Range<usize>, columns: Vec<Cells>) -> Self {
        Self { rows, columns }
    }

    /// For each column, the length of its first list that is not null.
    pub(super) fn list_lengths(&self) -> impl Iterator<Item = usize> {
        self.columns.iter().map(|cells| {
            let mut rows = (0..self.rows.len()).map(|row| cells.row(row));
            rows.find(|&fields| fields != [Field::Null]).map_or(1, <[_]>::len)
        })
    }

    pub fn each_record(&self, visit: &mut Visit) -> Result<()> {
        let mut record = Record::default();
        for (at, row) in self.rows.clone().enumerate() {
            record.text.to_mut().clear();
            record.cells.clear();
            record.floats.clear();
            record.line = row;
            for cells in &self.columns {
                let (fields, width) = (cells.row(at), cells.column.spread.len());
                ensure!(
                    fields.len() == width
                        || fields == [Field::Null]
                        || cells.wanted == Use::Preview,
                    "row {row}, column {0}: the list has {1}, but the first has {width}; \
                     if it is not the data, add --exclude {2}",
                    excerpt(&cells.column.name),
                    count(fields.len(), "value"),
                    argument(&cells.column.name),
                );
                for place in 0..width {
                    push(&mut record, fields.get(place).unwrap_or(&Field::Null), cells.wanted)?;
                }
            }
            visit(&record)?;
        }
        Ok(())
    }
}

fn push(record: &mut Record, field: &Field, wanted: Use) -> Result<()> {
    let (start, text) = (record.text.len(), record.text.to_mut());
    let float = match *field {
        Field::Float16(value) => value.into(),
        Field::Float(value) => value.into(),
        Field::Double(value) => value,
        _ => f64::NAN,
    };
    match field {
        Field::Null => {}
        _ if wanted == Use::Numbers && !float.is_nan() => {}
        _ if wanted == Use::Names && float.fract() == 0.0 => write!(text, "{float:.0}")?,
        Field::Float16(_) | Field::Double(_) => text.push_str(zmij::Buffer::new().format(float)),
        Field::Float(value) => text.push_str(zmij::Buffer::new().format(*value)),
        Field::Int(value) => text.push_str(itoa::Buffer::new().format(*value)),
        Field::Long(value) => text.push_str(itoa::Buffer::new().format(*value)),
        Field::Str(value) => text.push_str(value),
        Field::Bytes(bytes) => match str::from_utf8(bytes.data()) {
            Ok(value) => text.push_str(value),
            Err(_) => text.push_str(&hex::encode(bytes.data())),
        },
        other => write!(text, "{other}")?,
    }
    record.cells.push(start..text.len());
    record.floats.push(float);
    Ok(())
}

impl Cells {
    /// Without a reader, every stored cell is null.
    pub fn read(
        column: &Column,
        wanted: Use,
        reader: Option<&mut Reader>,
        span: Range<usize>,
    ) -> Result<Self> {
        let rows = span.len();
        let mut cells =
            Self { column: column.clone(), wanted, fields: Vec::new(), starts: Vec::new() };
        if let Some(steps) = column.steps {
            cells.fields.extend(span.map(|row| Field::Long(steps.at(row))));
            cells.starts.extend(0..=rows);
        }
        let (reader, of) = match (reader, &column.leaf) {
            (Some(Reader::Flat(reader)), Some(Leaf { descriptor, .. })) => (reader, descriptor),
            (Some(Reader::Nested(reader)), _) => {
                let fields = reader.read(rows)?;
                return Ok(Self { starts: (0..=fields.len()).collect(), fields, ..cells });
            }
            _ => return Ok(cells),
        };
        match &mut **reader {
            ColumnReader::BoolColumnReader(reader) => {
                cells.fill(reader, of, rows, |value| Ok(Field::Bool(value)))
            }
            ColumnReader::Int32ColumnReader(reader) => {
                cells.fill(reader, of, rows, |value| Ok(Field::convert_int32(of, value)))
            }
            ColumnReader::Int64ColumnReader(reader) => {
                cells.fill(reader, of, rows, |value| Ok(Field::convert_int64(of, value)))
            }
            ColumnReader::Int96ColumnReader(reader) => {
                cells.fill(reader, of, rows, |value| Ok(Field::convert_int96(of, value)))
            }
            ColumnReader::FloatColumnReader(reader) => {
                cells.fill(reader, of, rows, |value| Ok(Field::Float(value)))
            }
            ColumnReader::DoubleColumnReader(reader) => {
                cells.fill(reader, of, rows, |value| Ok(Field::Double(value)))
            }
            ColumnReader::ByteArrayColumnReader(reader) => {
                cells.fill(reader, of, rows, |value| Ok(Field::convert_byte_array(of, value)?))
            }
            ColumnReader::FixedLenByteArrayColumnReader(reader) => {
                cells.fill(reader, of, rows, |value| {
                    Ok(Field::convert_byte_array(of, value.into())?)
                })
            }
        }?;
        Ok(cells)
    }

    fn fill<T: DataType>(
        &mut self,
        reader: &mut ColumnReaderImpl<T>,
        descriptor: &ColumnDescPtr,
        rows: usize,
        convert: impl Fn(T::T) -> Result<Field>,
    ) -> Result<()> {
        let (mut defined, mut repeated, mut values) = (Vec::new(), Vec::new(), Vec::new());
        let (_, _, levels) =
            reader.read_records(rows, Some(&mut defined), Some(&mut repeated), &mut values)?;
        let mut values = values.into_iter();
        self.fields.reserve(levels);
        // Levels that could only be 0 are not stored.
        for at in 0..levels {
            if repeated.get(at).is_none_or(|&level| level == 0) {
                self.starts.push(at);
            }
            let is_there = defined.get(at).is_none_or(|&level| level == descriptor.max_def_level());
            let value = if is_there { values.next() } else { None };
            self.fields.push(value.map_or(Ok(Field::Null), &convert)?);
        }
        ensure!(self.starts.len() == rows, "column {} ends early", excerpt(&self.column.name));
        self.starts.push(levels);
        Ok(())
    }

    fn row(&self, row: usize) -> &[Field] {
        match self.starts.get(row..row + 2) {
            Some(&[start, end]) => &self.fields[start..end],
            _ => const { &[Field::Null] },
        }
    }
}
