//! Tables of text cells, as numbers that are equal where the cells are.

use fearless_simd::Level;
use foldhash::HashMap;

use super::{Values, spelling};
use crate::kernel::memory;
use crate::run::Run;
use crate::{Error, Points};

/// What allele callers write for a locus that they could not call, and data frames for a gap.
const NOT_CALLED: [&str; 15] = [
    "", "0", "-", "LNF", "PLNF", "PLOT3", "PLOT5", "LOTSC", "NIPH", "NIPHEM", "PAMA", "ALM", "ASM",
    "NA", "NaN",
];
/// Whole numbers below this stand for themselves, which spares most alleles a lookup.
const PLAIN: u32 = 1 << 30;

/// Collects rows of text for the `mismatches`, `hamming` and `alleles` metrics.
///
/// ```
/// use ostov::{Categories, Metric};
///
/// let mut profiles = Categories::alleles(3);
/// profiles.push_row(["INF-7", "PLOT3", "1"]);
/// profiles.push_row(["7", "9", "2"]);
/// let tree = ostov::spanning_tree(profiles.points()?, Metric::Alleles { min_called: 0.5 })?;
///
/// assert_eq!(tree.weight(), Some(1.0));
/// # Ok::<(), ostov::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Categories {
    pub(crate) are_alleles: bool,
    /// For each column, the code of each text seen.
    pub(crate) codebooks: Vec<HashMap<Box<str>, u32>>,
    pub(crate) codes: Vec<u32>,
    /// The width of the first row with too few or too many cells.
    ragged: Option<usize>,
}

impl Categories {
    /// A table in which cells match if their text is the same.
    pub fn new(columns: usize) -> Self {
        let codebooks = vec![HashMap::default(); columns];
        Self { are_alleles: false, codebooks, codes: Vec::new(), ragged: None }
    }

    /// A table of allele calls. `INF-7` and `*7` are allele 7, a hash is an allele, and `0`, `-`,
    /// a blank and chewBBACA's codes, such as `LNF`, are missing.
    pub fn alleles(loci: usize) -> Self {
        Self { are_alleles: true, ..Self::new(loci) }
    }

    /// The calls of a table of allele numbers, to which text can then be added.
    ///
    /// # Errors
    /// If a value is not a whole number of 0 or more.
    pub fn of_alleles(profiles: Points) -> Result<Self, Error> {
        profiles.check_alleles(&Run::serial(Level::new()))?;
        let (mut table, mut row) =
            (Self::alleles(profiles.columns()), vec![0.0; profiles.columns()]);
        // Room that is never touched costs nothing, and spares a later batch a copy.
        table.codes = memory::with_capacity(profiles.rows() * row.len() * 3 / 2);
        for index in 0..profiles.rows() {
            profiles.load(index, &mut row);
            if row.iter().fold(true, |all, &number| all & (number < PLAIN.into())) {
                table.codes.extend(row.iter().map(|&number| number as u32));
                continue;
            }
            let start = index * row.len();
            table.push_row((start..start + row.len()).map(|at| match profiles.values {
                Values::I64(numbers) => numbers[at].to_string(),
                Values::U64(numbers) => numbers[at].to_string(),
                numbers => (numbers.get(at) + 0.0).to_string(),
            }));
        }
        Ok(table)
    }

    /// The allele that a cell calls, without its marks, or `None` if the call is missing.
    pub fn allele(cell: &str) -> Option<&str> {
        let cell = cell.trim_ascii();
        let name = cell.strip_prefix("INF-").unwrap_or(cell);
        let name = name.strip_prefix('*').unwrap_or(name);
        // A data frame with gaps writes whole numbers as floats.
        let name = name.strip_suffix(".0").unwrap_or(name);
        let is_missing = NOT_CALLED.iter().any(|code| code.eq_ignore_ascii_case(name));
        (!is_missing).then_some(name)
    }

    /// Whether an [allele](Self::allele) is a number or a hash, and not a word such as a sample's
    /// name. A short hash must start with a digit, to be told from samples such as `A1`.
    pub fn is_call(allele: &str) -> bool {
        let is_hash = allele.bytes().all(|byte| byte.is_ascii_hexdigit())
            && (allele.len() >= 8 || allele.starts_with(|first: char| first.is_ascii_digit()));
        is_hash || allele.parse::<u64>().is_ok()
    }

