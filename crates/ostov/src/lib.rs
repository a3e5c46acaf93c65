//! Clustering by exact minimum spanning tree.
//!
//! Items and a distance go in and their minimum spanning tree is built. Removing its k − 1
//! heaviest edges leaves the k clusters of greatest spacing.
//!
//! ```
//! use ostov::{Cut, Metric, Points};
//!
//! let coordinates = [0.0, 0.0, 0.0, 1.0, 4.0, 4.0, 5.0, 4.0];
//! let tree = ostov::spanning_tree(Points::new(&coordinates, 2)?, Metric::Euclidean)?;
//! let clustering = tree.cut(Cut::Clusters(2))?;
//!
//! assert_eq!(clustering.labels(), [0, 0, 1, 1]);
//! assert_eq!(clustering.spacing().unwrap().distance, 5.0);
//! # Ok::<(), ostov::Error>(())
//! ```
//!
//! Items are [`Points`], [`Strings`], a [`Condensed`] matrix, or anything at all with
//! [`Builder::spanning_tree_by`]. Pairs that are already scored make a [`Graph`] or, if they do not
//! fit in memory, an [`EdgeStream`]. A [`Catalogue`] keeps items with their tree, to save them and add more.
//!
//! [`Builder`] sets the algorithm, the threads, an early stop and a progress callback. Neither the
//! algorithm nor the threads change the result: edges are ordered by distance, then lower row,
//! then higher row, which makes the tree unique.
#![warn(missing_docs)]

mod bound;
mod builder;
mod catalogue;
mod coordinates;
mod cut;
mod device;
mod edge;
mod error;
pub mod ghs;
mod insight;
mod items;
mod kdtree;
mod kernel;
mod linkage;
mod metric;
mod mst;
pub mod parts;
mod reach;
mod run;
mod sample;
mod scaling;
mod sets;
mod sort;
mod stream;
#[cfg(test)]
mod testing;
mod tree;
mod weighting;

pub use builder::{Builder, spanning_forest, spanning_tree};
pub use catalogue::{Batch, Catalogue, Change, Event, Numbering, Reading, Recipe, Rows, Table};
pub use cut::{Clustering, Condensation, Cut, Densities, Hdbscan, NOISE, Selection, Spacing};
pub use device::Device;
pub use edge::Edge;
pub use error::{ColumnFault, Error, RowFault, ValueFault};
pub use insight::{Candidate, Neighbour, Outline, Path, Visit};
pub use items::{Categories, Condensed, Element, Graph, ItemNumber, Items, Points, Strings, names};
pub use metric::{Metric, MetricOptions, Rounding, Unit};
pub use mst::Algorithm;
pub use stream::EdgeStream;
pub use tree::Tree;
pub use weighting::Weighting;

/// The most items that one tree holds.
pub const MAX_ITEMS: usize = 1_000_000_000;

/// The one of the `choices` that has this name, in any letter case.
fn choice<T: Copy>(name: &str, names: &[&str], choices: &[T]) -> Option<T> {
    names.iter().position(|known| known.eq_ignore_ascii_case(name)).map(|index| choices[index])
}
