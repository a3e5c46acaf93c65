//! Parquet, as the rows of a table. Only the columns in use are decoded, a batch at a time.

mod batch;
mod nested;
mod pandas;
mod schema;

use std::fs::File;

use anyhow::{Context, Result, ensure};
use parquet::file::reader::{FileReader, SerializedFileReader};

pub use batch::Batch;
use batch::{Cells, Reader, Use};
pub use schema::Schema;

/// The format's mark, and the first byte of the page or the footer that follows it.
pub const MAGIC: &[u8] = b"PAR1\x15";

const DAMAGED: &str = "the Parquet file is truncated or damaged";
const BATCH_CELLS: usize = 1 << 16;
const PREVIEW_ROWS: usize = 1000;

pub struct Parquet {
    file: SerializedFileReader<File>,
    schema: Schema,
    /// One for each column of the schema.
    uses: Vec<Use>,
    cursor: Cursor,
}

#[derive(Default)]
struct Cursor {
    next_group: usize,
    next_row: usize,
    left_in_group: usize,
    readers: Vec<Option<Reader>>,
}

impl Parquet {
    /// The `excluded` lists are not spread, so they may have any lengths.
    pub fn open(file: File, excluded: &[String]) -> Result<Self> {
        let file = SerializedFileReader::new(file).context(DAMAGED)?;
        let schema = Schema::of(file.metadata(), excluded);
        let uses = schema.columns.iter().map(|column| column.use_in_preview()).collect();
        let mut parquet = Self { file, schema, uses, cursor: Cursor::default() };
        // The first lists say how many columns they spread over.
        if parquet.schema.columns.iter().any(|column| column.is_list)
            && let Some(batch) = parquet.take(&mut Cursor::default(), 10)?
        {
            parquet.schema.spread_lists(batch.list_lengths())?;
        }
        Ok(parquet)
    }

    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The first rows, in which lists may still have any length.
    pub fn preview(&self) -> Result<Vec<Batch>> {
        let (mut cursor, mut batches) = (Cursor::default(), Vec::new());
        let rows = self.batch_rows().min(PREVIEW_ROWS);
        while let Some(wanted @ 1..) = rows.checked_sub(cursor.next_row)
            && let Some(batch) = self.take(&mut cursor, wanted)?
        {
            batches.push(batch);
        }
        Ok(batches)
    }

    /// The arguments count the columns that a list spreads over.
    pub fn use_only(&mut self, as_numbers: &[usize], as_text: &[usize]) -> Result<()> {
        self.uses.fill(Use::Not);
        for (columns, wanted) in [(as_numbers, Use::Numbers), (as_text, Use::Text)] {
            for &column in columns {
                self.uses[self.schema.owner(column)] = wanted;
            }
        }
        for (column, &wanted) in self.schema.columns.iter().zip(&self.uses) {
            ensure!(
                column.is_readable()
                    || wanted == Use::Not
                    || (wanted == Use::Text && column.nested.is_some()),
                "column {} holds intervals or is nested, and only lists of numbers can be data; \
                 choose other --columns, or leave out --append",
                crate::console::excerpt(&column.name)
            );
        }
        Ok(())
    }

    pub fn use_text_as_names(&mut self) {
        self.uses.iter_mut().filter(|wanted| **wanted == Use::Text).for_each(|it| *it = Use::Names);
    }

    pub fn next_batch(&mut self) -> Result<Option<Batch>> {
        let mut cursor = std::mem::take(&mut self.cursor);
        let batch = self.take(&mut cursor, self.batch_rows());
        self.cursor = cursor;
        batch
    }

    fn batch_rows(&self) -> usize {
        (BATCH_CELLS / self.schema.width().max(1)).max(10)
    }

    fn take(&self, cursor: &mut Cursor, most_rows: usize) -> Result<Option<Batch>> {
        let columns = || self.schema.columns.iter().zip(&self.uses);
        while cursor.left_in_group == 0 {
            if cursor.next_group == self.file.num_row_groups() {
                return Ok(None);
            }
            let group = self.file.get_row_group(cursor.next_group).context(DAMAGED)?;
            let readers = columns().map(|(column, &wanted)| Reader::open(column, wanted, &*group));
            cursor.readers = readers.collect::<Result<_, _>>().context(DAMAGED)?;
            cursor.left_in_group = group.metadata().num_rows().try_into().context(DAMAGED)?;
            cursor.next_group += 1;
        }
        let rows = most_rows.min(cursor.left_in_group);
        let span = cursor.next_row..cursor.next_row + rows;
        let cells = columns().zip(&mut cursor.readers).map(|((column, &wanted), reader)| {
            Cells::read(column, wanted, reader.as_mut(), span.clone()).context(DAMAGED)
        });
        let batch = Batch::new(span.clone(), cells.collect::<Result<_>>()?);
        cursor.next_row += rows;
        cursor.left_in_group -= rows;
        Ok(Some(batch))
    }
}
