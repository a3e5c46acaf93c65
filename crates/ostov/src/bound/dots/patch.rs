//! Finding the tight clusters in a tile.
//!
//! Seen from the common origin, a tight cluster is a blur, and all its pairs survive. Its items
//! are next to each other in the lineup, so those pairs fill a rectangle.

use std::ops::Range;

use crate::bound::BLOCK;

/// Places in a tile's rows and columns.
pub(super) struct Patch {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl Patch {
    /// Takes a rectangle of pairs out of `survivors`, if testing it anew costs clearly less than
    /// weighing them.
    #[inline(always)]
    pub fn take(survivors: &mut Vec<(u32, u32)>) -> Option<Self> {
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
