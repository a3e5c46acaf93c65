//! The GPU against the processor, edge for edge.

use std::ops::{ControlFlow, Range};

use rand::prelude::*;

use crate::kernel::cuda::Gpu;
use crate::testing::engines;
use crate::testing::shapes::{SHAPES, give_directions};
use crate::{Algorithm, Builder, Device, Error, Metric, Points};

/// Checks each shape at a random size, on a GPU that `limit` may have cut down.
fn check(seed: u64, [rows, columns]: [Range<usize>; 2], min_samples: usize, limit: fn(Gpu) -> Gpu) {
    let rng = &mut StdRng::seed_from_u64(seed);
    let metrics =
        [Metric::Euclidean, Metric::SquaredEuclidean, Metric::Cosine, Metric::Correlation];
    for (name, shape) in SHAPES {
        let metric = *metrics.choose(rng).unwrap();
        let (rows, columns) = (rng.random_range(rows.clone()), rng.random_range(columns.clone()));
        let scale = *[1.0, 1e-20, 1e20].choose(rng).unwrap();
        let mut values = Vec::from_iter(shape(rng, rows, columns).iter().map(|v| v * scale));
        give_directions(&mut values, columns, metric);
        let build = |builder: Builder| {
            let builder = builder.min_samples(min_samples.min(rows));
            builder.spanning_tree(Points::new(&values, columns)?, metric)
        };
        let expected = build(Builder::new()).unwrap().edges;
        let on_gpu = |builder: Builder| build(builder.device(Device::Cuda).limit_gpu(limit));
        let case = (name, rows, columns, metric, scale);
        engines::check(case, on_gpu, &expected, &[Algorithm::Kruskal], rng);
    }
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn small_inputs_match_the_processor() {
    check(0, [1..4, 2..4], 1, |gpu| gpu);
    check(1, [500..1100, 2..70], 1, |gpu| gpu);
}

/// Past the sizes at which rows take several waves, and columns several stretches.
#[test]
#[ignore = "needs an NVIDIA GPU"]
fn long_inputs_match_the_processor() {
    check(2, [17_000..20_000, 8..70], 1, |gpu| gpu);
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn wide_inputs_match_the_processor() {
    check(3, [2000..4000, 300..1600], 1, |gpu| gpu);
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn inputs_beyond_its_memory_go_through_in_slabs() {
    check(4, [4000..7000, 8..100], 1, |gpu| Gpu { slab_bytes: 150_000, ..gpu });
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn a_full_buffer_loses_no_survivor() {
    check(5, [3000..5000, 8..100], 1, |gpu| Gpu { survivors: 40, ..gpu });
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn mutual_reachability_matches_the_processor() {
    check(6, [3000..5000, 8..100], 5, |gpu| gpu);
    check(9, [1000..2000, 8..100], 200, |gpu| gpu);
    check(7, [3000..5000, 8..100], 40, |gpu| Gpu { slab_bytes: 150_000, survivors: 5000, ..gpu });
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn progress_rises_and_can_cancel() {
    let values = SHAPES[0].1(&mut StdRng::seed_from_u64(8), 300_000, 32);
    let mut shares = Vec::new();
    let builder = Builder::new().device(Device::Cuda).threads(1).progress(|share| {
        shares.push(share);
        if share > 0.4 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let built = builder.spanning_tree(Points::new(&values, 32).unwrap(), Metric::Euclidean);
    assert_eq!(built.err(), Some(Error::Cancelled));
    assert!(shares.len() > 1 && shares.is_sorted());
}
