//! Text: decoded, cut into blocks of whole lines, and split into cells.

mod blocks;
pub mod delimiter;
mod marks;
mod split;

use anyhow::Result;

use super::input::Bytes;
use crate::flags::Layout;
pub use blocks::Block;
use blocks::Blocks;

const PREVIEW_LINES: usize = 1000;
/// Unless they are enormous.
pub const LEAST_PREVIEW_LINES: usize = 30;

pub struct Text {
    /// A copy of the first lines, by which the format and the layout are judged.
    pub preview: Block,
    head: Option<Block>,
    rest: Blocks,
}

impl Text {
    pub fn open(bytes: Bytes, layout: &Layout) -> Result<Self> {
        let mut rest = Blocks::new(bytes, layout);
        let mut head = Block::default();
        // The longer the lines, the fewer are waited for.
        let is_enough = |lines, bytes| {
            lines >= PREVIEW_LINES
                || (lines >= LEAST_PREVIEW_LINES && bytes >= 1 << 22)
                || bytes >= 1 << 26
        };
        while !is_enough(rest.lines_taken(), head.len())
            && let Some(block) = rest.next()?
        {
            head.append(&block);
        }
        Ok(Self { preview: head.first_lines(PREVIEW_LINES), head: Some(head), rest })
    }

    /// The first lines that are not blank.
    pub fn first_lines(&self) -> Result<Vec<&str>> {
        Ok(self.preview.text()?.lines().filter(|line| !line.trim_ascii().is_empty()).collect())
    }

    pub fn next_block(&mut self) -> Result<Option<Block>> {
        match self.head.take() {
            Some(head) => Ok(Some(head)),
            None => self.rest.next(),
        }
    }

    /// Visits the lines that are not blank, each with its number.
    pub fn each_line(mut self, mut visit: impl FnMut(usize, &str) -> Result<()>) -> Result<()> {
        while let Some(block) = self.next_block()? {
            for (number, line) in (block.first_line()..).zip(block.text()?.lines()) {
                if !line.trim_ascii().is_empty() {
                    visit(number, line)?;
                }
            }
        }
        Ok(())
    }
}
