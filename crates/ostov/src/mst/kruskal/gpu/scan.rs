//! A look at all pairs of a lineup. The GPU sifts waves of rows against all later panels, and runs
//! ahead while the processor judges the survivors.
//!
//! The processor also takes the pairs within a panel, and any panel of pairs in which the GPU finds
//! a crowd: it has finer tests for tight clusters and ties.

use std::ops::Range;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use foldhash::HashSet;

use crate::Error;
use crate::bound::Tensors;
use crate::kernel::cuda::{PANEL, Reaches, Sifter, Slab, Survivor};
use crate::mst::kruskal::tiles;
use crate::run::{Cancelled, Run, ranges};

/// How many drained buffers may wait for the processor.
const AHEAD: usize = 16;
const TASK_SURVIVORS: usize = 1 << 11;
const _: () = assert!(PANEL == tiles::PANEL, "a judge sifts these panels as tiles");

/// What a scan is for. A pair of places in different panels is wanted if its distance is within the
/// greatest of three limits. It may be shown more than once.
pub(super) trait Judge: Sync {
    fn row_limit(&self, place: usize) -> f64;

    fn column_limit(&self, place: usize) -> f64;

    /// For the panels that start at these places.
    fn panels_limit(&self, _row: usize, _column: usize) -> f64 {
        0.0
    }

    fn pairs(&self, survivors: &[(usize, usize)]) -> Result<(), Cancelled>;

    /// Takes all pairs of two panels, or within one.
    fn panels(&self, rows: Range<usize>, columns: Range<usize>) -> Result<(), Cancelled>;

    /// Whether to stop at the next chance.
    fn has_enough(&self) -> bool {
        false
    }
}

pub(super) struct Scan<'a> {
    pub tensors: &'a Tensors<'a>,
    pub items: &'a [u32],
    pub judge: &'a dyn Judge,
    /// Of the whole job, for each pair.
    pub share: f64,
    pub run: &'a Run,
}

/// A slab, and its places in the lineup.
type Loaded<'a> = (&'a Slab, Range<usize>);

/// A drained buffer.
struct Batch {
    rows: Range<usize>,
    first_column: usize,
    survivors: Vec<[u32; 2]>,
    /// Whether these rows have no more survivors in this slab of columns.
    is_last: bool,
}

