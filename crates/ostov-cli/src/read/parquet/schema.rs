//! Parquet's columns as those of a flat table. A list of numbers spreads over several.

use std::ops::Range;

use anyhow::{Result, ensure};
use parquet::basic::{ConvertedType as Converted, LogicalType, Repetition, Type};
use parquet::file::metadata::ParquetMetaData;
use parquet::schema::types::{ColumnDescPtr, Type as Node, TypePtr};

use super::batch::Use;
use super::pandas::{Frame, Steps};
use crate::read::limits::COLUMNS;

/// pandas and Dask store an unnamed index last, under these names. In CSV it is first and has none.
const UNNAMED_INDEXES: [&str; 2] = ["__index_level_0__", "__null_dask_index__"];

pub struct Schema {
    pub(super) columns: Vec<Column>,
    /// How many of the first columns are pandas' index.
    pub indexes: usize,
}

#[derive(Clone, Default)]
pub(super) struct Column {
    pub name: String,
    /// Absent for nested data, whose cells are blank unless they are wanted as text.
    pub leaf: Option<Leaf>,
    pub nested: Option<TypePtr>,
    /// For an index that is not stored.
    pub steps: Option<Steps>,
    pub is_list: bool,
    is_index: bool,
    is_time: bool,
    /// It is not known to be null throughout.
    has_values: bool,
    /// Its place in the flat table.
    pub spread: Range<usize>,
}

#[derive(Clone)]
pub(super) struct Leaf {
    pub index: usize,
    pub descriptor: ColumnDescPtr,
}

impl Schema {
    pub(super) fn of(metadata: &ParquetMetaData, excluded: &[String]) -> Self {
        let file = metadata.file_metadata().schema_descr();
        let pandas = Frame::of(metadata.file_metadata()).unwrap_or_default();
        let all: Vec<_> = (0..file.num_columns()).collect();
        let is_same_root =
            |&a: &usize, &b: &usize| file.get_column_root_idx(a) == file.get_column_root_idx(b);
        let column = |leaves: &[usize]| {
            let (index, descriptor) = (leaves[0], file.column(leaves[0]));
            let root = file.get_column_root(index);
            let is_list = descriptor.max_rep_level() == 1
                && is_numeric(&descriptor)
                && repeats_its_leaf(root)
                && !excluded.iter().any(|name| name.trim().eq_ignore_ascii_case(root.name()));
            let is_flat = descriptor.max_rep_level() == 0 && root.is_primitive();
            // The library panics on these.
            let has_intervals = leaves
                .iter()
                .any(|&leaf| file.column(leaf).converted_type() == Converted::INTERVAL);
            let is_readable = leaves.len() == 1 && (is_list || is_flat) && !has_intervals;
            let is_null = descriptor.logical_type_ref() == Some(&LogicalType::Unknown)
                || metadata.row_groups().iter().all(|group| {
                    let nulls = group.column(index).statistics().and_then(|it| it.null_count_opt());
                    nulls == Some(group.column(index).num_values().cast_unsigned())
                });
            let is_unnamed = UNNAMED_INDEXES.contains(&root.name());
            Column {
                name: if is_unnamed { "" } else { root.name() }.to_owned(),
                leaf: is_readable.then_some(Leaf { index, descriptor }),
                nested: (!is_readable && !has_intervals).then(|| file.get_column_root_ptr(index)),
                is_list: is_readable && is_list,
                is_index: is_unnamed || pandas.indexes.iter().any(|name| name == root.name()),
                is_time: pandas.times.iter().any(|name| name == root.name()),
                has_values: is_readable && !is_null,
                ..Column::default()
            }
        };
        let mut columns: Vec<_> = all.chunk_by(is_same_root).map(column).collect();
        if let Some((name, steps)) = pandas.range
            && columns.iter().all(|column| column.name != name)
        {
            columns.push(Column { name, steps: Some(steps), is_index: true, ..Column::default() });
        }
        columns.sort_by_key(|column| (!column.name.is_empty(), !column.is_index));
        for (at, column) in columns.iter_mut().enumerate() {
            column.spread = at..at + 1;
        }
        Self { indexes: columns.iter().filter(|column| column.is_index).count(), columns }
    }

    pub(super) fn spread_lists(&mut self, lengths: impl Iterator<Item = usize>) -> Result<()> {
        let mut start = 0;
        for (column, length) in self.columns.iter_mut().zip(lengths) {
            column.spread = start..start + length.max(1);
            start = column.spread.end;
        }
        ensure!(start <= COLUMNS, "the lists spread over more than {COLUMNS} columns");
        Ok(())
    }

    pub fn width(&self) -> usize {
        self.columns.last().map_or(0, |column| column.spread.end)
    }

    /// The column that spreads over this place in the flat table.
    pub(super) fn owner(&self, place: usize) -> usize {
        self.columns.partition_point(|column| column.spread.end <= place)
    }

    pub fn names(&self) -> Vec<String> {
        let name = |column: &Column, at: usize| match column.is_list {
            true => format!("{}[{at}]", column.name),
            false => column.name.clone(),
        };
        let columns = self.columns.iter();
        columns
            .flat_map(|column| (0..column.spread.len()).map(move |at| name(column, at)))
            .collect()
    }

    pub fn lists(&self) -> Vec<(String, Range<usize>)> {
        let lists = self.columns.iter().filter(|column| column.is_list);
        lists.map(|column| (column.name.clone(), column.spread.clone())).collect()
    }

    pub fn has_values(&self, place: usize) -> bool {
        self.columns[self.owner(place)].has_values
    }

    /// Whether its cells are pandas' counts of time, which mean nothing to a reader.
    pub fn is_ticks(&self, place: usize) -> bool {
        self.columns[self.owner(place)].is_time
    }

    /// Whether the column is stored as text or times, even if its cells look like numbers.
    pub fn is_text(&self, place: usize) -> bool {
        let Column { leaf, is_time, .. } = &self.columns[self.owner(place)];
        *is_time
            || leaf.as_ref().is_none_or(|Leaf { descriptor, .. }| {
                !is_numeric(descriptor) && descriptor.physical_type() != Type::BOOLEAN
            })
    }
}

impl Column {
    pub fn is_readable(&self) -> bool {
        self.leaf.is_some() || self.steps.is_some()
    }

    pub fn use_in_preview(&self) -> Use {
        if self.is_readable() { Use::Preview } else { Use::Not }
    }
}

/// Unlike a list of structs, which may also have just one leaf.
fn repeats_its_leaf(node: &Node) -> bool {
    let child = (!node.is_primitive()).then(|| node.get_fields().first()).flatten();
    match node.get_basic_info().repetition() {
        Repetition::REPEATED => child.is_none_or(|child| child.is_primitive()),
        _ => child.is_some_and(|child| repeats_its_leaf(child)),
    }
}

fn is_numeric(column: &ColumnDescPtr) -> bool {
    match column.logical_type_ref() {
        Some(logical) => matches!(
            logical,
            LogicalType::Integer { .. } | LogicalType::Decimal { .. } | LogicalType::Float16
        ),
        None => match column.converted_type() {
            Converted::NONE => {
                matches!(
                    column.physical_type(),
                    Type::INT32 | Type::INT64 | Type::FLOAT | Type::DOUBLE
                )
            }
            converted => ["INT_", "UINT_", "DECIMAL"]
                .iter()
                .any(|prefix| converted.to_string().starts_with(prefix)),
        },
    }
}
