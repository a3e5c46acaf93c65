//! Structs, maps and lists of anything but numbers, as JSON. They are only ever written back.

use std::sync::Arc;

use anyhow::Result;
use parquet::file::reader::RowGroupReader;
use parquet::record::Field;
use parquet::record::reader::{ReaderIter, TreeBuilder};
use parquet::schema::types::{SchemaDescriptor, Type, TypePtr};

pub struct Nested(ReaderIter);

impl Nested {
    pub fn open(column: &TypePtr, group: &dyn RowGroupReader) -> Result<Self> {
        let alone = Type::group_type_builder("row").with_fields(vec![column.clone()]).build()?;
        let schema = Arc::new(SchemaDescriptor::new(Arc::new(alone)));
        Ok(Self(TreeBuilder::new().as_iter(schema, group)?))
    }

    pub fn read(&mut self, rows: usize) -> Result<Vec<Field>> {
        let rows = self.0.by_ref().take(rows).map(|row| {
            Ok(match row?.into_columns().pop() {
                None | Some((_, Field::Null)) => Field::Null,
                Some((_, field)) => Field::Str(field.to_json_value().to_string()),
            })
        });
        rows.collect()
    }
}
