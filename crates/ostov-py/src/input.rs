//! Items as the Python half hands them over: see `python/ostov/_items.py`.

use numpy::PyReadonlyArray2;
use ostov::{Categories, Error, Graph, Metric};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyList;

use crate::arrays::{Ends, Numbers};

#[derive(FromPyObject)]
pub struct Input<'py> {
    pub values: Values<'py>,
    pub names: Names<'py>,
}

impl<'py> Input<'py> {
    /// `data` as it is, if it is a plain array that the metric reads in place.
    pub fn borrow(data: &Bound<'py, PyAny>, metric: Metric) -> Option<Self> {
        let numbers = Numbers::borrow(data).filter(|numbers| !numbers.shape().contains(&0))?;
        let needs_reading = match kind(metric) {
            // A NaN is a missing call.
            "profiles" => numbers.are_floats,
            kind => kind == "strings",
        };
        (!needs_reading).then(|| Self { values: Values::Numbers(numbers), names: Names::default() })
    }

    pub fn convert(data: &Bound<'py, PyAny>, metric: Option<&Bound<'py, PyAny>>) -> PyResult<Self> {
        static AS_ITEMS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        AS_ITEMS.import(data.py(), "ostov._read", "as_items")?.call1((data, metric))?.extract()
    }
}

/// Which reader of `python/ostov/_read.py` suits the metric.
pub fn kind(metric: Metric) -> &'static str {
    match metric {
        Metric::Haversine { .. } => "places",
        Metric::Mismatches { .. } | Metric::Hamming { .. } => "categories",
        Metric::Alleles { .. } => "profiles",
        Metric::Snps { .. } | Metric::Levenshtein => "strings",
        Metric::Precomputed => "matrix",
        _ => "vectors",
    }
}

#[derive(FromPyObject)]
pub enum Values<'py> {
    Numbers(Numbers<'py>),
    List(Bound<'py, PyList>),
    Cells(Cells<'py>),
    Edges(Edges<'py>),
}

#[derive(FromPyObject)]
pub struct Cells<'py> {
    codes: PyReadonlyArray2<'py, u32>,
    texts: Vec<PyBackedStr>,
}

impl Cells<'_> {
    pub fn categories(&self, are_alleles: bool) -> Categories {
        let codes = self.codes.as_array();
        let new = if are_alleles { Categories::alleles } else { Categories::new };
        let mut table = new(codes.ncols());
        for row in codes.rows() {
            table.push_row(row.iter().map(|&code| self.texts[code as usize].as_str()));
        }
        table
    }
}

#[derive(FromPyObject)]
pub struct Edges<'py> {
    pub ends: Ends<'py>,
    pub weights: Numbers<'py>,
    pub n_items: Option<usize>,
}

impl Edges<'_> {
    pub fn graph(&self) -> Result<Graph<'_>, Error> {
        let graph = self.weights.graph(&self.ends)?;
        self.n_items.map_or(Ok(graph), |items| graph.items(items))
    }
}

/// What messages call rows and columns: by default, their numbers.
#[derive(Default, FromPyObject)]
pub struct Names<'py>(Option<Bound<'py, PyAny>>);

impl Names<'_> {
    pub fn ids(&self) -> PyResult<Option<Bound<'_, PyAny>>> {
        self.0.as_ref().map_or(Ok(None), |names| Ok(names.getattr("ids")?.extract()?))
    }

    /// The `ids` or the `titles`, where they are text.
    pub fn texts(&self, field: &str) -> PyResult<Option<Vec<String>>> {
        self.0.as_ref().map_or(Ok(None), |names| names.getattr(field)?.extract())
    }

    pub fn id_title(&self) -> PyResult<Option<String>> {
        self.0.as_ref().map_or(Ok(None), |names| names.getattr("id_title")?.extract())
    }

    pub fn row(&self, row: usize) -> PyResult<String> {
        self.ask("row", row)
    }

    pub fn pair(&self, rows: (usize, usize)) -> PyResult<String> {
        Ok(format!("{} and {}", self.row(rows.0)?, self.row(rows.1)?))
    }

    pub fn column(&self, column: usize) -> PyResult<String> {
        self.ask("column", column)
    }

    fn ask(&self, method: &str, number: usize) -> PyResult<String> {
        match &self.0 {
            Some(names) => names.call_method1(method, (number,))?.extract(),
            None => Ok(number.to_string()),
        }
    }
}