impl Scan<'_> {
    /// Returns how many items, from the front, have been compared with all others.
    pub fn finish(&self) -> Result<usize, Error> {
        let load = |places: &Range<usize>| {
            let limit = |place| self.judge.column_limit(places.start + place);
            let tag = |place| self.tensors.reach(limit(place)).to_bits();
            self.tensors.load(&self.items[places.clone()], tag, self.run)
        };
        let slabs = ranges(self.items.len(), self.tensors.slab_len());
        for (index, rows) in slabs.clone().enumerate() {
            let row_slab = load(&rows)?;
            for columns in slabs.clone().skip(index) {
                let other = (columns != rows).then(|| load(&columns)).transpose()?;
                let column_slab = other.as_ref().unwrap_or(&row_slab);
                if let Some(finished) =
                    self.cross([(&row_slab, rows.clone()), (column_slab, columns)])?
                {
                    return Ok(finished);
                }
            }
            if self.judge.has_enough() {
                return Ok(rows.end);
            }
        }
        Ok(self.items.len())
    }

    /// A slab of rows against one of columns. If the judge stops it, returns how many are finished.
    fn cross(&self, sides: [Loaded; 2]) -> Result<Option<usize>, Error> {
        let (columns, (sender, receiver)) = (sides[1].1.clone(), sync_channel(AHEAD));
        std::thread::scope(|scope| {
            let sending = std::thread::Builder::new()
                .spawn_scoped(scope, || self.send_survivors(sides, sender))
                .map_err(|cause| Error::Threads(cause.to_string()))?;
            let stop = self.judge_survivors(receiver, columns);
            let sent = sending.join().expect("sifting does not panic");
            stop?.map_or(sent.map(|()| None), |finished| Ok(Some(finished)))
        })
    }

    /// Ends with [`Error::Cancelled`] if nobody listens any more.
    fn send_survivors(&self, sides: [Loaded; 2], sender: SyncSender<Batch>) -> Result<(), Error> {
        let (Self { tensors, judge, .. }, [(row_slab, all_rows), (slab, columns)]) = (self, sides);
        let mut sifter = Sifter::new(tensors.gpu)?;
        // Waves start small, so that poor limits show early.
        let (mut done, mut wave) = (0, PANEL);
        while done < row_slab.len() {
            let first_row = all_rows.start + done;
            let first_column = first_row.max(columns.start);
            let places = first_column - columns.start..slab.len();
            wave = wave.min(tensors.gpu.launch_rows(slab, places.len())).min(row_slab.len() - done);
            let rows = first_row..all_rows.end.min(first_row + wave);

            let panels = (first_column..columns.end).step_by(PANEL);
            let across = |row| panels.clone().map(move |column| judge.panels_limit(row, column));
            let limits = rows.clone().map(|row| judge.row_limit(row)).chain(std::iter::repeat(0.0));
            let reaches = Reaches {
                rows: tensors.reaches(limits.take(wave)),
                between: tensors.reaches(rows.clone().step_by(PANEL).flat_map(across)),
                lead: 1 - ((first_column - first_row) / PANEL) as i32,
            };
            let send = |survivors, is_last| {
                let batch = Batch { rows: rows.clone(), first_column, survivors, is_last };
                sender.send(batch).map_err(|_| Error::Cancelled)
            };
            sifter.sift((row_slab, done..done + wave), (slab, places), &reaches, send)?;
            (done, wave) = (done + wave, 4 * wave);
        }
        Ok(())
    }

    /// If the judge has enough, returns how many rows are finished.
    fn judge_survivors(
        &self,
        batches: Receiver<Batch>,
        Range { start, end }: Range<usize>,
    ) -> Result<Option<usize>, Cancelled> {
        let (Self { judge, run, .. }, len) = (self, self.items.len());
        let mut crowded = HashSet::default();
        for batch in batches {
            run.check()?;
            let tasks = batch.survivors.chunks(TASK_SURVIVORS);
            for crowds in run.map(tasks, |survivors| self.judge_pairs(survivors, &batch))? {
                crowded.extend(crowds?);
            }
            let Batch { rows, first_column, is_last: true, .. } = batch else { continue };
            if end == len {
                crowded.extend(rows.clone().step_by(PANEL).map(|place| [place / PANEL; 2]));
            }
            let places = |panel: usize| panel * PANEL..len.min((panel + 1) * PANEL);
            let judged = run.map(crowded.drain(), |[a, b]| judge.panels(places(a), places(b)))?;
            judged.into_iter().collect::<Result<(), _>>()?;
            let columns = end - first_column.max(rows.start.midpoint(rows.end));
            run.advance(self.share * (rows.len() * columns) as f64);
            // Past their own slab, rows have had too much work to give up.
            if rows.start >= start && judge.has_enough() {
                return Ok(Some(if end == len { rows.end } else { start }));
            }
        }
        Ok(None)
    }

    /// Returns the numbers of the panels that hold a crowd.
    fn judge_pairs(
        &self,
        survivors: &[[u32; 2]],
        Batch { rows, first_column, .. }: &Batch,
    ) -> Result<Vec<[usize; 2]>, Cancelled> {
        let (mut pairs, mut crowds) = (Vec::with_capacity(survivors.len()), Vec::new());
        for &survivor in survivors {
            match survivor.into() {
                Survivor::Pair(a, b) => pairs.push((rows.start + a, first_column + b)),
                Survivor::Crowd(a, b) => {
                    crowds.push([rows.start + a, first_column + b].map(|place| place / PANEL));
                }
            }
        }
        self.judge.pairs(&pairs).map(|()| crowds)
    }
}
