//! The command line as typed. Doc comments here are the text of `--help`.

mod cuts;
mod examples;
mod layout;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint};
use clap_complete::Shell;
use ostov::{Algorithm, Device, Metric, MetricOptions, Unit};

pub use cuts::{Cuts, HdbscanFlags, Method};
pub use layout::{Decimal, Layout};

/// Clustering by exact minimum spanning tree
#[derive(Parser)]
#[command(name = "ostov", bin_name = "ostov", version, after_help = examples::ALL)]
pub struct Flags {
    #[command(subcommand)]
    pub action: Action,
}

#[derive(Subcommand)]
pub enum Action {
    #[command(flatten)]
    OnInput(Box<Command>),
    /// Drop cuts and their cluster numbers from a saved file
    #[command(after_help = examples::FORGET)]
    #[command(mut_arg("clusters", |flag| flag.hide(true)), mut_arg("scores", |flag| flag.hide(true)))]
    Forget(Box<Forget>),
    /// Print a script that completes these commands and flags in a shell
    #[command(after_help = examples::COMPLETIONS)]
    Completions {
        /// The shell that will read it
        shell: Shell,
    },
    /// Write the man pages: ostov.1, and one for each command
    #[command(after_help = examples::MAN)]
    Man {
        /// Where to put them; it is made if need be
        #[arg(value_hint = ValueHint::DirPath)]
        folder: PathBuf,
    },
}

#[derive(Args)]
pub struct Forget {
    /// A file that --save made; it is updated
    pub saved: PathBuf,

    #[command(flatten)]
    pub cuts: Cuts,

    /// Drop the notes from standard error
    #[arg(short, long)]
    pub quiet: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the cluster of every item
    #[command(after_help = examples::CLUSTER)]
    Cluster {
        #[command(flatten)]
        cuts: Cuts,
        /// Write the input table with the labels added, in place of ids and labels
        #[arg(long, help_heading = "Output")]
        append: bool,
        #[command(flatten)]
        common: Common,
    },
    /// Print the edges of the tree, shortest first
    #[command(after_help = examples::TREE)]
    Tree {
        #[command(flatten)]
        common: Common,
    },
    /// List the cuts worth considering, to choose k or a threshold
    #[command(after_help = examples::SCAN)]
    Scan {
        #[command(flatten)]
        common: Common,
    },
    /// Show the chain that joins two items, and its weakest link
    #[command(after_help = examples::EXPLAIN)]
    Explain {
        #[command(flatten)]
        common: Common,
        /// An item's id, or its row number from 0 if there are no ids
        #[arg(allow_negative_numbers = true)]
        a: String,
        /// The other item
        #[arg(allow_negative_numbers = true)]
        b: String,
    },
    /// Draw the tree and its clusters, as a picture or an interactive page
    #[command(after_help = examples::REPORT)]
    #[command(mut_arg("output", |output| output.required(true).help("The report: .svg, .png or .html")))]
    Report {
        #[command(flatten)]
        cuts: Cuts,
        #[command(flatten)]
        common: Common,
    },
    /// Add items to a saved file, and print the lasting cluster numbers of all
    #[command(after_help = examples::ADD)]
    #[command(mut_arg("save", |flag| flag.hide(true)), mut_arg("overwrite", |flag| flag.hide(true)))]
    Add {
        /// A file that --save made; it is updated, and settles the metric and the columns
        #[arg(conflicts_with_all = ["save", "overwrite"])]
        saved: PathBuf,
        /// Also write the clusters that are new, grew or merged
        #[arg(long, value_name = "FILE", help_heading = "Output")]
        changes: Option<PathBuf>,
        /// Print where each new item would fall and its nearest known item, and save nothing
        #[arg(long, help_heading = "Output")]
        dry_run: bool,
        #[command(flatten)]
        common: Common,
    },
}

#[derive(Args)]
pub struct Common {
    /// A text table, Parquet, NPY, Matrix Market, DIMACS, PHYLIP, FASTA, FPS or .ostov file, plain
    /// or compressed by gzip or zstd; - for standard input
    pub input: PathBuf,

    /// What the input holds [default: from its format, its header and the metric]
    #[arg(long, help_heading = "Input")]
    pub kind: Option<Kind>,

    /// The numbers in edges or a matrix are similarities: higher is closer
    #[arg(long, help_heading = "Input")]
    pub similarity: bool,

