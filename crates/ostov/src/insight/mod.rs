//! What a tree tells about its clusters: where to cut, why two items are joined, and what each
//! cluster is like.

mod outline;
mod scan;
mod walk;

pub use outline::{Neighbour, Outline};
pub use scan::Candidate;
pub use walk::{Path, Visit};
