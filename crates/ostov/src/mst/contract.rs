//! Merging components along their lightest edges.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::kdtree::NONE;
use crate::run::{Cancelled, Run};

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

/// Hooks each component to its partner, the one at the other end of its lightest edge, and fills
/// the next places of `forest` with the `edge` of each that was hooked.
///
/// A component that is its own partner stays as it is, and a number whose partner is [`NONE`] is
/// not in use.
pub(super) fn contract<T: Send>(
    entries: Vec<AtomicU32>,
    edge: impl Fn(u32, u32) -> T + Sync,
    forest: &mut &mut [T],
    run: &Run,
) -> Result<Renumbering, Cancelled> {
    let entry = |component: u32| &entries[component as usize];
    let tasks = entries.chunks(TASK_COMPONENTS).zip((0..).step_by(TASK_COMPONENTS));

    // Edges have one order, so the only cycles are pairs that chose the same edge.
    let groups = run.map(tasks, |(partners, first)| {
        let (mut hooked, mut roots) = (vec![0; partners.len()], vec![0; partners.len()]);
        let (mut hooked_len, mut roots_len) = (0, 0);
        for (partner, component) in partners.iter().zip(first..) {
            let partner = partner.load(Relaxed);
            let in_use = partner != NONE;
            let returned = entry(select_unpredictable(in_use, partner, component)).load(Relaxed);
            let is_root = (returned == component) & (component <= partner);
            (hooked[hooked_len], roots[roots_len]) = (component, component);
            hooked_len += usize::from(in_use & !is_root);
            roots_len += usize::from(is_root);
        }
        hooked.truncate(hooked_len);
        roots.truncate(roots_len);
        (hooked, roots)
    })?;

    let mut components = 0;
    let tasks = groups.iter().map(|(hooked, roots)| {
        let places = forest.split_off_mut(..hooked.len()).expect("a forest has room for its edges");
        components += roots.len();
        (hooked, places, roots, (components - roots.len()) as u32)
    });
    run.for_each(tasks, |(hooked, places, roots, first_number)| {
        for (place, &component) in places.iter_mut().zip(hooked) {
            *place = edge(component, entry(component).load(Relaxed));
        }
        for (&root, number) in roots.iter().zip(first_number..) {
            entry(root).store(number | NUMBERED, Relaxed);
        }
    })?;

    // Threads that meet on a path write the same number, so they need no ordering.
    run.for_each(&groups, |(hooked, _)| {
        let step = |held: u32| {
            let is_number = held & NUMBERED != 0;
            let next = entry(select_unpredictable(is_number, hooked[0], held));
            select_unpredictable(is_number, held, next.load(Relaxed))
        };
        for &component in hooked {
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
    Ok(Renumbering { entries, components })
}
