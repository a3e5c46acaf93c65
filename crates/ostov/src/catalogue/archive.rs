//! The container of a saved file: a ZIP archive whose members are JSON or little-endian numbers.

use std::borrow::Cow;
use std::io::{self, Read, Seek, SeekFrom, Write};

use bytemuck::Pod;
use serde::Serialize;
use serde::de::DeserializeOwned;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::Error;

pub(super) fn damaged(cause: impl ToString) -> Error {
    Error::Damaged(cause.to_string())
}

/// Turns numbers of this size from the processor's byte order to the file's, or back.
fn reorder(bytes: &mut [u8], size: usize) {
    if cfg!(target_endian = "big") {
        bytes.chunks_mut(size).for_each(<[u8]>::reverse);
    }
}

pub(super) struct Writer<W: Write + Seek>(ZipWriter<W>);

impl<W: Write + Seek> Writer<W> {
    pub fn new(out: W) -> Self {
        Self(ZipWriter::new(out))
    }

    /// Writes numbers of `size` bytes each.
    pub fn bytes(&mut self, name: &str, bytes: &[u8], size: usize) -> io::Result<()> {
        let mut bytes = Cow::Borrowed(bytes);
        if cfg!(target_endian = "big") {
            reorder(bytes.to_mut(), size);
        }
        // With no time or platform in it, one catalogue always gives the same file.
        let options = SimpleFileOptions::DEFAULT.system(zip::System::Unix);
        self.0.start_file(name, options.large_file(bytes.len() >= i32::MAX as usize))?;
        // A piece is still in the cache for its checksum.
        bytes.chunks(1 << 19).try_for_each(|piece| self.0.write_all(piece))
    }

    pub fn numbers<T: Pod>(&mut self, name: &str, numbers: &[T]) -> io::Result<()> {
        self.bytes(name, bytemuck::cast_slice(numbers), size_of::<T>())
    }

    pub fn json(&mut self, name: &str, value: &impl Serialize) -> io::Result<()> {
        self.bytes(name, &serde_json::to_vec(value)?, 1)
    }

    pub fn finish(self) -> io::Result<()> {
        self.0.finish()?.flush()
    }
}

pub(super) struct Reader<R> {
    archive: ZipArchive<R>,
    length: u64,
}

impl<R: Read + Seek> Reader<R> {
    pub fn new(mut input: R) -> Result<Self, Error> {
        let length = input.seek(SeekFrom::End(0)).map_err(damaged)?;
        let archive = ZipArchive::new(input);
        let archive = archive
            .map_err(|cause| damaged(format!("its end is missing or unreadable ({cause})")))?;
        Ok(Self { archive, length })
    }

    /// The bytes in a member, which the file has room for.
    pub fn size(&mut self, name: &str) -> Result<usize, Error> {
        let size =
            self.archive.by_name(name).map_err(|cause| damaged(format!("{name}: {cause}")))?.size();
        let size = usize::try_from(size).ok().filter(|_| size <= self.length);
        size.ok_or_else(|| damaged(format!("{name} is longer than the file")))
    }

    /// Reads a whole member of numbers of `size` bytes each, and checks its checksum.
    pub fn fill(&mut self, name: &str, out: &mut [u8], size: usize) -> Result<(), Error> {
        let mut read = || -> io::Result<usize> {
            let mut member = self.archive.by_name(name)?;
            out.chunks_mut(1 << 19).try_for_each(|piece| member.read_exact(piece))?;
            member.read(&mut [0])
        };
        match read() {
            Ok(0) => {
                reorder(out, size);
                Ok(())
            }
            Ok(_) => Err(damaged(format!("{name} has a wrong length"))),
            Err(cause) => Err(damaged(format!("{name}: {cause}"))),
        }
    }

    pub fn numbers<T: Pod>(&mut self, name: &str) -> Result<Vec<T>, Error> {
        let mut numbers = vec![T::zeroed(); self.size(name)? / size_of::<T>()];
        self.fill(name, bytemuck::cast_slice_mut(&mut numbers), size_of::<T>())?;
        Ok(numbers)
    }

    pub fn json<T: DeserializeOwned>(&mut self, name: &str) -> Result<T, Error> {
        serde_json::from_slice(&self.numbers(name)?)
            .map_err(|cause| damaged(format!("{name}: {cause}")))
    }
}
