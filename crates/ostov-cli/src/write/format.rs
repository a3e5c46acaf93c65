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
    Svg,
    Png,
    Html,
}

/// The formats that hold any table.
#[derive(Clone, Copy)]
pub enum TableFormat {
    Csv,
    Tsv,
    Json,
    Parquet,
    /// For people.
    Aligned,
}

impl TableFormat {
    pub fn of(flag: &str, path: &Path) -> Result<Self> {
        match Format::of(path) {
            Ok(Format::Table(format)) => Ok(format),
            _ => bail!("{flag} {}: this is a table; {USE_TABLE}", path.display()),
        }
    }
}

const USE_TABLE: &str = "use .csv, .tsv, .json or .parquet";

fn extension(path: &Path) -> Option<String> {
    path.extension().map(|text| text.to_string_lossy().to_lowercase())
}

impl Format {
    /// The format that a path's extension asks for. With none, as in `/dev/stdout`, it is CSV.
    pub fn of(path: &Path) -> Result<Self> {
        Ok(match extension(path).as_deref() {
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

    pub fn of_report(path: &Path) -> Result<Self> {
        Ok(match extension(path).as_deref() {
            Some("svg") => Self::Svg,
            Some("png") => Self::Png,
            Some("html" | "htm") => Self::Html,
            _ => bail!("-o {}: a report ends in .svg, .png or .html", path.display()),
        })
    }

    /// Refuses what the flags alone rule out.
    pub fn check(self, task: &Task, similarity: bool) -> Result<()> {
        let is_tree = matches!(task, Task::Tree);
        ensure!(
            !task.is_for_reading() || matches!(self, Self::Table(_)),
            "-o: the result is a table; {USE_TABLE}"
        );
        ensure!(
            is_tree || !matches!(self, Self::Newick | Self::GraphMl),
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
