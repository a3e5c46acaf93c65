//! How many coordinates differ at all: of vectors, categories, or strings of one length.

use super::planes::Planes;
use super::survey::Survey;
use super::tally::{Scale, Tally};
use crate::mst::Job;
use crate::{Error, Points, RowFault, Strings, Tree};

pub(super) fn build(table: Points, scale: Scale, job: Job) -> Result<Tree, Error> {
    job.tree(table.rows(), 1 + table.columns() / 64, |plan, run| {
        table.check_finite(run)?;
        let varying = Survey::new(table, false, run)?.varying;
        Tally::new(Planes::of(table, &varying, false, run)?, scale, plan).solve(plan, run)
    })
}

pub(super) fn of_strings(strings: &Strings, scale: Scale, job: Job) -> Result<Tree, Error> {
    if strings.rows().iter().all(|string| string.is_ascii()) {
        let (bytes, length) = table(strings, |string| string.bytes())?;
        build(Points::new(&bytes, length)?, scale, job)
    } else {
        let (letters, length) = table(strings, |string| string.chars().map(u32::from))?;
        build(Points::new(&letters, length)?, scale, job)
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
