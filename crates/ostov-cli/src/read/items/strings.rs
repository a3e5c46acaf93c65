//! Strings: one to a line, or a column of a table.

use std::borrow::Cow;

use anyhow::{Result, bail, ensure};
use ostov::{Metric, names};

use crate::console::{count, excerpt, list};
use crate::dataset::{Dataset, Items, LineNumbers, Listed, Listing, Origin, Roster, Texts};
use crate::flags::Kind;
use crate::read::table::cell::{Content, SKIP_INVALID, content, plain_number};
use crate::read::table::notation::truth;
use crate::read::table::{Columns, Role, Sheet, Table};
use crate::read::text::{Text, delimiter};
use crate::read::{Request, limits};

/// A first line that is one of these is likelier a header than a string.
const HEADINGS: &str = "address barcode company name seq sequence string text title umi word";

/// Whether the flags ask for strings.
pub fn are_wanted(request: &Request) -> bool {
    request.kind == Some(Kind::Strings)
        || matches!(request.metric, Some(Metric::Levenshtein | Metric::Snps { .. }))
}

/// Whether the metric could mean to compare the letters of a lone column.
fn may_compare_letters(request: &Request) -> bool {
    request.kind.is_none()
        && request.metric.is_some_and(|metric| {
            let is_packed =
                matches!(metric, Metric::Jaccard { packed: true } | Metric::Dice { packed: true });
            !is_packed && matches!(super::role(metric), Role::Categories | Role::Bits)
        })
}

/// Whether the text is one column, of which the metric can only mean to compare the letters.
pub fn are_implied(lines: &[&str], request: &Request) -> bool {
    let is_one_cell = |line: &&str| !line.trim().contains(delimiter::ANY);
    may_compare_letters(request) && lines.iter().all(is_one_cell)
}

/// The same of a table's one column of data. Fails if whole cells could be meant as well.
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
    let is_open = layout.delimiter.is_none();
    if let Some(mark) = delimiter::splitting_most(&lines).filter(|_| is_open) {
        let mark = if mark == b'\t' { "tab".into() } else { format!("'{}'", char::from(mark)) };
        bail!(
            "most lines hold a {mark}, but not all alike; if this is a table add --delimiter \
             {mark}, and if each line is one string add --delimiter none"
        );
    }
    let is_csv =
        is_open && (lines.contains(&"\"\"") || delimiter::has_cells_with_line_breaks(&lines));
    let saved = request.settled.columns.first().filter(|_| !layout.no_header);
    let has_saved_name = saved.zip(lines.first()).is_some_and(|(name, line)| name == line.trim());
    if layout.header || layout.names_columns() || has_saved_name || (is_csv && layout.no_header) {
        return read_column(Sheet::split(text, delimiter::NONE)?, request);
    }
    ensure!(
        !is_csv,
        "a quoted string is empty or spans lines; if this is a table of one column add --header or \
         --no-header, and if each line is one string add --delimiter none"
    );
    let first = lines.first().map_or(String::new(), |line| unquoted(line.trim()).into());
    ensure!(
        layout.no_header || !is_heading(&first, &lines),
        "\"{first}\" could be a header or the first string; say which with --header or --no-header"
    );
    let (mut texts, mut lines) = (Texts::default(), LineNumbers::default());
    text.each_line(|number, line| {
        let line = line.trim_ascii();
        texts.push(if is_open { unquoted(line) } else { line.into() }.trim_ascii());
        lines.push(number);
        limits::check_items(texts.len())
    })?;
    let (strings, first) = (count(texts.len(), "string"), excerpt(&first));
    let mut notes =
        vec![format!("Read {strings}, one a line, from \"{first}\" on; ids are row numbers")];
    notes.extend(lines.drift());
    let listing = request.append.then(|| {
        let column = Listed { name: "string".into(), cells: texts.clone(), is_numeric: false };
        Listing { rows: texts.len(), columns: vec![column], skipped: Vec::new() }
    });
    dataset(texts, Roster { ids: None, origin: Origin::text(lines), listing, notes }, request)
}

/// The line's text if it is one cell of CSV, and else the line.
fn unquoted(line: &str) -> Cow<'_, str> {
    match line.strip_prefix('"').map(|rest| (rest, delimiter::closing_quote(rest))) {
        Some((rest, Some(end))) if end + 1 == rest.len() => {
            rest[..end].replace("\"\"", "\"").into()
        }
        _ => line.into(),
    }
}

fn is_heading(first: &str, lines: &[&str]) -> bool {
    let word = first.to_lowercase();
    let is_name = word.ends_with("name") || names::is_id(first);
    // What pandas and R call a column that has no name.
    let is_default = match first {
        "0" => lines[1..].iter().all(|line| line.trim().len() > 1),
        _ => lines.first() == Some(&"\"x\""),
    };
    is_default
        || (is_name && !word.contains(|it: char| it == ' ' || it.is_numeric()))
        || HEADINGS.split(' ').any(|heading| heading == word)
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
    let all = || 0..header.width();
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
pub fn dataset(texts: Texts, mut roster: Roster, request: &Request) -> Result<Dataset> {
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
    // The one name is not that of any bit.
    roster.origin.reading.bit_column = roster.origin.column_names.pop();
    roster.origin.has_names = false;
    Ok(Dataset { items: Items::Numbers { values: Box::new(bits), columns, metric }, roster })
}
