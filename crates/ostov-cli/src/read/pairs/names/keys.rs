//! Ids in the compact forms that are quick to look up. The threads that parse make them.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::slots::Packed;
use crate::dataset::Texts;

/// Ids that are plain numbers of up to this many digits index a table directly.
pub const DIGITS: usize = 7;
/// Two bytes that UTF-8 never has. One pads a short id, and the other marks a hash.
const PADDING: u8 = 0xff;
pub const HASHED: u8 = 0xfe;

/// Stands for the next of the packed ids.
pub const TEXT: u32 = u32::MAX;

/// Ids that wait to be looked up.
#[derive(Default)]
pub struct Keys {
    /// Each id as a number, or `TEXT`.
    pub(super) numbers: Vec<u32>,
    pub(super) packed: Vec<Packed>,
    /// The ids that were hashed, and their places in `packed`.
    pub(super) long: Texts,
    pub(super) long_places: Vec<usize>,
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
}

/// The id that was packed whole.
pub fn unpack(packed: &Packed) -> &str {
    packed.utf8_chunks().next().map_or("", |chunk| chunk.valid())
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
