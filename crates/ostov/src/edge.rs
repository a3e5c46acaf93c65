//! An edge, and the order that makes the tree unique.

/// Two items, by row, and their distance.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Edge {
    /// The distance between the two items.
    pub weight: f64,
    /// The lower row.
    pub low: u32,
    /// The higher row.
    pub high: u32,
}

impl Edge {
    #[inline]
    pub(crate) fn new(a: u32, b: u32, weight: f64) -> Self {
        Self { weight, low: a.min(b), high: a.max(b) }
    }

    /// Edges are ordered by weight, then lower row, then higher row.
    #[inline]
    pub(crate) fn rank(&self) -> u128 {
        u128::from(self.weight_rank()) << 64 | u128::from(self.pair_rank())
    }

    #[inline]
    pub(crate) fn weight_rank(&self) -> u64 {
        ordinal(self.weight)
    }

    #[inline]
    pub(crate) fn pair_rank(&self) -> u64 {
        u64::from(self.low) << 32 | u64::from(self.high)
    }

    #[inline]
    pub(crate) fn rows(&self) -> (usize, usize) {
        (self.low as usize, self.high as usize)
    }
}

/// An integer that orders like the number.
#[inline(always)]
pub(crate) fn ordinal(number: f64) -> u64 {
    let bits = number.to_bits();
    bits ^ ((bits as i64 >> 63) as u64 | 1 << 63)
}

pub(crate) fn from_ordinal(ordinal: u64) -> f64 {
    f64::from_bits(ordinal ^ ((!ordinal as i64 >> 63) as u64 | 1 << 63))
}

/// An edge in an order of a few integer keys.
pub(crate) trait Ranked: Copy + Default + Send + Sync {
    const KEYS: usize;

    fn key(&self, level: usize) -> u64;

    /// All the keys in one.
    fn rank(&self) -> impl Ord + Copy + Send + use<Self>;

    fn edge(&self) -> &Edge;
}

impl Ranked for Edge {
    const KEYS: usize = 2;

    #[inline(always)]
    fn key(&self, level: usize) -> u64 {
        if level == 0 { self.weight_rank() } else { self.pair_rank() }
    }

    #[inline(always)]
    fn rank(&self) -> impl Ord + Copy + Send + use<> {
        self.rank()
    }

    #[inline(always)]
    fn edge(&self) -> &Edge {
        self
    }
}
