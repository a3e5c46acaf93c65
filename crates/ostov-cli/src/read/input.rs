//! The bytes of a file or of standard input, unzipped.

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use flate2::bufread::MultiGzDecoder;
use same_file::Handle;

const GZIP_MAGIC: &[u8] = b"\x1f\x8b";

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

    /// The first few bytes, which tell the format, and the whole content.
    pub fn open(&self) -> io::Result<(Vec<u8>, Bytes)> {
        let (start, bytes) = match self {
            Self::Stdin => peek(io::stdin())?,
            Self::File(path) => peek(File::open(path)?)?,
        };
        if start.starts_with(GZIP_MAGIC) {
            return peek(Gzip(MultiGzDecoder::new(bytes)));
        }
        Ok((start, bytes))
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

fn peek(source: impl Read + 'static) -> io::Result<(Vec<u8>, Bytes)> {
    // A chain never goes back to a reader that has ended, so one Ctrl-D is enough at a terminal.
    let mut source = source.chain(io::empty());
    let mut start = Vec::new();
    source.by_ref().take(8).read_to_end(&mut start)?;
    let whole = Cursor::new(start.clone()).chain(source);
    Ok((start, BufReader::with_capacity(1 << 16, Box::new(whole))))
}

/// Says that an error is the archive's, which the decoder's own messages do not.
struct Gzip<R>(MultiGzDecoder<R>);

impl<R: BufRead> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| {
            io::Error::other(format!("the gzip data is truncated or damaged ({error})"))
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
        let (_, bytes) = peek(Terminal([&b"1\n"[..], b"", b"2\n"].into_iter())).unwrap();
        assert_eq!(io::read_to_string(bytes).unwrap(), "1\n");
    }
}
