//! Items on their way into a catalogue.

use foldhash::{HashMap, HashSet};

use super::Table;
use crate::{Categories, EdgeStream, Error};

/// Items for a [`Catalogue`](crate::Catalogue), and their names.
pub struct Batch {
    /// The items.
    pub rows: Rows,
    /// One for each item, all distinct; of edges, one for each item that is not yet known. Without
    /// them, items go by their rows.
    pub ids: Option<Vec<String>>,
    /// One for each column. If a later batch has them too, its columns may come in any order.
    pub columns: Option<Vec<String>>,
}

impl From<Rows> for Batch {
    fn from(rows: Rows) -> Self {
        Self { rows, ids: None, columns: None }
    }
}

/// The items of a [`Batch`].
#[non_exhaustive]
pub enum Rows {
    /// Vectors, bits or allele numbers.
    Numbers(Table),
    /// Text cells or allele calls.
    Categories(Categories),
    /// Words, codes or sequences.
    Strings(Vec<String>),
    /// Edges, and the least number of items in all. To add some, start from
    /// [`Catalogue::stream`](crate::Catalogue::stream) and go on with its numbering of the items.
    Edges(EdgeStream, usize),
}

/// Refuses an id that is used twice.
pub(super) fn check_ids(known: &[String], new: &[String]) -> Result<(), Error> {
    let mut seen = HashSet::default();
    let repeated = new.iter().find(|id| !seen.insert(id.as_str()));
    let repeated = repeated.or_else(|| known.iter().find(|id| seen.contains(id.as_str())));
    repeated.map_or(Ok(()), |id| Err(Error::RepeatedId(id.clone())))
}

/// For each known column, its place among the new ones.
pub(super) fn column_order(
    (known, known_names): (usize, Option<&[String]>),
    (new, new_names): (usize, Option<&[String]>),
) -> Result<Vec<usize>, Error> {
    match known_names.zip(new_names).filter(|(known, new)| known != new) {
        None if known == new => Ok((0..known).collect()),
        None => Err(Error::ColumnCount { columns: new, expected: known }),
        Some((known_names, new_names)) => {
            let mut places: HashMap<_, _> = new_names.iter().zip(0..).collect();
            let place =
                |name| places.remove(name).ok_or_else(|| Error::MissingColumn(String::clone(name)));
            let order = known_names.iter().map(place).collect::<Result<Vec<_>, _>>()?;
            let used: HashSet<_> = order.iter().collect();
            let extra = (0..new).find(|place| !used.contains(place));
            extra.map_or(Ok(()), |place| Err(Error::ExtraColumn(new_names[place].clone())))?;
            Ok(order)
        }
    }
}
