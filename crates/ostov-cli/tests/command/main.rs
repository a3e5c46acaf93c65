//! Runs the real binary. One test program, because each takes time to link.

mod cuts;
mod npy;
#[cfg(unix)]
mod output;
mod run;
mod text;
mod usage;
