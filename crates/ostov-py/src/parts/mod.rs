//! The tasks of `ostov.dask`: the steps of `ostov::parts`, on arrays.

pub mod forest;

use numpy::{PyArray1, PyReadonlyArray1};
use ostov::parts::{self, Atlas, Chart, Cuts};
use ostov::{Algorithm, Builder, Error, Metric, MetricOptions, Points, Weighting};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde::Serialize;
use serde::de::DeserializeOwned;

use self::forest::{Forest, Given, Rows, export, import, in_part, in_whole};
use crate::arguments::{self, Sides};
use crate::arrays::Numbers;
use crate::build::{Call, Known, metric_options};
use crate::error::{Failure, exception};
use crate::input::{Edges, Names};
use crate::settings::Settings;
use crate::tree::Tree;

type Object<'py> = Bound<'py, PyAny>;
type Indices<'py> = Bound<'py, PyArray1<u32>>;

/// The options of a build in parts, and its steps. Cuts, charts, groups and atlases travel as bytes.
#[pyclass(module = "ostov._native", frozen)]
pub struct Solver {
    settings: Settings,
    /// None for an edge list.
    metric: Option<Py<PyAny>>,
    /// None for a function, too.
    named: Option<Metric>,
    options: MetricOptions,
    sides: Option<Sides>,
}

#[pymethods]
impl Solver {
    #[new]
    #[pyo3(signature = (
        metric, algorithm, max_distance, n_jobs, similarity, *,
        p=None, r#box=None, unit=None, tolerance=None, packed=false, min_called=None
    ))]
    #[allow(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
    fn new(
        metric: Option<Object>,
        algorithm: &str,
        max_distance: Option<f64>,
        n_jobs: Option<isize>,
        similarity: bool,
        p: Option<f64>,
        r#box: Option<Sides>,
        unit: Option<&str>,
        tolerance: Option<f64>,
        packed: bool,
        min_called: Option<f64>,
    ) -> PyResult<Self> {
        let settings = Settings::new(algorithm, max_distance, 1, n_jobs, similarity)?;
        let options = metric_options(p, unit, tolerance, packed, min_called)?;
        let named =
            metric.as_ref().map_or(Ok(None), |metric| arguments::metric(Some(metric), &options))?;
        Ok(Self { settings, metric: metric.map(Bound::unbind), named, options, sides: r#box })
    }

    /// The metric's own name, if it has one.
    #[getter]
    fn name(&self) -> Option<String> {
        self.named.map(|metric| metric.to_string())
    }

    #[getter]
    fn has_cells(&self) -> bool {
        self.named.is_some_and(parts::has_cells)
    }

    /// The tree of a part.
    fn span<'py>(&self, data: &Object<'py>, rows: Rows) -> PyResult<Forest<'py>> {
        let (tree, rows) = (self.tree(data, None)?, rows.as_slice()?);
        Ok(export(data.py(), tree.edges().iter().map(|edge| in_whole(&tree, rows, edge))))
    }

    /// Those edges of a part's tree that join its two `sides`. If their forests are `known`, the
    /// side that is false comes first.
    #[pyo3(signature = (data, rows, sides, known=None))]
    fn across<'py>(
        &self,
        data: &Object<'py>,
        rows: Rows,
        sides: PyReadonlyArray1<bool>,
        known: Option<Vec<Given>>,
    ) -> PyResult<Forest<'py>> {
        let (rows, sides) = (rows.as_slice()?, sides.as_slice()?);
        let local = |forests: Vec<Given>| {
            let edges = import(&forests)?;
            self.run(data.py(), |builder| {
                let edges = edges.into_iter().map(|edge| in_part(rows, edge)).collect();
                parts::finish(builder, rows.len(), edges, Weighting::default())
            })
        };
        let (known, split) = (known.map(local).transpose()?, sides.partition_point(|side| !side));
        let tree = self.tree(data, known.as_ref().map(|forest| Known { forest, split }))?;
        let edges = tree
            .edges()
            .iter()
            .filter(|edge| sides[edge.low as usize] != sides[edge.high as usize]);
        Ok(export(data.py(), edges.map(|edge| in_whole(&tree, rows, edge))))
    }

    fn cuts(&self, py: Python, sample: Numbers, cells: usize) -> PyResult<Vec<u8>> {
        self.on_points(py, &sample, |points, metric| Ok(encode(&Cuts::new(points, metric, cells)?)))
    }

    /// The rows in each run of cells, given the `ends` of the runs.
    fn deal<'py>(
        &self,
        py: Python<'py>,
        cuts: &[u8],
        data: Numbers,
        ends: Vec<usize>,
    ) -> PyResult<Vec<Indices<'py>>> {
        let dealt = self.on_points(py, &data, |points, metric| {
            decode::<Cuts>(cuts)?.deal(points, metric, &ends)
        })?;
        Ok(dealt.into_iter().map(|rows| PyArray1::from_vec(py, rows)).collect())
    }

    /// A cell's tree, its chart, the leaders of its groups, and the groups.
    fn chart<'py>(
        &self,
        data: &Object<'py>,
        rows: Rows,
    ) -> PyResult<(Forest<'py>, Vec<u8>, Indices<'py>, Vec<u8>)> {
        let (py, tree, rows) = (data.py(), self.tree(data, None)?, rows.as_slice()?);
        let (chart, groups) = self
            .on_points(py, &data.extract()?, |points, metric| Chart::new(points, metric, &tree))?;
        let forest = export(py, tree.edges().iter().map(|edge| in_whole(&tree, rows, edge)));
        Ok((forest, encode(&chart), PyArray1::from_slice(py, groups.leaders()), encode(&groups)))
    }

    /// An empty cell has no chart.
    fn atlas(&self, charts: Vec<Option<Bound<PyBytes>>>, leaders: &Object) -> PyResult<Vec<u8>> {
        let tree = self.tree(leaders, None)?;
        let charts =
            Vec::from_iter(charts.iter().map(|chart| chart.as_ref().map(|chart| chart.as_bytes())));
        self.on_points(leaders.py(), &leaders.extract()?, |points, metric| {
            let charts = charts.into_iter().map(|chart| chart.map_or(Ok(Chart::default()), decode));
            let charts = charts.collect::<Result<Vec<_>, _>>()?;
            Ok(encode(&Atlas::new(&charts, points, metric, &tree)?))
        })
    }

    /// The rows that visit each other cell and, under its own number, those that meet visitors.
    fn borders<'py>(
        &self,
        py: Python<'py>,
        atlas: &[u8],
        cell: usize,
        data: Numbers,
        groups: &[u8],
    ) -> PyResult<Vec<(usize, Indices<'py>)>> {
        let borders = self.on_points(py, &data, |points, metric| {
            decode::<Atlas>(atlas)?.borders(cell, points, metric, &decode(groups)?)
        })?;
        Ok(borders.into_iter().map(|(other, rows)| (other, PyArray1::from_vec(py, rows))).collect())
    }

    /// A part of an edge list as distances, or only their forest, and one more than its highest item.
    fn check<'py>(
        &self,
        py: Python<'py>,
        edges: Edges,
        merged: bool,
    ) -> PyResult<(Forest<'py>, usize)> {
        let graph = edges.graph().map_err(exception)?;
        let (edges, items) = self.run(py, |builder| {
            let parts::Checked { edges, items } = parts::check(graph, self.weighting())?;
            Ok((if merged { parts::merge(builder, edges)? } else { edges }, items))
        })?;
        Ok((export(py, edges.iter().copied()), items))
    }

    #[staticmethod]
    fn count_items(items: usize, rows: usize) -> PyResult<usize> {
        parts::count_items(items, rows).map_err(exception)
    }

    fn merge<'py>(&self, py: Python<'py>, forests: Vec<Given>) -> PyResult<Forest<'py>> {
        let edges = import(&forests)?;
        Ok(export(py, self.run(py, |builder| parts::merge(builder, edges))?.iter().copied()))
    }

    /// The last merge, on every core.
    #[pyo3(signature = (n_items, forests, ids=None))]
    fn finish(
        &self,
        py: Python,
        n_items: usize,
        forests: Vec<Given>,
        ids: Option<Object>,
    ) -> PyResult<Tree> {
        let edges = import(&forests)?;
        let tree = self.run(py, |builder| {
            parts::finish(builder.threads(0), n_items, edges, self.weighting())
        })?;
        Tree::new(tree, ids, self.named)
    }
}

