use rand::prelude::*;

use super::{SIZES, check};
use crate::testing::shapes::SHAPES;
use crate::testing::{METRICS, naive};
use crate::{Algorithm, Builder, Metric, Points, Unit};

#[test]
fn canberra_and_bray_curtis_match_their_definitions() {
    let rng = &mut StdRng::seed_from_u64(0);
    for ((name, shape), rows) in SHAPES.into_iter().zip(SIZES.into_iter().cycle()) {
        let columns = rng.random_range(1..20);
        let values = shape(rng, rows, columns);
        let sum = |a: usize, b: usize, term: fn(f64, f64) -> f64| {
            (0..columns)
                .map(|at| term(values[a * columns + at], values[b * columns + at]))
                .sum::<f64>()
        };
        let points = Points::new(&values, columns).unwrap();
        let canberra =
            |a, b| sum(a, b, |x, y| if x == y { 0.0 } else { (x - y).abs() / (x.abs() + y.abs()) });
        check(name, points, Metric::Canberra, canberra, rng);
        let bray_curtis = |a, b| match sum(a, b, |x, y| (x - y).abs()) {
            0.0 => 0.0,
            apart => apart / sum(a, b, |x, y| (x + y).abs()),
        };
        check(name, points, Metric::BrayCurtis, bray_curtis, rng);
    }
}

#[test]
fn periodic_boxes_match_their_definition() {
    let rng = &mut StdRng::seed_from_u64(1);
    for (name, shape) in SHAPES.into_iter().filter(|(name, _)| *name != "halving") {
        for (&metric, rows) in METRICS.iter().zip([1700, 9, 330, 1700, 70]) {
            let columns = rng.random_range(1..5);
            let values = shape(rng, rows, columns);
            let sides: Vec<_> =
                (0..columns).map(|_| *[0.7, 3.0, 10.0].choose(rng).unwrap()).collect();
            let inside = |row: usize, at: usize| {
                values[row * columns + at].rem_euclid(sides[at]) % sides[at]
            };
            let distance = |a, b| {
                let apart = (0..columns).map(|at| (inside(a, at) - inside(b, at)).abs());
                naive::norm(apart.zip(&sides).map(|(apart, side)| apart.min(side - apart)), metric)
            };
            let points = Points::new(&values, columns).unwrap().in_box(&sides).unwrap();
            check((name, &sides), points, metric, distance, rng);
        }
    }
}

#[test]
fn haversine_matches_the_textbook_formula_on_every_engine() {
    let rng = &mut StdRng::seed_from_u64(2);
    for (rows, step) in [(2, 90.0), (40, 45.0), (1500, 3.0), (1500, 1e-7)] {
        let mut angle = |most: f64| (rng.random_range(-most..=most) / step).round() * step;
        let places: Vec<_> = (0..rows).map(|_| [angle(90.0), angle(360.0)]).collect();
        let expected = naive::of_pairs(rows, |a, b| {
            let ([a, x], [b, y]) = (places[a].map(f64::to_radians), places[b].map(f64::to_radians));
            let half = |angle: f64| (angle / 2.0).sin().powi(2);
            2.0 * (half(a - b) + a.cos() * b.cos() * half(x - y)).sqrt().asin().to_degrees()
        });
        let points = Points::new(places.as_flattened(), 2).unwrap();
        let metric = Metric::Haversine { unit: Unit::Degrees };
        let build = |builder: Builder| builder.spanning_tree(points, metric);
        let ours = build(Builder::new()).unwrap().edges;
        assert!(ours.iter().zip(&expected).all(|(a, b)| (a.weight - b.weight).abs() < 1e-10));
        crate::testing::engines::check(step, build, &ours, &Algorithm::ALL, rng);
    }
}

#[test]
fn whitening_undoes_a_linear_map() {
    let rng = &mut StdRng::seed_from_u64(3);
    // The corners of a cube have equal variances of 8 / 7 and no covariance.
    let corners =
        (0..8).map(|corner| [1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 }));
    let [a, b, c] = [(); 3].map(|()| rng.random_range(0.5..2.0));
    let scaled: Vec<_> =
        corners.clone().flat_map(|[x, y, z]| [1e200 * x, 1e-200 * y, 5e6 + z]).collect();
    let sheared: Vec<_> = corners.flat_map(|[x, y, z]| [x + a * y, y + b * z, z + c * x]).collect();
    for (values, metric) in [(scaled, Metric::StandardEuclidean), (sheared, Metric::Mahalanobis)] {
        let tree = crate::spanning_tree(Points::new(&values, 3).unwrap(), metric).unwrap();
        assert!(
            tree.edges().iter().all(|edge| (edge.weight - 3.5f64.sqrt()).abs() < 1e-12),
            "{tree:?}"
        );
    }
}
