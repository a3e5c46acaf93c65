//! How many coordinates differ at all: of vectors, categories, or strings of one length.

use super::build::Given;
use super::planes::Planes;
use super::survey::Survey;
use super::tally::{Scale, Tally};
use super::{bits, tolerance};
use crate::mst::Job;
use crate::{Error, Items, Points, RowFault, Strings, Tree};

pub(super) fn build(given: Given, tolerance: f64, packed: bool, job: Job) -> Result<Tree, Error> {
    // What a count of mismatches is divided by.
    let whole = |columns: usize| if given.metric.is_share() { columns.max(1) as f64 } else { 1.0 };
    if let (Items::Strings(strings), 0.0, false) = (given.items, tolerance, packed) {
        return of_strings(strings, Scale::Over(whole(strings.rows()[0].chars().count())), job);
    }
    let table = given.points()?;
    match (packed, tolerance) {
        (true, _) => bits::build(table, packed, Scale::Over(whole(8 * table.columns())), job),
        (_, 0.0) => of_table(table, Scale::Over(whole(table.columns())), job),
        _ => tolerance::build(table, tolerance, whole(table.columns()), job),
    }
}

fn of_table(table: Points, scale: Scale, job: Job) -> Result<Tree, Error> {
    job.tree(table.rows(), 1 + table.columns() / 64, |plan, run| {
        table.check_finite(run)?;
        let varying = Survey::new(table, false, run)?.varying;
        Tally::new(Planes::of(table, &varying, false, run)?, scale, plan).solve(plan, run)
    })
}

fn of_strings(strings: &Strings, scale: Scale, job: Job) -> Result<Tree, Error> {
    if strings.rows().iter().all(|string| string.is_ascii()) {
        let (bytes, length) = table(strings, |string| string.bytes())?;
        of_table(Points::new(&bytes, length)?, scale, job)
    } else {
        let (letters, length) = table(strings, |string| string.chars().map(u32::from))?;
        of_table(Points::new(&letters, length)?, scale, job)
    }
}

/// The `symbols` of strings of one length as a table, and its width. Empty strings get a column
/// of zeros.
pub(super) fn table<'a, T: Default + Clone, I: Iterator<Item = T>>(
    strings: &Strings<'a>,
    symbols: impl Fn(&'a str) -> I,
) -> Result<(Vec<T>, usize), Error> {
    let expected = symbols(strings.rows()[0]).count();
    let mut table = Vec::with_capacity(strings.rows().iter().map(|string| string.len()).sum());
    for (row, string) in strings.rows().iter().enumerate() {
        table.extend(symbols(string));
        let length = table.len() - row * expected;
        if length != expected {
            return Err(Error::BadRow { row, fault: RowFault::Length { length, expected } });
        }
    }
    table.resize(strings.rows().len() * expected.max(1), T::default());
    Ok((table, expected.max(1)))
}
