//! Where output goes. A file is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use atomic_write_file::AtomicWriteFile;
use ostov::Catalogue;
use same_file::Handle;

use crate::read::Input;

/// What every format writes to. The buffer is part of the type so that small writes are inlined.
pub type Sink<'a> = BufWriter<&'a mut (dyn Write + Send)>;

pub enum Destination {
    Stdout,
    Stderr,
    /// A device, a pipe or an open descriptor: written in place.
    Stream(PathBuf),
    /// The path is absolute and free of symbolic links.
    File(PathBuf),
}

/// Output that is complete, but has not yet replaced the old file.
pub struct Staged<'a>(Option<(AtomicWriteFile, &'a Path)>);

impl Destination {
    /// Finds where `path` leads and that it can be written, leaving nothing behind.
    pub fn check(path: &Path, input: Option<&Input>) -> Result<Self> {
        let checked = Self::resolve(path).and_then(|destination| {
            let is_input =
                destination.regular_file().zip(input).is_some_and(|(file, input)| input.is(&file));
            ensure!(!is_input, "it is the input; choose another file");
            if let Self::File(target) = &destination {
                // Renaming would replace even a read-only file.
                if target.exists() {
                    File::options().append(true).open(target)?;
                }
                AtomicWriteFile::open(target)?.discard()?;
            }
            Ok(destination)
        });
        checked.with_context(|| cannot_write(path))
    }

    pub fn resolve(path: &Path) -> Result<Self> {
        const MOST_LINKS: usize = 40;
        let mut path = path.to_owned();
        for _ in 0..MOST_LINKS {
            // Opened anew, these would have their own position in a file and be written over.
            match path.to_str() {
                Some("-" | "/dev/stdout") => return Ok(Self::Stdout),
                Some("/dev/stderr") => return Ok(Self::Stderr),
                _ => {}
            }
            path = std::path::absolute(path)?;
            let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
            ensure!(!names_folder && !path.is_dir(), "it is a folder");
            let is_descriptor = path.starts_with("/dev/fd") || path.starts_with("/proc");
            if is_descriptor || (path.exists() && !path.is_file()) {
                return Ok(Self::Stream(path));
            }
            let (folder, name) = path.parent().zip(path.file_name()).context("it is a folder")?;
            let folder = folder.canonicalize().context("its folder cannot be opened")?;
            // Link by link, because the file at the end may not exist yet.
            match fs::read_link(&path) {
                Ok(target) => path = folder.join(target),
                Err(_) => return Ok(Self::File(folder.join(name))),
            }
        }
        bail!("its symbolic links form a loop")
    }

    /// The existing regular file that the output would land in.
    fn regular_file(&self) -> Option<Handle> {
        let handle = match self {
            Self::Stdout => Handle::stdout().ok()?,
            Self::Stderr => Handle::stderr().ok()?,
            // Opening a pipe would wait for its other end.
            Self::Stream(path) | Self::File(path) if !path.is_file() => return None,
            Self::Stream(path) | Self::File(path) => Handle::from_path(path).ok()?,
        };
        handle.as_file().metadata().ok()?.is_file().then_some(handle)
    }

    /// Whether it is a saved file, or is named like one.
    pub fn is_for_saving(&self) -> bool {
        let Self::File(path) = self else { return false };
        let mut start = [0; Catalogue::SIGNATURE_BYTES];
        let read = File::open(path).and_then(|mut file| file.read_exact(&mut start));
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ostov"))
            || (read.is_ok() && Catalogue::is_saved(&start))
    }

    /// Whether writing both would lose one. Streams just take one after the other.
    pub fn overwrites(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::File(ours), Self::File(theirs)) if ours == theirs => true,
            (Self::File(_), _) | (_, Self::File(_)) => {
                self.regular_file().is_some_and(|file| Some(file) == other.regular_file())
            }
            _ => false,
        }
    }

    pub fn stage(&self, write: impl FnOnce(&mut Sink) -> io::Result<()>) -> Result<Staged<'_>> {
        let (path, staged) = match self {
            Self::Stdout => (Path::new("-"), stream(Ok(io::stdout()), write)),
            Self::Stderr => (Path::new("/dev/stderr"), stream(Ok(io::stderr()), write)),
            Self::Stream(path) => (&**path, stream(File::options().append(true).open(path), write)),
            Self::File(path) => (&**path, Staged::file(path, |file| buffered(file, write))),
        };
        staged.with_context(|| cannot_write(path))
    }
}

impl<'a> Staged<'a> {
    pub fn file(
        path: &'a Path,
        write: impl FnOnce(&mut AtomicWriteFile) -> io::Result<()>,
    ) -> io::Result<Self> {
        let mut file = AtomicWriteFile::open(path)?;
        write(&mut file)?;
        // A full disk may show only now, and must do so before any file is replaced.
        file.sync_data()?;
        Ok(Self(Some((file, path))))
    }

    pub fn commit(self) -> Result<()> {
        if let Some((file, path)) = self.0 {
            file.commit().with_context(|| cannot_write(path))?;
        }
        Ok(())
    }
}

fn stream(
    out: io::Result<impl Write + Send>,
    write: impl FnOnce(&mut Sink) -> io::Result<()>,
) -> io::Result<Staged<'static>> {
    match buffered(&mut out?, write) {
        // A reader such as `head` closes the pipe when it has enough.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error),
        _ => Ok(Staged(None)),
    }
}

fn buffered(
    out: &mut (dyn Write + Send),
    write: impl FnOnce(&mut Sink) -> io::Result<()>,
) -> io::Result<()> {
    let mut sink = BufWriter::with_capacity(1 << 16, out);
    write(&mut sink)?;
    sink.flush()
}

pub fn cannot_write(path: &Path) -> String {
    match path.to_str() {
        Some("-") => "cannot write to standard output".into(),
        _ => format!("cannot write {}", path.display()),
    }
}
