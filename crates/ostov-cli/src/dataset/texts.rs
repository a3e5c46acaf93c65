//! Many short strings, end to end in one.

use std::ops::Range;

use ostov::Catalogue;

#[derive(Clone, Default)]
pub struct Texts {
    text: String,
    ends: Vec<usize>,
}

impl Texts {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> &str {
        &self.text[self.range(index)]
    }

    /// Unlike `get`, does not touch the text itself.
    #[inline]
    pub fn bytes(&self, index: usize) -> &[u8] {
        &self.text.as_bytes()[self.range(index)]
    }

    #[inline]
    fn range(&self, index: usize) -> Range<usize> {
        index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]
    }

    /// All of them, with nothing between.
    pub fn joined(&self) -> &str {
        &self.text
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|index| self.get(index))
    }

    pub fn push(&mut self, text: &str) {
        self.text.push_str(text);
        self.ends.push(self.text.len());
    }

    /// Lengthens the last string.
    pub fn extend_last(&mut self, text: &str) {
        self.ends.pop();
        self.push(text);
    }

    pub fn append(&mut self, other: &Self) {
        let offset = self.text.len();
        self.text.push_str(&other.text);
        self.ends.extend(other.ends.iter().map(|end| offset + end));
    }
}

#[derive(Default)]
pub struct Ids {
    /// The column's name in the header, if it has one.
    pub name: Option<String>,
    pub texts: Texts,
}

impl Ids {
    pub fn new(name: Option<String>) -> Self {
        Self { name, texts: Texts::default() }
    }

    pub fn saved(catalogue: &Catalogue) -> Option<Self> {
        let mut ids = Self::new(catalogue.recipe().id_column.clone());
        catalogue.ids()?.iter().for_each(|id| ids.texts.push(id));
        Some(ids)
    }

    pub fn numbers(range: Range<usize>) -> Self {
        let mut ids = Self::default();
        range.for_each(|number| ids.texts.push(itoa::Buffer::new().format(number)));
        ids
    }

    pub fn get(&self, row: usize) -> &str {
        self.texts.get(row)
    }
}
