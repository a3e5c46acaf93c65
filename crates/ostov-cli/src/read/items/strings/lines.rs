//! Strings, one to a line, unless the lines prove to be a table.

use std::borrow::Cow;

use anyhow::{Result, bail, ensure};

use super::{dataset, read_column};
use crate::console::{count, excerpt};
use crate::dataset::{Dataset, LineNumbers, Listed, Listing, Origin, Roster, Texts};
use crate::read::table::{Sheet, may_head_strings};
use crate::read::text::{Text, delimiter};
use crate::read::{Request, limits};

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
        "\"{}\" could be a header or the first string; say which with --header or --no-header",
        excerpt(&first)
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
    let below: Vec<_> = lines.iter().skip(1).map(|line| line.trim().trim_matches('"')).collect();
    // What pandas and R call a column that has no name.
    let is_default = match first {
        "0" => below.iter().all(|line| line.len() > 1),
        _ => lines.first() == Some(&"\"x\""),
    };
    is_default || may_head_strings(first, &below)
}
