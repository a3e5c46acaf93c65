//! The command line as typed. Doc comments here are the text of `--help`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum};
use ostov::{Algorithm, Metric};

const EXAMPLES: &str = "\
Examples:
  ostov cluster points.csv -k 3
  ostov cluster places.csv.gz --columns latitude,longitude --id name -t 0.5
  ostov tree points.npy -o edges.csv";

const CLUSTER_EXAMPLES: &str = "\
Examples:
  Three clusters, from every numeric column:
    ostov cluster points.csv -k 3
  Three thresholds from one tree, with the figures as JSON:
    ostov cluster places.csv --columns x,y -t 4,7,15 -o labels.csv --summary cuts.json
  Near-duplicates among embeddings:
    ostov cluster embeddings.npy --metric cosine -t 0.05";

const TREE_EXAMPLES: &str = "\
Examples:
  The edges, shortest first:
    ostov tree points.csv
  From a pipe, by Manhattan distance:
    cat points.txt | ostov tree - --metric manhattan -o edges.tsv";

/// Clustering by exact minimum spanning tree
#[derive(Parser)]
#[command(name = "ostov", bin_name = "ostov", version, after_help = EXAMPLES)]
pub struct Flags {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the cluster of every item
    #[command(after_help = CLUSTER_EXAMPLES)]
    Cluster {
        #[command(flatten)]
        cuts: Cuts,
        #[command(flatten)]
        common: Common,
    },
    /// Print the edges of the tree, shortest first
    #[command(after_help = TREE_EXAMPLES)]
    Tree {
        #[command(flatten)]
        common: Common,
    },
}

#[derive(Args)]
#[command(group = ArgGroup::new("cut").required(true).multiple(true))]
pub struct Cuts {
    /// Make exactly K clusters, as far apart as possible; takes a list: 2,5,10
    #[arg(short = 'k', long, value_name = "K", group = "cut")]
    #[arg(value_delimiter = ',', allow_negative_numbers = true)]
    pub clusters: Vec<NonZeroUsize>,

    /// Link items whose distance is at most T; takes a list: 4,7,15
    #[arg(short, long, value_name = "T", group = "cut")]
    #[arg(value_delimiter = ',', allow_negative_numbers = true)]
    pub threshold: Vec<f64>,
}

#[derive(Args)]
pub struct Common {
    /// A CSV, TSV, space-separated or NPY file, gzipped or not; - for standard input
    pub input: PathBuf,

    /// What the input holds
    #[arg(long, help_heading = "Input")]
    pub kind: Option<Kind>,

    /// The id column [default: one named like an id, else the first of text, else row numbers]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    pub id: Option<String>,

    /// The data columns; with no header they are named 1,2,3 [default: the numeric ones, but no id]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', help_heading = "Input")]
    pub columns: Vec<String>,

    /// The first row names the columns, even if it looks like data
    #[arg(long, conflicts_with = "no_header", help_heading = "Input")]
    pub header: bool,

    /// The first row is data
    #[arg(long, help_heading = "Input")]
    pub no_header: bool,

    #[arg(long, value_name = "NAME", help_heading = "Tree")]
    #[arg(help = format!("The distance: {} [default: {}]", Metric::NAMES.join(", "), Metric::default()))]
    pub metric: Option<String>,

    /// The power of the minkowski metric [default: 2]
    #[arg(long, allow_negative_numbers = true, help_heading = "Tree")]
    pub p: Option<f64>,

    #[arg(long, value_name = "NAME", default_value_t, help_heading = "Tree")]
    #[arg(help = format!("One of {}; all give the same tree", Algorithm::NAMES.join(", ")))]
    pub algorithm: Algorithm,

    /// How many threads to use [default: every core]
    #[arg(long, value_name = "N", help_heading = "Tree")]
    pub threads: Option<usize>,

    /// Write to a .csv or .tsv file instead of standard output
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,

    /// Also write the tree's weight and the figures of each cut, as JSON
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub summary: Option<PathBuf>,

    /// Do not put ' before ids that a spreadsheet would run as formulas
    #[arg(long, help_heading = "Output")]
    pub no_formula_guard: bool,

    /// Drop the notes and the progress bar from standard error
    #[arg(short, long, help_heading = "Output")]
    pub quiet: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Kind {
    // A row of coordinates for each item.
    Points,
}
