//! A fast estimate of x to the power p, for filtering Minkowski distances.

use std::f64::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};

use fearless_simd::{f32x8, f64x8, i64x8, prelude::*};

const MANTISSA_BITS: u32 = 52;
const TWO_TO_64: f64 = (1u128 << 64) as f64;

/// `x.powf(p)` within one part in 2³⁰, for x ≥ 0 and p up to 1000. Results below 1e-307 may be 0.
#[inline(always)]
pub fn estimate<S: Simd>(x: f64x8<S>, p: f64) -> f64x8<S> {
    if p.fract() == 0.0 {
        return whole_power(x, p as u32);
    }
    let power = exp2(log2(x) * p);
    (x.simd_gt(0.0) & x.simd_lt(f64::INFINITY)).select(power, x)
}

/// The same in float32, within p roundings.
#[inline(always)]
pub fn estimate_narrow<S: Simd>(x: S::f32s, p: f64) -> S::f32s {
    if p.fract() == 0.0 {
        return whole_power(x, p as u32);
    }
    let mut values = [0.0; 16];
    x.store_slice(&mut values[..S::f32s::LEN]);
    for values in values.as_chunks_mut().0.iter_mut().take(S::f32s::LEN.div_ceil(8)) {
        let (low, high) = f32x8::load_array_ref(x.token(), values).widen();
        let (low, high) = estimate(low.combine(high), p).split();
        low.narrow(high).store_array(values);
    }
    S::f32s::from_slice(x.token(), &values[..S::f32s::LEN])
}

#[inline(always)]
fn whole_power<S: Simd, V: SimdFloat<S>>(x: V, p: u32) -> V {
    let mut power = x;
    for bit in (0..p.ilog2()).rev() {
        power *= power;
        if p >> bit & 1 == 1 {
            power *= x;
        }
    }
    power
}

/// Within 1e-13, for positive finite x.
#[inline(always)]
fn log2<S: Simd>(x: f64x8<S>) -> f64x8<S> {
    let subnormal = x.simd_lt(f64::MIN_POSITIVE);
    let bits: i64x8<S> = subnormal.select(x * TWO_TO_64, x).bitcast();
    // x = m · 2^exponent with m in [1/√2, √2), where the series of 2·atanh converges quickly.
    let exponent = (bits - FRAC_1_SQRT_2.to_bits() as i64) >> MANTISSA_BITS;
    let m: f64x8<S> = (bits - (exponent << MANTISSA_BITS)).bitcast();
    let t = (m - 1.0) / (m + 1.0);
    let series = polynomial(
        t * t,
        [1.0, 3.0, 5.0, 7.0, 9.0, 11.0, 13.0, 15.0].map(|odd| 2.0 * LOG2_E / odd),
    );
    let log = series.mul_add(t, exponent.to_float::<f64x8<S>>());
    subnormal.select(log - 64.0, log)
}

/// Within one part in 3e9.
#[inline(always)]
fn exp2<S: Simd>(y: f64x8<S>) -> f64x8<S> {
    // At the ends of this range the exponent's bits read as 0 and as infinity.
    let y = y.max(-1023.0).min(1024.0);
    let whole = y.round_ties_even();
    let rest = (y - whole) * LN_2;
    let factorials = [1.0, 2.0, 6.0, 24.0, 120.0, 720.0, 5040.0, 40320.0];
    let series = polynomial(rest, factorials.map(f64::recip)).mul_add(rest, 1.0);
    series * ((whole.to_int::<i64x8<S>>() + 1023) << MANTISSA_BITS).bitcast::<f64x8<S>>()
}

/// From the constant term up, by Estrin's scheme, whose steps do not wait for each other.
#[inline(always)]
fn polynomial<S: Simd>(x: f64x8<S>, [a, b, c, d, e, f, g, h]: [f64; 8]) -> f64x8<S> {
    let square = x * x;
    let low = x.mul_add(d, c).mul_add(square, x.mul_add(b, a));
    let high = x.mul_add(h, g).mul_add(square, x.mul_add(f, e));
    high.mul_add(square * square, low)
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;

    #[test]
    fn estimates_are_within_the_stated_error() {
        let sweep = (-7440..7090).map(|tenth| (f64::from(tenth) / 10.0).exp());
        let near_one = (1..2000).map(|step| f64::from(step) / 1000.0);
        for x in sweep.chain(near_one).chain([0.0, f64::INFINITY]) {
            for p in [0.001, 0.5, 1.5, 3.0, 7.0, 41.7, 999.5, 1000.0] {
                for level in crate::testing::levels() {
                    let ours = dispatch!(level, simd => estimate(f64x8::splat(simd, x), p)[0]);
                    let truth = x.powf(p);
                    let close = (ours - truth).abs() <= truth / f64::from(1 << 30) + 1e-307;
                    assert!(close || ours.min(truth) > 1e307, "{x}^{p}: {ours}, not {truth}");
                }
            }
        }
    }
}