    /// Adds an item.
    pub fn push_row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        let (start, mut cells) = (self.codes.len(), cells.into_iter());
        for (codebook, cell) in self.codebooks.iter_mut().zip(&mut cells) {
            let code = if self.are_alleles { allele } else { category };
            self.codes.push(code(cell.as_ref(), codebook));
        }
        let width = self.codes.len() - start + cells.count();
        if width != self.codebooks.len() {
            self.ragged.get_or_insert(width);
        }
    }

    /// The table as numbers.
    ///
    /// # Errors
    /// If it is empty, or a row had the wrong number of cells.
    pub fn points(&self) -> Result<Points<'_>, Error> {
        let columns = self.codebooks.len();
        match self.ragged {
            Some(values) => Err(Error::Ragged { values, columns }),
            None => Points::new(&self.codes, columns),
        }
    }

    /// For each column, its distinct texts by first appearance. Of alleles, those are the hashes.
    pub fn texts(&self) -> Vec<Vec<&str>> {
        let mut columns = Vec::from_iter(self.codebooks.iter().map(|book| vec![""; book.len()]));
        for (texts, codebook) in columns.iter_mut().zip(&self.codebooks) {
            codebook.iter().for_each(|(text, &code)| texts[code as usize] = text);
        }
        columns
    }

    pub(crate) fn restore(are_alleles: bool, texts: Vec<Vec<String>>, codes: Vec<u32>) -> Self {
        let mut table = Self { are_alleles, codes, ..Self::new(texts.len()) };
        for (codebook, texts) in table.codebooks.iter_mut().zip(texts) {
            texts.iter().for_each(|text| _ = category(text, codebook));
        }
        table
    }

    /// Appends the rows of a table of the same kind, whose columns are taken in this `order`.
    pub(crate) fn append(&mut self, new: &Self, order: &[usize]) {
        let (texts, first) = (new.texts(), if self.are_alleles { PLAIN } else { 0 });
        let books = self.codebooks.iter_mut().zip(order);
        let recoded = Vec::from_iter(books.map(|(book, &column)| match self.are_alleles {
            true => texts[column].iter().map(|text| category(text, book)).collect(),
            false => recode(&texts[column], book),
        }));
        for row in new.codes.chunks(order.len()) {
            self.codes.extend(recoded.iter().zip(order).map(|(codes, &column)| {
                let text = row[column].checked_sub(first);
                text.map_or(row[column], |text| first + codes[text as usize])
            }));
        }
    }
}

/// The codes of a batch's `texts`. It may have come through another reader than the known ones.
fn recode(texts: &[&str], codebook: &mut HashMap<Box<str>, u32>) -> Vec<u32> {
    let respelt = |text: &&str| (!codebook.contains_key(*text)).then(|| spelling::common(text))?;
    let respelt = Vec::from_iter(texts.iter().map(respelt));
    let mut known = HashMap::<_, u32>::default();
    if respelt.iter().any(Option::is_some) {
        for (text, &code) in &*codebook {
            if let Some(common) = spelling::common(text) {
                known.entry(common).and_modify(|first| *first = code.min(*first)).or_insert(code);
            }
        }
    }
    let code = |(text, common): (&&str, Option<String>)| {
        let known = common.and_then(|common| known.get(&common).copied());
        known.unwrap_or_else(|| category(text, codebook))
    };
    texts.iter().zip(respelt).map(code).collect()
}

fn category(cell: &str, codebook: &mut HashMap<Box<str>, u32>) -> u32 {
    codebook.get(cell).copied().unwrap_or_else(|| {
        codebook.insert(cell.into(), codebook.len() as u32);
        codebook.len() as u32 - 1
    })
}

fn allele(cell: &str, codebook: &mut HashMap<Box<str>, u32>) -> u32 {
    let plain = |text: &str| text.parse().ok().filter(|&number| number < PLAIN);
    plain(cell).unwrap_or_else(|| match Categories::allele(cell) {
        Some(name) => plain(name).unwrap_or_else(|| PLAIN + category(name, codebook)),
        None => 0,
    })
}
