//! SIMD and GPU building blocks, and all the `unsafe` code.

pub mod cuda;
pub mod dot;
pub mod edits;
pub mod lanes;
pub mod matrix;
pub mod memory;
pub mod partition;
pub mod power;
