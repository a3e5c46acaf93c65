//! The number of a given rank among those offered, in each of eight lanes.
//!
//! For a low rank the least are kept in order. That costs each offer as much as the rank, so for a
//! high one they are only gathered, and now and then counted against halving limits.

use fearless_simd::{f64x8, prelude::*};

use crate::kernel::lanes::Lanes;

/// The highest rank for which the numbers are kept in order.
const ORDERED: usize = 32;

pub(super) struct Least<S: Simd> {
    rank: usize,
    /// The answer is this or, if enough numbers are below it, is among the `lines`.
    pub limit: f64x8<S>,
    lines: Vec<f64x8<S>>,
    /// How many gathered lines call for a new limit.
    due: usize,
}

impl<S: Simd> Least<S> {
    /// Ranks count from 1.
    #[inline(always)]
    pub fn new(simd: S, rank: usize) -> Self {
        Self { rank, limit: Lanes::EMPTY.load(simd), lines: Vec::new(), due: rank }
    }

    /// Forgets all offers. The answer will be at most `limit`.
    #[inline(always)]
    pub fn restart(&mut self, limit: f64x8<S>) {
        (self.limit, self.due) = (limit, self.rank);
        self.lines.clear();
    }

    /// Numbers are not negative. One is offered as many times as it has `copies`.
    #[inline(always)]
    pub fn offer(&mut self, offer: f64x8<S>, copies: u32) {
        let offer = offer.simd_lt(self.limit).select(offer, Lanes::EMPTY.load(offer.simd));
        let copies = self.rank.min(copies as usize);
        if self.rank <= ORDERED {
            for _ in 0..copies {
                self.insert(offer);
            }
        } else {
            self.lines.resize(self.lines.len() + copies, offer);
        }
    }

    /// Lowers the limit, if enough has been gathered since that was last done.
    #[inline(always)]
    pub fn tighten(&mut self) {
        if self.rank > ORDERED && self.lines.len() >= self.due {
            self.narrow(self.rank + self.rank / 8);
            let mut kept = 0;
            for index in 0..self.lines.len() {
                let line = self.lines[index];
                self.lines[kept] = line;
                kept += usize::from(line.simd_lt(self.limit).any_true());
            }
            self.lines.truncate(kept);
            self.due = kept + self.rank.max(kept) / 2;
        }
    }

    #[inline(always)]
    pub fn answer(&mut self) -> f64x8<S> {
        if self.rank > ORDERED {
            self.narrow(self.rank);
        }
        self.limit
    }

    #[inline(always)]
    fn insert(&mut self, offer: f64x8<S>) {
        if self.lines.len() < self.rank {
            self.lines.push(self.limit);
        }
        let lines = &mut self.lines[..];
        for at in (1..lines.len()).rev() {
            lines[at] = lines[at].min(lines[at - 1].max(offer));
        }
        lines[0] = lines[0].min(offer);
        if let Some(&last) = lines.get(self.rank - 1) {
            self.limit = last;
        }
    }

    /// Lowers the limit until it is the answer, or no more than `most` numbers are within it.
    #[inline(always)]
    fn narrow(&mut self, most: usize) {
        let (zero, one) = (f64x8::splat(self.limit.simd, 0.0), f64x8::splat(self.limit.simd, 1.0));
        let (mut low, mut high, mut middle) = (zero, self.limit, self.limit);
        loop {
            // Moving each bound to the nearest number skips gaps of any size, and ends on ties.
            let (mut count, mut below, mut above) = (zero, zero, high);
            for &line in &self.lines {
                let is_below = line.simd_lt(middle);
                count += is_below.select(one, zero);
                below = below.max(is_below.select(line, zero));
                above = above.min(is_below.select(high, line));
            }
            let is_enough = count.simd_ge(self.rank as f64);
            high = is_enough.select(below, high);
            low = is_enough.select(count.simd_le(most as f64).select(high, low), above);
            if low.simd_ge(high).all_true() {
                self.limit = high;
                return;
            }
            middle = low + (high - low) * 0.5;
            middle = middle.simd_gt(low).select(middle, high);
        }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;
    use rand::prelude::*;

    use super::*;
    use crate::kernel::lanes::LANES;
    use crate::testing::levels;

    /// Each lane has numbers of another kind.
    fn line(rng: &mut StdRng, index: u32) -> Lanes {
        let (unit, few) = (rng.random::<f64>(), f64::from(rng.random_range(0..4)));
        let extreme = 10f64.powi(rng.random_range(-323..308));
        let rare = if unit < 0.1 { unit } else { f64::INFINITY };
        let falling = 1e6 - f64::from(index);
        Lanes([unit, few, extreme, rare, falling, index.into(), 1.0 + few * f64::EPSILON, 0.0])
    }

    #[inline(always)]
    fn check<S: Simd>(simd: S, rank: usize, limit: f64, rng: &mut StdRng) {
        let (mut least, mut all) = (Least::new(simd, rank), Vec::new());
        least.restart(f64x8::splat(simd, limit));
        for index in 0..rng.random_range(0..12 * rank as u32) {
            let (line, copies) = (line(rng, index), *[1, 1, 1, 3].choose(rng).unwrap());
            least.offer(line.load(simd), copies);
            least.tighten();
            all.extend((0..copies).map(|_| line));
        }
        let expected = std::array::from_fn::<_, LANES, _>(|lane| {
            all.sort_by(|a, b| a.0[lane].total_cmp(&b.0[lane]));
            all.get(rank - 1).map_or(limit, |line| line.0[lane].min(limit))
        });
        assert_eq!(least.answer().to_array(), expected, "rank {rank} up to {limit}");
    }

    #[test]
    fn answers_match_a_sort() {
        let rng = &mut StdRng::seed_from_u64(0);
        for level in levels().into_iter().cycle().take(30) {
            for rank in [2, 9, ORDERED, ORDERED + 1, 300] {
                let limit = *[f64::INFINITY, f64::MAX, 2.0, 0.0].choose(rng).unwrap();
                dispatch!(level, simd => check(simd, rank, limit, rng));
            }
        }
    }
}
