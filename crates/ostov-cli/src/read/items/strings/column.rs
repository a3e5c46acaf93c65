//! Strings in a column of a table.

use anyhow::{Result, bail, ensure};

use super::{dataset, may_compare_letters};
use crate::console::{excerpt, list};
use crate::dataset::{Dataset, Texts};
use crate::read::Request;
use crate::read::cell::{Content, SKIP_INVALID, content, plain_number};
use crate::read::notation::truth;
use crate::read::table::{Columns, Role, Sheet, Table};

/// Whether the metric compares the letters of a table's one column of data. Fails if whole cells
/// could be meant as well.
pub fn are_implied_in(table: &Table, columns: &Columns, request: &Request) -> Result<bool> {
    let (&[column], true) = (&*columns.data, may_compare_letters(request)) else {
        return Ok(false);
    };
    let cells = table.sample.iter().map(|row| row.word(column));
    let cells = cells.filter(|cell| content(cell) != Content::Missing);
    let is_spelt = |cell: &str| {
        let is_decimal = cell.contains('.') && plain_number(cell).is_some();
        cell.chars().count() > 1 && truth(cell).is_none() && !is_decimal
    };
    let is_code = |cell: &str| {
        content(cell) == Content::Word || cell.bytes().all(|digit| matches!(digit, b'0' | b'1'))
    };
    // In a table of strings and their counts, the strings pass for ids.
    let is_id_a_guess = !request.layout.names_columns()
        && table.holds(column) == Content::Numeral
        && columns.id.is_some_and(|id| !table.header.is_id(id));
    if !is_id_a_guess && !cells.clone().any(is_spelt) {
        return Ok(false);
    }
    ensure!(
        !is_id_a_guess && cells.clone().all(is_code) && have_one_length(cells),
        "column {} is the only data; to compare whole cells add --kind points, or to compare \
         letters add --kind strings and name their column with --columns",
        excerpt(&table.header.label(column)),
    );
    Ok(true)
}

fn have_one_length<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let mut lengths = cells.map(|cell| cell.chars().count());
    lengths.next().is_none_or(|first| lengths.all(|length| length == first))
}

pub fn read_column(mut sheet: Sheet, request: &Request) -> Result<Dataset> {
    sheet.drop_title(Role::Strings);
    let mut table = Table::new(sheet, Role::Strings, request)?;
    let mut named = table.named_columns()?;
    ensure!(named.len() <= 1, "--columns must name one column of strings");
    if named.is_empty() {
        named.push(only_column(&table, request)?);
    }
    let columns = table.columns(named)?;
    gather(table, &columns, request)
}

pub fn gather(table: Table, columns: &Columns, request: &Request) -> Result<Dataset> {
    let mut texts = Texts::default();
    let roster = table.gather(
        columns,
        &[],
        |row, part: &mut Texts| {
            let cell = row.word(columns.data[0]);
            if cell.is_empty() {
                ensure!(
                    request.skip_invalid,
                    "{}: the string is empty; {SKIP_INVALID}",
                    row.place()
                );
                return Ok(false);
            }
            part.push(cell);
            Ok(true)
        },
        |part| {
            texts.append(&part);
            Ok(())
        },
    )?;
    dataset(texts, roster, request)
}

/// The one column that is neither the id nor numbers.
fn only_column(table: &Table, request: &Request) -> Result<usize> {
    let header = &table.header;
    let all = || table.usable();
    let id = match &request.layout.id {
        Some(name) => header.find(name).ok(),
        None => all().find(|&at| header.is_id(at)),
    };
    let mut others: Vec<_> = all().filter(|&at| Some(at) != id || header.width() == 1).collect();
    if others.len() > 1 {
        others.retain(|&at| table.holds(at) == Content::Word);
    }
    // Beside a column such as `name`, numbers are likelier its counts than the strings.
    let are_counts = |column: usize| {
        request.layout.id.is_none()
            && id.is_some_and(|id| table.holds(id) == Content::Word)
            && table.holds(column) == Content::Numeral
            && !have_one_length(table.sample.iter().map(|row| row.word(column)))
    };
    others.retain(|&column| !are_counts(column));
    match *others {
        [column] if header.present || all().count() == 1 || id.is_some() => Ok(column),
        _ => bail!(
            "{} has the columns {}; name the one with the strings with --columns or, if each line \
             is one string, add --delimiter none",
            header.place(),
            list(&header.labels(all())),
        ),
    }
}
