//! NumPy arrays.

use std::io;

use npyz::{AutoSerialize, WriteOptions, WriterBuilder};

use super::destination::Sink;

/// Writes `values`, which come row by row.
pub fn write<T: AutoSerialize>(
    shape: &[usize],
    values: impl IntoIterator<Item = T>,
    out: &mut Sink,
) -> io::Result<()> {
    let shape: Vec<_> = shape.iter().map(|&length| length as u64).collect();
    let mut array = WriteOptions::new().default_dtype().shape(&shape).writer(out).begin_nd()?;
    array.extend(values)?;
    array.finish()
}
