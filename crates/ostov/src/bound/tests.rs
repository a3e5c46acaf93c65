//! Each bound at its edge: a pair whose limit is exactly its distance has to survive.

use fearless_simd::Level;
use foldhash::HashSet;
use rand::prelude::*;

use super::{BLOCK, Balls, Blocks, Bound, Dots, Side};
use crate::coordinates::Coordinates;
use crate::metric::{Norm, NormJob, Projection, Squares};
use crate::run::Run;
use crate::testing::shapes::{SHAPES, give_directions};
use crate::testing::{METRICS, levels, naive};
use crate::{Error, Metric, Points};

const ITEMS: usize = 2 * BLOCK;
const ALL: &[u32] = &[u32::MAX; 2];

/// Of all pairs, the share that survives limits of `factor` times their distances.
fn surviving_share(bound: &impl Bound, distances: &[Vec<f64>], factor: f64) -> f64 {
    let items: Vec<_> = (0..ITEMS as u32).collect();
    let blocks: Vec<_> = items.chunks(BLOCK).map(|items| bound.pack(items)).collect();
    let unlimited = Side { blocks: &blocks, limits: &[0.0; ITEMS] };
    let mut survivors = 0;
    for (&item, distances) in items.iter().zip(distances) {
        let limits: Vec<_> = distances.iter().map(|distance| distance * factor).collect();
        let limited = Side { blocks: &blocks, limits: &limits };
        let forward: HashSet<_> = bound.sift(&unlimited, &limited, ALL).into_iter().collect();
        let backward: HashSet<_> = bound.sift(&limited, &unlimited, ALL).into_iter().collect();
        for other in 0..ITEMS as u32 {
            survivors += usize::from(forward.contains(&(item, other)));
            survivors += usize::from(backward.contains(&(other, item)));
        }
    }
    survivors as f64 / (2 * ITEMS * ITEMS) as f64
}

struct Share<'a> {
    points: Points<'a>,
    distances: &'a [Vec<f64>],
    factor: f64,
    level: Level,
}

impl NormJob for Share<'_> {
    type Output = f64;

    fn run<N: Norm>(self, norm: N, projection: Option<Projection>) -> Result<f64, Error> {
        let run = &Run::serial(self.level);
        let coordinates = Coordinates::new(self.points, projection, norm, run)?;
        Ok(surviving_share(&norm.bound(&coordinates, run)?, self.distances, self.factor))
    }
}

fn share(values: &[f64], metric: Metric, factor: f64, level: Level) -> f64 {
    let columns = values.len() / ITEMS;
    let distances = &naive::distances(values, columns, metric);
    let points = Points::new(values, columns).unwrap();
    metric.define(Share { points, distances, factor, level }).unwrap().unwrap()
}

fn share_with_head(values: &[f64], length: usize, factor: f64, level: Level) -> f64 {
    let (columns, run) = (values.len() / ITEMS, &Run::serial(level));
    let coordinates = Coordinates::checked(Points::new(values, columns).unwrap());
    let mut dots = Dots::new(&coordinates, Squares::Root, run).unwrap();
    dots.force_head(length, run);
    surviving_share(&dots, &naive::distances(values, columns, Metric::Euclidean), factor)
}

#[test]
fn a_pair_at_its_limit_survives() {
    let rng = &mut StdRng::seed_from_u64(0);
    for (name, shape) in SHAPES {
        for metric in METRICS {
            for level in levels() {
                let columns = *[2, 3, 5, 17, 40].choose(rng).unwrap();
                let scale = *[1.0, 1e-20, 1e20].choose(rng).unwrap();
                let mut values: Vec<_> =
                    shape(rng, ITEMS, columns).iter().map(|v| v * scale).collect();
                give_directions(&mut values, columns, metric);
                assert_eq!(share(&values, metric, 1.0, level), 1.0, "{name} {metric:?} {level:?}");
            }
        }
    }
}

#[test]
fn a_pair_at_its_limit_survives_its_head() {
    let rng = &mut StdRng::seed_from_u64(1);
    for (name, shape) in SHAPES {
        for level in levels() {
            let columns = rng.random_range(96..200);
            let values = shape(rng, ITEMS, columns);
            let length = *[32, 64].choose(rng).unwrap();
            assert_eq!(share_with_head(&values, length, 1.0, level), 1.0, "{name} {level:?}");
        }
    }
}

/// Equal magnitudes in every column make the largest products that a sketch can hold.
#[test]
fn very_wide_vectors_do_not_overflow_their_products() {
    let columns = 150_000;
    let values: Vec<_> = (0..ITEMS).flat_map(|row| vec![row as f64 - 31.5; columns]).collect();
    let (coordinates, run) = (Points::new(&values, columns).unwrap(), &Run::serial(Level::new()));
    let coordinates = Coordinates::checked(coordinates);
    let dots = Dots::new(&coordinates, Squares::Root, run).unwrap();
    let blocks = [dots.pack(&[0, 1, 63])];
    let side = Side { blocks: &blocks, limits: &[(columns as f64).sqrt(); BLOCK] };
    let survivors = dots.sift(&side, &side, ALL);
    assert!(survivors.contains(&(0, 1)) && !survivors.contains(&(0, 2)));
}

#[test]
fn only_an_item_itself_survives_a_limit_well_below_its_distance() {
    let values = SHAPES[0].1(&mut StdRng::seed_from_u64(2), ITEMS, 100);
    for level in levels() {
        for metric in METRICS {
            assert_eq!(share(&values, metric, 0.9, level), 1.0 / ITEMS as f64, "{metric:?}");
        }
        assert_eq!(share_with_head(&values, 32, 0.9, level), 1.0 / ITEMS as f64);
    }
}

struct Near<'a> {
    points: Points<'a>,
    limit: f64,
}

impl NormJob for Near<'_> {
    type Output = bool;

    fn run<N: Norm>(self, norm: N, projection: Option<Projection>) -> Result<bool, Error> {
        let run = &Run::serial(Level::new());
        let coordinates = Coordinates::new(self.points, projection, norm, run)?;
        let balls = Balls::new(&coordinates, norm, &Vec::from_iter(0..ITEMS as u32), run)?;
        Ok(balls.near(0..1, &[0.0; BLOCK], 1..2, &[self.limit; BLOCK]) == [1])
    }
}

/// On a line the balls are tight: the nearest pair touches both.
#[test]
fn blocks_are_near_at_the_distance_of_their_nearest_pair_and_not_well_below() {
    let rng = &mut StdRng::seed_from_u64(3);
    for metric in METRICS {
        for _ in 0..50 {
            let (start, step) = (rng.random_range(0.0..0.1), rng.random_range(1e-9..1e-7));
            let place = |row: usize| start + step * (row + 3000 * (row / BLOCK)) as f64;
            let values: Vec<_> = (0..ITEMS).flat_map(|row| [place(row), 1.0, -2.0]).collect();
            let nearest = naive::distances(&values, 3, metric)[BLOCK - 1][BLOCK];
            let points = Points::new(&values, 3).unwrap();
            assert!(metric.define(Near { points, limit: nearest }).unwrap().unwrap(), "{metric:?}");
            assert!(
                !metric.define(Near { points, limit: nearest / 2.0 }).unwrap().unwrap(),
                "{metric:?}"
            );
        }
    }
}
