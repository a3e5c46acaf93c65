//! Close pairs by the pigeonhole principle: items within a small threshold share a signature, so
//! only those that do are weighed.

use super::Pairs;
use crate::Edge;
use crate::mst::merge::Pool;
use crate::reach::{Cores, Reach};
use crate::run::{Cancelled, Run, ranges};

const TASK_ITEMS: usize = 1 << 10;
const TASK_ENTRIES: usize = 1 << 12;
const BATCH: usize = 1 << 12;
/// The cycles that it takes to make and sort one signature.
const SIGNATURE_COST: f64 = 100.0;

/// Hashes such that every wanted pair of items has one in common, in one of the rounds.
pub(crate) trait Signatures: Sync {
    fn rounds(&self) -> usize;

    /// About how many signatures an item has, over all rounds.
    fn per_item(&self) -> usize;

    fn sign(&self, item: u32, round: usize, out: &mut Vec<u32>);
}

/// The cycles for a pair that is weighed on its own, and for one in a pass over all pairs.
pub(crate) struct PairCosts {
    pub alone: f64,
    pub in_pass: f64,
}

/// The sorted forest of the `items`, unless a pass over all their pairs would be faster.
pub(crate) fn forest(
    pairs: &dyn Pairs,
    signatures: &dyn Signatures,
    costs: PairCosts,
    items: &[u32],
    run: &Run,
) -> Result<Option<Vec<Reach>>, Cancelled> {
    let (len, rounds) = (items.len() as f64, signatures.rounds());
    let mut budget =
        len * (len / 2.0 * costs.in_pass - signatures.per_item() as f64 * SIGNATURE_COST);
    if budget <= 0.0 {
        return Ok(None);
    }
    let pool = Pool::new(pairs.len());
    for round in 0..rounds {
        let entries = &sorted_entries(signatures, round, items, run)?;
        let buckets = entries.chunk_by(|a, b| a >> 32 == b >> 32).map(|bucket| bucket.len() as f64);
        let cost = buckets.map(|size| size * (size - 1.0) / 2.0).sum::<f64>() * costs.alone;
        if cost * (rounds - round) as f64 > budget {
            return Ok(None);
        }
        budget -= cost;
        let results = run.map(ranges(entries.len(), TASK_ENTRIES), |places| {
            run.advance(places.len() as f64 / (entries.len() * rounds) as f64);
            let mut edges = Vec::new();
            for place in places.clone() {
                let entry = entries[place];
                let later =
                    entries[place + 1..].iter().take_while(|&other| other >> 32 == entry >> 32);
                edges.extend(later.map(|&other| Edge::new(entry as u32, other as u32, 0.0)));
                if edges.len() >= BATCH || place + 1 == places.end {
                    pairs.weigh(&mut edges);
                    pool.add(
                        &Cores::default().raise_all(edges.drain(..), pairs.max_distance()),
                        run,
                    )?;
                    run.check()?;
                }
            }
            Ok(())
        })?;
        results.into_iter().collect::<Result<(), _>>()?;
    }
    pool.merge_with(&[], run).map(Some)
}

/// Each signature of a round, above its item.
fn sorted_entries(
    signatures: &dyn Signatures,
    round: usize,
    items: &[u32],
    run: &Run,
) -> Result<Vec<u64>, Cancelled> {
    let parts = run.map(items.chunks(TASK_ITEMS), |items| {
        let (mut entries, mut hashes) = (Vec::new(), Vec::new());
        for &item in items {
            signatures.sign(item, round, &mut hashes);
            entries.extend(hashes.drain(..).map(|hash| u64::from(hash) << 32 | u64::from(item)));
        }
        entries
    })?;
    let mut entries = run.concat(parts)?;
    run.sort(&mut entries);
    entries.dedup();
    Ok(entries)
}
