//! A tree that keeps its items, so that more can be added, and its cluster numbers.

mod archive;
mod batch;
mod file;
mod manifest;
mod numbering;
mod stock;
mod table;

pub use batch::{Batch, Rows};
pub use manifest::Reading;
pub use numbering::{Change, Event, Numbering};
pub use table::Table;

use self::batch::{check_ids, column_order};
use self::stock::Stock;
use crate::mst::Task;
use crate::{Builder, Categories, Cut, Edge, EdgeStream, Error, Metric, Points, Tree, Weighting};

/// How a [`Catalogue`] measures its items. Fill the rest with `..Default::default()`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recipe {
    /// The distance; of edges, [`Metric::Precomputed`].
    pub metric: Metric,
    /// The sides of a periodic box, as for [`Points::in_box`], or none.
    pub sides: Vec<f64>,
    /// Whether columns are scaled as by [`Points::standardized`].
    pub standardize: bool,
    /// The heading of the ids, to write them back under.
    pub id_column: Option<String>,
    /// Whether the columns were picked from a wider table, so that a reader may leave others out.
    pub are_columns_picked: bool,
    /// How the first batch's file was read.
    pub reading: Reading,
}

/// Items, their tree, and cuts of it whose cluster numbers last as items are added.
///
/// After each addition the tree is that of a fresh build on all the rows. But scalings, and the
/// variances of `seuclidean` and `mahalanobis`, stay those of the first batch.
///
/// ```
/// use ostov::{Builder, Catalogue, Cut, Points, Recipe, Rows};
///
/// let batch = |points: &[i32]| Points::new(points, 1).map(|points| Rows::Numbers(points.into()).into());
/// let mut catalogue = Catalogue::new(batch(&[0, 1, 5, 6])?, Recipe::default(), Builder::new())?;
/// catalogue.track(Cut::Threshold(2.0), 1)?;
/// catalogue.add(batch(&[3, 20])?, Builder::new())?;
///
/// assert_eq!(catalogue.cuts()[0].numbers(), [0, 0, 0, 0, 0, 2]);
/// # Ok::<(), ostov::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Catalogue {
    stock: Stock,
    recipe: Recipe,
    ids: Option<Vec<String>>,
    columns: Option<Vec<String>>,
    tree: Tree,
    cuts: Vec<Numbering>,
}

impl Catalogue {
    /// Builds the tree of a first batch. The `builder`'s `max_distance` and `min_samples` hold for
    /// later batches too; edges have the settings of their stream.
    ///
    /// # Errors
    /// If an id is repeated, the names do not match the items in number, or no tree can be built.
    pub fn new(batch: Batch, mut recipe: Recipe, builder: Builder) -> Result<Self, Error> {
        let (mut stock, tree) = Stock::of(batch.rows)?;
        check_names(
            &stock,
            tree.as_ref().map_or(stock.rows(), Tree::items),
            &batch.ids,
            &batch.columns,
        )?;
        check_ids(&[], batch.ids.as_deref().unwrap_or_default())?;
        stock.freeze(&recipe)?;
        if tree.is_some() {
            recipe.metric = Metric::Precomputed;
        }
        let tree = tree.map_or_else(|| stock.measure(&recipe, builder, Task::Span), Ok)?;
        Ok(Self { stock, recipe, ids: batch.ids, columns: batch.columns, tree, cuts: Vec::new() })
    }

    /// Keeps a tree without its items, such as that of a matrix. Edges can be added to it, unless
    /// its `min_samples` is above 1.
    ///
    /// # Errors
    /// If an id is repeated, or there is not one for each item.
    pub fn of_tree(tree: Tree, ids: Option<Vec<String>>) -> Result<Self, Error> {
        let (stock, recipe) =
            (Stock::Edges(None), Recipe { metric: Metric::Precomputed, ..Recipe::default() });
        check_names(&stock, tree.items, &ids, &None)?;
        check_ids(&[], ids.as_deref().unwrap_or_default())?;
        Ok(Self { stock, recipe, ids, columns: None, tree, cuts: Vec::new() })
    }

