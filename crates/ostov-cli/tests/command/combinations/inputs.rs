//! The same items as a file for the command and as values for the library.

use ostov::{
    Batch, Builder, Catalogue, Condensed, Error, Metric, Points, Recipe, Rows, Strings, Tree,
};

pub const ITEMS: usize = 18;
/// Those that are saved before the rest are added.
pub const FIRST: usize = 12;

#[derive(Clone, Copy, Debug)]
pub enum Input {
    /// Whole numbers, under these names.
    Table(&'static [&'static str]),
    Sequences,
    Matrix,
}

pub const INPUTS: [Input; 4] = [
    Input::Table(&["p", "q", "r", "s", "t", "u"]),
    Input::Table(&["lat", "lon"]),
    Input::Sequences,
    Input::Matrix,
];

/// Items fall into three groups, with ties. A third of each one's values are 0.
fn value(item: usize, at: usize) -> f64 {
    let noise = usize::from((item * item + 5 * at * item + at) % 7 < 2) * (1 + item % 4);
    if at % 3 == item % 3 { 0.0 } else { (10 * (1 + (item + at) % 3) + at + noise) as f64 }
}

fn sequence(item: usize) -> String {
    (0..12).map(|at| ['A', 'C', 'G', 'T'][value(item, at) as usize % 4]).collect()
}

fn distance(a: usize, b: usize) -> f64 {
    (0..4).map(|at| (value(a, at) - value(b, at)).abs()).sum()
}

fn values(items: impl Iterator<Item = usize>, columns: usize) -> Vec<f64> {
    items.flat_map(|item| (0..columns).map(move |at| value(item, at))).collect()
}

impl Input {
    /// A file of the items from `start` to `end`. A matrix has those before them too.
    pub fn text(self, start: usize, end: usize) -> String {
        let row = |item, cells: Vec<f64>| {
            cells.iter().fold(format!("i{item}"), |row, cell| format!("{row},{cell}")) + "\n"
        };
        match self {
            Self::Table(names) => {
                let rows = (start..end).map(|item| row(item, values(item..=item, names.len())));
                format!("id,{}\n{}", names.join(","), String::from_iter(rows))
            }
            Self::Sequences => {
                (start..end).map(|item| format!(">i{item}\n{}\n", sequence(item))).collect()
            }
            Self::Matrix => {
                let rows = (0..end).map(|a| row(a, (0..end).map(|b| distance(a, b)).collect()));
                let names: String = (0..end).map(|item| format!(",i{item}")).collect();
                format!("{names}\n{}", String::from_iter(rows))
            }
        }
    }

    pub fn tree(self, metric: Metric, builder: Builder) -> Result<Tree, Error> {
        match self {
            Self::Table(names) => {
                let values = values(0..ITEMS, names.len());
                builder.spanning_tree(Points::new(&values, names.len())?, metric)
            }
            Self::Sequences => builder
                .spanning_tree(Strings::new(&Vec::from_iter((0..ITEMS).map(sequence)))?, metric),
            Self::Matrix => {
                let pairs = (0..ITEMS).flat_map(|a| (a + 1..ITEMS).map(move |b| distance(a, b)));
                builder.spanning_tree(Condensed::new(&Vec::from_iter(pairs))?, metric)
            }
        }
    }

    /// The tree after adding, in which a metric keeps what it derived from the first items.
    pub fn grown_tree(self, metric: Metric, builder: Builder) -> Result<Tree, Error> {
        let Self::Table(names) = self else { return self.tree(metric, builder) };
        let batch = |items| -> Result<Batch, Error> {
            Ok(Rows::Numbers(Points::new(&values(items, names.len()), names.len())?.into()).into())
        };
        let recipe = Recipe { metric, ..Recipe::default() };
        let mut catalogue = Catalogue::new(batch(0..FIRST)?, recipe, builder)?;
        catalogue.add(batch(FIRST..ITEMS)?, Builder::new())?;
        Ok(catalogue.tree().clone())
    }
}
