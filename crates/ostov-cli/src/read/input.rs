//! The bytes of a file or of standard input, decompressed.

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use flate2::bufread::MultiGzDecoder;
use ostov::Catalogue;
use same_file::Handle;

const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
const ZSTD_MAGIC: &[u8] = b"\x28\xb5\x2f\xfd";
/// `pzstd` starts its files with a frame to be skipped.
const PZSTD_MAGIC: &[u8] = b"\x50\x2a\x4d\x18";

pub type Bytes = BufReader<Box<dyn Read>>;

pub enum Input {
    Stdin,
    File(PathBuf),
}

impl Input {
    pub fn new(path: PathBuf) -> Self {
        if path == Path::new("-") { Self::Stdin } else { Self::File(path) }
    }

    /// Whether this is `file`, under whatever name.
    pub fn is(&self, file: &Handle) -> bool {
        let handle = match self {
            Self::Stdin => Handle::stdin(),
            Self::File(path) if path.is_file() => Handle::from_path(path),
            Self::File(_) => return false,
        };
        handle.is_ok_and(|handle| handle == *file)
    }

    /// Its name without the folder.
    pub fn name(&self) -> Option<&Path> {
        match self {
            Self::Stdin => None,
            Self::File(path) => path.file_name().map(Path::new),
        }
    }

    pub fn open(&self) -> io::Result<Content> {
        let content = match self {
            Self::Stdin => peek(io::stdin())?,
            Self::File(path) => {
                let file = File::open(path)?;
                let seekable = path.is_file().then(|| file.try_clone()).transpose()?;
                Content { seekable, ..peek(file)? }
            }
        };
        if content.start.starts_with(GZIP_MAGIC) {
            peek(Archive("gzip", MultiGzDecoder::new(content.bytes)))
        } else if [ZSTD_MAGIC, PZSTD_MAGIC].iter().any(|magic| content.start.starts_with(magic)) {
            peek(Archive("zstd", zstd::Decoder::with_buffer(content.bytes)?))
        } else {
            Ok(content)
        }
    }
}

pub struct Content {
    /// The first few bytes, which tell the format.
    pub start: Vec<u8>,
    /// All of them.
    pub bytes: Bytes,
    seekable: Option<File>,
}

impl Content {
    /// For a format that is read from its end. What cannot seek is copied to an unnamed file.
    pub fn into_file(mut self) -> io::Result<File> {
        if let Some(file) = self.seekable {
            return Ok(file);
        }
        let mut copy = tempfile::tempfile()?;
        io::copy(&mut self.bytes, &mut copy)?;
        Ok(copy)
    }
}

impl fmt::Display for Input {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Stdin => out.write_str("standard input"),
            Self::File(path) => path.display().fmt(out),
        }
    }
}

fn peek(source: impl Read + 'static) -> io::Result<Content> {
    // A chain never goes back to a reader that has ended, so one Ctrl-D is enough at a terminal.
    let mut source = source.chain(io::empty());
    let mut start = Vec::new();
    source.by_ref().take(Catalogue::SIGNATURE_BYTES as u64).read_to_end(&mut start)?;
    let whole = Cursor::new(start.clone()).chain(source);
    Ok(Content { start, bytes: BufReader::with_capacity(1 << 16, Box::new(whole)), seekable: None })
}

/// Says that an error is the archive's, which the decoder's own messages do not.
struct Archive<R>(&'static str, R);

impl<R: Read> Read for Archive<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(format, decoder) = self;
        decoder.read(buffer).map_err(|error| {
            io::Error::other(format!("the {format} data is truncated or damaged ({error})"))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives a piece for each read. An empty one is Ctrl-D.
    struct Terminal(std::array::IntoIter<&'static [u8], 3>);

    impl Read for Terminal {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.next().unwrap_or_default().read(buffer)
        }
    }

    #[test]
    fn the_first_end_of_input_is_final() {
        let bytes = peek(Terminal([&b"1\n"[..], b"", b"2\n"].into_iter())).unwrap().bytes;
        assert_eq!(io::read_to_string(bytes).unwrap(), "1\n");
    }
}
