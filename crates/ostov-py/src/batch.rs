//! Items on their way into a catalogue.

use ostov::{
    Batch, Catalogue, Categories, Change, Edge, EdgeStream, Metric, Recipe, Rows, Weighting,
};
use pyo3::prelude::*;

use crate::build::{Request, forest};
use crate::error::Failure;
use crate::input::{Edges, Input, Values};
use crate::settings::Settings;

/// How many edges are pushed between two looks for Ctrl-C.
const EDGES_AT_ONCE: usize = 1 << 20;

pub fn create(py: Python, request: &Request, input: &Input) -> Result<Catalogue, Failure> {
    let Request { ref settings, metric, sides, .. } = *request;
    request.refuse_unused_options(&input.values)?;
    if let Values::Numbers(numbers) = &input.values {
        request.prepare(numbers.points()?)?;
    }
    let batch = convert(py, input, metric, settings, 0, || settings.builder().stream())?;
    let (sides, id_column) = (sides.unwrap_or_default().to_vec(), input.names.id_title()?);
    let recipe = Recipe { metric, sides, id_column, ..Recipe::default() };
    settings.run(py, |builder| Catalogue::new(batch, recipe, builder))
}

pub fn extend(
    py: Python,
    catalogue: &mut Catalogue,
    settings: Settings,
    input: &Input,
) -> Result<Vec<Vec<Change>>, Failure> {
    let (metric, known) = (catalogue.recipe().metric, catalogue.tree().items());
    let batch =
        convert(py, input, metric, &settings, known, || catalogue.stream(settings.builder()))?;
    let request =
        Request { settings, metric, options: metric.options(), sides: None, is_default: false };
    if matches!(input.values, Values::Numbers(_)) {
        request.refuse_unused_options(&input.values)?;
    }
    settings.run(py, |builder| catalogue.add(batch, builder))
}

/// Copies the `input`. Edges go into the `stream`, and the first `known` of their ids are left out.
fn convert(
    py: Python,
    Input { values, names }: &Input,
    metric: Metric,
    settings: &Settings,
    known: usize,
    stream: impl FnOnce() -> Result<EdgeStream, ostov::Error>,
) -> Result<Batch, Failure> {
    let (mut ids, mut columns) = (names.texts("ids")?, names.texts("titles")?);
    let rows = match values {
        Values::Numbers(numbers) => {
            let points = numbers.points()?;
            match metric {
                // As calls, so that a later batch may bring hashes or chewBBACA's codes.
                Metric::Alleles { .. } => Rows::Categories(
                    py.detach(|| Categories::of_alleles(points))
                        .map_err(|error| counted_on(error, known))?,
                ),
                _ => Rows::Numbers(py.detach(|| points.into())),
            }
        }
        Values::Cells(cells) => {
            Rows::Categories(cells.categories(matches!(metric, Metric::Alleles { .. })))
        }
        Values::List(strings) => {
            columns = None;
            Rows::Strings(strings.extract()?)
        }
        Values::Edges(edges) => {
            ids = ids.map(|mut ids| ids.split_off(known.min(ids.len())));
            push(py, settings, edges, stream()?)?
        }
    };
    Ok(Batch { rows, ids, columns })
}

/// The error with its row counted on from the `known` ones, as the catalogue's own are.
fn counted_on(mut error: ostov::Error, known: usize) -> ostov::Error {
    if let ostov::Error::BadValue { row, .. } = &mut error {
        *row += known;
    }
    error
}

fn push(
    py: Python,
    settings: &Settings,
    edges: &Edges,
    mut stream: EdgeStream,
) -> Result<Rows, Failure> {
    // Their own forest checks the edges and, unless core distances need more, stands for them.
    let plain = settings.weighted(Weighting { min_samples: 1, ..settings.weighting() });
    let forest = forest(py, &plain, edges)?;
    let all = (settings.weighting().min_samples > 1).then(|| list(edges)).transpose()?;
    for edges in all.as_deref().unwrap_or(forest.edges()).chunks(EDGES_AT_ONCE) {
        py.detach(|| edges.iter().try_for_each(|e| stream.push(e.low, e.high, e.weight)))?;
        py.check_signals()?;
    }
    Ok(Rows::Edges(stream, forest.items()))
}

fn list(Edges { ends, weights, .. }: &Edges) -> Result<Vec<Edge>, Failure> {
    let edge = |(row, [a, b]): (usize, [u32; 2])| {
        let mut weight = [0.0];
        weights.points()?.copy_row(row, &mut weight);
        Ok(Edge { weight: weight[0], low: a.min(b), high: a.max(b) })
    };
    ends.pairs().into_iter().enumerate().map(edge).collect()
}
