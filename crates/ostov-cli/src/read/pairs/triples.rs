//! Edges as rows of three numbers in an array, with items numbered from 0.

use anyhow::{Result, ensure};
use ostov::MAX_ITEMS;

use super::links::Links;
use crate::console::count;
use crate::dataset::Dataset;
use crate::read::cell::SKIP_INVALID;
use crate::read::{Request, limits};

pub fn read(
    blocks: impl Iterator<Item = Result<Vec<f64>>>,
    request: &Request,
    mut links: Links,
) -> Result<Dataset> {
    let mut items = 0;
    let is_item = |end: f64| f64::from(end as u32) == end && (end as usize) < MAX_ITEMS;
    for block in blocks {
        for &[a, b, weight] in block?.as_chunks().0 {
            let place = || format!("row {}, items {a} and {b}", links.pairs);
            ensure!(is_item(a) && is_item(b), "{}: items are 0, 1, 2, below {MAX_ITEMS}", place());
            ensure!(
                weight.is_finite() || a == b || request.skip_invalid,
                "{}: {weight} is not a finite number; {SKIP_INVALID}",
                place()
            );
            items = items.max(a.max(b) as usize + 1);
            links.push(a as u32, b as u32, weight)?;
        }
    }
    limits::check_numbered_items(items, links.pairs)?;
    let notes = vec![format!("Read {} on {}", count(links.pairs, "edge"), count(items, "item"))];
    links.finish(items, None, notes)
}
