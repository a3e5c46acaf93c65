//! The most that an input may hold. Each limit is far above real use, and stops a damaged or
//! mistaken file before it takes the machine's memory.

use anyhow::{Result, ensure};
use ostov::MAX_ITEMS;

pub const LINE_MIB: usize = 256;
pub const CELL_MIB: usize = 16;
pub const COLUMNS: usize = 10_000_000;

pub fn check_items(items: usize) -> Result<()> {
    ensure!(items <= MAX_ITEMS, ostov::Error::TooManyItems { items });
    Ok(())
}

/// Numbered items take memory even if no pair names them, so the pairs must justify their number.
pub fn check_numbered_items(items: usize, pairs: usize) -> Result<()> {
    const FREE: usize = 10_000_000;
    const PER_PAIR: usize = 100;
    check_items(items)?;
    ensure!(
        items <= pairs.saturating_mul(PER_PAIR).max(FREE),
        "{items} items are too many for {pairs} pairs; past {FREE}, the limit is {PER_PAIR} a pair"
    );
    Ok(())
}
