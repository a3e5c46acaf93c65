//! Everything that can go wrong.

use crate::{Algorithm, MAX_ITEMS, Metric};

/// Why a tree could not be built or cut. Rows and columns count from 0.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("there are no items")]
    NoItems,
    #[error("the items have no columns")]
    NoColumns,
    #[error("{items} items are more than the limit of {MAX_ITEMS}")]
    TooManyItems { items: usize },
    #[error("{values} values do not fill whole rows of {columns}")]
    Ragged { values: usize, columns: usize },
    #[error("row {row}, column {column}: {value:?} {fault}")]
    BadValue { row: usize, column: usize, value: f64, fault: ValueFault },
    #[error("row {row} {fault}")]
    BadRow { row: usize, fault: RowFault },
    #[error(
        "rows {} and {} differ in column {column}, but their distance vanishes in float64; \
         rescale or round the data", rows.0, rows.1
    )]
    OutOfRange { rows: (usize, usize), column: usize },
    #[error("the table is square and symmetric with a zero diagonal, like a distance matrix")]
    DistanceMatrix,

    #[error("unknown metric {0:?}; choose from {names}", names = Metric::NAMES.join(", "))]
    UnknownMetric(String),
    #[error("unknown algorithm {0:?}; choose from {names}", names = Algorithm::NAMES.join(", "))]
    UnknownAlgorithm(String),
    #[error("{option} does not apply to the {metric} metric")]
    UnusedOption { option: &'static str, metric: Metric },
    #[error("{name} must be {expected}, not {value}")]
    BadParameter { name: &'static str, value: f64, expected: &'static str },

    #[error("cannot make {clusters} clusters of {items} items; choose from 1 to {items}")]
    BadClusterCount { clusters: usize, items: usize },
    #[error("the forest has {parts} separate parts, which no edge up to its max_distance joins")]
    Disconnected { parts: usize },
    #[error("cannot cut at {threshold}: the tree stops at a max_distance of {max_distance}")]
    AboveMaxDistance { threshold: f64, max_distance: f64 },
    #[error("edge {index} is out of range, out of order, or closes a cycle")]
    BadEdge { index: usize },

    #[error("cancelled")]
    Cancelled,
    #[error("could not start threads: {0}")]
    Threads(String),
}

/// What is wrong with a single value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum ValueFault {
    #[error("is not a finite number")]
    NotFinite,
    #[error("is too large: its distances would overflow float64; rescale the data")]
    TooLarge,
    #[error(
        "is the nearest float64 to the integer there; subtract an offset, or convert to floats"
    )]
    InexactInteger,
}

/// Why a row has no distance to the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum RowFault {
    #[error("is a zero vector, which has no cosine distance")]
    Zero,
    #[error("is constant, so it has no correlation")]
    Constant,
}
