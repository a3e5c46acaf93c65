//! The saved file that a run will replace. It stays locked from before it is read until then, so
//! that runs take turns and none writes over another's batch.

use std::fs::{File, TryLockError};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use ostov::Catalogue;
use same_file::Handle;

use super::destination::{Destination, Staged, cannot_write};
use crate::console::Console;
use crate::read::Input;

pub struct Store {
    path: PathBuf,
    /// The file that is there now, if any.
    locked: Option<Handle>,
}

impl Store {
    pub fn claim(path: &Path, console: Console) -> Result<Self> {
        let Destination::File(target) = Destination::check(path, None)? else {
            bail!("{}: a saved file must be a regular file", cannot_write(path));
        };
        let locked =
            lock(&target, console).with_context(|| format!("cannot lock {}", path.display()))?;
        Ok(Self { path: target, locked })
    }

    pub fn file(&self) -> Option<&File> {
        self.locked.as_ref().map(Handle::as_file)
    }

    pub fn is(&self, input: &Input) -> bool {
        self.locked.as_ref().is_some_and(|file| input.is(file))
    }

    pub fn is_empty(&self) -> bool {
        self.file().is_none_or(|file| file.metadata().is_ok_and(|file| file.len() == 0))
    }

    pub fn stage(&self, catalogue: &Catalogue) -> Result<Staged<'_>> {
        let staged = Staged::file(&self.path, |file| {
            let mut out = BufWriter::new(file);
            catalogue.write(&mut out)?;
            out.flush()
        });
        staged.with_context(|| cannot_write(&self.path))
    }

    /// There was nothing to lock if there was no file, and other programs may not ask.
    pub fn check_unchanged(&self) -> Result<()> {
        ensure!(
            Handle::from_path(&self.path).ok() == self.locked,
            "{}: another process has made or replaced it meanwhile",
            cannot_write(&self.path)
        );
        Ok(())
    }
}

fn lock(path: &Path, console: Console) -> io::Result<Option<Handle>> {
    loop {
        // Network file systems lock only what is open for writing.
        let file = match File::options().read(true).write(true).open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            file => file?,
        };
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => {
                console.note(format_args!(
                    "Waiting for another run to finish with {}",
                    path.display()
                ));
                file.lock()?;
            }
            other => other?,
        }
        // The run before may have put a new file in the place of the one that was waited for.
        let file = Handle::from_file(file)?;
        if Handle::from_path(path).is_ok_and(|now| now == file) {
            return Ok(Some(file));
        }
    }
}
