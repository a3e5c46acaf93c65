//! A hash table from packed ids to numbers. Unlike a general one, it can prefetch, and a look-up
//! reads one cache line. That is several times as fast once it outgrows the cache.

use std::hash::BuildHasher;
use std::hint::select_unpredictable;

use foldhash::quality::RandomState;
use prefetch_index::prefetch_index;

use super::pages::{AHEAD, Pages};

/// An id of up to 12 bytes, or the hash of a longer one.
pub type Packed = [u8; 12];

pub const UNKNOWN: u32 = u32::MAX;

/// A key, and then one more than its value. An empty slot is all 0.
type Slot = [u32; 4];
/// A cache line, filled from the start. Keys that it has no room for go to the next.
type Bucket = [Slot; 4];

pub struct Slots {
    /// A power of two of them, at most half filled.
    buckets: Pages<Bucket>,
    filled: usize,
    hasher: RandomState,
}

impl Slots {
    pub fn new() -> Self {
        Self { buckets: Pages::zeroed(64), filled: 0, hasher: RandomState::default() }
    }

    /// The value of each key, or `UNKNOWN`.
    pub fn get_all(&self, keys: &[Packed]) -> Vec<u32> {
        let buckets = &*self.buckets;
        let mut values: Vec<_> = keys.iter().map(|key| self.home(key) as u32).collect();
        for (index, key) in keys.iter().enumerate() {
            if let Some(&home) = values.get(index + AHEAD) {
                prefetch_index(buckets, home as usize);
            }
            values[index] = find(buckets, key, values[index] as usize).1;
        }
        values
    }

    pub fn get_or_insert(&mut self, key: &Packed, value: u32) -> u32 {
        if self.filled >= 2 * self.buckets.len() {
            self.grow();
        }
        let (at, found) = find(&self.buckets, key, self.home(key));
        if found != UNKNOWN {
            return found;
        }
        let [a, b, c] = bytemuck::cast::<_, [u32; 3]>(*key);
        self.put([a, b, c, value + 1], at);
        self.filled += 1;
        value
    }

    #[cold]
    fn grow(&mut self) {
        let larger = Pages::zeroed(2 * self.buckets.len());
        let old = std::mem::replace(&mut self.buckets, larger);
        for bucket in old.iter() {
            for &slot @ [a, b, c, _] in &bucket[..taken(bucket)] {
                self.put(slot, self.home(&bytemuck::cast([a, b, c])));
            }
        }
    }

    /// Fills the first empty slot from bucket `at` on.
    #[inline]
    fn put(&mut self, slot: Slot, mut at: usize) {
        let buckets = &mut *self.buckets;
        loop {
            let taken = taken(&buckets[at]);
            if let Some(empty) = buckets[at].get_mut(taken) {
                return *empty = slot;
            }
            at = (at + 1) & (buckets.len() - 1);
        }
    }

    #[inline]
    fn home(&self, key: &Packed) -> usize {
        let [a, b, c] = bytemuck::cast::<_, [u32; 3]>(*key);
        // Taking the high bits keeps the buckets in order as the table grows.
        (self.hasher.hash_one((a, b, c)) >> (u64::BITS - self.buckets.len().ilog2())) as usize
    }
}

#[inline]
fn taken(bucket: &Bucket) -> usize {
    bucket.iter().filter(|slot| slot[3] != 0).count()
}

/// The bucket that holds the key and its value, or the one with room for it and `UNKNOWN`.
#[inline(always)]
fn find(buckets: &[Bucket], key: &Packed, mut at: usize) -> (usize, u32) {
    let join = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
    let [a, b, c] = bytemuck::cast::<_, [u32; 3]>(*key);
    loop {
        // Which slot matches is a matter of chance, so a branch on it would be mispredicted.
        let stored = buckets[at].iter().fold(0, |stored, slot| {
            let difference = (join(slot[0], slot[1]) ^ join(a, b)) | u64::from(slot[2] ^ c);
            stored | select_unpredictable(difference == 0, slot[3], 0)
        });
        if stored != 0 || buckets[at][3][3] == 0 {
            return (at, stored.wrapping_sub(1));
        }
        at = (at + 1) & (buckets.len() - 1);
    }
}
