use ostov::{Edge, Metric, Points, Unit};
use ostov_report::Layout;

use crate::{NO_NAMES, forest, random_edges, tree_and_layout, uniform};

const EARTH: Metric = Metric::Haversine { unit: Unit::Kilometres };

fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

#[test]
fn narrow_data_is_drawn_as_it_is() {
    let points = Points::new(&[1u8, 2, 3, 5], 2).unwrap();
    let layout = Layout::of_points(points, &["age", ""], Metric::Manhattan).unwrap();
    assert_eq!(layout.positions(), [[1.0, 2.0], [3.0, 5.0]]);
    assert_eq!(layout.axes().unwrap(), &["age", "y"]);
    assert_eq!(layout.aspect(), Some(1.0));
    assert_eq!(Layout::of_points(points, NO_NAMES, Metric::Precomputed), None);

    let (_, line) = tree_and_layout(&[7.0, -1.0, 3.0], 1);
    assert_eq!(line.positions(), [[7.0, 3.0], [-1.0, 1.0], [3.0, 2.0]]);
}

#[test]
fn places_have_longitude_across() {
    let points = Points::new(&[59.0, 10.0, 61.0, 20.0], 2).unwrap();
    let by_metric = Layout::of_points(points, NO_NAMES, EARTH).unwrap();
    let by_name = Layout::of_points(points, &["lat", "lon"], Metric::Euclidean).unwrap();
    for layout in [by_metric, by_name] {
        assert_eq!(layout.positions(), [[10.0, 59.0], [20.0, 61.0]]);
        assert!((layout.aspect().unwrap() - 2.0).abs() < 1e-9);
    }
}

#[test]
fn the_date_line_does_not_stretch_a_map() {
    let layout = |values: &[f64]| {
        Layout::of_points(Points::new(values, 2).unwrap(), NO_NAMES, EARTH).unwrap()
    };
    assert_eq!(layout(&[0.0, 179.0, 0.0, -179.0]).positions(), [[179.0, 0.0], [181.0, 0.0]]);

    let world = layout(&[0.0, 170.0, 2.0, -170.0, 0.0, -1.0, 0.0, 1.0]);
    let lines: Vec<_> = world.lines(&Edge { weight: 1.0, low: 0, high: 1 }).collect();
    assert_eq!(lines, [[[170.0, 0.0], [190.0, 2.0]], [[-190.0, 0.0], [-170.0, 2.0]]]);
}

#[test]
fn a_plane_in_wide_data_keeps_its_distances_at_any_scale() {
    for scale in [1.0, 1e-200, 1e200] {
        let flat: Vec<_> = uniform(100).chunks(2).map(|pair| [3.0 * pair[0], pair[1]]).collect();
        let widen = |&[a, b]: &[f64; 2]| {
            [0.6 * a, 5.0, 0.8 * b, -0.8 * a, 0.6 * b].map(|value| value * scale)
        };
        let wide: Vec<_> = flat.iter().flat_map(widen).collect();
        let layout =
            Layout::of_points(Points::new(&wide, 5).unwrap(), NO_NAMES, Metric::Manhattan).unwrap();
        for (drawn, flat) in layout.positions().windows(2).zip(flat.windows(2)) {
            assert!(
                (distance(drawn[0], drawn[1]) / scale - distance(flat[0], flat[1])).abs() < 1e-9
            );
        }
        let [first, second] = layout.axes().unwrap();
        let share = |axis: &str| axis.split(['(', '%']).nth(1).unwrap().parse::<f64>().unwrap();
        assert!(share(first) > 80.0 && (share(first) + share(second) - 100.0).abs() < 0.11);
    }
}

#[test]
fn a_tree_layout_keeps_items_apart_and_neighbours_near() {
    let tree = forest(120, &random_edges(120), false);
    let layout = Layout::of_tree(&tree);
    let positions = layout.positions();
    for (row, &a) in positions.iter().enumerate() {
        assert!(positions[..row].iter().all(|&b| distance(a, b) > 0.7), "row {row} is covered");
    }
    let lengths = |weight| {
        let edges = tree.edges().iter().filter(move |edge| edge.weight == weight);
        edges.flat_map(|edge| layout.lines(edge)).map(|[a, b]| distance(a, b))
    };
    assert!(lengths(0.0).fold(0.0, f64::max) < lengths(7.0).fold(f64::MAX, f64::min));
    assert!(lengths(7.0).all(|length| length < 10.0));
}
