//! Graphs and streams against a naive Kruskal, edge for edge.

use rand::prelude::*;

use crate::testing::{engines, naive};
use crate::{Algorithm, Builder, Edge, Graph};

type Weight = fn(&mut StdRng, u32, u32) -> f64;

const WEIGHTS: [(&str, Weight); 6] = [
    ("uniform", |rng, _, _| rng.random()),
    ("few and signed", |rng, _, _| [-1.5, -0.0, 0.0, 2.0][rng.random_range(0..4)]),
    ("all tied", |_, _, _| 1.0),
    ("last digits", |rng, _, _| 1.0 + f64::from(rng.random_range(0..1000)) * f64::EPSILON),
    ("extreme", |rng, _, _| (rng.random::<f64>() - 0.5) * 10f64.powi(rng.random_range(-320..308))),
    ("scale by region", |rng, a, b| rng.random::<f64>() * 4f64.powi((a.max(b) % 50) as i32)),
];

/// Random pairs, repeats and loops among them. Within a `span`, the graph is like a road map.
fn check(seed: u64, items: u32, edges: usize, span: u32) {
    let rng = &mut StdRng::seed_from_u64(seed);
    for (name, weight) in WEIGHTS {
        let sources: Vec<_> = (0..edges).map(|_| rng.random_range(0..items)).collect();
        let targets: Vec<_> =
            sources.iter().map(|a| (a + rng.random_range(0..span)) % items).collect();
        let weights: Vec<_> =
            sources.iter().zip(&targets).map(|(&a, &b)| weight(rng, a, b)).collect();
        let triples = || sources.iter().zip(&targets).zip(&weights).map(|((&a, &b), &w)| (a, b, w));
        let (items, similarity) = (items as usize + 2, rng.random());
        let sign = if similarity { -1.0 } else { 1.0 };
        let signed = triples().map(|(a, b, w)| Edge::new(a, b, sign * w)).collect();
        let min_samples = items.min(*[1, 1, 1, 2, 3, 9].choose(rng).unwrap());
        let mut expected = naive::of_reaches(items, signed, min_samples);
        expected.iter_mut().for_each(|edge| edge.weight *= sign);

        let graph = Graph::new(&sources, &targets, &weights).unwrap().items(items).unwrap();
        let whole = |builder: Builder| {
            builder.similarity(similarity).min_samples(min_samples).spanning_forest(graph)
        };
        let streamed = |builder: Builder| {
            let mut stream = builder.similarity(similarity).min_samples(min_samples).stream()?;
            triples().try_for_each(|(a, b, w)| stream.push(a, b, w))?;
            stream.finish(items)
        };
        engines::check((name, items, edges), whole, &expected, &Algorithm::ALL, rng);
        engines::check((name, items, edges, "streamed"), streamed, &expected, &Algorithm::ALL, rng);
    }
}

#[test]
fn small_graphs_match_naive_kruskal() {
    for seed in 0..60 {
        let items = 1 + seed as u32 % 20;
        check(seed, items, (seed * seed / 9) as usize, items);
    }
}

/// Past the sizes at which Kruskal's algorithm filters and a stream merges.
#[test]
fn dense_graphs_match_naive_kruskal() {
    check(1, 5000, 600_000, 5000);
    check(2, 300, 300_000, 300);
}

#[test]
fn sparse_graphs_match_naive_kruskal() {
    check(3, 100_000, 120_000, 100_000);
    check(4, 120_000, 500_000, 5);
}

/// Past a merge, whose cores a resumed stream does not have.
#[test]
fn essential_edges_stand_for_a_long_stream() {
    let (items, rng) = (20_000, &mut StdRng::seed_from_u64(5));
    let builder = || Builder::new().min_samples(4);
    for (name, weight) in &WEIGHTS[..3] {
        let (mut stream, mut all) = (builder().stream().unwrap(), Vec::new());
        for index in 0..320_000 {
            if index == 300_000 {
                let kept = stream.finish_with_essential(0).unwrap().1.unwrap();
                stream = builder().stream().unwrap();
                kept.iter().for_each(|it| stream.push(it.low, it.high, it.weight).unwrap());
            }
            let (a, b) = (rng.random_range(0..items), rng.random_range(0..items));
            all.push(Edge::new(a, b, weight(rng, a, b)));
            stream.push(a, b, all[index].weight).unwrap();
        }
        let tree = stream.finish(items as usize).unwrap();
        assert!(tree.edges() == naive::of_reaches(items as usize, all, 4), "{name}");
    }
}
