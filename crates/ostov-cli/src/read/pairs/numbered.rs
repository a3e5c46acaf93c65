//! Edges between items that the file numbers itself, having said how many there are.

use anyhow::{Context, Result, bail};

use super::EdgeCells;
use super::links::Links;
use crate::console::{count, excerpt};
use crate::dataset::Dataset;
use crate::read::limits;
use crate::read::record::Record;
use crate::read::table::{Counts, check_promise};

#[derive(Clone, Copy)]
pub struct Numbering {
    counts: Counts,
    /// Numbers count from 1, unless this is true and some item is 0.
    allows_zero: bool,
}

/// The edges of a run of records.
#[derive(Default)]
pub struct Run {
    edges: Vec<(u32, u32, f64)>,
    extremes: Extremes,
}

/// The first lines that name item 0 and item n. No file has both.
#[derive(Default)]
struct Extremes {
    zero: Option<usize>,
    last: Option<usize>,
}

impl Numbering {
    pub fn new(counts: Counts, allows_zero: bool) -> Result<Self> {
        limits::check_numbered_items(counts.items, counts.second.unwrap_or(usize::MAX))
            .with_context(|| format!("line {}", counts.line))?;
        Ok(Self { counts, allows_zero })
    }

    #[inline]
    pub(super) fn parse(&self, row: &Record, cells: &EdgeCells, run: &mut Run) -> Result<()> {
        let (Counts { line, items, .. }, least) = (self.counts, usize::from(!self.allows_zero));
        let mut item = |column| {
            let Some(item) = row.whole(column).filter(|item| (least..=items).contains(item)) else {
                let [a, b, bad] = [cells.ends[0], cells.ends[1], column].map(|at| row.word(at));
                let [a, b, bad] = [a, b, bad].map(excerpt);
                let declared = count(items, "item");
                bail!(
                    "line {}, items {a} and {b}: {bad} is not one of the {declared} that line \
                     {line} declares",
                    row.line
                );
            };
            if item == 0 {
                run.extremes.zero.get_or_insert(row.line);
            } else if item == items {
                run.extremes.last.get_or_insert(row.line);
            }
            Ok(item as u32)
        };
        let (a, b) = (item(cells.ends[0])?, item(cells.ends[1])?);
        run.edges.push((a, b, cells.weight(row)?));
        Ok(())
    }
}

pub struct Numbered {
    numbering: Numbering,
    links: Links,
    extremes: Extremes,
}

impl Numbered {
    pub fn new(numbering: Numbering, links: Links) -> Self {
        Self { numbering, links, extremes: Extremes::default() }
    }

    pub fn merge(&mut self, run: Run) -> Result<()> {
        let Extremes { zero, last } = &mut self.extremes;
        (*zero, *last) = (zero.or(run.extremes.zero), last.or(run.extremes.last));
        if let (Some(zero), Some(last)) = (zero, last) {
            let Counts { line, items, .. } = self.numbering.counts;
            bail!(
                "line {last} names item {items} and line {zero} names item 0, but line {line} \
                 declares only {items} items"
            );
        }
        run.edges.into_iter().try_for_each(|(a, b, weight)| self.links.push(a, b, weight))
    }

    pub fn finish(self, format: &str, mut notes: Vec<String>) -> Result<Dataset> {
        let (Counts { line, items, second }, pairs) = (self.numbering.counts, self.links.pairs);
        check_promise(line, second.unwrap_or(pairs), pairs, "edge")?;
        limits::check_numbered_items(items, pairs).with_context(|| format!("line {line}"))?;
        // A batch need not mention item 0 to count as the saved items do.
        let follows_zero = self.numbering.allows_zero
            && self.extremes.last.is_none()
            && self.links.continues_rows();
        let first = usize::from(self.extremes.zero.is_none() && !follows_zero);
        let (edges, all) = (count(pairs, "edge"), count(items, "item"));
        notes.insert(0, format!("Read {edges} of {format} on {all}, numbered from {first}"));
        match first {
            0 => self.links.finish(items, None, notes),
            _ => self.links.finish_from_one(items, notes),
        }
    }
}
