//! What the unit tests share.

pub mod engines;
pub mod naive;
pub mod shapes;

use fearless_simd::{Level, Simd};

use crate::Metric;

/// One of each kind of definition.
pub const METRICS: [Metric; 9] = [
    Metric::Euclidean,
    Metric::SquaredEuclidean,
    Metric::Manhattan,
    Metric::Chebyshev,
    Metric::Minkowski { p: 3.0 },
    Metric::Minkowski { p: 1.5 },
    Metric::Minkowski { p: 0.5 },
    Metric::Cosine,
    Metric::Correlation,
];

/// Every instruction set that this processor has.
pub fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = [
        best.as_avx512().map(Simd::level),
        best.as_avx2().map(Simd::level),
        best.as_sse4_2().map(Simd::level),
        Some(Level::baseline()),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let levels = [best.as_neon().map(Simd::level), Some(Level::baseline())];
    levels.into_iter().flatten().collect()
}
