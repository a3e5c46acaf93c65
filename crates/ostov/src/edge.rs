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

    /// An integer that orders like the weight.
    #[inline]
    pub(crate) fn weight_rank(&self) -> u64 {
        let bits = self.weight.to_bits();
        bits ^ ((bits as i64 >> 63) as u64 | 1 << 63)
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
