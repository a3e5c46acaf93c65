//! Memory for tables that are read at random.

use std::alloc::{Layout, handle_alloc_error};
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

/// How many look-ups ahead to prefetch: enough to cover the wait for memory.
pub const AHEAD: usize = 32;

/// A slice on huge pages where the system has them, which spares most page faults and TLB misses.
/// Pages that are never touched take no memory.
pub struct Pages<T>(MmapMut, PhantomData<T>);

impl<T: Pod> Pages<T> {
    pub fn zeroed(length: usize) -> Self {
        let layout = Layout::array::<T>(length).expect("tables grow by doubling");
        let map = MmapMut::map_anon(layout.size()).unwrap_or_else(|_| handle_alloc_error(layout));
        // A refusal only leaves the pages small.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Self(map, PhantomData)
    }
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.0)
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}
