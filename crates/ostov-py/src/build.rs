//! The two ways to a `Tree`.

use ostov::{Builder, Error, Items, Metric, MetricOptions, Points, Strings, parts};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::arguments::{self, Sides};
use crate::error::{Failure, exception};
use crate::function;
use crate::input::{Edges, Input, Names, Values};
use crate::settings::Settings;
use crate::tree::Tree;

/// Build the exact minimum spanning tree of the items in `data`.
///
/// Parameters
/// ----------
/// data : array, list, data frame or sparse matrix
///     One item per row; 1-D numbers are points on a line. A C-contiguous array of floats or
///     integers is read in place, so no other thread may write to it during the call.
///     A data frame's id column, or else its index, becomes `Tree.ids`.
/// metric : str or callable, optional
///     A name such as "cosine", "haversine", "jaccard", "alleles" or "levenshtein";
///     "precomputed" for a square, condensed or sparse matrix; or a function of two items.
///     By default Euclidean, and then a table that looks like a distance matrix is refused.
/// algorithm : {"auto", "kruskal", "prim", "boruvka"}
///     All return the same edges.
/// max_distance : float, optional
///     Stop early: find only the edges up to this distance, or down to this similarity.
/// min_samples : int
///     Above 1, build the tree of mutual reachability, for `Tree.hdbscan`: no edge is shorter than
///     the distance from either end to its `min_samples`-th nearest item, itself included.
/// n_jobs : int, optional
///     The number of threads. None and -1 are every core, -2 all but one.
/// similarity : bool
///     For "precomputed" and functions: higher numbers are closer.
/// p : float, optional
///     The exponent of "minkowski", by default 2.
/// box : float or sequence of floats, optional
///     The sides of a periodic box: one for all columns, or one for each, where `inf` is open.
/// unit : {"km", "m", "mi", "deg", "arcsec"}, optional
///     The unit of "haversine", by default "km".
/// tolerance : float, optional
///     Under "mismatches" and "hamming", a coordinate counts when it differs by more.
/// packed : bool
///     The rows are bits, packed by `numpy.packbits`.
/// min_called : float, optional
///     Under "alleles" and "snps", the least share of sites that an item must have called,
///     by default 0.5.
/// device : {"cpu", "cuda"}
///     "cuda" filters the pairs of wide data on an NVIDIA GPU, for Euclidean, cosine and
///     correlation. The edges are the same. "auto" keeps narrow or small data on the processor.
///
/// Returns
/// -------
/// Tree
#[pyfunction]
#[pyo3(signature = (
    data, metric=None, algorithm="auto", max_distance=None, min_samples=1, n_jobs=None, *,
    similarity=false, p=None, r#box=None, unit=None, tolerance=None, packed=false, min_called=None,
    device="cpu"
))]
#[allow(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
pub fn spanning_tree(
    data: &Bound<'_, PyAny>,
    metric: Option<&Bound<'_, PyAny>>,
    algorithm: &str,
    max_distance: Option<f64>,
    #[pyo3(from_py_with = arguments::min_samples)] min_samples: usize,
    n_jobs: Option<isize>,
    similarity: bool,
    p: Option<f64>,
    r#box: Option<Sides>,
    unit: Option<&str>,
    tolerance: Option<f64>,
    packed: bool,
    min_called: Option<f64>,
    device: &str,
) -> PyResult<Tree> {
    let settings =
        Settings::new(algorithm, max_distance, min_samples, n_jobs, similarity)?.on(device)?;
    let options = metric_options(p, unit, tolerance, packed, min_called)?;
    let sides = r#box.as_ref().map(|sides| sides.0.as_slice());
    Call { settings, metric, options, sides }.tree(data, None)
}

/// The arguments of `spanning_tree`, but for the data.
pub struct Call<'a, 'py> {
    pub settings: Settings,
    pub metric: Option<&'a Bound<'py, PyAny>>,
    pub options: MetricOptions,
    pub sides: Option<&'a [f64]>,
}

/// The trees of the rows before `split` and of the rest, which spare a build their pairs.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    pub forest: &'a ostov::Tree,
    pub split: usize,
}

impl<'py> Call<'_, 'py> {
    /// With a function, the pairs of the `known` trees are left out altogether.
    pub fn tree(&self, data: &Bound<'py, PyAny>, known: Option<Known>) -> PyResult<Tree> {
        let Self { settings, metric, options, sides } = *self;
        let Some(named) = arguments::metric(metric, &options)? else {
            if options != MetricOptions::default() || sides.is_some() {
                return Err(PyValueError::new_err(
                    "a function takes none of the named metrics' options: \
                     bind its own with functools.partial",
                ));
            }
            let Input { values, names } = Input::convert(data, metric)?;
            let (Values::List(items), Some(distance)) = (values, metric) else {
                unreachable!("a function's items come as a list")
            };
            let split = known.map(|known| known.split);
            let built = function::spanning_tree(&settings, &items, distance, &names, split);
            return finish(built, &names, None);
        };

        let input = Input::borrow(data, named).map_or_else(|| Input::convert(data, metric), Ok)?;
        let is_default = metric.is_none();
        let request = Request { settings, metric: named, options, sides, is_default };
        finish(request.build(data.py(), &input.values, known), &input.names, Some(named))
    }
}

