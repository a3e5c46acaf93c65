//! The steps of GHS as pure functions, for `ostov.dask` to schedule.

use std::collections::BTreeMap;

use numpy::prelude::*;
use ostov::Error;
use ostov::ghs::{Mail, Ownership, Shard};
use pyo3::exceptions::{PyKeyError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::error::exception;
use crate::parts::forest::{Forest, Given};

fn triples<'a>(
    (sources, targets, weights): &'a Given,
) -> PyResult<impl Iterator<Item = (u32, u32, f64)> + Send + use<'a>> {
    let (sources, targets, weights) = (sources.as_array(), targets.as_array(), weights.as_array());
    let lengths = [sources.len(), targets.len(), weights.len()];
    if lengths != [weights.len(); 3] {
        return Err(exception(Error::UnequalLengths(lengths)));
    }
    Ok(sources.into_iter().zip(targets).zip(weights).map(|((&a, &b), &weight)| (a, b, weight)))
}

fn columns(py: Python<'_>, edges: impl IntoIterator<Item = (u32, u32, f64)>) -> Forest<'_> {
    let (sources, targets, weights): (Vec<_>, Vec<_>, Vec<_>) = edges.into_iter().collect();
    (sources.into_pyarray(py), targets.into_pyarray(py), weights.into_pyarray(py))
}

fn failure(cause: impl ToString) -> PyErr {
    PyRuntimeError::new_err(cause.to_string())
}

/// A shard after a step, with the mail that the step sent. No method changes it.
#[pyclass(frozen, module = "ostov._native")]
pub struct GhsShard {
    shard: Shard,
    outbox: BTreeMap<usize, Vec<u8>>,
}

impl GhsShard {
    fn with_mail(shard: Shard, mail: &[Mail]) -> PyResult<Self> {
        let seal = |mail: &Mail| Ok((mail.addressee(), postcard::to_allocvec(mail)?));
        let outbox: postcard::Result<_> = mail.iter().map(seal).collect();
        Ok(Self { shard, outbox: outbox.map_err(failure)? })
    }
}

#[pymethods]
impl GhsShard {
    /// Restore a pickled shard.
    #[new]
    fn new(py: Python<'_>, pickled: &[u8]) -> PyResult<Self> {
        let (shard, outbox) = py.detach(|| postcard::from_bytes(pickled)).map_err(failure)?;
        Ok(Self { shard, outbox })
    }

    fn __getnewargs__(&self, py: Python<'_>) -> PyResult<(Vec<u8>,)> {
        Ok((py.detach(|| postcard::to_allocvec(&(&self.shard, &self.outbox))).map_err(failure)?,))
    }

    /// Dask places tasks by the size of their inputs.
    fn __sizeof__(&self) -> usize {
        self.shard.bytes() + self.outbox.values().map(Vec::len).sum::<usize>()
    }

    /// For each shard, the edges that it owns an end of.
    #[staticmethod]
    fn deal<'py>(
        py: Python<'py>,
        borders: Vec<u32>,
        edges: Given<'py>,
    ) -> PyResult<Vec<Forest<'py>>> {
        let edges = triples(&edges)?;
        let hands = py.detach(|| Ownership::new(borders).deal(edges)).map_err(exception)?;
        Ok(hands.into_iter().map(|hand| columns(py, hand)).collect())
    }

    /// The shard of this number, from all that was dealt to it.
    #[staticmethod]
    fn start(py: Python, borders: Vec<u32>, number: usize, hands: Vec<Given>) -> PyResult<Self> {
        let edges = hands.iter().map(triples).collect::<PyResult<Vec<_>>>()?.into_iter().flatten();
        py.detach(|| {
            let started = Shard::start(&Ownership::new(borders), number, edges);
            let (shard, mail) = started.map_err(exception)?;
            Self::with_mail(shard, &mail)
        })
    }

    /// The shard after this mail.
    fn receive(&self, py: Python<'_>, mail: Vec<PyBackedBytes>) -> PyResult<Self> {
        py.detach(|| {
            let mail: postcard::Result<Vec<_>> =
                mail.iter().map(|sealed| postcard::from_bytes(sealed)).collect();
            let mut shard = self.shard.clone();
            let answers = shard.receive(&mail.map_err(failure)?).map_err(failure)?;
            Self::with_mail(shard, &answers)
        })
    }

    /// The shards that it has mail for.
    fn addressees(&self) -> Vec<usize> {
        self.outbox.keys().copied().collect()
    }

    fn mail(&self, addressee: usize) -> PyResult<&[u8]> {
        self.outbox.get(&addressee).map(Vec::as_slice).ok_or_else(|| PyKeyError::new_err(addressee))
    }

    /// How many messages its vertices have sent so far.
    fn messages(&self) -> u64 {
        self.shard.messages()
    }

    /// Its share of the forest, once no mail is left.
    fn forest<'py>(&self, py: Python<'py>) -> PyResult<Forest<'py>> {
        let forest = self.shard.forest().ok_or_else(|| failure("GHS has not finished"))?;
        Ok(columns(py, forest.iter().map(|edge| (edge.low, edge.high, edge.weight))))
    }
}
