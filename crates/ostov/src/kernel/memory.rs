//! Large buffers, on huge pages and filled by many threads, and prefetching.

use std::sync::Mutex;

/// An empty vector with room for `capacity` values, on huge pages if it is large. They spare most
/// of the page faults and TLB misses.
pub fn with_capacity<T>(capacity: usize) -> Vec<T> {
    let buffer = Vec::with_capacity(capacity);
    #[cfg(target_os = "linux")]
    advise_huge(&buffer);
    buffer
}

/// Likewise, and full of one `value`.
pub fn filled<T: Clone>(len: usize, value: T) -> Vec<T> {
    let mut buffer = with_capacity(len);
    buffer.resize(len, value);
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

/// Appends `value(index)` for each index below `count`, in tasks of `step` values. `each` is to
/// run its second argument for every task number below its first.
#[allow(unsafe_code)]
pub fn extend<T: Send>(
    buffer: &mut Vec<T>,
    count: usize,
    step: usize,
    value: impl Fn(usize) -> T + Sync,
    each: fn(usize, &(dyn Fn(usize) + Sync)),
) {
    buffer.reserve(count);
    let pieces = buffer.spare_capacity_mut()[..count].chunks_mut(step);
    let pieces: Vec<_> = pieces.map(|piece| Mutex::new(Some(piece))).collect();
    each(pieces.len(), &|task| {
        let mut piece = pieces[task].lock().expect("a piece has one user");
        for (place, index) in piece.take().unwrap_or_default().iter_mut().zip(task * step..) {
            place.write(value(index));
        }
    });
    assert!(pieces.into_iter().all(|piece| matches!(piece.into_inner(), Ok(None))));
    // SAFETY: every piece was taken by a task that did not panic, and so wrote all its places.
    unsafe { buffer.set_len(buffer.len() + count) };
}

/// Asks for the start of `values` to be brought into the cache. The processor follows on from there.
#[inline(always)]
pub fn prefetch<T>(values: &[T]) {
    values.chunks(64 / size_of::<T>()).take(64).for_each(|line| prefetch_one(&line[0]));
}

#[inline(always)]
#[allow(unsafe_code, unused_variables)]
pub fn prefetch_one<T>(value: &T) {
    // SAFETY: every x86-64 processor has this instruction, and it only hints.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T1>(std::ptr::from_ref(value).cast());
    }
}
