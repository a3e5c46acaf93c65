//! DIMACS graphs: `c` comments, `p sp n m`, then `a u v w` for arcs or `e u v` for edges.

use anyhow::{Context, Result, bail};

use super::EdgeCells;
use super::numbered::{Numbered, Numbering};
use crate::console::excerpt;
use crate::dataset::Dataset;
use crate::read::Links;
use crate::read::Request;
use crate::read::record::Record;
use crate::read::table::{Counts, Sheet};
use crate::read::text::{Text, delimiter};

pub fn begins(lines: &[&str]) -> bool {
    let mut lines = lines.iter().map(|line| line.split_whitespace().collect::<Vec<_>>());
    let first = lines.find(|words| words.first() != Some(&"c")).unwrap_or_default();
    matches!(*first, ["p", problem, items, _]
        if problem.bytes().all(|byte| byte.is_ascii_lowercase())
            && items.bytes().all(|byte| byte.is_ascii_digit()))
}

pub fn read(text: Text, request: &Request, links: Links) -> Result<Dataset> {
    request.refuse_table_flags("DIMACS")?;
    request.expect_pairs("a DIMACS graph")?;
    let mut sheet = Sheet::split(text, delimiter::WORDS)?;
    let problem =
        sheet.sample.iter().find(|row| row.cell(0) == "p").context("there is no p line")?;
    let line = problem.line;
    let Some((items, edges)) = problem.whole(2).zip(problem.whole(3)) else {
        bail!("line {line} does not end with usable counts of items and edges");
    };
    let numbering = Numbering::new(Counts { line, items, second: Some(edges) }, false)?;
    let mut numbered = Numbered::new(numbering, links);
    let parse = |row: &Record, run: &mut _| match (row.cell(0), row.len()) {
        ("a", 4) | ("e", 3 | 4) => {
            numbering.parse(row, &EdgeCells::in_order(1, row.len() == 4, request.skip_invalid), run)
        }
        // Comments, and what is said of single items.
        ("c" | "n" | "v", _) => Ok(()),
        _ if row.line == line => Ok(()),
        _ => bail!("line {}: \"{}\" is not an edge like a 1 2 0.5", row.line, excerpt(&row.text)),
    };
    sheet.fold(request.threads, parse, |run| numbered.merge(run))?;
    numbered.finish("DIMACS", Vec::new())
}
