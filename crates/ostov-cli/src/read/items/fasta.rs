//! FASTA: a `>` line that names each sequence, then its letters over any number of lines.

use anyhow::{Result, bail, ensure};
use ostov::Metric;

use crate::console::{count, excerpt};
use crate::dataset::{Dataset, Ids, LineNumbers, Origin, Roster, Texts};
use crate::read::text::Text;
use crate::read::{Request, limits};

/// Unlike a table that starts with a cell such as `>50`, FASTA goes on with letters alone.
pub fn begins(lines: &[&str]) -> bool {
    let is_sequence = |line: &&str| {
        line.bytes().all(|byte| byte.is_ascii_alphabetic() || b"-.*?~ \t".contains(&byte))
    };
    let mut lines = lines.iter().filter(|line| !is_comment(line));
    lines.next().is_some_and(|line| line.starts_with('>'))
        && lines.find(|line| !line.starts_with('>')).is_none_or(is_sequence)
}

fn is_comment(line: &str) -> bool {
    line.starts_with([';', '#'])
}

pub fn read(text: Text, request: &Request) -> Result<Dataset> {
    request.refuse_table_flags("FASTA")?;
    request.expect_items("FASTA")?;
    let Some(metric) = request.metric else {
        bail!(
            "these are FASTA sequences; add --metric snps if they are aligned DNA, or else \
             --metric levenshtein"
        );
    };
    let (mut ids, mut texts, mut lines) =
        (Ids::default(), Texts::default(), LineNumbers::default());
    text.each_line(|number, line| {
        if let Some(title) = line.strip_prefix('>') {
            let Some(id) = title.split_whitespace().next() else {
                bail!("line {number}: the sequence has no name");
            };
            ids.texts.push(id);
            texts.push("");
            lines.push(number);
        } else if !is_comment(line) {
            // Case marks repeats or quality, not another letter.
            let letters = line.split_ascii_whitespace();
            letters.for_each(|letters| texts.extend_last(&letters.to_ascii_uppercase()));
        }
        limits::check_items(texts.len())
    })?;
    if let Some(row) = texts.iter().position(str::is_empty) {
        bail!("line {}: sequence {} has no letters", lines.of(row), excerpt(ids.get(row)));
    }
    if matches!(metric, Metric::Snps { .. }) {
        let is_protein = |text: &str| text.contains(['E', 'F', 'I', 'L', 'P', 'Q']);
        ensure!(
            !texts.iter().take(1).any(is_protein),
            "these seem to be proteins, and snps compares only A, C, G and T; \
             use --metric mismatches"
        );
        if let Some(row) = texts.iter().position(|text| text.contains('U') && !text.contains('T')) {
            bail!(
                "line {}: sequence {} seems to be RNA, and snps compares only A, C, G and T; \
                 replace U by T, or use --metric mismatches",
                lines.of(row),
                excerpt(ids.get(row))
            );
        }
    }
    let notes = vec![format!("Read {} from FASTA", count(texts.len(), "sequence"))];
    let roster = Roster { ids: Some(ids), origin: Origin::text(lines), notes, listing: None };
    super::strings::dataset(texts, roster, request)
}
