//! An array whose clones share every page that neither has changed.
//!
//! A run has thousands of rounds, most of which touch a few vertices. With shared pages each round
//! can leave the state before it intact, for a retry, without copying it.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

const PAGE: usize = 128;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Paged<T>(Vec<Arc<[T]>>);

impl<T> Paged<T> {
    pub fn new(len: usize, value: impl Fn(usize) -> T) -> Self {
        Self(crate::run::ranges(len, PAGE).map(|page| page.map(&value).collect()).collect())
    }

    pub fn bytes(&self) -> usize {
        self.0.len() * PAGE * size_of::<T>()
    }
}

impl<T> Index<u32> for Paged<T> {
    type Output = T;

    fn index(&self, index: u32) -> &T {
        &self.0[index as usize / PAGE][index as usize % PAGE]
    }
}

impl<T: Clone> IndexMut<u32> for Paged<T> {
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut Arc::make_mut(&mut self.0[index as usize / PAGE])[index as usize % PAGE]
    }
}