    /// The numbers of a cut, in which clusters under `min_size` are noise. From now on it is kept
    /// up to date, if it was not already.
    ///
    /// # Errors
    /// As for [`Tree::cut`].
    pub fn track(&mut self, cut: Cut, min_size: usize) -> Result<&Numbering, Error> {
        let min_size = min_size.max(1);
        let known =
            self.cuts.iter().position(|known| (known.cut, known.min_size) == (cut, min_size));
        if known.is_none() {
            self.cuts.push(Numbering::new(&self.tree, cut, min_size)?);
        }
        Ok(&self.cuts[known.unwrap_or(self.cuts.len() - 1)])
    }

    /// Stops keeping a cut up to date, and drops its numbers. Returns whether it was kept.
    pub fn forget(&mut self, cut: Cut, min_size: usize) -> bool {
        let is_meant =
            |known: &mut Numbering| (known.cut, known.min_size) == (cut, min_size.max(1));
        self.cuts.extract_if(.., is_meant).count() > 0
    }

    /// Adds items after those it has, and returns the changes to each of its [`cuts`](Self::cuts).
    /// Where that is cheaper than a new build, only pairs with a new item are looked at.
    ///
    /// # Errors
    /// If the batch is of another kind or has other columns, an id is repeated, or the tree or a
    /// cut cannot be made. Nothing is added then. Rows in an error count on from the known ones.
    pub fn add(&mut self, batch: Batch, builder: Builder) -> Result<Vec<Vec<Change>>, Error> {
        let known = self.tree.items;
        let (new, tree) = Stock::of(batch.rows)?;
        if new.kind() != self.stock.kind() {
            return Err(Error::WrongRows { rows: new.kind(), expected: self.stock.kind() });
        } else if batch.ids.is_some() != self.ids.is_some() {
            return Err(Error::MixedIds { has_ids: self.ids.is_some() });
        }
        let added = tree.as_ref().map_or(Some(new.rows()), |tree| tree.items.checked_sub(known));
        let is_continued = tree.as_ref().is_none_or(|tree| tree.weighting == self.tree.weighting);
        let added = added.filter(|_| is_continued).ok_or(Error::WrongRows {
            rows: "edges of a new stream",
            expected: "those of the saved one",
        })?;
        check_names(&new, added, &batch.ids, &batch.columns)?;
        check_ids(self.ids().unwrap_or_default(), batch.ids.as_deref().unwrap_or_default())?;

        let changes = match tree {
            Some(tree) => self.renew(tree).inspect(|_| self.stock = new),
            None => {
                let order = column_order(
                    (self.stock.columns(), self.columns()),
                    (new.columns(), batch.columns.as_deref()),
                )?;
                let number = self.stock.points().map(|points| points.values.number());
                self.stock.append(new, &order)?;
                let task = Task::adding(added, &self.tree);
                let tree =
                    self.stock.measure(&self.recipe, builder.weighting(self.tree.weighting), task);
                tree.and_then(|tree| self.renew(tree))
                    .inspect_err(|_| self.stock.truncate(known, number))
            }
        }?;
        if let Some((ids, new)) = self.ids.as_mut().zip(batch.ids) {
            ids.extend(new);
        }
        Ok(changes)
    }

    fn renew(&mut self, tree: Tree) -> Result<Vec<Vec<Change>>, Error> {
        let renewed = self.cuts.iter().map(|cut| cut.renewed(&tree));
        let (cuts, changes) = renewed.collect::<Result<_, _>>()?;
        (self.tree, self.cuts) = (tree, cuts);
        Ok(changes)
    }

