//! Finding the tight clusters in a tile.
//!
//! Seen from the common origin, a tight cluster is a blur, and all its pairs survive. Its items
//! are next to each other in the lineup, so those pairs fill a rectangle.

use std::ops::Range;

use super::BLOCK;

/// Places in a tile's rows and columns.
pub(super) struct Patch {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

/// Takes the patches out of `survivors`, and returns those of their pairs that survive a `retest`.
/// That gives places from the corner of its patch.
#[inline(always)]
pub(super) fn retest_patches(
    survivors: &mut Vec<(u32, u32)>,
    retest: impl Fn(&Patch) -> Vec<(u32, u32)>,
) -> Vec<(u32, u32)> {
    let mut retested = Vec::new();
    while let Some(patch) = Patch::take(survivors) {
        let Patch { rows, columns } = &patch;
        let pairs = retest(&patch)
            .into_iter()
            .map(|(a, b)| (a + rows.start as u32, b + columns.start as u32));
        retested.extend(pairs.filter(|&(a, b)| a < rows.end as u32 && b < columns.end as u32));
    }
    retested
}

/// The limits of some places, padded to whole blocks.
pub(super) fn limits_of<T: Copy + Default>(limits: &[T], places: &Range<usize>) -> Vec<T> {
    let mut limits = limits[places.clone()].to_vec();
    limits.resize(places.len().next_multiple_of(BLOCK), T::default());
    limits
}

impl Patch {
    /// The place of a row that makes a good origin.
    pub fn middle_row(&self) -> usize {
        self.rows.start.midpoint(self.rows.end - 1)
    }

    /// Masks that leave out no pair of the patch's blocks.
    pub fn all_near(&self) -> Vec<u32> {
        vec![u32::MAX; self.columns.len().div_ceil(BLOCK)]
    }

    /// Takes a rectangle of pairs out of `survivors`, if testing it anew costs clearly less than
    /// weighing them.
    #[inline(always)]
    fn take(survivors: &mut Vec<(u32, u32)>) -> Option<Self> {
        let worth = |rows: usize, columns: usize| 4 * (rows + columns) + rows * columns / 64;
        if survivors.len() <= worth(BLOCK, BLOCK) {
            return None;
        }
        // The rectangle reaches as far as the partners of one survivor's two items.
        let (row, column) = survivors[survivors.len() / 2];
        let (mut top, mut bottom, mut left, mut right) = (row, row, column, column);
        for &(a, b) in &*survivors {
            let (a, b) = (if b == column { a } else { row }, if a == row { b } else { column });
            (top, bottom, left, right) = (top.min(a), bottom.max(a), left.min(b), right.max(b));
        }
        let inside = |&(a, b): &(u32, u32)| {
            (a.wrapping_sub(top) <= bottom - top) & (b.wrapping_sub(left) <= right - left)
        };
        let (rows, columns) =
            (top as usize..bottom as usize + 1, left as usize..right as usize + 1);
        let count = survivors.iter().filter(|pair| inside(pair)).count();
        if count <= worth(rows.len().max(BLOCK), columns.len().max(BLOCK)) {
            return None;
        }
        survivors.retain(|pair| !inside(pair));
        Some(Self { rows, columns })
    }
}
