//! What `ostov-report` works out, for `python/ostov/_pictures.py` to draw, and its own writers.

use std::path::PathBuf;

use numpy::prelude::*;
use numpy::{PyArray1, PyArray2, PyArray3, PyReadonlyArray1};
use ostov::{Cut, Metric, NOISE};
use ostov_report::{Dendrogram, Palette, Scene};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arrays::Numbers;
use crate::error::exception;
use crate::files;
use crate::tree::Tree;

type Colour = Option<&'static str>;
type Drawing = (Vec<([[f64; 2]; 2], Colour)>, Vec<(usize, usize, Colour)>, f64);
type Lines<'py> = (Bound<'py, PyArray3<f64>>, Bound<'py, PyArray1<usize>>);

/// Where each item is drawn: by its coordinates, or else by the tree.
#[pyclass(module = "ostov._native", frozen)]
pub struct Layout(ostov_report::Layout);

#[pymethods]
impl Layout {
    #[new]
    #[pyo3(signature = (tree, points=None, titles=None))]
    fn new(
        py: Python,
        tree: &Tree,
        points: Option<Numbers>,
        titles: Option<Vec<String>>,
    ) -> PyResult<Self> {
        let points = points.as_ref().map(Numbers::points).transpose().map_err(exception)?;
        let titles = titles.unwrap_or_default();
        // Coordinates that are given are wanted, whatever the tree's metric.
        let mut metrics = tree.metric.into_iter().chain([Metric::Euclidean]);
        Ok(Self(py.detach(|| {
            metrics
                .find_map(|metric| ostov_report::Layout::of_points(points?, &titles, metric))
                .unwrap_or_else(|| ostov_report::Layout::of_tree(&tree.tree))
        })))
    }

    #[getter]
    fn axes(&self) -> Option<[String; 2]> {
        self.0.axes().cloned()
    }

    #[getter]
    fn aspect(&self) -> Option<f64> {
        self.0.aspect()
    }

    fn positions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let positions = self.0.positions();
        PyArray1::from_slice(py, positions.as_flattened()).reshape([positions.len(), 2])
    }

    /// The lines of the tree that it was made for, and the edge that each belongs to.
    fn lines<'py>(&self, py: Python<'py>, tree: &Tree) -> PyResult<Lines<'py>> {
        let edges = tree.tree.edges().iter().enumerate();
        let (lines, edges): (Vec<_>, Vec<_>) =
            edges.flat_map(|(at, edge)| self.0.lines(edge).map(move |line| (line, at))).unzip();
        let lines = lines.into_flattened().into_flattened().into_pyarray(py);
        Ok((lines.reshape([edges.len(), 2, 2])?, edges.into_pyarray(py)))
    }
}

/// Each label, its size and its colour: noise, and then the clusters from the largest.
#[pyfunction]
pub fn palette(labels: PyReadonlyArray1<i32>) -> PyResult<Vec<(i32, usize, &'static str)>> {
    let labels = labels.as_slice()?;
    let palette = Palette::new(labels);
    let noise = (NOISE, labels.iter().filter(|&&label| label < 0).count());
    let all = [&noise].into_iter().chain(palette.clusters());
    Ok(all.map(|&(label, size)| (label, size, palette.colour(label))).collect())
}

/// The segments, the leaves with their sizes and first rows, and the height of the leaves.
#[pyfunction]
pub fn dendrogram(
    tree: &Tree,
    labels: PyReadonlyArray1<i32>,
    max_leaves: usize,
) -> PyResult<Drawing> {
    let (py, labels) = (labels.py(), labels.as_slice()?);
    let (Dendrogram { segments, leaves, base, .. }, palette) =
        py.detach(|| (Dendrogram::new(&tree.tree, labels, max_leaves), Palette::new(labels)));
    let colour = |label: Option<i32>| label.map(|label| palette.colour(label));
    let segments = segments.iter().map(|segment| (segment.ends, colour(segment.label)));
    let leaves = leaves.iter().map(|leaf| (leaf.size, leaf.row, colour(leaf.label)));
    Ok((segments.collect(), leaves.collect(), base))
}

#[pyfunction]
pub fn spacing_curve(tree: &Tree) -> Vec<(usize, f64)> {
    ostov_report::spacing_curve(&tree.tree)
}

#[pyfunction]
pub fn suggested_clusters(tree: &Tree) -> usize {
    match ostov_report::suggested_cut(&tree.tree) {
        Cut::Clusters(clusters) => clusters,
        _ => unreachable!("the suggestion is a number of clusters"),
    }
}

/// What the weights are, for an axis.
#[pyfunction]
pub fn measure(tree: &Tree) -> String {
    let weighting = tree.tree.weighting();
    let name = match weighting.similarity {
        true => "similarity",
        false if weighting.min_samples > 1 => "mutual reachability",
        false => "distance",
    };
    unit(tree).map_or(name.into(), |unit| format!("{name} ({unit})"))
}

fn unit(tree: &Tree) -> Option<String> {
    ostov_report::unit(tree.metric?)
}

#[pyfunction]
pub fn write_report(
    tree: &Tree,
    path: PathBuf,
    labels: PyReadonlyArray1<i32>,
    layout: &Layout,
    ids: Option<Vec<String>>,
    title: &str,
) -> PyResult<()> {
    let unit = unit(tree).unwrap_or_default();
    let mut scene =
        Scene::new(&tree.tree, &layout.0).labels(labels.as_slice()?).title(title).unit(&unit);
    if let Some(ids) = &ids {
        scene = scene.ids("id", ids.iter().map(String::as_str));
    }
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let write: fn(&Scene, &mut files::Staged) -> _ = match extension.to_str() {
        Some("svg") => |scene, out| scene.write_svg(out),
        Some("png") => |scene, out| scene.write_png(out),
        Some("html" | "htm") => |scene, out| scene.write_html(out),
        _ => {
            let message = format!("a report ends in .svg, .png or .html, unlike {path:?}");
            return Err(PyValueError::new_err(message));
        }
    };
    let written = labels.py().detach(|| files::stage(&path, |out| write(&scene, out))?.commit());
    written.map_err(|error| files::exception(&path, &error))
}
