//! Files that are replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use atomic_write_file::AtomicWriteFile;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

pub type Staged = BufWriter<AtomicWriteFile>;

/// The new contents of `path`, or of the file that it links to, which wait for their `commit`.
pub fn stage(
    path: &Path,
    write: impl FnOnce(&mut Staged) -> io::Result<()>,
) -> io::Result<AtomicWriteFile> {
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    if target.exists() && !target.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut out = BufWriter::new(AtomicWriteFile::open(target)?);
    write(&mut out)?;
    Ok(out.into_inner()?)
}

/// Fails if replacing `path` would lose anything.
pub fn refuse_occupied(path: &Path) -> io::Result<()> {
    if fs::metadata(path).is_ok_and(|file| file.len() > 0) {
        let cause = "it exists, and this catalogue did not come from it; load it to add to it, or \
                     pass overwrite=True";
        return Err(io::Error::new(io::ErrorKind::AlreadyExists, cause));
    }
    Ok(())
}

/// An `OSError` as `open` raises it, of the subclass that its number calls for.
pub fn exception(path: &Path, error: &io::Error) -> PyErr {
    match error.raw_os_error().filter(|_| cfg!(unix)) {
        Some(number) => {
            PyOSError::new_err((number, error.kind().to_string(), path.display().to_string()))
        }
        None => io::Error::new(error.kind(), format!("{}: {error}", path.display())).into(),
    }
}

/// A file as it was when last read or written.
#[derive(Clone, FromPyObject, IntoPyObject)]
pub struct Version {
    #[pyo3(item)]
    pub path: PathBuf,
    #[pyo3(item)]
    stamp: Stamp,
}

/// The time of the last change, in nanoseconds, and the length.
type Stamp = (u128, u64);

impl Version {
    pub fn of(path: &Path, file: &File) -> io::Result<Self> {
        Ok(Self { path: path.canonicalize()?, stamp: stamp(&file.metadata()?)? })
    }

    /// If `path` is this file, a lock on it, or an error if another process has changed it.
    pub fn guard(&self, path: &Path) -> io::Result<Option<File>> {
        if path.canonicalize().ok().as_ref() != Some(&self.path) {
            return Ok(None);
        }
        let file = File::open(path)?;
        let is_busy = matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock));
        if is_busy || stamp(&fs::metadata(path)?)? != self.stamp {
            return Err(io::Error::other(
                "it has changed since this catalogue read or wrote it; load it and add the batch \
                 again, or save under another name",
            ));
        }
        Ok(Some(file))
    }
}

fn stamp(metadata: &fs::Metadata) -> io::Result<Stamp> {
    let changed = metadata.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default();
    Ok((changed.as_nanos(), metadata.len()))
}
