//! The two kernels, on some rows of one slab against the columns of another.

use std::ops::Range;

use cudarc::driver::{CudaSlice, CudaView, DeviceSlice, LaunchArgs, LaunchConfig, PushKernelArg};

use super::{Gpu, PANEL, STEP_WORDS, Slab, TILE, failure};
use crate::Error;
use crate::kernel::memory;

/// How many candidates [`Gpu::nearest`] finds for each row.
pub const CANDIDATES: usize = 8;
const WARPS: usize = 8;
const BLOCK_ROWS: usize = 4 * TILE;
const STRETCH: usize = 128 * TILE;
const CROWD: usize = 256;
const CROWDED: u32 = 1 << 31;
/// Pairs times steps in one launch: some 30 ms on an H100. A build stops between launches.
const LAUNCH_WORK: usize = 400_000_000_000;

/// The bits of a number that orders like the distance, infinite for no candidate, and its column.
pub type Candidate = [u32; 2];

/// Places in the rows and columns of a launch.
pub enum Survivor {
    Pair(usize, usize),
    /// The corner of a tile in which too many pairs survive to list them.
    Crowd(usize, usize),
}

impl From<[u32; 2]> for Survivor {
    fn from([row, column]: [u32; 2]) -> Self {
        let kind = if row & CROWDED == 0 { Self::Pair } else { Self::Crowd };
        kind((row & !CROWDED) as usize, column as usize)
    }
}

/// Two slabs' parts, which every kernel takes first.
struct Sides<'a> {
    views: [(CudaView<'a, i32>, CudaView<'a, u32>); 2],
    tiles: i32,
    steps: i32,
    row_blocks: usize,
}

impl<'a> Sides<'a> {
    /// Slicing checks that the places are there.
    fn new(rows: (&'a Slab, Range<usize>), columns: (&'a Slab, Range<usize>)) -> Self {
        let (steps, sizes) = (rows.0.steps, [rows.1.len(), columns.1.len()]);
        let views = [rows, columns].map(|(slab, Range { start, end })| {
            assert!(slab.steps == steps && start % PANEL == 0 && end % PANEL == 0);
            let width = steps * STEP_WORDS;
            (slab.words.slice(start * width..end * width), slab.items.slice(4 * start..4 * end))
        });
        let tiles = (sizes[1] / TILE) as i32;
        Self { views, tiles, steps: steps as i32, row_blocks: sizes[0] / BLOCK_ROWS }
    }

    fn push(&'a self, launch: &mut LaunchArgs<'a>) {
        for (words, items) in &self.views {
            launch.arg(words).arg(items);
        }
        launch.arg(&self.tiles).arg(&self.steps);
    }

    fn grid(&self, stretches: usize) -> LaunchConfig {
        let grid_dim = (self.row_blocks as u32, stretches as u32, 1);
        LaunchConfig { grid_dim, block_dim: (32 * WARPS as u32, 1, 1), shared_mem_bytes: 0 }
    }
}

impl Gpu {
    /// How many rows, in whole panels, fill the GPU for a short time against this many columns of a `slab`.
    pub fn launch_rows(&self, slab: &Slab, columns: usize) -> usize {
        // The test of a product costs as much as three more steps.
        let rows = LAUNCH_WORK / (columns.max(STRETCH) * (slab.steps + 3));
        let full = self.card.multiprocessors * BLOCK_ROWS;
        ((rows / full).max(1) * full).next_multiple_of(PANEL)
    }

    /// For each row, some columns of other groups, among which is the one that seems nearest.
    #[allow(unsafe_code)]
    pub fn nearest(
        &self,
        rows: (&Slab, Range<usize>),
        columns: (&Slab, Range<usize>),
    ) -> Result<Vec<Candidate>, Error> {
        let (stream, count) = (&self.card.stream, rows.1.len() * CANDIDATES);
        let sides = Sides::new(rows, columns);
        let mut found = stream.alloc_zeros::<u32>(2 * count).map_err(failure)?;
        let mut launch = stream.launch_builder(&self.card.nearest);
        sides.push(&mut launch);
        // SAFETY: the arguments are the kernel's. It reads the tiles of the two sides, and writes
        // eight candidates for each row.
        unsafe { launch.arg(&mut found).launch(sides.grid(1)) }.map_err(failure)?;
        download(&found.as_view())
    }
}

/// The limits of a launch, beside those that the columns carry.
pub struct Reaches {
    /// One for each row.
    pub rows: Vec<f32>,
    /// For each panel of rows, one for each panel of columns.
    pub between: Vec<f32>,
    /// Panel i of the rows meets the panels of columns from i + `lead` on.
    pub lead: i32,
}

/// The sifting kernel, with its buffer.
pub struct Sifter {
    gpu: Gpu,
    survivors: CudaSlice<u32>,
}

impl Sifter {
    pub fn new(gpu: Gpu) -> Result<Self, Error> {
        let survivors = gpu.card.stream.alloc_zeros(2 * (gpu.survivors + CROWD));
        Ok(Self { gpu, survivors: survivors.map_err(failure)? })
    }

    /// Gives `drain` the [`Survivor`]s each time the buffer is full, and at the end, and says which.
    #[allow(unsafe_code)]
    pub fn sift(
        &mut self,
        rows: (&Slab, Range<usize>),
        columns: (&Slab, Range<usize>),
        reaches: &Reaches,
        mut drain: impl FnMut(Vec<[u32; 2]>, bool) -> Result<(), Error>,
    ) -> Result<(), Error> {
        assert_eq!(reaches.rows.len(), rows.1.len());
        assert_eq!(reaches.between.len(), rows.1.len() / PANEL * (columns.1.len() / PANEL));
        let (card, capacity) = (self.gpu.card, self.gpu.survivors as u32);
        let (stream, stretches) = (&card.stream, columns.1.len().div_ceil(STRETCH));
        let sides = Sides::new(rows, columns);
        let row_reaches = stream.clone_htod(&reaches.rows).map_err(failure)?;
        let between = stream.clone_htod(&reaches.between).map_err(failure)?;
        let warps = sides.row_blocks * stretches * WARPS;
        let mut cursors = stream.alloc_zeros::<i32>(warps).map_err(failure)?;
        loop {
            let mut count = stream.alloc_zeros::<u32>(1).map_err(failure)?;
            let mut launch = stream.launch_builder(&card.sift);
            sides.push(&mut launch);
            launch.arg(&row_reaches).arg(&between).arg(&reaches.lead).arg(&mut cursors);
            launch.arg(&mut count).arg(&mut self.survivors).arg(&capacity);
            // SAFETY: the arguments are the kernel's, in the sizes checked above. Each warp has a
            // cursor, and writes at most `CROWD` survivors, from a place below the capacity.
            unsafe { launch.launch(sides.grid(stretches)) }.map_err(failure)?;
            let count = stream.clone_dtoh(&count).map_err(failure)?[0];
            let is_last = count < capacity;
            drain(download(&self.survivors.slice(..2 * count as usize))?, is_last)?;
            if is_last {
                return Ok(());
            }
        }
    }
}

fn download(words: &CudaView<u32>) -> Result<Vec<[u32; 2]>, Error> {
    let mut pairs = memory::with_capacity(words.len() / 2);
    pairs.resize(words.len() / 2, [0; 2]);
    words.stream().memcpy_dtoh(words, pairs.as_flattened_mut()).map_err(failure)?;
    Ok(pairs)
}
