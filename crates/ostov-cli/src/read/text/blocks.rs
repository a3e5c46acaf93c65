//! Runs of whole lines, which threads can work on apart.

use std::io::Read;
use std::ops::RangeInclusive;

use anyhow::{Result, anyhow, bail, ensure};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use memchr::{memchr, memchr_iter, memrchr2};

use crate::flags::Layout;
use crate::read::input::Bytes;
use crate::read::limits::LINE_MIB;

const BLOCK_BYTES: usize = 1 << 19;

/// Lines that all end in LF.
#[derive(Default)]
pub struct Block {
    bytes: Vec<u8>,
    lines_before: usize,
}

impl Block {
    pub fn new(text: &str, first_line: usize) -> Self {
        Self { bytes: text.into(), lines_before: first_line - 1 }
    }

    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    pub fn first_line(&self) -> usize {
        self.lines_before + 1
    }

    pub fn append(&mut self, next: &Self) {
        self.bytes.extend_from_slice(&next.bytes);
    }

    /// A copy of the start, up to this many lines that are not empty.
    pub fn first_lines(&self, count: usize) -> Self {
        let mut ends =
            memchr_iter(b'\n', &self.bytes).filter(|&end| end > 0 && self.bytes[end - 1] != b'\n');
        let length = ends.nth(count - 1).map_or(self.len(), |end| end + 1);
        Self { bytes: self.bytes[..length].to_vec(), ..*self }
    }

    pub fn text(&self) -> Result<&str> {
        let line = |at: usize| self.first_line() + count_lines(&self.bytes[..at]);
        if let Some(at) = memchr(0, &self.bytes) {
            bail!(
                "line {} has a NUL byte, so it is binary data, or text that needs a flag such as \
                 --encoding utf-16le",
                line(at)
            );
        }
        str::from_utf8(&self.bytes).map_err(|error| {
            anyhow!(
                "line {} is not UTF-8 text; name its encoding, as in --encoding windows-1252",
                line(error.valid_up_to())
            )
        })
    }
}

pub struct Blocks {
    source: DecodeReaderBytes<Bytes, Vec<u8>>,
    /// The start of a line that the last block had no end for.
    rest: Vec<u8>,
    lines_taken: usize,
    skipped: Vec<RangeInclusive<usize>>,
}

impl Blocks {
    pub fn new(bytes: Bytes, layout: &Layout) -> Self {
        let source = DecodeReaderBytesBuilder::new()
            // Decoding UTF-8 would replace bad bytes, which are to be reported.
            .encoding(layout.encoding.filter(|&encoding| encoding != encoding_rs::UTF_8))
            .utf8_passthru(true)
            .bom_override(true)
            .strip_bom(true)
            .build(bytes);
        Self { source, rest: Vec::new(), lines_taken: 0, skipped: layout.skip_lines.clone() }
    }

    pub fn lines_taken(&self) -> usize {
        self.lines_taken
    }

    pub fn next(&mut self) -> Result<Option<Block>> {
        let mut bytes = self.read_lines()?;
        if bytes.is_empty() {
            return Ok(None);
        }
        end_lines_with_lf(&mut bytes);
        let lines_before = self.lines_taken;
        self.lines_taken += count_lines(&bytes);
        let is_here = |lines: &RangeInclusive<usize>| {
            *lines.start() <= self.lines_taken && *lines.end() > lines_before
        };
        if self.skipped.iter().any(is_here) {
            let lines = bytes.split_inclusive(|&byte| byte == b'\n').zip(lines_before + 1..);
            let is_skipped = |number| self.skipped.iter().any(|lines| lines.contains(&number));
            let kept = lines.map(|(line, number)| if is_skipped(number) { b"\n" } else { line });
            bytes = kept.collect::<Vec<_>>().concat();
        }
        Ok(Some(Block { bytes, lines_before }))
    }

    fn read_lines(&mut self) -> Result<Vec<u8>> {
        let mut bytes = std::mem::take(&mut self.rest);
        loop {
            let start = bytes.len();
            bytes.reserve(BLOCK_BYTES);
            if self.source.by_ref().take(BLOCK_BYTES as u64).read_to_end(&mut bytes)? < BLOCK_BYTES
            {
                return Ok(bytes);
            }
            // The last byte is not searched, as it could be the first half of a CRLF.
            if let Some(end) = memrchr2(b'\n', b'\r', &bytes[start..bytes.len() - 1]) {
                let ending = if bytes[start + end..].starts_with(b"\r\n") { 2 } else { 1 };
                self.rest = bytes.split_off(start + end + ending);
                return Ok(bytes);
            }
            let line = self.lines_taken + 1;
            ensure!(bytes.len() <= LINE_MIB << 20, "line {line} is longer than {LINE_MIB} MiB");
        }
    }
}

pub fn count_lines(bytes: &[u8]) -> usize {
    memchr_iter(b'\n', bytes).count()
}

fn end_lines_with_lf(bytes: &mut Vec<u8>) {
    if memchr(b'\r', bytes).is_some() {
        let (mut plain, mut start) = (Vec::with_capacity(bytes.len() + 1), 0);
        for end in memchr_iter(b'\r', bytes) {
            plain.extend_from_slice(&bytes[start..end]);
            if bytes.get(end + 1) != Some(&b'\n') {
                plain.push(b'\n');
            }
            start = end + 1;
        }
        plain.extend_from_slice(&bytes[start..]);
        *bytes = plain;
    }
    if !bytes.ends_with(b"\n") {
        bytes.push(b'\n');
    }
}