    /// A stream that holds the catalogue's edges, for more to be pushed and then [added](Self::add).
    ///
    /// # Errors
    /// If it holds items rather than edges, or only a tree under mutual reachability.
    pub fn stream(&self, builder: Builder) -> Result<EdgeStream, Error> {
        let Tree { edges, weighting, items } = &self.tree;
        let edges = match &self.stock {
            Stock::Edges(Some(edges)) => edges,
            Stock::Edges(None) if weighting.min_samples == 1 => edges,
            Stock::Edges(None) => return Err(Error::TreeOnly),
            stock => return Err(Error::WrongRows { rows: "edges", expected: stock.kind() }),
        };
        let mut stream = builder.weighting(*weighting).stream()?;
        stream.push(*items as u32 - 1, *items as u32 - 1, 0.0)?;
        edges.iter().try_for_each(|edge| stream.push(edge.low, edge.high, edge.weight))?;
        Ok(stream)
    }

    /// For each item after the first `known`, its nearest among those and their plain distance.
    /// In a catalogue of edges, that is known only if their edge is the item's closest.
    ///
    /// # Errors
    /// If the search is cancelled.
    pub fn nearest(
        &self,
        known: usize,
        builder: Builder,
    ) -> Result<Vec<Option<(usize, f64)>>, Error> {
        let Tree { edges, weighting, items } = &self.tree;
        let known = known.min(*items);
        // An item's closest edge is in the tree, so only those nearest to a later item are searched.
        let mut closest: Vec<Option<Edge>> = vec![None; items - known];
        for edge in edges.iter().filter(|_| weighting.min_samples == 1) {
            for place in [edge.low, edge.high]
                .into_iter()
                .filter_map(|row| (row as usize).checked_sub(known))
            {
                closest[place].get_or_insert(*edge);
            }
        }
        closest.iter_mut().for_each(|edge| *edge = edge.filter(|edge| (edge.low as usize) < known));
        let rows = Vec::from_iter(
            (known as u32..).zip(&closest).filter(|(_, edge)| edge.is_none()).map(|(row, _)| row),
        );
        if !rows.is_empty() && !matches!(self.stock, Stock::Edges(_)) {
            let (builder, task) =
                (builder.weighting(Weighting::default()), Task::Nearest { rows: &rows, known });
            for edge in self.stock.measure(&self.recipe, builder, task)?.edges {
                closest[edge.high as usize - known] = Some(edge);
            }
        }
        Ok(closest
            .into_iter()
            .map(|edge| edge.map(|edge| (edge.low as usize, edge.weight)))
            .collect())
    }

    /// The tree of all the items.
    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// The cuts that are tracked, oldest first.
    pub fn cuts(&self) -> &[Numbering] {
        &self.cuts
    }

    /// How the items are measured.
    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// The items' ids, if they have any.
    pub fn ids(&self) -> Option<&[String]> {
        self.ids.as_deref()
    }

    /// The columns' names, if they have any.
    pub fn columns(&self) -> Option<&[String]> {
        self.columns.as_deref()
    }

    /// What a batch has to hold: `rows of numbers`, `categories`, `allele calls`, `strings` or `edges`.
    pub fn kind(&self) -> &'static str {
        self.stock.kind()
    }

    /// The items, if they are text cells or allele calls.
    pub fn categories(&self) -> Option<&Categories> {
        if let Stock::Categories(table) = &self.stock { Some(table) } else { None }
    }

    /// The items as they were given, if they are numbers.
    pub fn points(&self) -> Option<Points<'_>> {
        self.stock.points().filter(|_| matches!(self.stock, Stock::Numbers(..)))
    }
}

fn check_names(
    stock: &Stock,
    items: usize,
    ids: &Option<Vec<String>>,
    columns: &Option<Vec<String>>,
) -> Result<(), Error> {
    if let Some(ids) = ids.as_ref().filter(|ids| ids.len() != items) {
        return Err(Error::WrongCount { what: "ids", count: ids.len(), items });
    }
    match columns.as_ref().map(Vec::len).filter(|_| stock.columns() > 0) {
        Some(names) if names != stock.columns() => {
            Err(Error::ColumnCount { columns: stock.columns(), expected: names })
        }
        _ => Ok(()),
    }
}