/// Build the exact minimum spanning forest of an edge list.
///
/// Of repeated pairs the closest counts. A pair of an item with itself only declares the item.
///
/// Parameters
/// ----------
/// sources, targets : arrays, lists or columns
///     The ends of each edge: item numbers from 0, or strings. Strings are numbered by first
///     appearance, and become `Tree.ids`.
/// weights : array, list or column
///     Zero and negative weights are edges too.
/// n_items : int, optional
///     The number of items, by default the highest number and one. It is needed if that is far
///     beyond the number of edges, since such numbers are more often ids than rows.
/// similarity : bool
///     Higher weights are closer.
/// algorithm, max_distance, min_samples, n_jobs
///     As in `spanning_tree`. An item with fewer than `min_samples - 1` neighbours has no edges.
///
/// Returns
/// -------
/// Tree
#[pyfunction]
#[pyo3(signature = (
    sources, targets, weights, n_items=None, similarity=false, algorithm="auto", *,
    max_distance=None, min_samples=1, n_jobs=None
))]
#[allow(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
pub fn spanning_forest(
    sources: &Bound<'_, PyAny>,
    targets: &Bound<'_, PyAny>,
    weights: &Bound<'_, PyAny>,
    n_items: Option<&Bound<'_, PyAny>>,
    similarity: bool,
    algorithm: &str,
    max_distance: Option<f64>,
    #[pyo3(from_py_with = arguments::min_samples)] min_samples: usize,
    n_jobs: Option<isize>,
) -> PyResult<Tree> {
    let py = sources.py();
    let settings = Settings::new(algorithm, max_distance, min_samples, n_jobs, similarity)?;
    let arguments = (sources, targets, weights, n_items);
    let input = py.import("ostov._graph")?.call_method1("as_edges", arguments)?;
    let (edges, names) = (input.getattr("values")?.extract()?, input.getattr("names")?.extract()?);
    finish(forest(py, &settings, &edges), &names, None)
}

pub fn metric_options(
    p: Option<f64>,
    unit: Option<&str>,
    tolerance: Option<f64>,
    packed: bool,
    min_called: Option<f64>,
) -> PyResult<MetricOptions> {
    let unit = unit.map(str::parse).transpose().map_err(exception)?;
    Ok(MetricOptions { p, unit, tolerance, packed, min_called })
}

fn finish(
    built: Result<ostov::Tree, Failure>,
    names: &Names,
    metric: Option<Metric>,
) -> PyResult<Tree> {
    Tree::new(built.map_err(|failure| failure.exception(names))?, names.ids()?, metric)
}

pub fn forest(py: Python, settings: &Settings, edges: &Edges) -> Result<ostov::Tree, Failure> {
    let graph = edges.graph()?;
    settings.run(py, |builder| builder.spanning_forest(graph))
}

/// A build under a metric that has a name.
pub struct Request<'a> {
    pub settings: Settings,
    pub metric: Metric,
    pub options: MetricOptions,
    pub sides: Option<&'a [f64]>,
    /// Whether the user named no metric.
    pub is_default: bool,
}

impl<'a> Request<'a> {
    fn build(
        &self,
        py: Python,
        values: &Values,
        known: Option<Known>,
    ) -> Result<ostov::Tree, Failure> {
        self.refuse_unused_options(values)?;
        let Self { ref settings, metric, .. } = *self;
        let span = |builder: Builder, items: Items| match known {
            Some(Known { forest, split }) => parts::join(builder, items, metric, forest, split),
            None => builder.spanning_tree(items, metric),
        };
        let of_points = |points: Points| {
            settings.run(py, |builder| span(builder, self.prepare(points)?.into()))
        };
        match values {
            Values::Numbers(numbers) if metric == Metric::Precomputed && numbers.is_flat() => {
                let matrix = numbers.condensed()?;
                settings.run(py, |builder| span(builder, matrix.into()))
            }
            Values::Numbers(numbers) => of_points(numbers.points()?),
            Values::Cells(cells) => {
                let table = cells.categories(matches!(metric, Metric::Alleles { .. }));
                of_points(table.points()?)
            }
            Values::List(list) => {
                let strings: Vec<PyBackedStr> = list.extract()?;
                settings.run(py, |builder| span(builder, Strings::new(&strings)?.into()))
            }
            Values::Edges(edges) => forest(py, settings, edges),
        }
    }

    /// The points in their box, unless they may be a distance matrix.
    pub fn prepare<'p>(&self, points: Points<'p>) -> Result<Points<'p>, Error>
    where
        'a: 'p,
    {
        if self.is_default {
            points.refuse_distance_matrix()?;
        }
        self.sides.map_or(Ok(points), |sides| points.in_box(sides))
    }

    /// The library cannot tell: it sees text cells and booleans as numbers, and a box only
    /// around points.
    pub fn refuse_unused_options(&self, values: &Values) -> Result<(), Failure> {
        let MetricOptions { tolerance, packed, .. } = self.options;
        let is_points = matches!(values, Values::Numbers(_)) && self.metric != Metric::Precomputed;
        if self.sides.is_some() && !is_points {
            return Err(Error::UnusedOption { option: "box", metric: self.metric }.into());
        }
        let message = match values {
            Values::Cells(_) | Values::List(_) if packed || tolerance.is_some() => {
                "tolerance and packed apply to numbers, but the data holds text"
            }
            Values::Numbers(numbers) if packed && numbers.are_booleans => {
                "booleans are not packed: drop packed=True, or pass numpy.packbits(data, axis=1)"
            }
            _ => return Ok(()),
        };
        Err(PyValueError::new_err(message).into())
    }
}
