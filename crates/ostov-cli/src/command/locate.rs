//! The library's errors, in terms of the file.

use anyhow::anyhow;
use ostov::{Catalogue, Error, RowFault, ValueFault};

use crate::console::excerpt;
use crate::dataset::Roster;
use crate::settings::name_flag;

/// The rows of the `roster` come after those that are `saved`, if any.
pub fn locate(error: anyhow::Error, roster: &Roster, saved: Option<&Catalogue>) -> anyhow::Error {
    match error.downcast_ref::<Error>() {
        Some(cause) if error.chain().len() == 1 => reword(cause.clone(), roster, saved),
        _ => error,
    }
}

fn reword(
    error: Error,
    Roster { origin, ids, .. }: &Roster,
    saved: Option<&Catalogue>,
) -> anyhow::Error {
    let own_row = |row: usize| row.checked_sub(saved.map_or(0, |saved| saved.tree().items()));
    let place = |row: usize| match (own_row(row), saved.and_then(Catalogue::ids)) {
        (Some(row), _) => origin.row(row).to_string(),
        (None, Some(ids)) => format!("saved item {}", excerpt(&ids[row])),
        (None, None) => format!("saved item {row}"),
    };
    let item = |row: usize| match ids.as_ref().zip(own_row(row)) {
        Some((ids, own)) => format!("{} ({})", place(row), excerpt(ids.get(own))),
        None => place(row),
    };
    match error {
        Error::BadValue { row, column, value, fault } => {
            let advice = match fault {
                ValueFault::NotFinite => "; correct it, or add --skip-invalid",
                ValueFault::NotLatitude => "; --columns names the latitude, then the longitude",
                _ => "",
            };
            anyhow!("{}, {}: {value:?} {fault}{advice}", place(row), origin.column(column))
        }
        Error::BadRow { row, fault: RowFault::FewCalls { called, sites } } => anyhow!(
            "{} has calls at only {called} of {sites} sites, so it could join unrelated items; \
             remove it, or lower --min-called",
            item(row)
        ),
        Error::BadRow { row, fault: fault @ RowFault::Length { .. } } => {
            anyhow!("{} {fault}; align them, or use --metric levenshtein", item(row))
        }
        Error::BadRow { row, fault } => {
            anyhow!("{} {fault}; remove it or choose another --metric", item(row))
        }
        Error::BadColumn { column, fault } => {
            anyhow!("{} {fault}; leave it out with --exclude or --columns", origin.column(column))
        }
        Error::BadDistance { rows, value } => {
            anyhow!("{} and {} are {value} apart; rescale the values", item(rows.0), item(rows.1))
        }
        Error::OutOfRange { rows, column } => anyhow!(
            "{} and {}, {}: their distance vanishes or overflows in float64; rescale the values",
            place(rows.0),
            place(rows.1),
            origin.column(column),
        ),
        Error::DistanceMatrix => anyhow!(
            "the table is square and symmetric with a zero diagonal, so it could be a distance \
             matrix; say which with --kind matrix or --kind points"
        ),
        Error::BoxSides { .. } => anyhow!("--{error}"),
        Error::UnusedOption { .. } | Error::BadParameter { .. } | Error::WrongItems { .. } => {
            name_flag(error)
        }
        Error::RepeatedId(id) => {
            let own = ids.iter().flat_map(|ids| ids.texts.iter()).enumerate();
            let rows: Vec<_> =
                own.filter(|(_, own)| *own == id).map(|(row, _)| origin.row(row)).collect();
            match rows[..] {
                [a, b, ..] => anyhow!(
                    "{a} and {b} both have the id {}; saved items need distinct ids",
                    excerpt(&id)
                ),
                [row] => anyhow!("{row}: the id {} is already saved", excerpt(&id)),
                [] => Error::RepeatedId(id).into(),
            }
        }
        other => other.into(),
    }
}
