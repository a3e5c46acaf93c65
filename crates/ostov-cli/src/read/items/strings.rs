//! Strings: one to a line, or a column of a table.

use anyhow::{Result, bail, ensure};
use ostov::{Metric, names};

use crate::console::{count, list};
use crate::dataset::{Dataset, Items, LineNumbers, Listed, Listing, Origin, Roster, Texts};
use crate::flags::Kind;
use crate::read::table::cell::{Content, SKIP_INVALID};
use crate::read::table::{Role, Sheet, Table};
use crate::read::text::{Text, delimiter};
use crate::read::{Request, limits};

/// A first line that is one of these is likelier a header than a string.
const HEADINGS: [&str; 7] = ["barcode", "seq", "sequence", "string", "text", "umi", "word"];

/// Whether the flags ask for strings.
pub fn are_wanted(request: &Request) -> bool {
    request.kind == Some(Kind::Strings)
        || matches!(request.metric, Some(Metric::Levenshtein | Metric::Snps { .. }))
}

/// Whether the text is one column, of which the metric can only mean to compare the letters.
pub fn are_implied(lines: &[&str], request: &Request) -> bool {
    let compares_letters = request.kind.is_none()
        && request.metric.is_some_and(|metric| {
            let is_packed =
                matches!(metric, Metric::Jaccard { packed: true } | Metric::Dice { packed: true });
            !is_packed && matches!(super::role(metric), Role::Categories | Role::Bits)
        });
    let is_one_cell = |line: &&str| !line.trim().contains(delimiter::ANY);
    compares_letters && lines.iter().all(is_one_cell)
}

pub fn read_text(text: Text, request: &Request) -> Result<Dataset> {
    let layout = &request.layout;
    let lines = text.first_lines()?;
    let is_split = match layout.delimiter {
        Some(mark) => mark != delimiter::NONE,
        None => lines.len() > 1 && delimiter::splitting_alike(&lines).is_some(),
    };
    let has_one_name = lines.first().is_some_and(|line| !line.contains(delimiter::ANY));
    if is_split || (layout.names_columns() && !has_one_name) {
        return read_column(Sheet::detect(text, layout)?, request);
    }
    let saved = request.settled.columns.first().filter(|_| !layout.no_header);
    let has_saved_name = saved.zip(lines.first()).is_some_and(|(name, line)| name == line.trim());
    if layout.header || layout.names_columns() || has_saved_name {
        return read_column(Sheet::split(text, delimiter::NONE)?, request);
    }
    let first = lines.first().map_or(String::new(), |line| line.trim().to_lowercase());
    ensure!(
        layout.no_header || !(first == "name" || HEADINGS.contains(&&*first)),
        "\"{first}\" could be a header or the first string; say which with --header or --no-header"
    );
    let (mut texts, mut lines) = (Texts::default(), LineNumbers::default());
    text.each_line(|number, line| {
        texts.push(line.trim_ascii());
        lines.push(number);
        limits::check_items(texts.len())
    })?;
    let read = format!("Read {}, one a line; ids are row numbers", count(texts.len(), "string"));
    let mut notes = vec![read];
    notes.extend(lines.drift());
    let listing = request.append.then(|| {
        let column = Listed { name: "string".into(), cells: texts.clone(), is_numeric: false };
        Listing { rows: texts.len(), columns: vec![column], skipped: Vec::new() }
    });
    dataset(texts, Roster { ids: None, origin: Origin::text(lines), listing, notes }, request)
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
    let mut texts = Texts::default();
    let roster = table.gather(
        &columns,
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
    let all = || 0..header.width();
    let id = match &request.layout.id {
        Some(name) => header.find(name).ok(),
        None => all().find(|&at| header.name(at).map_or(header.is_id(at), names::is_id)),
    };
    let mut others: Vec<_> = all().filter(|&at| Some(at) != id || header.width() == 1).collect();
    if others.len() > 1 {
        others.retain(|&at| table.holds(at) == Content::Word);
    }
    match *others {
        [column] if header.present || header.width() == 1 || id.is_some() => Ok(column),
        _ => bail!(
            "{} has the columns {}; name the one with the strings with --columns or, if each line \
             is one string, add --delimiter none",
            header.place(),
            list(&header.labels(all())),
        ),
    }
}

/// Strings of 0 and 1 become bits for a metric that needs them.
pub fn dataset(texts: Texts, roster: Roster, request: &Request) -> Result<Dataset> {
    ensure!(texts.len() > 0, "there is no data");
    let metric = request.metric.unwrap_or(Metric::Levenshtein);
    if super::role(metric) != Role::Bits {
        return Ok(Dataset { items: Items::Strings { texts, metric }, roster });
    }
    let (columns, mut bits) = (texts.get(0).len(), Vec::new());
    for (row, text) in texts.iter().enumerate() {
        ensure!(
            text.len() == columns && text.bytes().all(|digit| matches!(digit, b'0' | b'1')),
            "{}: {metric} needs rows of 0 and 1, all of one length",
            roster.origin.row(row)
        );
        bits.extend(text.bytes().map(|digit| digit - b'0'));
    }
    Ok(Dataset { items: Items::Numbers { values: Box::new(bits), columns, metric }, roster })
}
