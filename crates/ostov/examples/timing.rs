//! Prints the seconds that one job takes through the library, for `bench/sweep.py`.
//!
//! `timing FILE COLUMNS METRIC ALGORITHM MIN_SAMPLES JOB`. The file holds rows of float64, or a
//! string on each line if there are 0 columns. The metric `edges` takes three columns as a graph.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use ostov::{Builder, Condensed, Cut, Graph, Hdbscan, Metric, MetricOptions, Points, Strings};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ENOUGH: Duration = Duration::from_millis(30);

fn best<T>(job: impl Fn() -> Result<T>) -> Result<Duration> {
    let (first, mut best) = (Instant::now(), Duration::MAX);
    while first.elapsed() < ENOUGH {
        let start = Instant::now();
        black_box(job()?);
        best = best.min(start.elapsed());
    }
    Ok(best)
}

fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [file, columns, metric, algorithm, min_samples, job] = &arguments[..] else {
        return Err("usage: timing FILE COLUMNS METRIC ALGORITHM MIN_SAMPLES JOB".into());
    };
    let (bytes, columns) = (std::fs::read(file)?, columns.parse()?);
    let (algorithm, min_samples) = (algorithm.parse()?, min_samples.parse()?);
    let lines = Vec::from_iter(if columns == 0 { str::from_utf8(&bytes)? } else { "" }.lines());
    let values = Vec::from_iter(bytes.as_chunks().0.iter().copied().map(f64::from_ne_bytes));
    let rows = if metric == "edges" { values.as_chunks::<3>().0 } else { &[] };
    let ends = [0, 1].map(|end| Vec::from_iter(rows.iter().map(|row| row[end] as u32)));
    let weights = Vec::from_iter(rows.iter().map(|row| row[2]));

    let build = || {
        let builder = Builder::new().algorithm(algorithm).min_samples(min_samples);
        if metric == "edges" {
            return Ok(builder.spanning_forest(Graph::new(&ends[0], &ends[1], &weights)?)?);
        }
        Ok(match Metric::from_name(metric, &MetricOptions::default())? {
            metric if columns == 0 => builder.spanning_tree(Strings::new(&lines)?, metric),
            metric @ Metric::Precomputed => builder.spanning_tree(Condensed::new(&values)?, metric),
            metric => builder.spanning_tree(Points::new(&values, columns)?, metric),
        }?)
    };
    let taken = if job == "tree" { best(build)? } else { time_on(&build()?, job)? };
    println!("{}", taken.as_secs_f64());
    Ok(())
}

fn time_on(tree: &ostov::Tree, job: &str) -> Result<Duration> {
    let cut = |cut| best(|| Ok(tree.cut(cut)?));
    match job {
        "clusters" => cut(Cut::Clusters(20)),
        "threshold" => cut(Cut::Threshold(tree.edges()[tree.items() / 2].weight)),
        "genie" => cut(Cut::Genie { clusters: 20, gini_threshold: 0.3 }),
        "hdbscan" => cut(Cut::Hdbscan(Hdbscan::default())),
        "linkage" => best(|| Ok(tree.linkage()?)),
        "scan" => best(|| Ok(tree.scan())),
        "path" => best(|| Ok(tree.path(0, tree.items() - 1)?)),
        _ => Err(format!("unknown job {job:?}").into()),
    }
}
