//! Merging components along their lightest edges.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::run::{Cancelled, Run, pieces};

const TASK_COMPONENTS: usize = 1 << 12;
/// Marks an entry as a new number, rather than the component it was hooked to.
const NUMBERED: u32 = 1 << 31;

/// The new number of each old component.
pub(super) struct Renumbering {
    entries: Vec<AtomicU32>,
    pub components: usize,
}

impl Renumbering {
    #[inline(always)]
    pub fn of(&self, component: u32) -> u32 {
        self.entries[component as usize].load(Relaxed) & !NUMBERED
    }
}

/// Hooks each component to its `partner`, the one at the other end of its lightest edge, and
/// appends `edge` of each hooked component to `forest`. A component that is its own partner stays.
pub(super) fn contract<T: Send + Default>(
    components: usize,
    partner: impl Fn(u32) -> u32 + Sync,
    edge: impl Fn(u32) -> T + Sync,
    forest: &mut Vec<T>,
    run: &Run,
) -> Result<Renumbering, Cancelled> {
    let entries = run.buffer(components, |component| AtomicU32::new(partner(component as u32)));
    let entry = |component: u32| &entries[component as usize];
    let tasks = || {
        let firsts = (0..components).step_by(TASK_COMPONENTS);
        firsts.map(|first| first as u32..(first + TASK_COMPONENTS).min(components) as u32)
    };

    // Edges have one order, so the only cycles are pairs that chose the same edge.
    let sorted = run.map(tasks(), |task| {
        // The roots fill this from the back, and the hooked components from the front.
        let mut sorted = vec![0; task.len()];
        let (mut hooked, mut last) = (0, task.len() - 1);
        for component in task {
            let partner = entry(component).load(Relaxed);
            let is_root = (entry(partner).load(Relaxed) == component) & (component <= partner);
            (sorted[hooked], sorted[last]) = (component, component);
            hooked += usize::from(!is_root);
            last = last.saturating_sub(is_root.into());
        }
        (sorted, hooked)
    })?;

    let old_len = forest.len();
    let hooked: usize = sorted.iter().map(|(_, hooked)| hooked).sum();
    forest.resize_with(old_len + hooked, T::default);
    let places = pieces(&mut forest[old_len..], sorted.iter().map(|&(_, hooked)| hooked));
    let numbers = sorted.iter().scan(0, |next, (sorted, hooked)| {
        Some(std::mem::replace(next, *next + (sorted.len() - hooked) as u32))
    });
    run.for_each(sorted.iter().zip(places).zip(numbers), |(((sorted, hooked), places), first)| {
        for (place, &component) in places.iter_mut().zip(sorted) {
            *place = edge(component);
        }
        for (&root, number) in sorted[*hooked..].iter().rev().zip(first..) {
            entry(root).store(number | NUMBERED, Relaxed);
        }
    })?;

    // Threads that meet on a path write the same number, so they need no ordering.
    run.for_each(&sorted, |(sorted, hooked)| {
        let step = |held: u32| {
            let is_number = held & NUMBERED != 0;
            let next = entry(std::hint::select_unpredictable(is_number, sorted[0], held));
            std::hint::select_unpredictable(is_number, held, next.load(Relaxed))
        };
        for &component in &sorted[..*hooked] {
            // Most paths are short, and these steps cost less than a mispredicted loop.
            let mut held = step(step(step(entry(component).load(Relaxed))));
            if held & NUMBERED == 0 {
                let mut on_path = held;
                while held & NUMBERED == 0 {
                    held = entry(held).load(Relaxed);
                }
                while on_path & NUMBERED == 0 {
                    let next = entry(on_path).load(Relaxed);
                    entry(on_path).store(held, Relaxed);
                    on_path = next;
                }
            }
            entry(component).store(held, Relaxed);
        }
    })?;
    Ok(Renumbering { entries, components: components - hooked })
}
