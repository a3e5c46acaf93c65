//! One value that carries the threads, the instruction set, progress and cancellation.
//!
//! Threads belong to a single call, so a process can fork between calls.

use std::num::NonZero;
use std::ops::{ControlFlow, Range};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use fearless_simd::Level;
use rayon::prelude::*;

use crate::Error;
use crate::kernel::memory;

const REPORT_EVERY: Duration = Duration::from_millis(50);
const TASK_BYTES: usize = 1 << 16;
const MAX_THREADS: usize = 512;
/// The fixed-point value of a finished job.
const WHOLE: f64 = (1u64 << 60) as f64;

pub(crate) type Progress<'a> = dyn FnMut(f64) -> ControlFlow<()> + 'a;

#[derive(Debug)]
pub(crate) struct Cancelled;

impl From<Cancelled> for Error {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

pub(crate) struct Run {
    pub level: Level,
    threads: usize,
    done: AtomicU64,
    cancelled: AtomicBool,
}

impl Run {
    /// A run on the calling thread alone.
    pub fn serial(level: Level) -> Self {
        Self { level, threads: 1, done: AtomicU64::new(0), cancelled: AtomicBool::new(false) }
    }

    /// Runs `job` on new threads, every core's if `threads` is 0, while the caller reports progress.
    pub fn threaded<T: Send>(
        level: Level,
        threads: usize,
        progress: &mut Progress,
        job: impl FnOnce(&Self) -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        let threads = NonZero::new(threads).or_else(|| std::thread::available_parallelism().ok());
        let threads = threads.map_or(1, NonZero::get).min(MAX_THREADS);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|cause| Error::Threads(cause.to_string()))?;
        let run = &Self { threads, ..Self::serial(level) };
        let (sender, receiver) = mpsc::channel::<()>();
        let (mut result, mut is_cancelled) = (Err(Error::Cancelled), false);
        pool.in_place_scope(|scope| {
            scope.spawn(|_| {
                result = job(run);
                drop(sender);
            });
            while receiver.recv_timeout(REPORT_EVERY) == Err(RecvTimeoutError::Timeout) {
                if progress((run.done.load(Relaxed) as f64 / WHOLE).min(1.0)).is_break() {
                    is_cancelled = true;
                    run.stop();
                    break;
                }
            }
        });
        if is_cancelled { Err(Error::Cancelled) } else { result }
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Records that another `share` of the whole job is done.
    pub fn advance(&self, share: f64) {
        self.done.fetch_add((share * WHOLE) as u64, Relaxed);
    }

    /// Ends the run from within, for a fault that the job will report.
    pub fn stop(&self) -> Cancelled {
        self.cancelled.store(true, Relaxed);
        Cancelled
    }

    pub fn check(&self) -> Result<(), Cancelled> {
        if self.cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    /// Does `work` on each task, in parallel. Tasks should be short: a run stops between them.
    pub fn map<T: Send, R: Send>(
        &self,
        tasks: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> R + Sync,
    ) -> Result<Vec<R>, Cancelled> {
        let checked = |task| self.check().map(|()| work(task));
        if self.threads == 1 {
            return tasks.into_iter().map(checked).collect();
        }
        let slots: Vec<_> = tasks.into_iter().map(|task| Mutex::new((Some(task), None))).collect();
        in_parallel(slots.len(), &|index| {
            let (task, result) = &mut *slots[index].lock().expect("a slot has one user");
            *result = task.take().and_then(|task| checked(task).ok());
        });
        let result = |slot: Mutex<(_, Option<R>)>| slot.into_inner().ok()?.1;
        slots.into_iter().map(result).collect::<Option<_>>().ok_or(Cancelled)
    }

    pub fn for_each<T: Send>(
        &self,
        tasks: impl IntoIterator<Item = T>,
        work: impl Fn(T) + Sync,
    ) -> Result<(), Cancelled> {
        self.map(tasks, work).map(drop)
    }

    pub fn join<A: Send, B: Send>(
        &self,
        a: impl FnOnce() -> A + Send,
        b: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        if self.threads == 1 { (a(), b()) } else { rayon::join(a, b) }
    }

    /// A vector of `value(index)`. The threads share the cost of touching its pages.
    pub fn buffer<T: Send>(&self, len: usize, value: impl Fn(usize) -> T + Sync) -> Vec<T> {
        let mut buffer = memory::with_capacity(len);
        self.extend(&mut buffer, len, value);
        buffer
    }

    pub fn sort(&self, values: &mut [u64]) {
        if self.threads == 1 { values.sort_unstable() } else { values.par_sort_unstable() }
    }

    /// The `parts`, one after another.
    pub fn concat<T: Copy + Default + Send + Sync>(
        &self,
        parts: Vec<Vec<T>>,
    ) -> Result<Vec<T>, Cancelled> {
        let lengths: Vec<_> = parts.iter().map(Vec::len).collect();
        let mut whole = self.buffer(lengths.iter().sum(), |_| T::default());
        self.for_each(pieces(&mut whole, lengths).zip(parts), |(out, part)| {
            out.copy_from_slice(&part);
        })?;
        Ok(whole)
    }

    /// Appends `value(index)` for each index below `count`.
    pub fn extend<T: Send>(
        &self,
        buffer: &mut Vec<T>,
        count: usize,
        value: impl Fn(usize) -> T + Sync,
    ) {
        if self.threads == 1 || count * size_of::<T>() <= TASK_BYTES {
            buffer.extend((0..count).map(value));
        } else {
            memory::extend(buffer, count, TASK_BYTES.div_ceil(size_of::<T>()), value, in_parallel);
        }
    }
}

/// Does `work` for each index below `count`. It is not generic, since each copy of the thread
/// pool's machinery takes long to compile.
fn in_parallel(count: usize, work: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().with_max_len(1).for_each(work);
}

/// Consecutive ranges of up to `step` that cover `0..len`.
pub(crate) fn ranges(len: usize, step: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    within(&(0..len), step)
}

/// The same for any range.
pub(crate) fn within(
    whole: &Range<usize>,
    step: usize,
) -> impl Iterator<Item = Range<usize>> + Clone + use<> {
    let end = whole.end;
    whole.clone().step_by(step).map(move |start| start..end.min(start + step))
}

/// Cuts `values` into consecutive pieces of the given lengths, to be filled in parallel.
pub(crate) fn pieces<T>(
    mut values: &mut [T],
    lengths: impl IntoIterator<Item = usize>,
) -> impl Iterator<Item = &mut [T]> {
    lengths.into_iter().map(move |length| values.split_off_mut(..length).expect("pieces fit"))
}
