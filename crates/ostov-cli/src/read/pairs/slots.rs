//! A hash table from packed ids to items. Unlike a general one, it can fetch the slots of many keys
//! at once, which is several times as fast once it outgrows the cache.

use std::hash::BuildHasher;

use foldhash::quality::RandomState;

/// An id of up to 12 bytes, or the hash of a longer one.
pub type Packed = [u8; 12];

pub const UNKNOWN: u32 = u32::MAX;

#[derive(Clone, Copy)]
#[repr(align(16))]
struct Slot {
    key: Packed,
    item: u32,
}

const EMPTY: Slot = Slot { key: [0; 12], item: UNKNOWN };

pub struct Slots {
    /// A power of two of them, at most half filled.
    slots: Vec<Slot>,
    filled: usize,
    hasher: RandomState,
}

impl Slots {
    pub fn new() -> Self {
        Self { slots: vec![EMPTY; 16], filled: 0, hasher: RandomState::default() }
    }

    /// The item of each key, or `UNKNOWN`.
    pub fn get_all(&self, keys: &[Packed]) -> Vec<u32> {
        const AT_ONCE: usize = 256;
        let mut items = Vec::with_capacity(keys.len());
        for keys in keys.chunks(AT_ONCE) {
            let mut homes = [0; AT_ONCE];
            homes.iter_mut().zip(keys).for_each(|(home, key)| *home = self.home(key));
            std::hint::black_box(homes.iter().fold(0, |any, &home| any | self.slots[home].item));
            items.extend(
                keys.iter().zip(homes).map(|(key, at)| self.slots[self.find(key, at)].item),
            );
        }
        items
    }

    pub fn get_or_insert(&mut self, key: Packed, item: u32) -> u32 {
        if 2 * self.filled >= self.slots.len() {
            let larger = vec![EMPTY; 2 * self.slots.len()];
            let old = std::mem::replace(&mut self.slots, larger);
            for slot in old.into_iter().filter(|slot| slot.item != UNKNOWN) {
                let at = self.find(&slot.key, self.home(&slot.key));
                self.slots[at] = slot;
            }
        }
        let at = self.find(&key, self.home(&key));
        if self.slots[at].item == UNKNOWN {
            self.slots[at] = Slot { key, item };
            self.filled += 1;
        }
        self.slots[at].item
    }

    #[inline]
    fn home(&self, key: &Packed) -> usize {
        let [a, b, c] = bytemuck::cast::<_, [u32; 3]>(*key);
        // Taking the high bits keeps the slots in order as the table grows.
        (self.hasher.hash_one((a, b, c)) >> (u64::BITS - self.slots.len().ilog2())) as usize
    }

    /// The slot that holds the key, or the empty one where it would go.
    #[inline]
    fn find(&self, key: &Packed, mut at: usize) -> usize {
        while self.slots[at].key != *key && self.slots[at].item != UNKNOWN {
            at = (at + 1) & (self.slots.len() - 1);
        }
        at
    }
}