impl Solver {
    fn weighting(&self) -> Weighting {
        let shares = matches!(self.named, Some(Metric::Hamming { .. }));
        Weighting { shares, ..self.settings.weighting() }
    }

    fn tree(&self, data: &Object, known: Option<Known>) -> PyResult<ostov::Tree> {
        let metric = self.metric.as_ref().map(|metric| metric.bind(data.py()));
        let sides = self.sides.as_ref().map(|sides| sides.0.as_slice());
        let call = Call { settings: self.settings, metric, options: self.options, sides };
        Ok(call.tree(data, known)?.tree)
    }

    /// A merge. Only an edge list's takes the user's algorithm.
    fn run<T: Send>(
        &self,
        py: Python,
        merge: impl FnOnce(Builder) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let merged = self.settings.run(py, |builder| {
            merge(if self.metric.is_some() { builder.algorithm(Algorithm::Auto) } else { builder })
        });
        merged.map_err(|failure: Failure| failure.exception(&Names::default()))
    }

    fn on_points<T: Send>(
        &self,
        py: Python,
        data: &Numbers,
        work: impl FnOnce(Points, Metric) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let metric =
            self.named.ok_or_else(|| PyValueError::new_err("cells need a named metric"))?;
        let in_box = |points| {
            self.sides.iter().try_fold(points, |points: Points, sides| points.in_box(&sides.0))
        };
        let points = data.points().and_then(in_box).map_err(exception)?;
        py.detach(|| work(points, metric)).map_err(exception)
    }
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("numbers and lists of known length can be encoded")
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    postcard::from_bytes(bytes).map_err(|cause| Error::Damaged(cause.to_string()))
}
