//! Numbered lines of UTF-8, ended by LF, CRLF or CR.

use std::collections::VecDeque;
use std::io::BufRead;

use anyhow::{Result, anyhow, ensure};

use crate::read::input::Bytes;

const PREVIEW_BYTES: usize = 1 << 20;
const PREVIEW_LINES: usize = 1000;
const LONGEST_LINE: usize = 1 << 28;

pub struct Lines {
    bytes: Bytes,
    previewed: VecDeque<String>,
    /// Lines taken from `bytes`, the previewed ones included.
    taken: usize,
    after_return: bool,
}

impl Lines {
    pub fn new(bytes: Bytes) -> Self {
        Self { bytes, previewed: VecDeque::new(), taken: 0, after_return: false }
    }

    /// The first lines, which `read` will still return.
    pub fn preview(&mut self) -> Result<&[String]> {
        let (mut line, mut size) = (String::new(), 0);
        while size < PREVIEW_BYTES && self.taken < PREVIEW_LINES && self.take(&mut line)? {
            size += line.len();
            self.previewed.push_back(line.trim_start_matches('\u{feff}').to_owned());
        }
        Ok(self.previewed.make_contiguous())
    }

    /// Replaces `line` with the next one, without its ending. False when there are no more.
    pub fn read(&mut self, line: &mut String) -> Result<bool> {
        match self.previewed.pop_front() {
            Some(previewed) => *line = previewed,
            None => return self.take(line),
        }
        Ok(true)
    }

    /// The number, from 1, of the line last read.
    pub fn number(&self) -> usize {
        self.taken - self.previewed.len()
    }

    fn take(&mut self, line: &mut String) -> Result<bool> {
        let number = self.taken + 1;
        let mut text = std::mem::take(line).into_bytes();
        text.clear();
        loop {
            let block = self.bytes.fill_buf()?;
            if block.is_empty() {
                if text.is_empty() {
                    return Ok(false);
                }
                break;
            }
            let start = usize::from(std::mem::take(&mut self.after_return) && block[0] == b'\n');
            let block = &block[start..];
            let end = memchr::memchr3(b'\n', b'\r', 0, block);
            let length = end.unwrap_or(block.len());
            text.extend_from_slice(&block[..length]);
            if let Some(end) = end {
                ensure!(block[end] != 0, "line {number} is binary data or UTF-16; {SAVE_AS_UTF8}");
                self.after_return = block[end] == b'\r';
                self.bytes.consume(start + end + 1);
                break;
            }
            self.bytes.consume(start + length);
            ensure!(text.len() <= LONGEST_LINE, "line {number} is longer than 256 MiB");
        }
        *line = String::from_utf8(text)
            .map_err(|_| anyhow!("line {number} is not UTF-8 text; {SAVE_AS_UTF8}"))?;
        self.taken = number;
        Ok(true)
    }
}

const SAVE_AS_UTF8: &str = "save the file as CSV in the UTF-8 encoding";
