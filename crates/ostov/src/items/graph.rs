//! A borrowed list of weighted pairs.

use super::{Element, Values, check_item_count};
use crate::{Edge, Error, MAX_ITEMS};

/// An integer type that numbers the items of a [`Graph`]: `u32`, `i32`, `u64` or `i64`.
pub trait ItemNumber: Element {}

impl ItemNumber for u32 {}
impl ItemNumber for i32 {}
impl ItemNumber for u64 {}
impl ItemNumber for i64 {}

/// Undirected edges between items that are numbered from 0.
///
/// Of repeated pairs the closest counts. A pair of an item with itself only declares it.
///
/// ```
/// use ostov::{Cut, Graph};
///
/// let graph = Graph::new(&[0, 1, 0], &[1, 2, 2], &[0.5, 2.0, 3.0])?.items(4)?;
/// let forest = ostov::spanning_forest(graph)?;
///
/// assert_eq!(forest.cut(Cut::Threshold(1.0))?.labels(), [0, 0, 1, 2]);
/// # Ok::<(), ostov::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Graph<'a> {
    ends: [Values<'a>; 2],
    weights: Values<'a>,
    pub(crate) edges: usize,
    pub(crate) items: Option<usize>,
}

impl<'a> Graph<'a> {
    /// Borrows one source, target and weight per edge. The items are all those up to the highest
    /// number, unless [`Graph::items`] says otherwise.
    ///
    /// # Errors
    /// If the slices differ in length, or a weight is an integer that float64 would round.
    pub fn new<I: ItemNumber, W: Element>(
        sources: &'a [I],
        targets: &'a [I],
        weights: &'a [W],
    ) -> Result<Self, Error> {
        let edges = weights.len();
        if sources.len() != edges || targets.len() != edges {
            return Err(Error::UnequalLengths([sources.len(), targets.len(), edges]));
        }
        let (ends, weights) = ([I::wrap(sources), I::wrap(targets)], W::wrap(weights));
        match weights.first_inexact() {
            Some(index) => Err(Error::InexactDistance { index }),
            None => Ok(Self { ends, weights, edges, items: None }),
        }
    }

    /// Sets the number of items. Those in no edge stay on their own.
    ///
    /// # Errors
    /// If it is 0 or above [`MAX_ITEMS`].
    pub fn items(self, items: usize) -> Result<Self, Error> {
        check_item_count(items)?;
        Ok(Self { items: Some(items), ..self })
    }

    /// Fills `out` with the edges from `start` on, their weights times `sign`. An item number that
    /// is negative or past the limit becomes `u32::MAX`.
    #[inline(always)]
    pub(crate) fn load(&self, start: usize, sign: f64, scratch: &mut Vec<f64>, out: &mut [Edge]) {
        let range = start..start + out.len();
        let weights = self.weights.floats(range.clone(), scratch);
        macro_rules! fill {
            ($($variant:ident)*) => {
                match self.ends {
                    $([Values::$variant(sources), Values::$variant(targets)] => {
                        let ends = sources[range.clone()].iter().zip(&targets[range]);
                        for ((out, (&a, &b)), weight) in out.iter_mut().zip(ends).zip(weights) {
                            let [a, b] = [a, b].map(|end| (end as u64).min(u32::MAX.into()) as u32);
                            *out = Edge::new(a, b, weight * sign + 0.0);
                        }
                    })*
                    _ => unreachable!("both ends have one of these types"),
                }
            };
        }
        fill!(U32 I32 U64 I64);
    }

    /// What is wrong with an edge, if anything.
    pub(crate) fn fault(&self, index: usize) -> Option<Error> {
        let items = self.items.unwrap_or(MAX_ITEMS);
        let (ends, value) = (self.ends.map(|ends| ends.get(index)), self.weights.get(index));
        match ends.into_iter().find(|end| !(0.0..items as f64).contains(end)) {
            Some(item) => Some(Error::BadItem { index, item: item as i64, items }),
            None => {
                let rows = (ends[0] as usize, ends[1] as usize);
                (!value.is_finite() && rows.0 != rows.1)
                    .then_some(Error::BadDistance { rows, value })
            }
        }
    }
}
