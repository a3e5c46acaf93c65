//! Which character separates the cells.

/// Stands for any run of spaces and tabs.
pub const SPACES: u8 = b' ';

/// Commas come after tabs and semicolons because, beside those, they are decimal marks.
const CANDIDATES: [u8; 4] = [b'\t', b';', b',', b'|'];

/// The first candidate that splits all lines alike or, failing that, splits most of them.
pub fn detect(lines: &[String]) -> u8 {
    let filled = || lines.iter().map(|line| line.trim_matches(' ')).filter(|line| !line.is_empty());
    let mut table: Vec<_> = filled().filter(|line| !line.starts_with('#')).collect();
    if table.is_empty() {
        table = filled().collect();
    }
    let splits_alike = |&delimiter: &u8| {
        let mut counts = table.iter().map(|line| count_unquoted(line, delimiter));
        counts.next().is_some_and(|first| first > 0 && counts.all(|count| count == first))
    };
    let splits_most = |&delimiter: &u8| {
        let split = table.iter().filter(|line| count_unquoted(line.trim(), delimiter) > 0);
        2 * split.count() > table.len()
    };
    let alike = CANDIDATES.into_iter().find(splits_alike);
    alike.or_else(|| CANDIDATES.into_iter().chain([SPACES]).find(splits_most)).unwrap_or(b',')
}

fn count_unquoted(line: &str, delimiter: u8) -> usize {
    let unquoted = line.split('"').step_by(2);
    unquoted.map(|text| memchr::memchr_iter(delimiter, text.as_bytes()).count()).sum()
}
