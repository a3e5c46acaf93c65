//! Numbers text ids by their first appearance.
//!
//! With many items, a look-up mostly waits for memory. So the threads that parse turn ids into
//! small keys, which are then looked up in tight loops where many can wait at once.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::slots::{Packed, Slots, UNKNOWN};
use crate::dataset::{Ids, Texts};

/// Ids that are plain numbers of up to this many digits index a table directly.
const DIGITS: usize = 7;
/// Two bytes that UTF-8 never has. One pads a short id, and the other marks a hash.
const PADDING: u8 = 0xff;
const HASHED: u8 = 0xfe;

/// Stands for the next of the packed ids.
const TEXT: u32 = u32::MAX;

/// Ids that wait to be looked up.
#[derive(Default)]
pub struct Keys {
    /// Each id as a number, or `TEXT`.
    numbers: Vec<u32>,
    packed: Vec<Packed>,
    /// The ids that were hashed, and their places in `packed`.
    long: Texts,
    long_places: Vec<usize>,
}

impl Keys {
    #[inline(always)]
    pub fn push(&mut self, id: &str) {
        let number = as_number(id.as_bytes());
        self.numbers.push(number.unwrap_or(TEXT));
        if number.is_none() {
            self.push_text(id);
        }
    }

    fn push_text(&mut self, id: &str) {
        let place = self.packed.len();
        self.packed.push([PADDING; size_of::<Packed>()]);
        let packed = &mut self.packed[place];
        if let Some(start) = packed.get_mut(..id.len()) {
            return start.copy_from_slice(id.as_bytes());
        }
        packed[0] = HASHED;
        packed[4..].copy_from_slice(&FixedState::default().hash_one(id).to_le_bytes());
        self.long.push(id);
        self.long_places.push(place);
    }

    fn text(&self, place: usize) -> &str {
        match &self.packed[place] {
            [HASHED, ..] => self.long.get(self.long_places.partition_point(|&at| at < place)),
            packed => packed.utf8_chunks().next().map_or("", |chunk| chunk.valid()),
        }
    }
}

/// The number that is written exactly as `id`, so that `007` and `7` stay apart.
#[inline]
fn as_number(id: &[u8]) -> Option<u32> {
    if id.len() > DIGITS || matches!(id, [] | [b'0', _, ..]) {
        return None;
    }
    let (Some(&start), Some(&end)) = (id.first_chunk(), id.last_chunk()) else {
        return id.iter().try_fold(0, |number, digit| {
            digit.is_ascii_digit().then(|| 10 * number + u32::from(digit - b'0'))
        });
    };
    // A loop would mispredict its length, so the digits are checked and summed in one word.
    let digits = |four| u64::from(u32::from_le_bytes(four) ^ 0x3030_3030);
    let word = (digits(start) << (64 - 8 * id.len())) | (digits(end) << 32);
    if (word | word.wrapping_add(0x0606_0606_0606_0606)) & 0xf0f0_f0f0_f0f0_f0f0 != 0 {
        return None;
    }
    let pairs = (word * 10 + (word >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    Some(fours as u32 * 10_000 + (fours >> 32) as u32)
}

pub struct Names {
    pub ids: Ids,
    /// One more than the item, or 0. Pages that are never touched take no memory.
    by_number: Vec<u32>,
    by_text: Slots,
    /// Long ids whose hash an earlier one has.
    collided: HashMap<String, u32>,
}

impl Names {
    pub fn new() -> Self {
        Self {
            ids: Ids::default(),
            by_number: vec![0; 10_usize.pow(DIGITS as u32)],
            by_text: Slots::new(),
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
        let known = |&number: &u32| self.by_number.get(number as usize).copied().unwrap_or(0);
        let mut items: Vec<_> = keys.numbers.iter().map(|key| known(key).wrapping_sub(1)).collect();
        let mut texts = self.known_texts(keys).into_iter().enumerate();
        for (item, &number) in items.iter_mut().zip(&keys.numbers) {
            if number == TEXT {
                *item = match texts.next().expect("each text was packed") {
                    (place, UNKNOWN) => self.add_text(keys.packed[place], keys.text(place)),
                    (_, item) => item,
                };
            } else if *item == UNKNOWN {
                *item = self.add_number(number);
            }
        }
        items
    }

    /// The item of each packed id, or `UNKNOWN`.
    fn known_texts(&self, keys: &Keys) -> Vec<u32> {
        let mut items = self.by_text.get_all(&keys.packed);
        let found = keys.long_places.iter().map(|&at| self.ids.texts.bytes(items[at] as usize));
        let found: Vec<_> = found.collect();
        // Fetching the last letters apart from comparing lets those waits overlap too.
        std::hint::black_box(found.iter().flatten().filter_map(|text| text.last()).max());
        for (index, (&at, found)) in keys.long_places.iter().zip(found).enumerate() {
            if found != keys.long.bytes(index) {
                items[at] = UNKNOWN;
            }
        }
        items
    }

    fn add_number(&mut self, number: u32) -> u32 {
        let slot = &mut self.by_number[number as usize];
        if *slot == 0 {
            self.ids.texts.push(itoa::Buffer::new().format(number));
            *slot = self.ids.texts.len() as u32;
        }
        *slot - 1
    }

    fn add_text(&mut self, packed: Packed, id: &str) -> u32 {
        let new = self.len() as u32;
        let mut item = self.by_text.get_or_insert(packed, new);
        if item != new && packed[0] == HASHED && self.ids.get(item as usize) != id {
            item = *self.collided.entry(id.to_owned()).or_insert(new);
        }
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
    fn an_id_is_a_number_only_if_the_number_prints_as_it() {
        for number in (0..10_000_000).step_by(997).chain([9_999_999]) {
            let id = number.to_string();
            assert_eq!(as_number(id.as_bytes()), Some(number));
            for odd in [b'/', b':', b' ', b'p', 0xc3] {
                let mut bytes = id.clone().into_bytes();
                bytes[number as usize % id.len()] = odd;
                assert_eq!(as_number(&bytes), None);
            }
        }
    }

    #[test]
    fn ids_of_every_form_are_numbered_by_first_appearance_even_if_hashes_collide() {
        let ids = ["7", "007", "twelve bytes", "a rather long id", "another long id", "é", "0"];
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
