//! The signs that a table is a list of edges.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use ostov::names::{is_id, place_columns};

use super::roles;
use crate::flags::Layout;
use crate::read::Request;
use crate::read::cell::{Content, Tally, content, is_fraction, is_padded};
use crate::read::record::Record;
use crate::read::table::{Counts, Sheet, Table};

/// `sample1` and `sample2` head measurements as often as they head ids.
const VAGUE_ENDS: [&str; 2] = ["sample", "item"];
/// These name the ends of an edge, as in a matrix that R melts or pandas stacks, but also coordinates.
const AXES: [[&str; 2]; 4] = [["i", "j"], ["u", "v"], ["Var1", "Var2"], ["level_0", "level_1"]];

#[derive(PartialEq)]
enum Sign {
    Absent,
    Doubtful,
    Plain,
}

/// What the names of the columns say, given the rows below them.
fn by_names(names: &[String], rows: &[&Record]) -> Sign {
    let Some(ends) = roles::ends_by_name(names) else { return Sign::Absent };
    let has_weight = roles::weight_by_name(names, false).is_some();
    let others = (0..names.len()).filter(|at| !names[*at].is_empty() && !ends.contains(at));
    let cells = rows.iter().flat_map(|row| ends.map(|end| row.word(end)));
    let is_numeric = Tally::of(cells.clone().map(content)).verdict() == Content::Numeral
        && !cells.clone().any(is_padded);
    let has_fractions = is_numeric && cells.clone().any(is_fraction);
    let first = names[ends[0]].trim().to_lowercase();
    let is_vague =
        !has_weight && !is_id(&first) && VAGUE_ENDS.iter().any(|noun| first.starts_with(noun));
    let weighs_ids = !has_weight && others.clone().any(|at| is_id(names[at].trim()));
    if others.count() > 1 && !has_weight {
        let are_ends_first = names[..ends[0]].iter().all(|name| name.is_empty() || is_id(name));
        let are_measured = has_fractions || (is_numeric && is_vague);
        let are_points = are_measured || !are_ends_first || place_columns(names).is_some();
        return if are_points { Sign::Absent } else { Sign::Doubtful };
    }
    match (has_fractions, is_vague) {
        (true, true) => Sign::Absent,
        (true, false) => Sign::Doubtful,
        _ if is_numeric && (is_vague || weighs_ids) => Sign::Doubtful,
        _ => Sign::Plain,
    }
}

/// The same, for columns that the user did not pick. Ends that do not come first may be an interval
/// with its length, or stand beside coordinates.
fn by_all_names(names: &[String], rows: &[&Record]) -> Sign {
    let sign = by_names(names, rows);
    let is_late = |[from, _]: &[usize; 2]| names[..*from].iter().any(|name| !name.is_empty());
    let Some([from, to]) = roles::ends_by_name(names).filter(is_late) else { return sign };
    let length = names.iter().position(|name| name.trim().eq_ignore_ascii_case("length"));
    let spans = |row: &&Record| {
        let [from, to, length] = [from, to, length?].map(|at| row.whole(at));
        // The last position may be included.
        matches!(length?.checked_sub(to?.checked_sub(from?)?)?, 0 | 1).then_some(())
    };
    let is_doubtful = place_columns(names).is_some() || rows.iter().try_for_each(spans).is_some();
    if sign == Sign::Plain && is_doubtful { Sign::Doubtful } else { sign }
}

