//! Numbers text ids by their first appearance.
//!
//! With many items, a look-up mostly waits for memory. So the threads that parse turn ids into
//! small keys, which are then looked up in tight loops where many can wait at once. With a
//! million ids, a `hashbrown` table takes 2 to 3 times as long for text and over 10 for numbers.

mod keys;
mod pages;
mod slots;
mod spellings;

use foldhash::HashMap;

use crate::dataset::Ids;
pub use keys::Keys;
use keys::{DIGITS, HASHED, TEXT, unpack};
use pages::{AHEAD, Pages};
use slots::{Packed, Slots, UNKNOWN};
use spellings::Spellings;

pub struct Names {
    pub ids: Ids,
    /// One more than the item, or 0.
    by_number: Pages<u32>,
    /// The item of a short id, and the place in `spellings` of a long one.
    by_text: Slots,
    spellings: Spellings,
    /// Long ids whose hash an earlier one has, or that `spellings` has no place for.
    collided: HashMap<String, u32>,
}

impl Names {
    pub fn new() -> Self {
        Self {
            ids: Ids::default(),
            by_number: Pages::zeroed(10_usize.pow(DIGITS as u32)),
            by_text: Slots::new(),
            spellings: Spellings::new(),
            collided: HashMap::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.ids.texts.len()
    }

    /// The item with this id, which is new if no other has it.
    pub fn item(&mut self, id: &str) -> u32 {
        let mut keys = Keys::default();
        keys.push(id);
        self.items(&keys)[0]
    }

    pub fn items(&mut self, keys: &Keys) -> Vec<u32> {
        let by_number = &*self.by_number;
        let known = |&number: &u32| by_number.get(number as usize).copied().unwrap_or(0);
        let mut items: Vec<_> = keys.numbers.iter().map(|key| known(key).wrapping_sub(1)).collect();
        let mut texts = keys.packed.iter().zip(self.known_texts(keys));
        let mut longs_seen = 0;
        for (item, &number) in items.iter_mut().zip(&keys.numbers) {
            if number == TEXT {
                let (packed, known) = texts.next().expect("each text was packed");
                let is_long = packed[0] == HASHED;
                *item = match known {
                    UNKNOWN if is_long => self.add_long(packed, keys.long.get(longs_seen)),
                    UNKNOWN => self.add_short(packed),
                    item => item,
                };
                longs_seen += usize::from(is_long);
            } else if *item == UNKNOWN {
                *item = self.add_number(number);
            }
        }
        items
    }

    /// The item of each packed id, or `UNKNOWN`.
    fn known_texts(&self, keys: &Keys) -> Vec<u32> {
        let mut found = self.by_text.get_all(&keys.packed);
        for (index, &at) in keys.long_places.iter().enumerate() {
            if let Some(&later) = keys.long_places.get(index + AHEAD) {
                self.spellings.prefetch(found[later], keys.long.bytes(index + AHEAD).len());
            }
            found[at] = self.spellings.item(found[at], keys.long.bytes(index)).unwrap_or(UNKNOWN);
        }
        found
    }

    fn add_number(&mut self, number: u32) -> u32 {
        let slot = &mut self.by_number[number as usize];
        if *slot == 0 {
            self.ids.texts.push(itoa::Buffer::new().format(number));
            *slot = self.ids.texts.len() as u32;
        }
        *slot - 1
    }

    fn add_short(&mut self, packed: &Packed) -> u32 {
        let new = self.len() as u32;
        let item = self.by_text.get_or_insert(packed, new);
        if item == new {
            self.ids.texts.push(unpack(packed));
        }
        item
    }

    fn add_long(&mut self, packed: &Packed, id: &str) -> u32 {
        let new = self.len() as u32;
        let next = self.spellings.next_place();
        let place = match next {
            Some(next) => self.by_text.get_or_insert(packed, next),
            None => self.by_text.get_all(&[*packed])[0],
        };
        let item = if Some(place) == next {
            self.spellings.push(id.as_bytes(), new);
            new
        } else {
            let known = self.spellings.item(place, id.as_bytes());
            known.unwrap_or_else(|| *self.collided.entry(id.to_owned()).or_insert(new))
        };
        if item == new {
            self.ids.texts.push(id);
        }
        item
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_match_those_of_a_plain_map_as_the_tables_grow() {
        let (mut names, mut plain) = (Names::new(), HashMap::default());
        for batch in 0..20 {
            let (mut keys, mut expected) = (Keys::default(), Vec::new());
            for step in batch * 1000..(batch + 1) * 1000 {
                let number = step * step % 10_007;
                let id = match number % 50 {
                    0 => "\0".repeat(number % 13),
                    length => format!("{number:0length$}"),
                };
                keys.push(&id);
                let new = plain.len() as u32;
                expected.push(*plain.entry(id).or_insert(new));
            }
            assert_eq!(names.items(&keys), expected);
        }
        assert!(names.ids.texts.iter().zip(0..).all(|(id, item)| plain[id] == item));
    }

    #[test]
    fn ids_of_every_form_are_numbered_by_first_appearance_even_if_hashes_collide() {
        let ids = ["7", "007", "twelve bytes", "a rather long id", "a rather long", "é", "0"];
        let mut keys = Keys::default();
        ids.iter().chain(&ids).for_each(|id| keys.push(id));
        for &place in &keys.long_places {
            keys.packed[place] = [HASHED; 12];
        }
        let mut names = Names::new();
        for _ in 0..2 {
            assert_eq!(names.items(&keys), [0, 1, 2, 3, 4, 5, 6].repeat(2));
        }
        assert_eq!(names.ids.texts.iter().collect::<Vec<_>>(), ids);
    }
}
