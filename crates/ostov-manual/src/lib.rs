//! The pages of the manual that have Rust examples, as doctests. They lie outside every published
//! crate, so none of those can include them. `python/tests/test_manual.py` runs the other examples.
#![cfg(doctest)]

#[doc = include_str!("../../../README.md")]
mod readme {}

#[doc = include_str!("../../../docs/rust.md")]
mod rust {}