/// Whether the header, the line of counts or the flags leave no doubt that these are edges.
pub fn is_plain(sheet: &Sheet, request: &Request) -> bool {
    let rows: Vec<_> = sheet.sample.iter().filter(|row| !row.hashed).collect();
    let Some((first, last)) = rows.first().zip(rows.last()) else { return false };
    let (mut names, below) = match sheet.schema() {
        Some(schema) => (schema.names(), &rows[..]),
        None => (first.cells().take(first.width()).map(str::to_owned).collect(), &rows[1..]),
    };
    let Layout { columns: named, exclude, .. } = &request.layout;
    let is_among = |given: &[String], name: &str| {
        given.iter().any(|own| own.eq_ignore_ascii_case(name.trim()))
    };
    names.iter_mut().filter(|name| is_among(exclude, name)).for_each(String::clear);
    if !named.is_empty() {
        names.iter_mut().filter(|name| !is_among(named, name)).for_each(String::clear);
        return request.wants_pairs()
            || (roles::ends_by_name(named) == Some([0, 1])
                && by_names(&names, below) == Sign::Plain);
    }
    let sign = by_all_names(&names, below);
    let has_ends = sign == Sign::Plain || (sign == Sign::Doubtful && request.wants_pairs());
    // Above points, the counts would be of rows and columns.
    let counts_edges = |counts: Counts| {
        rows[1..].iter().all(|row| row.width() == 3 && row.whole(0).and(row.whole(1)).is_some())
            && counts
                .second
                .map_or(rows.len() - 1 > counts.items, |second| !matches!(second, 2 | 3))
    };
    let could_be_square = rows.len() == last.width() && first.word(0).parse::<f64>().is_ok();
    request.layout.id.is_none()
        && (has_ends
            || roles::is_mash(first)
            || (rows.len() > 1 && Counts::of(first).is_some_and(counts_edges))
            || (request.wants_pairs() && last.width() <= 3 && !could_be_square))
}

/// Fails if a table that is about to be read as points could as well be edges.
pub fn refuse_as_points(table: &Table, data: &[usize]) -> Result<()> {
    let Table { header, sample, .. } = table;
    let rows: Vec<_> = sample.iter().collect();
    let is_called = |at: usize, wanted: &str| {
        header.names.get(at).is_some_and(|name| name.eq_ignore_ascii_case(wanted))
    };
    // pandas and R put an index in front.
    let a = usize::from(header.present && header.name(0).is_none() && header.width() > 3);
    let (b, third) = (a + 1, a + 2);
    let ids = |at: usize| sample.iter().map(|row| row.word(at)).collect::<HashSet<_>>();
    let sources = ids(a);
    let is_loop = |row: &Record| row.word(a) == row.word(b);
    let is_linked = sample.iter().any(|row| !is_loop(row) && sources.contains(row.word(b)));
    let ends = |row: &Record| row.whole(a).zip(row.whole(b));
    let is_numbered = sample.iter().all(|row| ends(row).is_some());
    let has_axes = AXES.iter().any(|[first, second]| is_called(a, first) && is_called(b, second));
    let weight = roles::weight_by_name(&header.names, false);
    let has_weight =
        weight.is_some() || ["d", "w", "value", "0"].iter().any(|name| is_called(third, name));
    let pairs: HashSet<_> = sample.iter().map(|row| (row.word(a), row.word(b))).collect();
    let is_text = |at| table.holds(at) == Content::Word;
    // Categories repeat too, but then so do their pairs.
    let pairs_up =
        |at| is_text(at) && ids(at).len() < pairs.len() && 2 * pairs.len() > sample.len();
    let is_blast = || {
        !header.present && header.width() == 12 && (3..10).all(|at| sample[0].whole(at).is_some())
    };
    let is_doubtful = match *data {
        _ if by_all_names(&table.usable_names(), &rows) == Sign::Doubtful => true,
        _ if has_axes && has_weight && is_numbered => true,
        _ if is_called(0, "source") => header.width() == 3,
        [only] if only >= third => {
            is_linked || (header.width() == third + 1 && pairs_up(a) && pairs_up(b))
        }
        // Tools that compare sequences write several scores for each pair. A town that is named
        // as a state is no sign of that.
        [first, ..] if first >= third && is_text(a) && is_text(b) => {
            let shared = sources.intersection(&ids(b)).count();
            (is_linked && pairs_up(a) && 2 * shared >= sources.len()) || is_blast()
        }
        // A grid of heights has its diagonal, and scattered points are not all on one side of it.
        _ if data == [a, b, third]
            && (!header.present
                || (has_axes && !is_called(third, "Var3"))
                || weight == Some(third)) =>
        {
            let is_ordered = sample.iter().all(|row| ends(row).is_some_and(|(a, b)| a < b));
            is_linked
                && is_numbered
                && !sample.iter().any(is_loop)
                && (header.present
                    || table.has_fractions(third)
                    || (is_ordered && sample.len() > 3))
        }
        _ => false,
    };
    ensure!(
        !is_doubtful,
        "two columns seem to name pairs of items, so this could be a list of edges; \
         say which with --kind edges or --kind points"
    );
    Ok(())
}
