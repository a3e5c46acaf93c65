//! Repeatable samples. They steer the work, and never the result.

/// `count` rising indices below `len`: one from each of that many equal stretches.
pub(crate) fn spread(count: usize, len: usize, seed: u64) -> impl Iterator<Item = usize> {
    let start = move |stretch: usize| (stretch as u64 * len as u64 / count as u64) as usize;
    (0..count).map(move |stretch| {
        let draw = mix(mix(seed + 1) ^ stretch as u64) >> 33;
        start(stretch) + draw as usize % (start(stretch + 1) - start(stretch))
    })
}

/// Scrambles bits, the high ones best.
#[inline(always)]
pub(crate) fn mix(bits: u64) -> u64 {
    (bits ^ bits >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}
