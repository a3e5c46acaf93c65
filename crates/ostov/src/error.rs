//! Everything that can go wrong.

use crate::{Algorithm, Device, MAX_ITEMS, Metric, Selection, Unit};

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
    #[error("column {column} {fault}")]
    BadColumn { column: usize, fault: ColumnFault },
    #[error("places need two columns, latitude and longitude, not {columns}")]
    NotPlaces { columns: usize },
    #[error("box has {sides} sides, but the points have {columns} columns")]
    BoxSides { sides: usize, columns: usize },
    #[error("the {metric} metric cannot measure {items}")]
    WrongItems { metric: Metric, items: &'static str },
    #[error("the table is square and symmetric with a zero diagonal, like a distance matrix")]
    DistanceMatrix,

    #[error("a distance matrix must be square, not {rows} by {columns}")]
    NotSquare { rows: usize, columns: usize },
    #[error("{values} values are not a condensed matrix, which has n (n - 1) / 2")]
    NotCondensed { values: usize },
    #[error(
        "the matrix is not symmetric: items {} and {} are {:?} apart one way and {:?} the other",
        rows.0, rows.1, values.0, values.1
    )]
    Asymmetric { rows: (usize, usize), values: (f64, f64) },
    #[error("item {row} is {value:?} from itself, not 0; are the numbers similarities?")]
    BadDiagonal { row: usize, value: f64 },
    #[error("items {} and {}: {value:?} is not a finite number", rows.0, rows.1)]
    BadDistance { rows: (usize, usize), value: f64 },
    #[error("distance {index} is an integer that float64 would round; convert to floats")]
    InexactDistance { index: usize },
    #[error("edge {index} names item {item}, but items are numbered from 0 to {}", items - 1)]
    BadItem { index: usize, item: i64, items: usize },
    #[error(
        "item {highest} is far beyond the {edges} edges, and every lower number would be an item \
         too; give such numbers as text ids, or state the number of items"
    )]
    SparseNumbers { highest: usize, edges: usize },
    #[error("there are {} sources, {} targets and {} weights", .0[0], .0[1], .0[2])]
    UnequalLengths([usize; 3]),

    #[error("unknown metric {0:?}; choose from {names}", names = Metric::NAMES.join(", "))]
    UnknownMetric(String),
    #[error("unknown algorithm {0:?}; choose from {names}", names = Algorithm::NAMES.join(", "))]
    UnknownAlgorithm(String),
    #[error("unknown device {0:?}; choose from {names}", names = Device::NAMES.join(", "))]
    UnknownDevice(String),
    #[error(
        "the cuda device does not take {0}; it runs kruskal or auto on points under euclidean, \
         sqeuclidean, seuclidean, mahalanobis, cosine or correlation"
    )]
    NotOnGpu(String),
    #[error("unknown unit {0:?}; choose from {names}", names = Unit::NAMES.join(", "))]
    UnknownUnit(String),
    #[error("{option} does not apply to the {metric} metric")]
    UnusedOption { option: &'static str, metric: Metric },
    #[error("{name} must be {expected}, not {value}")]
    BadParameter { name: &'static str, value: f64, expected: &'static str },

    #[error("cannot make {clusters} clusters of {items} items; choose from 1 to {items}")]
    BadClusterCount { clusters: usize, items: usize },
    #[error("the forest has {parts} separate parts, which none of its edges joins")]
    Disconnected { parts: usize },
    #[error("cannot cut at {threshold}: the tree stops at a max_distance of {max_distance}")]
    AboveMaxDistance { threshold: f64, max_distance: f64 },
    #[error(
        "hamming is a share from 0 to 1, so {0} would join everything; mismatches is the count"
    )]
    ShareThreshold(f64),
    #[error("a dendrogram needs distances, and these weights are similarities")]
    Similarities,
    #[error("this cut needs the whole tree, which stops at a max_distance of {max_distance}")]
    StoppedEarly { max_distance: f64 },
    #[error("items {} and {}: HDBSCAN has no density for a weight of {weight:?}, below 0", rows.0, rows.1)]
    NegativeWeight { rows: (usize, usize), weight: f64 },
    #[error("unknown cluster_selection_method {0:?}; choose from {names}", names = Selection::NAMES.join(", "))]
    UnknownSelection(String),
    #[error("there is no row {row} among {items} items")]
    NoSuchItem { row: usize, items: usize },
    #[error("there are {count} {what} for {items} items")]
    WrongCount { what: &'static str, count: usize, items: usize },
    #[error("edge {index} is out of range, out of order, or closes a cycle")]
    BadEdge { index: usize },

    #[error("the id {0:?} is used twice")]
    RepeatedId(String),
    #[error("the saved items have {}, so new ones must too", if *has_ids { "ids" } else { "no ids" })]
    MixedIds { has_ids: bool },
    #[error("the saved items have a column {0:?}, but the new ones do not")]
    MissingColumn(String),
    #[error("the new items have a column {0:?} too many")]
    ExtraColumn(String),
    #[error("there are {columns} columns, where {expected} are needed")]
    ColumnCount { columns: usize, expected: usize },
    #[error("these are {rows}, where {expected} are needed")]
    WrongRows { rows: &'static str, expected: &'static str },
    #[error("no number type holds both the saved values and the new ones")]
    MixedNumbers,
    #[error("only the tree was saved, which under min_samples is not enough to add to")]
    TreeOnly,
    #[error("the saved cut {cut} would no longer fit: {cause}; drop that cut to add these items")]
    CutNoLongerFits { cut: String, cause: Box<Error> },
    #[error("the saved file is damaged: {0}")]
    Damaged(String),
    #[error("the file has format {version}, but this release reads format {known}; upgrade ostov")]
    NewerFormat { version: u32, known: u32 },

    #[error("mail between shards was lost or repeated, or the edges changed during the run")]
    StrayMail,
    #[error("cancelled")]
    Cancelled,
    #[error("could not start threads: {0}")]
    Threads(String),
    #[error("cannot use the GPU: {0}")]
    Gpu(String),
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
    #[error("is not a latitude, from -90 to 90 degrees")]
    NotLatitude,
    #[error("is not a longitude, from -360 to 360 degrees")]
    NotLongitude,
    #[error("is not a byte of packed bits, from 0 to 255")]
    NotByte,
    #[error("is not an allele number; a missing call is 0")]
    NotAllele,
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
    #[error("has length {length}, but the first has length {expected}")]
    Length { length: usize, expected: usize },
    #[error(
        "has calls at only {called} of {sites} sites, fewer than min_called allows, so it could \
         join unrelated items"
    )]
    FewCalls { called: usize, sites: usize },
}

/// Why a column cannot be scaled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum ColumnFault {
    #[error("is constant, so it has no standard deviation")]
    Constant,
    #[error("is a linear function of the columns before it, so the covariance has no inverse")]
    Dependent,
}
