//! The way into the edge stream, which counts what passes.

use anyhow::Result;
use ostov::{EdgeStream, Tree};

use crate::console::count;

pub struct Links {
    stream: EdgeStream,
    pub pairs: usize,
    skipped: usize,
}

impl Links {
    pub fn new(stream: EdgeStream) -> Self {
        Self { stream, pairs: 0, skipped: 0 }
    }

    /// A weight that is not finite makes no edge.
    #[inline]
    pub fn push(&mut self, a: u32, b: u32, weight: f64) -> Result<()> {
        self.pairs += 1;
        if weight.is_finite() {
            self.stream.push(a, b, weight)?;
        } else {
            self.skipped += usize::from(a != b);
        }
        Ok(())
    }

    /// The forest on this many items. Adds to `notes` what a user may not expect of it.
    pub fn finish(self, items: usize, notes: &mut Vec<String>) -> Result<Tree> {
        if self.skipped > 0 {
            notes.push(format!("Skipped {} with no weight", count(self.skipped, "pair")));
        }
        Ok(self.stream.finish(items)?)
    }
}
