//! The steps of a build on data that no one machine holds. Scheduling them, and moving what they
//! return, is up to the caller; the Python package does it with Dask.
//!
//! Each step finds a forest on some of the items. With the rows of the whole data put back in, the
//! forests go through [`merge`] in any order and grouping, and [`finish`] makes the tree. A part's
//! rows must be in the order that they have in the whole, so that ties are broken alike.
//!
//! - **Blocks**, for any metric: the tree of each block of rows, and a [`join`] of each two.
//! - **Cells**, for points with few columns: [`Cuts`] deal the rows to cells in space. Each has its
//!   tree and a [`Chart`]. The [`Atlas`] of the charts tells which rows visit which other cells. The
//!   trees of each cell's border with its visitors, all at once or in batches, hold the other edges.
//! - **Edge lists**: [`check`] each part, and merge.
//!
//! ```
//! use ostov::{Builder, Edge, Metric, Points, Tree, parts};
//!
//! let values = [0, 10, 1, 13];
//! let known = vec![Edge { weight: 10.0, low: 0, high: 1 }, Edge { weight: 12.0, low: 2, high: 3 }];
//! let (points, known) = (Points::new(&values, 1)?, Tree::from_edges(4, known, None)?);
//! let tree = parts::join(Builder::new(), points, Metric::Euclidean, &known, 2)?;
//!
//! assert_eq!(tree, ostov::spanning_tree(points, Metric::Euclidean)?);
//! # Ok::<(), ostov::Error>(())
//! ```

mod atlas;
mod borders;
mod chart;
mod cuts;
mod forests;
#[cfg(test)]
mod tests;

pub use atlas::Atlas;
pub use chart::{Chart, Groups};
pub use cuts::Cuts;
pub use forests::{Checked, check, count_items, finish, merge};

use crate::mst::Task;
use crate::{Builder, Error, Items, Metric, Tree};

/// Whether points under this metric can be dealt to cells: if it is a norm, or grows with one.
pub fn has_cells(metric: Metric) -> bool {
    metric.has_space()
}

/// The tree of `items`, given the `known` forest that is made of the tree of the rows before
/// `split` and the tree of the rest. Only pairs with one row on each side are looked at, unless a
/// new build is faster.
///
/// # Errors
/// If `known` has another number of items or a side is empty, and as for
/// [`Builder::spanning_tree`].
pub fn join<'a>(
    builder: Builder,
    items: impl Into<Items<'a>>,
    metric: Metric,
    known: &Tree,
    split: usize,
) -> Result<Tree, Error> {
    let items = &items.into();
    check_count("known rows", known.items, items.count())?;
    if !(1..known.items).contains(&split) {
        let expected = "above 0 and below the number of items";
        return Err(Error::BadParameter { name: "split", value: split as f64, expected });
    }
    builder.measure(items, metric, Task::Join { known, split })
}

fn check_count(what: &'static str, count: usize, items: usize) -> Result<(), Error> {
    if count == items { Ok(()) } else { Err(Error::WrongCount { what, count, items }) }
}
