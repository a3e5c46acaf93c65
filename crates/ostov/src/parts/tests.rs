use rand::prelude::*;

use super::*;
use crate::testing::shapes::{SHAPES, give_directions};
use crate::testing::{METRICS, levels, naive};
use crate::{Edge, Graph, Points, Unit, Weighting};

/// Points, and how their tree is built.
#[derive(Clone, Copy)]
struct Case<'a> {
    values: &'a [f64],
    columns: usize,
    sides: &'a [f64],
    metric: Metric,
    weighting: Weighting,
}

impl<'a> Case<'a> {
    fn new(values: &'a [f64], columns: usize, metric: Metric) -> Self {
        Self { values, columns, sides: &[], metric, weighting: Weighting::default() }
    }

    fn rows(&self) -> Vec<u32> {
        (0..(self.values.len() / self.columns) as u32).collect()
    }

    fn on<T>(&self, rows: &[u32], work: impl FnOnce(Points) -> Result<T, Error>) -> T {
        let row = |&row: &u32| &self.values[row as usize * self.columns..][..self.columns];
        let values = Vec::from_iter(rows.iter().flat_map(row).copied());
        let mut points = Points::new(&values, self.columns).unwrap();
        points.sides = self.sides;
        work(points).unwrap()
    }

    fn builder(&self) -> Builder<'static> {
        Builder::new().threads(1).weighting(self.weighting)
    }

    fn tree(&self, rows: &[u32]) -> Tree {
        self.on(rows, |points| self.builder().spanning_tree(points, self.metric))
    }

    fn finish(&self, edges: Vec<Edge>) -> Tree {
        finish(Builder::new(), self.rows().len(), edges, self.weighting).unwrap()
    }

    /// The same, stopped at the weight of one of its edges.
    fn stopped(self, rng: &mut StdRng) -> Self {
        let max_distance = self.tree(&self.rows()).edges.choose(rng).map(|edge| edge.weight);
        Self { weighting: Weighting { max_distance, ..self.weighting }, ..self }
    }

    fn joined(&self, split: usize, rng: &mut StdRng) -> Tree {
        let rows = self.rows();
        let (front, back) = rows.split_at(split);
        let known =
            self.finish([front, back].map(|rows| in_whole(&self.tree(rows), rows)).concat());
        let builder = self.builder().algorithm(crate::Algorithm::Kruskal);
        let builder = builder.level(*levels().choose(rng).unwrap()).threads(rng.random_range(1..4));
        self.on(&rows, |points| join(builder, points, self.metric, &known, split))
    }

    /// The tree, and how many rows looked across a border.
    fn by_cells(&self, count: usize) -> (Tree, usize) {
        let (rows, metric) = (self.rows(), self.metric);
        let sample = Vec::from_iter(rows.iter().copied().step_by(7));
        let cuts = self.on(&sample, |sample| Cuts::new(sample, metric, count));
        let cells = self.on(&rows, |points| cuts.deal(points, metric, &Vec::from_iter(1..=count)));
        let cells = Vec::from_iter(cells.into_iter().filter(|rows| !rows.is_empty()));

        let (mut edges, mut charts, mut leaders, mut groups) = (vec![], vec![], vec![], vec![]);
        for rows in &cells {
            let tree = self.tree(rows);
            let (chart, own) = self.on(rows, |points| Chart::new(points, metric, &tree));
            edges.extend(in_whole(&tree, rows));
            leaders.extend(own.leaders().iter().map(|&leader| rows[leader as usize]));
            charts.push(chart);
            groups.push(own);
        }
        let atlas =
            self.on(&leaders, |points| Atlas::new(&charts, points, metric, &self.tree(&leaders)));
        let mut borders = vec![Vec::new(); cells.len()];
        for (cell, rows) in cells.iter().enumerate() {
            for (host, near) in
                self.on(rows, |points| atlas.borders(cell, points, metric, &groups[cell]))
            {
                borders[host].extend(near.iter().map(|&row| rows[row as usize]));
            }
        }
        for (rows, cell) in borders.iter_mut().zip(&cells).filter(|(rows, _)| !rows.is_empty()) {
            rows.sort_unstable();
            let is_own = |row| cell.binary_search(&row).is_ok();
            let found = in_whole(&self.tree(rows), rows).into_iter();
            edges.extend(found.filter(|edge| is_own(edge.low) != is_own(edge.high)));
        }
        (self.finish(edges), borders.iter().map(Vec::len).sum())
    }
}

fn in_whole(tree: &Tree, rows: &[u32]) -> Vec<Edge> {
    let whole =
        |edge: &Edge| Edge::new(rows[edge.low as usize], rows[edge.high as usize], edge.weight);
    tree.edges.iter().map(whole).collect()
}

#[test]
fn two_blocks_join_into_the_naive_tree() {
    let rng = &mut StdRng::seed_from_u64(1);
    for ((name, shape), metric) in SHAPES.into_iter().zip(METRICS.into_iter().cycle()) {
        let (rows, columns) = (rng.random_range(2..500), rng.random_range(2..40));
        let mut values = shape(rng, rows, columns);
        give_directions(&mut values, columns, metric);
        let distances = naive::distances(&values, columns, metric);
        let case = Case::new(&values, columns, metric);
        let expected = naive::of_pairs(rows, |a, b| distances[a][b]);
        for split in [1, rng.random_range(1..rows), rows - 1] {
            let rows = |edges: &[Edge]| Vec::from_iter(edges.iter().map(Edge::rows));
            assert_eq!(rows(&case.joined(split, rng).edges), rows(&expected), "{name}, {metric}");
        }
    }
}

