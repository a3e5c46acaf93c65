//! Hints about memory: huge pages for large buffers, and prefetching.

/// An empty vector with room for `capacity` values, on huge pages if it is large. They spare most
/// of the page faults and TLB misses.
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

/// Asks for the start of `values` to be brought into the cache. The processor follows on from there.
#[inline(always)]
pub fn prefetch<T>(values: &[T]) {
    values.iter().step_by(64 / size_of::<T>()).take(64).for_each(prefetch_one);
}

#[inline(always)]
#[allow(unsafe_code, unused_variables)]
pub fn prefetch_one<T>(value: &T) {
    // SAFETY: every x86-64 processor has this instruction, and it only hints.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
}
