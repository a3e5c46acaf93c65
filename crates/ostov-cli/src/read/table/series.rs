//! Signs that a first row of numbers names the columns, as years or wavelengths do.

use super::{TELLING_ROWS, may_head_strings};
use crate::read::cell::plain_number;
use crate::read::record::Record;

/// `numeric` are the columns that hold numbers.
pub fn could_be_names(first: &Record, below: &[&Record], numeric: &[usize]) -> bool {
    match *numeric {
        [only] => first.len() == 1 && is_default_name(first.word(only), below),
        _ => [counts_up, is_scale, is_ladder].iter().any(|is| is(first, below, numeric)),
    }
}

/// pandas heads a lone column with `0`, but writes a zero among floats as `0.0`.
fn is_default_name(first: &str, below: &[&Record]) -> bool {
    let cells = || below.iter().map(|row| row.word(0));
    let is_plausible = below.len() < TELLING_ROWS || cells().map(plain_number).is_sorted();
    first == "0"
        && below.len() >= 3
        && cells().all(|cell| cell.contains('.'))
        && (!is_plausible || cells().any(|cell| cell.ends_with(".0")))
}

/// Whether the first row counts up, as columns named 0, 1, 2 or by year do, unlike the rows below.
fn counts_up(first: &Record, below: &[&Record], numeric: &[usize]) -> bool {
    let integers = |row: &Record| -> Option<Vec<u32>> {
        numeric.iter().map(|&column| row.cell(column).trim().parse().ok()).collect()
    };
    let is_run = |row: &Record| {
        integers(row).is_some_and(|row| row.is_sorted_by(|a, b| a.checked_add(1) == Some(*b)))
    };
    let is_square = below.len() + 1 == numeric.len();
    let has_fractions = below.iter().all(|row| integers(row).is_none());
    // Above fractions any step is telling, as in 2000, 2005, 2010.
    let rises = integers(first).is_some_and(|row| row.is_sorted_by(|a, b| a < b));
    let steps_by_one = is_run(first) && !is_run(below[0]) && !is_square;
    match numeric.len() {
        2 => has_fractions && (steps_by_one || (rises && below.len() >= TELLING_ROWS)),
        _ => steps_by_one || (has_fractions && rises),
    }
}

/// Whether the first row alone is years, or rises or falls as an axis does at another magnitude.
fn is_scale(first: &Record, below: &[&Record], numeric: &[usize]) -> bool {
    let are_years = |row: &[f64]| {
        row.iter().all(|year| (1800.0..=2100.0).contains(year) && year.fract() == 0.0)
            && row.is_sorted_by(|a, b| a < b)
    };
    let is_axis = |row: &[f64]| {
        let step = row[1] - row[0];
        let mut ratios = row.windows(2).map(|pair| (pair[1] - pair[0]) / step);
        (row.len() >= 3 && ratios.clone().all(|ratio| (ratio - 1.0).abs() < 1e-6))
            || (row.len() >= TELLING_ROWS && ratios.all(|ratio| ratio > 0.0))
    };
    let top = values(first, numeric);
    if below.len() < 2 || !(are_years(&top) || is_axis(&top)) {
        return false;
    }
    let rows: Vec<_> = below.iter().map(|row| values(row, numeric)).collect();
    let is_apart = count_apart(&top, &rows) == top.len();
    match are_years(&top) {
        true => (top.len() >= 3 || is_apart) && is_rare(&rows, are_years),
        false => is_apart && is_rare(&rows, is_axis),
    }
}

/// Whether the first row alone rises or falls in short numbers, as doses and time points do.
fn is_ladder(first: &Record, below: &[&Record], numeric: &[usize]) -> bool {
    const SHORT: usize = 5;
    let top = values(first, numeric);
    let rises = top[0] < top[1];
    let runs = |row: &[f64]| row.is_sorted_by(|a, b| if rises { a < b } else { a > b });
    let are_short = numeric.iter().all(|&at| first.word(at).len() <= SHORT);
    if top.len() < 3 || below.len() < 2 || !are_short || !runs(&top) {
        return false;
    }
    let rows: Vec<_> = below.iter().map(|row| values(row, numeric)).collect();
    let ids: Vec<_> = below.iter().map(|row| row.word(0)).collect();
    let spans_widely = rises && top[0] >= 0.0 && top[top.len() - 1] >= 4.0 * top[1];
    // A row of a few numbers is often in order by chance, so it takes a second sign.
    is_rare(&rows, runs)
        && ((numeric[0] > 0 && may_head_strings(first.word(0), &ids))
            || (top.len() >= 4 && 2 * count_apart(&top, &rows) > top.len())
            || (top.len() >= 5 && spans_widely && below.len() >= TELLING_ROWS))
}

fn values(row: &Record, numeric: &[usize]) -> Vec<f64> {
    numeric.iter().map(|&at| plain_number(row.word(at)).unwrap_or(f64::NAN)).collect()
}

/// How many numbers of the `top` row are of another magnitude than all those below them.
fn count_apart(top: &[f64], rows: &[Vec<f64>]) -> usize {
    let stands_apart = |&(at, name): &(usize, &f64)| {
        let mut sizes = rows.iter().map(|row| row[at].abs()).filter(|size| !size.is_nan());
        sizes.clone().all(|size| size > 2.0 * name.abs())
            || sizes.all(|size| 2.0 * size < name.abs())
    };
    top.iter().enumerate().filter(stands_apart).count()
}

fn is_rare(rows: &[Vec<f64>], is: impl Fn(&[f64]) -> bool) -> bool {
    2 * rows.iter().filter(|row| is(row)).count() < rows.len()
}
