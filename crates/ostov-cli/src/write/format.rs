//! Which format an extension asks for, and what each can hold.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use crate::settings::Task;

#[derive(Clone, Copy)]
pub enum Format {
    Table(TableFormat),
    /// SciPy's linkage matrix for a tree, and an array of labels for clusters.
    Npy,
    Newick,
    GraphMl,
}

/// The formats that hold any table.
#[derive(Clone, Copy)]
pub enum TableFormat {
    Csv,
    Tsv,
    Json,
    Parquet,
}

impl Format {
    /// The format that a path's extension asks for. With none, as in `/dev/stdout`, it is CSV.
    pub fn of(path: &Path) -> Result<Self> {
        let extension = path.extension().map(|text| text.to_string_lossy().to_lowercase());
        Ok(match extension.as_deref() {
            None | Some("csv") => Self::Table(TableFormat::Csv),
            Some("tsv") => Self::Table(TableFormat::Tsv),
            Some("json") => Self::Table(TableFormat::Json),
            Some("parquet" | "pq") => Self::Table(TableFormat::Parquet),
            Some("npy") => Self::Npy,
            Some("nwk" | "newick" | "tre" | "tree") => Self::Newick,
            Some("graphml") => Self::GraphMl,
            Some(other) => bail!(
                "-o {}: ostov cannot write .{other} files; use .csv or .tsv, .json, .parquet or \
                 .npy, or for a tree also .nwk or .graphml",
                path.display()
            ),
        })
    }

    /// Refuses what the flags alone rule out.
    pub fn check(self, task: &Task, similarity: bool) -> Result<()> {
        let is_tree = matches!(task, Task::Tree);
        ensure!(
            is_tree || matches!(self, Self::Table(_) | Self::Npy),
            "-o: Newick and GraphML hold a tree, not labels; run `ostov tree`, or use .csv, .tsv, \
             .json, .parquet or .npy"
        );
        ensure!(
            !(is_tree && similarity && matches!(self, Self::Npy | Self::Newick)),
            "-o: a dendrogram is made of distances, and --similarity gives scores; {USE_EDGES}"
        );
        Ok(())
    }
}

/// Advice for a tree that has no dendrogram.
pub const USE_EDGES: &str = "write the edges as .csv, .tsv, .json, .parquet or .graphml";
