//! The distances that follow from how many coordinates of two rows differ.

use std::hash::{BuildHasher, Hasher};

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;
use foldhash::quality::FixedState;

use super::planes::{Planes, WORD};
use crate::bound::Counts;
use crate::mst::Plan;
use crate::mst::pairs::index::{self, PairCosts, Signatures};
use crate::mst::pairs::{self, Pairs, Repeats};
use crate::reach::Reach;
use crate::run::{Cancelled, Run};
use crate::{Edge, Error};

/// The most rounds of an index.
const MOST_CHOICES: usize = 128;

/// From a count of mismatches, and the sum of the two rows' set bits, to their distance.
#[derive(Clone, Copy)]
pub(crate) enum Scale {
    Over(f64),
    Jaccard,
    Dice,
}

impl Scale {
    #[inline(always)]
    pub fn distance(self, mismatches: u32, set: u32) -> f64 {
        let (mismatches, set) = (f64::from(mismatches), f64::from(set.max(1)));
        match self {
            Self::Over(whole) => mismatches / whole,
            Self::Jaccard => 2.0 * mismatches / (set + mismatches),
            Self::Dice => mismatches / set,
        }
    }

    /// The mismatches at this distance, up to rounding: per set bit, if the scale counts those.
    #[inline(always)]
    pub fn mismatches(self, distance: f64) -> f64 {
        match self {
            Self::Over(whole) => distance * whole,
            Self::Jaccard => distance.min(1.0) / (2.0 - distance.min(1.0)),
            Self::Dice => distance,
        }
    }
}

pub(crate) struct Tally {
    pub planes: Planes,
    pub scale: Scale,
    /// Each row's set bits, if the scale counts them.
    pub sizes: Vec<u32>,
    /// Each row's calls in all columns, if two rows might have none in common.
    pub calls: Option<Planes>,
    pub max_distance: f64,
    pub level: Level,
}

impl Tally {
    pub fn new(planes: Planes, scale: Scale, plan: &Plan) -> Self {
        let (max_distance, level) = (plan.weighting.reach(), plan.level);
        Self { planes, scale, sizes: Vec::new(), calls: None, max_distance, level }
    }

    pub fn solve(&self, plan: &Plan, run: &Run) -> Result<Vec<Edge>, Error> {
        pairs::solve(self, || Counts::new(self, run), plan, run)
    }
}

impl Pairs for Tally {
    fn len(&self) -> usize {
        self.planes.rows
    }

    fn max_distance(&self) -> f64 {
        self.max_distance
    }

    fn weigh(&self, edges: &mut [Edge]) {
        dispatch!(self.level, simd => weigh(simd, self, edges));
    }

    fn below(&self, distance: f64) -> Option<f64> {
        // Among shares of the set bits, only 1 is both a common tie and clear of the others.
        let gap = match self.scale {
            Scale::Over(whole) => whole.recip(),
            _ if distance == 1.0 => (2.0 * self.planes.columns as f64).recip(),
            _ => return None,
        };
        Some(distance - gap / 2.0)
    }

    fn repeats(&self, run: &Run) -> Result<Repeats, Cancelled> {
        let content = |row| (self.planes.row(row), self.calls.as_ref().map(|calls| calls.row(row)));
        Repeats::by_content(self, content, run)
    }

    fn has_index(&self) -> bool {
        Parts::new(self, self.len()).is_some()
    }

    fn indexed(&self, items: &[u32], run: &Run) -> Result<Option<Vec<Reach>>, Cancelled> {
        let Some(parts) = Parts::new(self, items.len()) else { return Ok(None) };
        let words = (self.planes.shape.planes * self.planes.shape.words) as f64;
        let costs = PairCosts { alone: 50.0 + words / 4.0, in_pass: 0.15 + words.min(24.0) / 24.0 };
        index::forest(self, &parts, costs, items, run)
    }
}

#[simd]
fn weigh<S: Simd>(simd: S, tally: &Tally, edges: &mut [Edge]) {
    let size = |row: usize| tally.sizes.get(row).copied().unwrap_or(0);
    for edge in edges {
        let (a, b) = edge.rows();
        let mismatches = tally.planes.mismatches(simd, (a, b));
        let are_apart =
            |calls: &Planes| calls.row(a).iter().zip(calls.row(b)).all(|(a, b)| a & b == 0);
        edge.weight = match mismatches == 0 && tally.calls.as_ref().is_some_and(are_apart) {
            true => f64::INFINITY,
            false => tally.scale.distance(mismatches, size(a) + size(b)),
        };
    }
}

/// The columns dealt into parts. Rows with t mismatches or fewer agree on all but t of those.
struct Parts<'a> {
    planes: &'a Planes,
    /// For each choice of t parts, a plane's worth of the columns in the others.
    masks: Vec<Vec<u32>>,
}

impl<'a> Parts<'a> {
    fn new(tally: &'a Tally, items: usize) -> Option<Self> {
        let Tally { planes, scale: scale @ Scale::Over(_), .. } = tally else { return None };
        let is_wanted = |&count: &u32| scale.distance(count, 0) <= tally.max_distance;
        let most = (0..16).take_while(is_wanted).last().filter(|_| !planes.shape.is_masked)?;
        let choices =
            |parts: u32| (0..1u32 << parts).filter(move |left_out| left_out.count_ones() == most);
        // More parts make more rounds, but longer signatures, which fewer items share by chance.
        let bits = planes.columns * planes.shape.planes;
        let is_enough = |&parts: &u32| {
            bits * (parts - most) as usize
                >= items.ilog2().saturating_sub(1) as usize * parts as usize
                || choices(parts + 1).count() > MOST_CHOICES
        };
        let parts = (most + 1..16).find(is_enough)?;
        let mask = |left_out: u32| {
            let mut mask = vec![0; planes.shape.stride()];
            for column in
                (0..planes.columns).filter(|column| left_out >> (column % parts as usize) & 1 == 0)
            {
                mask[column / WORD] |= 1 << (column % WORD);
            }
            mask
        };
        Some(Self { planes, masks: choices(parts).map(mask).collect() })
    }
}

impl Signatures for Parts<'_> {
    fn rounds(&self) -> usize {
        self.masks.len()
    }

    fn per_item(&self) -> usize {
        self.masks.len() * (1 + self.planes.row(0).len() / 32)
    }

    fn sign(&self, item: u32, round: usize, out: &mut Vec<u32>) {
        let mut hasher = FixedState::default().build_hasher();
        for (word, mask) in
            self.planes.row(item as usize).iter().zip(self.masks[round].iter().cycle())
        {
            hasher.write_u32(word & mask);
        }
        out.push(hasher.finish() as u32);
    }
}
