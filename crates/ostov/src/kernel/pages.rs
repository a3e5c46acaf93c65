//! Large buffers on huge pages, which spare most of the page faults and TLB misses.

/// An empty vector with room for `capacity` values.
pub fn with_capacity<T>(capacity: usize) -> Vec<T> {
    let buffer = Vec::with_capacity(capacity);
    #[cfg(target_os = "linux")]
    advise_huge(&buffer);
    buffer
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn advise_huge<T>(buffer: &Vec<T>) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = buffer.as_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let bytes =
        (buffer.capacity() * size_of::<T>()).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if bytes > 0 {
        // SAFETY: the range lies inside the buffer's allocation, and this advice changes neither
        // its contents nor its permissions. A refusal only leaves the pages small.
        unsafe { libc::madvise(start.add(skipped).cast_mut().cast(), bytes, libc::MADV_HUGEPAGE) };
    }
}