#[test]
fn large_blocks_join_into_the_tree_of_one_build() {
    let rng = &mut StdRng::seed_from_u64(2);
    let sizes = [(3000, 24); 17].into_iter().zip(SHAPES);
    let with_heads = SHAPES.into_iter().filter(|shape| shape.0 == "correlated");
    for ((rows, columns), (name, shape)) in
        sizes.chain(with_heads.map(|shape| ((10_400, 96), shape)))
    {
        let values = shape(rng, rows, columns);
        let case = Case::new(&values, columns, Metric::Euclidean);
        let case = if rng.random_bool(0.3) { case.stopped(rng) } else { case };
        assert!(case.joined(rows / 2 + 3, rng) == case.tree(&case.rows()), "{name}");
    }
}

#[test]
fn cells_give_the_tree_of_one_build() {
    let rng = &mut StdRng::seed_from_u64(3);
    for (name, shape) in SHAPES {
        for metric in METRICS {
            let (rows, columns) = (rng.random_range(1..4000), rng.random_range(2..5));
            let mut values = shape(rng, rows, columns);
            give_directions(&mut values, columns, metric);
            let case = Case::new(&values, columns, metric);
            let case = if rng.random_bool(0.3) { case.stopped(rng) } else { case };
            let tree = case.by_cells(rng.random_range(1..20)).0;
            assert!(tree == case.tree(&case.rows()), "{name}, {metric}");
        }
    }
}

#[test]
fn cells_meet_round_the_globe_and_round_a_box() {
    let rng = &mut StdRng::seed_from_u64(4);
    let place = |_| [rng.random_range(-90..=90), rng.random_range(-180..=180)].map(f64::from);
    let values = Vec::from_iter((0..5000).flat_map(place));
    let places = Case::new(&values, 2, Metric::Haversine { unit: Unit::Metres });
    let boxed = |sides| Case { sides, ..Case::new(&values, 2, Metric::Manhattan) };
    for case in [places, boxed(&[170.0]), boxed(&[f64::INFINITY, 361.0])] {
        assert!(case.by_cells(9).0 == case.tree(&case.rows()));
    }
}

#[test]
fn few_rows_look_across_a_border() {
    let rng = &mut StdRng::seed_from_u64(5);
    for (name, shape) in SHAPES.into_iter().filter(|(name, _)| {
        ["noise", "blobs", "repeats", "integer grid", "offset", "curve"].contains(name)
    }) {
        let values = shape(rng, 100_000, 2);
        let case = Case::new(&values, 2, Metric::Euclidean);
        let (tree, near) = case.by_cells(16);
        assert!(tree == case.tree(&case.rows()), "{name}");
        assert!(near < 35_000, "{name}: {near}");
    }
}

#[test]
fn edges_on_scattered_items_merge_into_the_naive_forest() {
    let rng = &mut StdRng::seed_from_u64(6);
    let mut edge = |_| {
        Edge::new(
            rng.random_range(0..300),
            rng.random_range(300..600),
            rng.random_range(0..5).into(),
        )
    };
    let edges = Vec::from_iter((0..2000).map(&mut edge));
    let scatter = |edges: &[Edge]| {
        let far = |edge: &Edge| Edge::new(edge.low * 1_600_000, edge.high * 1_600_000, edge.weight);
        Vec::from_iter(edges.iter().map(far))
    };
    let expected = scatter(&naive::of_edges(600, edges.clone()));
    assert_eq!(merge(Builder::new(), scatter(&edges)), Ok(expected));
    assert_eq!(merge(Builder::new(), Vec::new()), Ok(Vec::new()));
}

#[test]
fn checking_counts_the_items_of_unwanted_edges() {
    let graph = Graph::new(&[3, 9, 1], &[0, 9, 7], &[0.9, f64::NAN, 0.1]).unwrap();
    let weighting = Weighting { similarity: true, max_distance: Some(0.5), ..Weighting::default() };
    assert_eq!(
        check(graph, weighting),
        Ok(Checked { edges: vec![Edge::new(0, 3, -0.9)], items: 10 })
    );
}

#[test]
fn parts_that_do_not_fit_are_refused() {
    let (points, metric) = (Points::new(&[0, 1, 3], 1).unwrap(), Metric::Euclidean);
    let forest = |items| Tree::from_edges(items, Vec::new(), None).unwrap();
    let joined = |items, split| join(Builder::new(), points, metric, &forest(items), split);
    assert!(matches!(joined(2, 1), Err(Error::WrongCount { .. })));
    assert!(matches!(joined(3, 3), Err(Error::BadParameter { name: "split", .. })));
    assert!(matches!(Cuts::new(points, Metric::Canberra, 2), Err(Error::WrongItems { .. })));
    let beyond = finish(Builder::new(), 2, vec![Edge::new(0, 2, 1.0)], Weighting::default());
    assert_eq!(beyond, Err(Error::BadEdge { index: 0 }));
}
