//! Long ids, each next to its item, so that one fetch both confirms a hash and finds the item.

use prefetch_index::prefetch_index;

use super::pages::Pages;

/// A byte that UTF-8 never has. It follows the id, and the item follows it.
const END: u8 = 0xff;
const TAIL: usize = 1 + size_of::<u32>();
/// Records start at multiples of this many bytes, and a place counts those.
const STEP: usize = 16;

pub struct Spellings {
    bytes: Pages<u8>,
    used: usize,
}

impl Spellings {
    pub fn new() -> Self {
        Self { bytes: Pages::zeroed(4096), used: 0 }
    }

    /// Where the next id will go, unless places have run out.
    pub fn next_place(&self) -> Option<u32> {
        u32::try_from(self.used / STEP).ok().filter(|&place| place < u32::MAX)
    }

    pub fn push(&mut self, id: &[u8], item: u32) {
        let end = (self.used + id.len() + TAIL).next_multiple_of(STEP);
        if end > self.bytes.len() {
            let mut larger = Pages::zeroed(end.next_power_of_two());
            larger[..self.used].copy_from_slice(&self.bytes[..self.used]);
            self.bytes = larger;
        }
        let (text, tail) = self.bytes[self.used..].split_at_mut(id.len());
        text.copy_from_slice(id);
        tail[0] = END;
        tail[1..TAIL].copy_from_slice(&item.to_le_bytes());
        self.used = end;
    }

    #[inline]
    pub fn prefetch(&self, place: u32, length: usize) {
        if let Some(record) = self.record(place, length) {
            prefetch_index(record, 0);
            prefetch_index(record, record.len() - 1);
        }
    }

    /// The item at `place`, if it has this id.
    #[inline]
    pub fn item(&self, place: u32, id: &[u8]) -> Option<u32> {
        match *self.record(place, id.len())?.strip_prefix(id)? {
            [END, a, b, c, d] => Some(u32::from_le_bytes([a, b, c, d])),
            _ => None,
        }
    }

    #[inline]
    fn record(&self, place: u32, length: usize) -> Option<&[u8]> {
        self.bytes.get((place as usize).checked_mul(STEP)?..)?.get(..length + TAIL)
    }
}
