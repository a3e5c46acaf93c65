//! An NVIDIA GPU, through a driver that is loaded at run time, and the kernels of `tiles.cu`.

mod launch;
mod slab;

use std::sync::{Arc, OnceLock};

use cudarc::driver::sys::{CUdevice_attribute, is_culib_present};
use cudarc::driver::{CudaContext, CudaFunction, CudaStream, DriverError};

pub use self::launch::{CANDIDATES, Candidate, Reaches, Sifter, Survivor};
pub use self::slab::{Item, STEP_WORDS, Slab, TILE, interleave};
use crate::Error;

/// Rows and columns go to a kernel in whole panels.
pub const PANEL: usize = 8 * TILE;
/// The first compute capability with the 8-bit products that the kernels use.
const OLDEST_CAPABILITY: i32 = 8;

/// A card, and how much of it a build takes.
#[derive(Clone, Copy)]
pub struct Gpu {
    pub card: &'static Card,
    /// The most memory for one [`Slab`]. Two are held at a time.
    pub slab_bytes: usize,
    /// How many survivors gather before they are drained.
    pub survivors: usize,
}

pub struct Card {
    stream: Arc<CudaStream>,
    sift: CudaFunction,
    nearest: CudaFunction,
    multiprocessors: usize,
}

impl Gpu {
    pub fn open() -> Result<Self, Error> {
        // Starting a context takes longer than many a build.
        static CARD: OnceLock<Card> = OnceLock::new();
        let card = match CARD.get() {
            Some(card) => card,
            None => Card::open().map(|card| CARD.get_or_init(|| card))?,
        };
        let (free, _) = card.stream.context().mem_get_info().map_err(failure)?;
        Ok(Self { card, slab_bytes: free / 3, survivors: (free >> 8).clamp(1, 1 << 22) })
    }
}

impl Card {
    #[allow(unsafe_code)]
    fn open() -> Result<Self, Error> {
        // SAFETY: this only loads NVIDIA's driver, by its standard names. Without it, any other
        // call would panic.
        if !unsafe { is_culib_present() } {
            return Err(Error::Gpu("no NVIDIA driver is installed".to_owned()));
        }
        let context = CudaContext::new(0).map_err(failure)?;
        let (major, minor) = context.compute_capability().map_err(failure)?;
        if major < OLDEST_CAPABILITY {
            return Err(Error::Gpu(format!(
                "it has compute capability {major}.{minor}, and {OLDEST_CAPABILITY}.0 is needed"
            )));
        }
        let module = context.load_module(include_str!("tiles.ptx").into()).map_err(failure)?;
        let multiprocessors = CUdevice_attribute::CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT;
        Ok(Self {
            stream: context.default_stream(),
            sift: module.load_function("sift").map_err(failure)?,
            nearest: module.load_function("nearest").map_err(failure)?,
            multiprocessors: context.attribute(multiprocessors).map_err(failure)? as usize,
        })
    }
}

fn failure(error: DriverError) -> Error {
    let cause = error.error_string().map(|cause| cause.to_string_lossy().into_owned());
    Error::Gpu(cause.unwrap_or_else(|_| format!("{:?}", error.0)))
}
