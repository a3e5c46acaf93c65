//! SIMD building blocks, and all the `unsafe` code.

pub mod lanes;
pub mod pages;
pub mod power;
