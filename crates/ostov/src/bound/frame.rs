//! An origin and a unit that bring any data into the range of float32.

use crate::coordinates::Coordinates;

const SAMPLE: usize = 31;
/// Coordinates are clamped to this many units, which brings no two points farther apart.
const FARTHEST: f64 = 1e12;

/// Both are medians of a sample, so outliers move neither.
pub(super) struct Frame {
    origin: Vec<f64>,
    /// Units per unit of the data.
    pub scale: f64,
}

impl Frame {
    pub fn new(coordinates: &Coordinates) -> Self {
        let columns = coordinates.columns();
        let sample = coordinates.sample(SAMPLE);
        let origin: Vec<_> =
            (0..columns).map(|c| median(sample[c..].iter().step_by(columns).copied())).collect();
        let sizes = sample.chunks(columns).map(|row| {
            row.iter()
                .zip(&origin)
                .map(|(value, origin)| (value - origin).abs())
                .fold(0.0, f64::max)
        });
        let size = median(sizes.filter(|size| size.is_normal()));
        Self { origin, scale: if size > 0.0 { size.recip() } else { 1.0 } }
    }

    /// Writes a point in this frame. Each coordinate is within 2⁻²³ of its own size, or 1e-45.
    #[inline(always)]
    pub fn place(&self, point: &[f64], out: &mut [f32]) {
        for ((out, value), origin) in out.iter_mut().zip(point).zip(&self.origin) {
            *out = ((value - origin) * self.scale).clamp(-FARTHEST, FARTHEST) as f32;
        }
    }
}

/// 0 if there are no values.
fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    match values.len() {
        0 => 0.0,
        len => *values.select_nth_unstable_by(len / 2, f64::total_cmp).1,
    }
}
