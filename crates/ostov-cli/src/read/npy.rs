//! NumPy's `.npy`. Numbers stay in the type that they were saved in.

use std::io::{BufRead, ErrorKind, Read};

use anyhow::{Context, Result, bail, ensure};
use bytemuck::Pod;
use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};
use ostov::Element;

use super::input::Bytes;
use crate::console::count;
use crate::dataset::{Dataset, Origin, Values};

pub const MAGIC: &[u8] = b"\x93NUMPY";

struct Layout {
    rows: usize,
    columns: usize,
    by_column: bool,
    swapped: bool,
}

pub fn read(mut bytes: Bytes) -> Result<Dataset> {
    let header = NpyHeader::from_reader(&mut bytes).context("the NPY header cannot be read")?;
    let (rows, columns) = match *header.shape() {
        [rows] => (rows, 1),
        [rows, columns] => (rows, columns),
        ref shape => bail!("the array has shape {shape:?}; reshape it to have a row for each item"),
    };
    ensure!(rows > 0 && columns > 0, "the array is empty");
    let DType::Plain(element) = header.dtype() else {
        bail!("the array holds records; save a plain array of numbers");
    };
    let foreign = if cfg!(target_endian = "little") { Endianness::Big } else { Endianness::Little };
    let layout = Layout {
        rows: rows.try_into()?,
        columns: columns.try_into()?,
        by_column: header.order() == Order::Fortran,
        swapped: element.endianness() == foreign,
    };
    let read_values = match (element.type_char(), element.size_field()) {
        (TypeChar::Float, 2) => values::<half::f16>,
        (TypeChar::Float, 4) => values::<f32>,
        (TypeChar::Float, 8) => values::<f64>,
        (TypeChar::Int, 1) => values::<i8>,
        (TypeChar::Int, 2) => values::<i16>,
        (TypeChar::Int, 4) => values::<i32>,
        (TypeChar::Int, 8) => values::<i64>,
        (TypeChar::Uint | TypeChar::Bool, 1) => values::<u8>,
        (TypeChar::Uint, 2) => values::<u16>,
        (TypeChar::Uint, 4) => values::<u32>,
        (TypeChar::Uint, 8) => values::<u64>,
        _ => bail!("the array's type is {element}; save it as floats or integers of up to 64 bits"),
    };
    let values = read_values(&mut bytes, &layout)?;
    // Reading to the end also checks a gzip file's checksum.
    ensure!(bytes.fill_buf()?.is_empty(), "more data follows the array; save one array to a file");
    let (items, width) = (count(layout.rows, "item"), count(layout.columns, "column"));
    Ok(Dataset {
        values,
        columns: layout.columns,
        ids: None,
        origin: Origin::Array,
        notes: vec![format!("Read {items} with {width}")],
    })
}

fn values<T: Element + Pod>(bytes: &mut Bytes, layout: &Layout) -> Result<Box<dyn Values>> {
    const BLOCK: usize = 1 << 16;
    let Layout { rows, columns, .. } = *layout;
    let total = rows.saturating_mul(columns);
    let mut values: Vec<T> = Vec::new();
    // Memory is taken as the data arrives, so a false header costs nothing.
    while values.len() < total {
        let start = values.len();
        values.resize(total.min(start + BLOCK), T::zeroed());
        let block: &mut [u8] = bytemuck::cast_slice_mut(&mut values[start..]);
        match bytes.read_exact(block) {
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => {
                bail!("the file is truncated: its header promises {rows} x {columns} values")
            }
            result => result?,
        }
        if layout.swapped {
            block.chunks_exact_mut(size_of::<T>()).for_each(<[u8]>::reverse);
        }
    }
    if layout.by_column {
        let mut by_row = Vec::with_capacity(total);
        for row in 0..rows {
            by_row.extend(values[row..].iter().step_by(rows));
        }
        values = by_row;
    }
    Ok(Box::new(values))
}
