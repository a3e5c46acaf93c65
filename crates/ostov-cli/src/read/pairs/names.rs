//! Numbers text ids by their first appearance.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::dataset::Ids;

/// Ids that are plain numbers of up to this many digits skip the hash table.
const DIGITS: u32 = 7;

pub struct Names {
    pub ids: Ids,
    by_text: HashTable<u32>,
    /// One more than the item, or 0. Pages that are never touched take no memory.
    by_number: Vec<u32>,
    hasher: RandomState,
}

impl Names {
    pub fn new() -> Self {
        Self {
            ids: Ids::default(),
            by_text: HashTable::new(),
            by_number: vec![0; 10_usize.pow(DIGITS)],
            hasher: RandomState::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.ids.texts.len()
    }

    /// The item with this id, which is new if no other has it.
    pub fn item(&mut self, id: &str) -> u32 {
        match as_number(id) {
            Some(number) => self.item_numbered(number),
            None => self.item_named(id),
        }
    }

    /// For an id that `as_number` accepted.
    #[inline]
    pub fn item_numbered(&mut self, number: u32) -> u32 {
        let slot = &mut self.by_number[number as usize];
        if *slot == 0 {
            self.ids.texts.push(itoa::Buffer::new().format(number));
            *slot = self.ids.texts.len() as u32;
        }
        *slot - 1
    }

    /// For an id that `as_number` refused.
    #[inline]
    pub fn item_named(&mut self, id: &str) -> u32 {
        let Self { ids, by_text, hasher, .. } = self;
        let hash = hasher.hash_one(id);
        if let Some(&item) = by_text.find(hash, |&item| ids.get(item as usize) == id) {
            return item;
        }
        let item = ids.texts.len() as u32;
        ids.texts.push(id);
        by_text.insert_unique(hash, item, |&item| hasher.hash_one(ids.get(item as usize)));
        item
    }
}

/// The number that is written exactly as `id`, so that `007` and `7` stay apart.
#[inline]
pub fn as_number(id: &str) -> Option<u32> {
    let is_plain = id.len() <= DIGITS as usize && (id == "0" || !id.starts_with(['0', '+']));
    id.parse().ok().filter(|_| is_plain)
}
