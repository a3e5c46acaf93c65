//! NumPy's `.npy`. Points stay in the type that they were saved in; matrices and edges stream.

use std::io::{BufRead, ErrorKind, Read};

use anyhow::{Context, Result, bail, ensure};
use bytemuck::Pod;
use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};
use ostov::Metric;

use super::input::Bytes;
use super::pairs::matrix::{Matrix, Shape};
use super::{Request, items, limits, pairs};
use crate::dataset::{Dataset, Place, Values};
use crate::flags::Kind;
use crate::read::Links;

pub const MAGIC: &[u8] = b"\x93NUMPY";

const BLOCK: usize = 1 << 16;

struct Array {
    bytes: Bytes,
    shape: Vec<usize>,
    is_by_columns: bool,
    is_swapped: bool,
    take: fn(&mut Self, usize) -> Result<Box<dyn Values>>,
}

pub fn read(bytes: Bytes, request: &Request, links: Links) -> Result<Dataset> {
    request.refuse_table_flags("an NPY array")?;
    let mut array = Array::open(bytes)?;
    let dataset = match request.kind {
        Some(Kind::Edges) => read_edges(&mut array, request, links),
        _ if request.wants_pairs() => read_matrix(&mut array, request, links),
        _ => read_points(&mut array, request),
    }?;
    // Reading to the end also checks an archive's checksum.
    let is_whole = array.bytes.fill_buf()?.is_empty();
    ensure!(is_whole, "more data follows the array; save one array to a file");
    Ok(dataset)
}

fn read_points(array: &mut Array, request: &Request) -> Result<Dataset> {
    let has_frames = request.kind == Some(Kind::Points)
        || matches!(request.metric, Some(Metric::Mismatches { .. } | Metric::Hamming { .. }));
    let (rows, columns) = match *array.shape {
        [rows, ref item @ ..] if item.len() < 2 || has_frames => {
            (rows, item.iter().fold(1, |size: usize, &side| size.saturating_mul(side)))
        }
        ref shape => bail!(
            "the array has shape {shape:?}; reshape it to have a row for each item or, if the \
             first axis runs over images or the like, add --kind points"
        ),
    };
    ensure!(rows > 0 && columns > 0, "the array is empty");
    let mut values = (array.take)(array, rows.saturating_mul(columns))?;
    if array.is_by_columns {
        values.transpose(rows);
    }
    items::array(values, rows, columns, None, request)
}

fn read_matrix(array: &mut Array, request: &Request, links: Links) -> Result<Dataset> {
    request.expect_pairs("a distance matrix")?;
    let (shape, size) = match *array.shape {
        [rows, columns] if rows == columns => (Shape::Square, rows),
        [values] => {
            let size = values.saturating_mul(2).isqrt() + 1;
            ensure!(size * (size - 1) / 2 == values, ostov::Error::NotCondensed { values });
            (Shape::Upper { diagonal: false }, size)
        }
        ref shape => bail!("the array has shape {shape:?}, but a matrix is square or condensed"),
    };
    limits::check_items(size)?;
    let mut matrix = Matrix::new(shape, Some(size), request, links);
    if array.is_by_columns {
        matrix = matrix.by_columns();
    }
    for row in 0..size {
        let values = (array.take)(array, shape.columns(row, size).len())?.widen()?;
        matrix.push(Place::Row(row), None, &values)?;
    }
    matrix.finish(Vec::new())
}

fn read_edges(array: &mut Array, request: &Request, links: Links) -> Result<Dataset> {
    request.expect_pairs("a list of edges")?;
    let [rows, 3] = *array.shape else {
        bail!(
            "the array has shape {:?}, but edges need a source, a target and a weight",
            array.shape
        )
    };
    // Column by column, no edge is complete until the last.
    let step = if array.is_by_columns { rows.max(1) } else { BLOCK };
    let blocks = (0..rows).step_by(step).map(|first| {
        let mut values = (array.take)(array, step.min(rows - first).saturating_mul(3))?;
        if array.is_by_columns {
            values.transpose(rows);
        }
        values.widen()
    });
    pairs::triples::read(blocks, request, links)
}

impl Array {
    fn open(mut bytes: Bytes) -> Result<Self> {
        let header = NpyHeader::from_reader(&mut bytes).context("the NPY header cannot be read")?;
        let DType::Plain(element) = header.dtype() else {
            bail!("the array holds records; save a plain array of numbers");
        };
        let take = match (element.type_char(), element.size_field()) {
            (TypeChar::Float, 2) => Self::take::<half::f16>,
            (TypeChar::Float, 4) => Self::take::<f32>,
            (TypeChar::Float, 8) => Self::take::<f64>,
            (TypeChar::Int, 1) => Self::take::<i8>,
            (TypeChar::Int, 2) => Self::take::<i16>,
            (TypeChar::Int, 4) => Self::take::<i32>,
            (TypeChar::Int, 8) => Self::take::<i64>,
            (TypeChar::Uint | TypeChar::Bool, 1) => Self::take::<u8>,
            (TypeChar::Uint, 2) => Self::take::<u16>,
            (TypeChar::Uint, 4) => Self::take::<u32>,
            (TypeChar::Uint, 8) => Self::take::<u64>,
            _ => bail!(
                "the array's type is {element}; save it as real floats or integers of up to 64 bits"
            ),
        };
        let shape = header.shape().iter().map(|&side| side.try_into()).collect::<Result<_, _>>()?;
        let foreign =
            if cfg!(target_endian = "little") { Endianness::Big } else { Endianness::Little };
        let (is_by_columns, is_swapped) =
            (header.order() == Order::Fortran, element.endianness() == foreign);
        Ok(Self { bytes, shape, is_by_columns, is_swapped, take })
    }

    /// The next values. Memory is taken as they arrive, so a false header costs nothing.
    fn take<T: Pod>(&mut self, count: usize) -> Result<Box<dyn Values>>
    where
        Vec<T>: Values,
    {
        let mut values: Vec<T> = Vec::new();
        while values.len() < count {
            let start = values.len();
            values.resize(count.min(start + BLOCK), T::zeroed());
            let block: &mut [u8] = bytemuck::cast_slice_mut(&mut values[start..]);
            match self.bytes.read_exact(block) {
                Err(error) if error.kind() == ErrorKind::UnexpectedEof => {
                    bail!("the file is truncated: its header promises the shape {:?}", self.shape)
                }
                result => result?,
            }
            if self.is_swapped {
                block.chunks_exact_mut(size_of::<T>()).for_each(<[u8]>::reverse);
            }
        }
        Ok(Box::new(values))
    }
}
