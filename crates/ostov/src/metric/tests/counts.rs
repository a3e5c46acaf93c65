use rand::prelude::*;

use super::{SIZES, check, count, table};
use crate::{Metric, Points};

#[test]
fn bits_match_their_definitions() {
    let rng = &mut StdRng::seed_from_u64(0);
    for rows in SIZES {
        for (bytes, density) in [(1, 0.1), (3, 0.5), (67, 0.5), (130, 0.02)] {
            let bits = table(rng, rows, 8 * bytes, |rng| u8::from(rng.random_bool(density)));
            let whole = bits.concat();
            let packed: Vec<_> = whole
                .chunks(8)
                .map(|bits| bits.iter().fold(0, |byte, bit| byte << 1 | bit))
                .collect();
            let is_packed = rng.random();
            let points = if is_packed {
                Points::new(&packed, bytes)
            } else {
                Points::new(&whole, 8 * bytes)
            };
            let (points, packed) = (points.unwrap(), is_packed);
            let differ = |a: usize, b: usize| count(&bits[a], &bits[b], |a, b| a != b);
            let both = |a: usize, b: usize| count(&bits[a], &bits[b], |a, b| a & b == 1);
            let share = |weight: f64| {
                move |a, b| differ(a, b) / (differ(a, b) + weight * both(a, b)).max(1.0)
            };
            check(bytes, points, Metric::Jaccard { packed }, share(1.0), rng);
            check(bytes, points, Metric::Dice { packed }, share(2.0), rng);
            let hamming = |a, b| differ(a, b) / (8 * bytes) as f64;
            check(bytes, points, Metric::Hamming { tolerance: 0.0, packed }, hamming, rng);
        }
    }
}

#[test]
fn mismatches_match_their_definition() {
    let rng = &mut StdRng::seed_from_u64(1);
    for rows in SIZES {
        for (width, tolerance) in [(3, 0.0), (300, 0.0), (20, 1.0)] {
            let values = [0.0, -0.0, 1.0, -1.0, 2.5, 1e-310, 1e300];
            let floats = table(rng, rows, width, |rng| *values.choose(rng).unwrap());
            let differ = |a: usize, b: usize| {
                count(&floats[a], &floats[b], |a: &f64, b| (a - b).abs() > tolerance)
            };
            let metric = Metric::Mismatches { tolerance, packed: false };
            check(width, Points::new(&floats.concat(), width).unwrap(), metric, differ, rng);
        }
        let large = table(rng, rows, 9, |rng| {
            *[i64::MIN, -1, 0, i64::MAX - 1, i64::MAX].choose(rng).unwrap()
        });
        let differ = |a: usize, b: usize| count(&large[a], &large[b], |a, b| a != b);
        let metric = Metric::Mismatches { tolerance: 0.0, packed: false };
        check("large", Points::new(&large.concat(), 9).unwrap(), metric, differ, rng);
    }
}

#[test]
fn frames_match_their_definition() {
    let rng = &mut StdRng::seed_from_u64(2);
    for (rows, width) in [(1, 64), (50, 2100), (700, 77)] {
        let frames = table(rng, rows, width, |rng| rng.random::<u8>());
        let differ = |a: usize, b: usize| {
            count(&frames[a], &frames[b], |a, b| a.abs_diff(*b) > 90) / width as f64
        };
        let metric = Metric::Hamming { tolerance: 90.5, packed: false };
        check(width, Points::new(&frames.concat(), width).unwrap(), metric, differ, rng);
        let deep = Vec::from_iter(frames.iter().flatten().map(|&pixel| i16::from(pixel) - 300));
        check(width, Points::new(&deep, width).unwrap(), metric, differ, rng);
    }
}

#[test]
fn alleles_match_their_definition() {
    let rng = &mut StdRng::seed_from_u64(3);
    for rows in SIZES {
        for (loci, alleles, missing) in [(4, 3, 0.6), (40, 2, 0.3), (700, 900, 0.02), (50, 9, 0.0)]
        {
            let call = |rng: &mut StdRng| {
                if rng.random_bool(missing) { 0 } else { rng.random_range(1..=alleles) }
            };
            let profiles: Vec<Vec<i32>> = table(rng, rows, loci, call);
            let distance =
                |a: usize, b: usize| match count(&profiles[a], &profiles[b], |a, b| a * b != 0) {
                    0.0 => f64::INFINITY,
                    _ => count(&profiles[a], &profiles[b], |a, b| a * b != 0 && a != b),
                };
            let metric = Metric::Alleles { min_called: 0.0 };
            check(loci, Points::new(&profiles.concat(), loci).unwrap(), metric, distance, rng);
        }
    }
}

/// Most pairs share nothing, so the limits of whole tiles are tied.
#[test]
fn tables_full_of_ties_match_their_definitions() {
    let rng = &mut StdRng::seed_from_u64(4);
    for (rows, values) in [(1800, 20_000), (1800, 900), (300, 100_000)] {
        let codes: Vec<_> =
            (0..rows).map(|_| [(); 2].map(|()| rng.random_range(0..values))).collect();
        let differ = |a: usize, b: usize| count(&codes[a], &codes[b], |a, b| a != b);
        for tolerance in [0.0, 0.5] {
            let metric = Metric::Mismatches { tolerance, packed: false };
            check(values, Points::new(codes.as_flattened(), 2).unwrap(), metric, differ, rng);
        }
    }
    let bits: Vec<Vec<_>> =
        (0..700).map(|_| (0..1500).map(|_| u8::from(rng.random_bool(0.001))).collect()).collect();
    let set = |a: usize, b: usize, rule: fn(&u8, &u8) -> bool| count(&bits[a], &bits[b], rule);
    let jaccard = |a, b| set(a, b, |a, b| a != b) / set(a, b, |a, b| a | b == 1).max(1.0);
    check(
        "sparse",
        Points::new(&bits.concat(), 1500).unwrap(),
        Metric::Jaccard { packed: false },
        jaccard,
        rng,
    );
}
