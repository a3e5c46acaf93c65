//! Formats that are not read. Each is refused by name, since its lines could pass for data.

use anyhow::{Result, bail};

use super::cell::plain_number;

const BINARY: &[(&[u8], &str)] = &[
    (b"PK\x03\x04", "a zip archive (.zip, .xlsx, .npz)"),
    (b"\xd0\xcf\x11\xe0", "an .xls workbook"),
    (b"\xfd7zXZ", "xz compression"),
    (b"BZh91AY", "bzip2 compression"),
    (b"\x89HDF", "HDF5"),
    (b"ARROW1\0", "Arrow's Feather format"),
];

const AS_FASTA: &str = "save the sequences as FASTA";
const AS_TABLE: &str = "save the data as CSV, Parquet or NPY";

/// How the first line begins, in any letter case.
const TEXT: &[(&str, &str, &str)] = &[
    ("CLUSTAL ", "a Clustal alignment", AS_FASTA),
    ("# STOCKHOLM", "a Stockholm alignment", AS_FASTA),
    ("#NEXUS", "NEXUS", AS_FASTA),
    ("##fileformat=VCF", "VCF", AS_FASTA),
    ("@relation ", "ARFF", AS_TABLE),
    ("{\"", "JSON", AS_TABLE),
    ("[{", "JSON", AS_TABLE),
    ("[[", "JSON", AS_TABLE),
];

pub fn refuse_binary(start: &[u8]) -> Result<()> {
    match BINARY.iter().find(|(magic, _)| start.starts_with(magic)) {
        Some((_, format)) => bail!("ostov cannot read {format}; {AS_TABLE}"),
        None => Ok(()),
    }
}

pub fn refuse_text(lines: &[&str]) -> Result<()> {
    let first = lines.iter().find(|line| !line.starts_with('%')).unwrap_or(&"");
    let begins =
        |start: &str| first.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start));
    let (format, cure) = match TEXT.iter().find(|(start, ..)| begins(start)) {
        Some(&(_, format, cure)) => (format, cure),
        None if is_fastq(lines) => ("FASTQ", AS_FASTA),
        None if is_phylip_alignment(lines) => ("a PHYLIP alignment", AS_FASTA),
        None if is_libsvm(lines) => ("LIBSVM's sparse format", AS_TABLE),
        None => return Ok(()),
    };
    bail!(
        "this seems to be {format}, which ostov cannot read; {cure} or, if it is not, name its \
         --delimiter, which for a string on each line is none"
    )
}

fn is_fastq(lines: &[&str]) -> bool {
    matches!(lines, [title, letters, plus, scores, ..]
        if title.starts_with('@') && plus.starts_with('+') && letters.len() == scores.len())
}

/// The counts of sequences and of sites, and then a name and letters.
fn is_phylip_alignment(lines: &[&str]) -> bool {
    let [counts, row, ..] = lines else { return false };
    let counts: Option<Vec<usize>> = counts.split_whitespace().map(|it| it.parse().ok()).collect();
    let (Some(&[_, sites]), Some(last)) =
        (counts.as_deref(), row.split_whitespace().skip(1).last())
    else {
        return false;
    };
    (4..=sites).contains(&last.len())
        && last.bytes().all(|byte| byte.is_ascii_uppercase() || b"acgtun-?".contains(&byte))
}

/// A class, and then values such as `7:0.5`.
fn is_libsvm(lines: &[&str]) -> bool {
    let is_value = |word: &str| {
        let is_pair =
            |(at, value): (&str, &str)| at.parse::<u32>().is_ok() && plain_number(value).is_some();
        word.split_once(':').is_some_and(is_pair)
    };
    let values = || lines.iter().flat_map(|line| line.split_whitespace().skip(1));
    values().all(is_value)
        && values().count() > lines.len()
        && lines.iter().all(|line| !line.starts_with(char::is_alphabetic))
}