    /// Leave rows with missing values out of the tree; cluster gives them an empty label, and add omits them
    #[arg(long, help_heading = "Input")]
    pub skip_invalid: bool,

    /// Scale each column to a mean of 0 and a standard deviation of 1
    #[arg(long, conflicts_with = "sides", help_heading = "Input")]
    pub standardize: bool,

    #[command(flatten)]
    pub layout: Layout,

    /// The distance [default: euclidean]
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(Metric::NAMES))]
    #[arg(ignore_case = true, help_heading = "Tree")]
    pub metric: Option<String>,

    /// The power of the minkowski metric [default: 2]
    #[arg(long, allow_negative_numbers = true, help_heading = "Tree")]
    pub p: Option<f64>,

    /// The unit of haversine [default: km]
    #[arg(long, value_parser = one_of::<Unit>(Unit::NAMES), ignore_case = true)]
    #[arg(help_heading = "Tree")]
    pub unit: Option<Unit>,

    /// The sides of a periodic box: one for all columns, or one each
    #[arg(long = "box", value_name = "SIDES", value_delimiter = ',')]
    #[arg(allow_negative_numbers = true, help_heading = "Tree")]
    pub sides: Vec<f64>,

    /// For mismatches and hamming: a column counts only if it differs by more [default: 0]
    #[arg(long, allow_negative_numbers = true, help_heading = "Tree")]
    pub tolerance: Option<f64>,

    /// Each number is a byte of eight bits, as numpy.packbits makes
    #[arg(long, help_heading = "Tree")]
    pub packed: bool,

    /// For alleles and snps: the least share of sites that a sample must call [default: 0.5]
    #[arg(long, value_name = "SHARE", allow_negative_numbers = true, help_heading = "Tree")]
    pub min_called: Option<f64>,

    /// Build on mutual reachability: no item is closer to another than to its N-th nearest, itself
    /// included [default: 1, or for hdbscan --min-cluster-size]
    #[arg(long, value_name = "N", allow_negative_numbers = true, help_heading = "Tree")]
    pub min_samples: Option<NonZeroUsize>,

    /// All give the same tree
    #[arg(long, value_name = "NAME", value_parser = one_of::<Algorithm>(Algorithm::NAMES))]
    #[arg(default_value_t, ignore_case = true, help_heading = "Tree")]
    pub algorithm: Algorithm,

    /// cuda filters wide data on an NVIDIA GPU, for Euclidean, cosine and correlation. Narrow or
    /// small data stays on the processor
    #[arg(long, value_name = "NAME", value_parser = one_of::<Device>(Device::NAMES))]
    #[arg(default_value_t, ignore_case = true, help_heading = "Tree")]
    pub device: Device,

    /// How many threads to use [default: every core]
    #[arg(long, value_name = "N", help_heading = "Tree")]
    pub threads: Option<usize>,

    /// Write to a file: .csv, .tsv, .json, .parquet or .npy, and for a tree also .nwk or .graphml
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,

    /// Also write the tree's weight and the figures of each cut, as JSON
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub summary: Option<PathBuf>,

    /// Also keep the items, the tree and the cluster numbers, to cut again or add to
    #[arg(long, value_name = "FILE.ostov", help_heading = "Output")]
    pub save: Option<PathBuf>,

    /// Let --save replace a file, whose items and cluster numbers are then lost
    #[arg(long, requires = "save", help_heading = "Output")]
    pub overwrite: bool,

    /// Do not put ' before ids that a spreadsheet would run as formulas
    #[arg(long, help_heading = "Output")]
    pub no_formula_guard: bool,

    /// Drop the notes and the progress bar from standard error
    #[arg(short, long, help_heading = "Output")]
    pub quiet: bool,
}

/// The library's own names, which help, completions and the man pages then list.
fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = ostov::Error> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

impl Command {
    pub fn common(&self) -> &Common {
        match self {
            Self::Cluster { common, .. }
            | Self::Tree { common }
            | Self::Scan { common }
            | Self::Explain { common, .. }
            | Self::Report { common, .. }
            | Self::Add { common, .. } => common,
        }
    }
}

impl Common {
    pub fn metric_options(&self) -> MetricOptions {
        let Self { p, unit, tolerance, packed, min_called, .. } = *self;
        MetricOptions { p, unit, tolerance, packed, min_called }
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Kind {
    // A row of values for each item.
    Points,
    Matrix,
    Edges,
    Strings,
}
