//! Pictures and an interactive page of an [`ostov`] tree and its clusters.
//!
//! ```
//! use ostov::{Cut, Metric, Points};
//! use ostov_report::{Layout, Scene};
//!
//! let points = Points::new(&[0.0, 0.0, 0.0, 1.0, 4.0, 4.0, 5.0, 4.0], 2)?;
//! let tree = ostov::spanning_tree(points, Metric::Euclidean)?;
//! let clustering = tree.cut(Cut::Clusters(2))?;
//! let layout = Layout::of_points(points, &["x", "y"], Metric::Euclidean)
//!     .unwrap_or_else(|| Layout::of_tree(&tree));
//!
//! let mut svg = Vec::new();
//! Scene::new(&tree, &layout).labels(clustering.labels()).title("Four points").write_svg(&mut svg)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Layout`], [`Palette`], [`Dendrogram`] and [`spacing_curve`] hold what the panels show, for
//! drawing them by other means.
#![warn(missing_docs)]

mod clusters;
mod dendrogram;
mod layout;
mod page;
mod palette;
mod picture;
mod scene;
mod spacing;

pub use dendrogram::{Dendrogram, Leaf, Segment};
pub use layout::Layout;
pub use palette::Palette;
pub use scene::{Scene, unit};
pub use spacing::{spacing_curve, suggested_cut};
