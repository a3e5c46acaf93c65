//! The items that a catalogue keeps, and the tree that they give.

use fearless_simd::Level;

use super::{Recipe, Rows, Table};
use crate::items::Number;
use crate::mst::Task;
use crate::run::Run;
use crate::scaling::{Scaling, Spread, check_resolved};
use crate::{Builder, Categories, Edge, Error, Metric, Points, Strings, Tree};

#[derive(Clone, Debug)]
pub(super) enum Stock {
    /// With the scalings that were fitted to the first batch.
    Numbers(Table, Vec<Scaling>),
    Categories(Categories),
    Strings(Vec<String>),
    /// The tree's own edges stand for all, unless core distances need these others.
    Edges(Option<Vec<Edge>>),
}

impl Stock {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Numbers(..) => "rows of numbers",
            Self::Categories(table) if table.are_alleles => "allele calls",
            Self::Categories(_) => "categories",
            Self::Strings(_) => "strings",
            Self::Edges(_) => "edges",
        }
    }

    /// The items of a batch and, if they are edges, their tree.
    pub fn of(rows: Rows) -> Result<(Self, Option<Tree>), Error> {
        Ok(match rows {
            Rows::Numbers(table) => (Self::Numbers(table, Vec::new()), None),
            Rows::Categories(table) => {
                table.points()?;
                (Self::Categories(table), None)
            }
            Rows::Strings(strings) => (Self::Strings(strings), None),
            Rows::Edges(stream, items) => {
                let (tree, kept) = stream.finish_with_essential(items)?;
                (Self::Edges(kept), Some(tree))
            }
        })
    }

    /// Fits whatever the recipe derives from the data.
    pub fn freeze(&mut self, recipe: &Recipe) -> Result<(), Error> {
        let kind = self.kind();
        match self {
            Self::Numbers(_, _) if recipe.metric == Metric::Precomputed => {
                Err(Error::WrongRows { rows: "cells of a matrix", expected: "edges" })
            }
            Self::Numbers(table, scalings) => {
                let spreads = recipe.standardize.then_some(Spread::Standard).into_iter();
                for spread in spreads.chain(Spread::of(recipe.metric)) {
                    let fitted = scaled(table, scalings, |points| {
                        Scaling::fit(points, spread, &Run::serial(Level::new()))
                    })?;
                    scalings.push(fitted);
                }
                Ok(())
            }
            _ if recipe.standardize || !recipe.sides.is_empty() => {
                Err(Error::WrongRows { rows: kind, expected: "rows of numbers" })
            }
            _ => Ok(()),
        }
    }

    pub fn points(&self) -> Option<Points<'_>> {
        match self {
            Self::Numbers(table, _) => Some(table.points()),
            Self::Categories(table) => table.points().ok(),
            Self::Strings(_) | Self::Edges(_) => None,
        }
    }

    pub fn rows(&self) -> usize {
        match self {
            Self::Strings(strings) => strings.len(),
            _ => self.points().map_or(0, |points| points.rows()),
        }
    }

    pub fn columns(&self) -> usize {
        self.points().map_or(0, |points| points.columns())
    }

    /// Appends items of the same kind, whose columns are taken in this `order`.
    pub fn append(&mut self, new: Self, order: &[usize]) -> Result<(), Error> {
        match (self, new) {
            (Self::Numbers(table, _), Self::Numbers(new, _)) => table.append(&new, order)?,
            (Self::Categories(table), Self::Categories(new)) => table.append(&new, order),
            (Self::Strings(strings), Self::Strings(new)) => strings.extend(new),
            _ => unreachable!("the kinds were checked"),
        }
        Ok(())
    }

    /// Goes back to the first `rows`, and to the type of `number` that they had.
    pub fn truncate(&mut self, rows: usize, number: Option<Number>) {
        match self {
            Self::Numbers(table, _) => table.truncate(rows, number.unwrap_or(table.number)),
            Self::Categories(table) => table.codes.truncate(rows * table.codebooks.len()),
            Self::Strings(strings) => strings.truncate(rows),
            Self::Edges(_) => {}
        }
    }

    pub fn measure(&self, recipe: &Recipe, builder: Builder, task: Task) -> Result<Tree, Error> {
        let metric = recipe.metric;
        match self {
            Self::Numbers(table, scalings) => scaled(table, scalings, |points| {
                let is_open = recipe.sides.is_empty();
                let points = if is_open { points } else { points.in_box(&recipe.sides)? };
                if is_open && Spread::of(metric).is_some() {
                    return check_resolved(
                        table.points(),
                        builder.measure(&points.into(), Metric::Euclidean, task)?,
                    );
                }
                builder.measure(&points.into(), metric, task)
            }),
            Self::Categories(table) => builder.measure(&table.points()?.into(), metric, task),
            Self::Strings(strings) => builder.measure(&Strings::new(strings)?.into(), metric, task),
            Self::Edges(_) => unreachable!("edges come with their tree"),
        }
    }
}

/// Does some `work` on the table's points as the `scalings` leave them.
fn scaled<T>(
    table: &Table,
    scalings: &[Scaling],
    work: impl FnOnce(Points) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut values: Option<Vec<f64>> = None;
    for scaling in scalings {
        let points = values
            .as_ref()
            .map_or(Ok(table.points()), |values| Points::new(values, table.columns))?;
        values = Some(scaling.apply(points, &Run::serial(Level::new()))?);
    }
    work(values.as_ref().map_or(Ok(table.points()), |values| Points::new(values, table.columns))?)
}
