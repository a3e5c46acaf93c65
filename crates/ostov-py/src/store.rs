//! The library's catalogue, for `python/ostov/_catalogue.py` to wrap.

use std::fs::File;
use std::io::{BufRead, BufReader, Cursor};
use std::path::PathBuf;

use numpy::PyArray1;
use ostov::{Catalogue, Change, Numbering};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::arguments::{self, ClusterCount, Sides};
use crate::build::{Request, metric_options};
use crate::error::exception;
use crate::files::{self, Version};
use crate::input::{Input, Names};
use crate::settings::Settings;
use crate::{batch, tree::Tree};

/// An item's id, or else its row.
#[derive(IntoPyObject)]
pub enum Name {
    Id(String),
    Row(usize),
}

type ChangeRow = (String, &'static str, i32, usize, usize, Option<i32>, Option<Name>);
type NearestRow = (Name, Option<Name>, Option<f64>);

#[pyclass(module = "ostov._native")]
pub struct Store {
    catalogue: Catalogue,
    /// Each file that it was read from or written to.
    #[pyo3(get, set)]
    files: Vec<Version>,
}

impl From<Catalogue> for Store {
    fn from(catalogue: Catalogue) -> Self {
        Self { catalogue, files: Vec::new() }
    }
}

impl Store {
    fn name(&self, row: usize) -> Name {
        self.catalogue.ids().map_or(Name::Row(row), |ids| Name::Id(ids[row].clone()))
    }

    fn settings(&self, n_jobs: Option<isize>) -> PyResult<Settings> {
        Ok(Settings::new("auto", None, 1, n_jobs, false)?
            .weighted(self.catalogue.tree().weighting()))
    }

    fn change(&self, cut: &Numbering, change: Change) -> ChangeRow {
        let (event, other, bridge) = change.event.fields();
        let bridge = bridge.map(|row| self.name(row));
        (cut.to_string(), event, change.cluster, change.size, change.added, other, bridge)
    }
}

#[pymethods]
impl Store {
    #[staticmethod]
    #[pyo3(signature = (
        items, metric, *, algorithm="auto", max_distance=None, min_samples=1, n_jobs=None,
        similarity=false, p=None, r#box=None, unit=None, tolerance=None, packed=false, min_called=None,
        device="cpu"
    ))]
    #[allow(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
    fn of_items(
        py: Python,
        items: Input,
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
    ) -> PyResult<Self> {
        let settings =
            Settings::new(algorithm, max_distance, min_samples, n_jobs, similarity)?.on(device)?;
        let options = metric_options(p, unit, tolerance, packed, min_called)?;
        let named = arguments::metric(metric, &options)?.expect("a function's tree comes built");
        let sides = r#box.as_ref().map(|sides| sides.0.as_slice());
        let request =
            Request { settings, metric: named, options, sides, is_default: metric.is_none() };
        batch::create(py, &request, &items)
            .map(Self::from)
            .map_err(|failure| failure.exception(&items.names))
    }

    #[staticmethod]
    fn of_tree(py: Python, tree: &Tree) -> PyResult<Self> {
        let ids = tree.ids.as_ref().map(|ids| ids.extract(py)).transpose()?;
        Catalogue::of_tree(tree.tree.clone(), ids).map(Self::from).map_err(exception)
    }

    #[staticmethod]
    fn load(py: Python, path: PathBuf) -> PyResult<Self> {
        let unreadable = |error| files::exception(&path, &error);
        let file = File::open(&path).map_err(unreadable)?;
        let version = Version::of(&path, &file).map_err(unreadable)?;
        let mut file = BufReader::new(file);
        if !Catalogue::is_saved(file.fill_buf().map_err(unreadable)?) {
            let message = format!("{} does not start as a saved catalogue does", path.display());
            return Err(PyValueError::new_err(message));
        }
        let catalogue = py.detach(|| Catalogue::read(file));
        let refused = |error| PyValueError::new_err(format!("{}: {error}", path.display()));
        Ok(Self { catalogue: catalogue.map_err(refused)?, files: vec![version] })
    }

    fn save(&mut self, py: Python, path: PathBuf, overwrite: bool) -> PyResult<()> {
        let saved = py.detach(|| {
            let staged = files::stage(&path, |out| self.catalogue.write(out))?;
            let written = staged.as_file().try_clone()?;
            let locks =
                self.files.iter().map(|file| file.guard(&path)).collect::<Result<Vec<_>, _>>()?;
            if !overwrite && locks.iter().all(Option::is_none) {
                files::refuse_occupied(&path)?;
            }
            staged.commit()?;
            Version::of(&path, &written)
        });
        let saved = saved.map_err(|error| files::exception(&path, &error))?;
        self.files.retain(|file| file.path != saved.path);
        self.files.push(saved);
        Ok(())
    }

    #[staticmethod]
    fn from_bytes(py: Python, bytes: &[u8]) -> PyResult<Self> {
        py.detach(|| Catalogue::read(Cursor::new(bytes))).map(Self::from).map_err(exception)
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let mut bytes = Cursor::new(Vec::new());
        py.detach(|| self.catalogue.write(&mut bytes))?;
        Ok(PyBytes::new(py, bytes.get_ref()))
    }

    fn copy(&self, py: Python) -> Self {
        py.detach(|| self.catalogue.clone()).into()
    }

    fn add(
        this: Bound<Self>,
        items: Input,
        n_jobs: Option<isize>,
        device: &str,
    ) -> PyResult<Vec<ChangeRow>> {
        let settings = this.borrow().settings(n_jobs)?.on(device)?;
        let changes = batch::extend(this.py(), &mut this.borrow_mut().catalogue, settings, &items);
        // Naming a known row asks this store for its id.
        let changes = changes.map_err(|failure| failure.exception(&items.names))?;
        let store = this.borrow();
        let by_cut = store.catalogue.cuts().iter().zip(changes);
        let changes = by_cut.flat_map(|(cut, changes)| std::iter::repeat(cut).zip(changes));
        Ok(changes.map(|(cut, change)| store.change(cut, change)).collect())
    }

    /// Each item after the first `known`, its nearest among those, and their distance.
    fn nearest(
        &self,
        py: Python,
        known: usize,
        n_jobs: Option<isize>,
    ) -> PyResult<Vec<NearestRow>> {
        let found =
            self.settings(n_jobs)?.run(py, |builder| self.catalogue.nearest(known, builder));
        let row = |(nearest, row): (Option<(usize, f64)>, usize)| {
            let (nearest, distance) = nearest.unzip();
            (self.name(row), nearest.map(|row| self.name(row)), distance)
        };
        let found = found.map_err(|failure| failure.exception(&Names::default()))?;
        Ok(found.into_iter().zip(known..).map(row).collect())
    }

    fn cut<'py>(
        &mut self,
        py: Python<'py>,
        n_clusters: Option<ClusterCount>,
        threshold: Option<f64>,
        #[pyo3(from_py_with = arguments::min_size)] min_size: usize,
    ) -> PyResult<Bound<'py, PyArray1<i32>>> {
        let cut = arguments::cut(n_clusters, threshold)?;
        let numbering = py.detach(|| self.catalogue.track(cut, min_size)).map_err(exception)?;
        Ok(PyArray1::from_slice(py, numbering.numbers()))
    }

    fn forget(
        &mut self,
        n_clusters: Option<ClusterCount>,
        threshold: Option<f64>,
        #[pyo3(from_py_with = arguments::min_size)] min_size: usize,
    ) -> PyResult<()> {
        let was_kept = self.catalogue.forget(arguments::cut(n_clusters, threshold)?, min_size);
        was_kept.then_some(()).ok_or_else(|| PyValueError::new_err("no such cut is kept"))
    }

    fn cuts<'py>(&self, py: Python<'py>) -> Vec<(String, Bound<'py, PyArray1<i32>>)> {
        let cuts = self.catalogue.cuts().iter();
        cuts.map(|cut| (cut.to_string(), PyArray1::from_slice(py, cut.numbers()))).collect()
    }

    fn tree(&self, ids: Option<Bound<PyAny>>) -> PyResult<Tree> {
        Tree::new(self.catalogue.tree().clone(), ids, Some(self.catalogue.recipe().metric))
    }

    fn ids(&self) -> Option<&[String]> {
        self.catalogue.ids()
    }

    #[getter]
    fn has_ids(&self) -> bool {
        self.catalogue.ids().is_some()
    }

    #[getter]
    fn id_column(&self) -> Option<&str> {
        self.catalogue.recipe().id_column.as_deref()
    }

    #[getter]
    fn columns(&self) -> Option<&[String]> {
        self.catalogue.columns()
    }

    #[getter]
    fn kind(&self) -> &'static str {
        self.catalogue.kind()
    }

    #[getter]
    fn metric(&self) -> String {
        self.catalogue.recipe().metric.to_string()
    }

    fn __len__(&self) -> usize {
        self.catalogue.tree().items()
    }
}
