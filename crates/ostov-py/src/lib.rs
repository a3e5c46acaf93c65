//! The native half of the Python package: arrays in, arrays out.
//!
//! `spanning_tree`, `spanning_forest` and the classes reach users with no Python wrapper, which
//! would cost a small input a tenth of its time. So their doc comments are Python docstrings; their
//! types are in `python/ostov/_native.pyi`.

mod arguments;
mod arrays;
mod batch;
mod build;
mod densities;
mod description;
mod error;
mod files;
mod function;
mod ghs;
mod input;
mod insight;
mod numbering;
mod output;
mod parts;
mod pickle;
mod pictures;
mod settings;
mod store;
mod titles;
mod tree;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Run the `ostov` command, program name first, and return its exit status.
#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| ostov_cli::run(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        arguments::{check_cut, check_genie, item_kind},
        build::{spanning_forest, spanning_tree},
        densities::{Densities, check_hdbscan},
        ghs::GhsShard,
        insight::{near_ids, outlines, path, scan},
        numbering::{number_rows, number_strings},
        parts::Solver,
        pickle::restore_tree,
        pictures::{
            Layout, dendrogram, measure, palette, spacing_curve, suggested_clusters, write_report,
        },
        run_command,
        store::Store,
        titles::{code_columns, id_columns, is_call, is_id, is_locus, place_columns},
        tree::Tree,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
