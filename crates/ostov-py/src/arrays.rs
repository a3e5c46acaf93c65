//! Borrowing NumPy arrays of any element type.

use half::f16;
use numpy::prelude::*;
use numpy::{PyArrayDyn, PyReadonlyArray1, PyReadonlyArrayDyn, PyUntypedArray};
use ostov::{Condensed, Error, Graph, Points};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

/// A borrowed array of numbers.
pub struct Numbers<'py> {
    buffer: Box<dyn Buffer + 'py>,
    pub are_booleans: bool,
    pub are_floats: bool,
}

impl<'py> Numbers<'py> {
    /// `None` if `data` needs converting first.
    pub fn borrow(data: &Bound<'py, PyAny>) -> Option<Self> {
        // A subclass may mean more than its buffer holds, as a masked array does.
        let array = data.cast_exact::<PyUntypedArray>().ok()?;
        if !(matches!(array.ndim(), 1 | 2) && array.is_c_contiguous() && array.is_aligned()) {
            return None;
        }
        let dtype = array.dtype();
        match (dtype.kind(), dtype.itemsize()) {
            (b'f', 8) => Self::borrow_as::<f64>(array),
            (b'f', 4) => Self::borrow_as::<f32>(array),
            (b'f', 2) => Self::borrow_as::<f16>(array),
            (b'i', 8) => Self::borrow_as::<i64>(array),
            (b'i', 4) => Self::borrow_as::<i32>(array),
            (b'i', 2) => Self::borrow_as::<i16>(array),
            (b'i', 1) => Self::borrow_as::<i8>(array),
            (b'u', 8) => Self::borrow_as::<u64>(array),
            (b'u', 4) => Self::borrow_as::<u32>(array),
            (b'u', 2) => Self::borrow_as::<u16>(array),
            (b'u', 1) => Self::borrow_as::<u8>(array),
            (b'b', 1) => {
                let bytes = Self::borrow(&array.call_method1("view", ("u1",)).ok()?)?;
                Some(Self { are_booleans: true, ..bytes })
            }
            _ => None,
        }
    }

    /// `None` for a foreign byte order, which the cast refuses.
    fn borrow_as<T: numpy::Element + ostov::Element + 'py>(
        array: &Bound<'py, PyUntypedArray>,
    ) -> Option<Self> {
        let array = array.cast::<PyArrayDyn<T>>().ok()?;
        let (buffer, are_floats) =
            (Box::new(array.try_readonly().ok()?), array.dtype().kind() == b'f');
        Some(Self { buffer, are_booleans: false, are_floats })
    }

    pub fn shape(&self) -> &[usize] {
        self.buffer.dimensions()
    }

    pub fn is_flat(&self) -> bool {
        self.shape().len() == 1
    }

    /// One point per row; a 1-D array is points on a line.
    pub fn points(&self) -> Result<Points<'_>, Error> {
        self.buffer.points(self.shape().get(1).copied().unwrap_or(1))
    }

    pub fn condensed(&self) -> Result<Condensed<'_>, Error> {
        self.buffer.condensed()
    }

    /// The graph whose weights these numbers are.
    pub fn graph<'a>(&'a self, ends: &'a Ends) -> Result<Graph<'a>, Error> {
        self.buffer.graph(ends)
    }
}

impl<'py> FromPyObject<'_, 'py> for Numbers<'py> {
    type Error = PyErr;

    fn extract(data: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Self::borrow(&data).ok_or_else(|| PyTypeError::new_err("not a plain array of numbers"))
    }
}

/// The sources and targets of edges.
#[derive(FromPyObject)]
pub enum Ends<'py> {
    I64(PyReadonlyArray1<'py, i64>, PyReadonlyArray1<'py, i64>),
    I32(PyReadonlyArray1<'py, i32>, PyReadonlyArray1<'py, i32>),
    U64(PyReadonlyArray1<'py, u64>, PyReadonlyArray1<'py, u64>),
    U32(PyReadonlyArray1<'py, u32>, PyReadonlyArray1<'py, u32>),
}

impl Ends<'_> {
    /// For ends that the library has checked, so that they fit.
    pub fn pairs(&self) -> Vec<[u32; 2]> {
        fn narrow<T: numpy::Element + Copy + TryInto<u32>>(
            ends: [&PyReadonlyArray1<T>; 2],
        ) -> Vec<[u32; 2]> {
            let [a, b] = ends.map(|ends| whole(ends.as_slice()));
            let pairs = a.iter().zip(b);
            pairs.map(|(&a, &b)| [a, b].map(|end| end.try_into().unwrap_or(u32::MAX))).collect()
        }
        match self {
            Self::I64(a, b) => narrow([a, b]),
            Self::I32(a, b) => narrow([a, b]),
            Self::U64(a, b) => narrow([a, b]),
            Self::U32(a, b) => narrow([a, b]),
        }
    }
}

/// What hides the element type.
trait Buffer {
    fn dimensions(&self) -> &[usize];
    fn points(&self, columns: usize) -> Result<Points<'_>, Error>;
    fn condensed(&self) -> Result<Condensed<'_>, Error>;
    fn graph<'a>(&'a self, ends: &'a Ends) -> Result<Graph<'a>, Error>;
}

impl<T: numpy::Element + ostov::Element> Buffer for PyReadonlyArrayDyn<'_, T> {
    fn dimensions(&self) -> &[usize] {
        self.shape()
    }

    fn points(&self, columns: usize) -> Result<Points<'_>, Error> {
        Points::new(whole(self.as_slice()), columns)
    }

    fn condensed(&self) -> Result<Condensed<'_>, Error> {
        Condensed::new(whole(self.as_slice()))
    }

    fn graph<'a>(&'a self, ends: &'a Ends) -> Result<Graph<'a>, Error> {
        let weights = whole(self.as_slice());
        match ends {
            Ends::I64(a, b) => Graph::new(whole(a.as_slice()), whole(b.as_slice()), weights),
            Ends::I32(a, b) => Graph::new(whole(a.as_slice()), whole(b.as_slice()), weights),
            Ends::U64(a, b) => Graph::new(whole(a.as_slice()), whole(b.as_slice()), weights),
            Ends::U32(a, b) => Graph::new(whole(a.as_slice()), whole(b.as_slice()), weights),
        }
    }
}

fn whole<T>(slice: Result<&[T], numpy::AsSliceError>) -> &[T] {
    slice.expect("only contiguous, aligned arrays are borrowed")
}
