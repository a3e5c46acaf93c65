//! Finds delimiters, line ends and quotation marks. They come every few bytes, so one search of 32
//! bytes serves several, where `memchr` would start again for each.

use wide::u8x32;

const LANES: usize = 32;

pub struct Marks<'a> {
    bytes: &'a [u8],
    delimiter: u8,
    /// The marks not yet visited in the bytes from `start` on, a bit for each.
    found: u32,
    start: usize,
}

impl<'a> Marks<'a> {
    pub fn new(bytes: &'a [u8], delimiter: u8) -> Self {
        let mut marks = Self { bytes, delimiter, found: 0, start: 0 };
        marks.move_to(0);
        marks
    }

    #[inline]
    pub fn move_to(&mut self, start: usize) {
        let rest = self.bytes.get(start..).unwrap_or_default();
        let lanes =
            u8x32::new(rest.first_chunk().copied().unwrap_or_else(|| {
                std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(0))
            }));
        let is = |mark| lanes.simd_eq(u8x32::splat(mark));
        self.found = (is(self.delimiter) | is(b'\n') | is(b'"')).to_bitmask();
        self.start = start;
    }
}

impl Iterator for Marks<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.found == 0 {
            if self.start + LANES >= self.bytes.len() {
                return None;
            }
            self.move_to(self.start + LANES);
        }
        let lane = self.found.trailing_zeros() as usize;
        self.found &= self.found - 1;
        Some(self.start + lane)
    }
}
