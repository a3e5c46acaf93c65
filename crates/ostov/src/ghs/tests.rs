//! The protocol under random delivery, against a naive Kruskal.

use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::Hash;

use rand::prelude::*;

use super::links::Links;
use super::protocol::{State, Status};
use super::{Mail, Ownership, Shard};
use crate::testing::naive;
use crate::{Edge, Error, MAX_ITEMS};

type Triples = Vec<(u32, u32, f64)>;
type Shape = fn(&mut StdRng, u32, u32) -> (u32, u32);
type Weight = fn(&mut StdRng, u32) -> f64;

/// The ends of an edge, from its index and the number of vertices.
const SHAPES: [(&str, Shape); 6] = [
    ("random", |rng, _, n| (rng.random_range(0..n), rng.random_range(0..n))),
    ("path", |_, index, n| (index % n, (index % n + 1).min(n - 1))),
    ("ring", |_, index, n| (index % n, (index + 1) % n)),
    ("star", |_, index, n| (n / 2, index % n)),
    ("two hubs", |_, index, n| (index % 2 * (n - 1), index / 2 % n)),
    ("islands", |rng, index, n| (index % n, (index % n / 7 * 7 + rng.random_range(0..7)) % n)),
];

const WEIGHTS: [(&str, Weight); 6] = [
    ("uniform", |rng, _| rng.random()),
    ("few and signed", |rng, _| [-1.5, -0.0, 0.0, 2.0][rng.random_range(0..4)]),
    ("all tied", |_, _| 1.0),
    ("rising", |_, index| index.into()),
    ("most levels", |_, index| (index + 1).trailing_zeros().into()),
    ("extreme", |rng, _| [f64::MIN, -5e-324, 5e-324, f64::MAX][rng.random_range(0..4)]),
];

/// Queues that each keep their order, while any of them may go next.
struct Network<K, T> {
    queues: HashMap<K, VecDeque<T>>,
    busy: Vec<K>,
    /// The chance that the latest queue to fill goes next, which starves the others.
    haste: f64,
}

impl<K: Copy + Eq + Hash, T> Network<K, T> {
    fn new(rng: &mut StdRng) -> Self {
        let haste = *[0.0, 0.5, 0.95, 1.0].choose(rng).unwrap();
        Self { queues: HashMap::new(), busy: Vec::new(), haste }
    }

    fn push(&mut self, key: K, value: T) {
        self.queues.entry(key).or_default().push_back(value);
        self.busy.push(key);
    }

    fn pop(&mut self, rng: &mut StdRng) -> Option<(K, T)> {
        let last = self.busy.len().checked_sub(1)?;
        let place = if rng.random_bool(self.haste) { last } else { rng.random_range(0..=last) };
        let key = self.busy.swap_remove(place);
        Some((key, self.queues.get_mut(&key)?.pop_front()?))
    }
}

fn sorted(mut edges: Vec<Edge>) -> Vec<Edge> {
    edges.sort_unstable_by_key(Edge::rank);
    edges
}

/// Without loops or exact repeats. Pairs repeat at other weights.
fn distinct(triples: &Triples) -> Vec<Edge> {
    let edges = triples.iter().filter(|(a, b, _)| a != b);
    let mut edges = sorted(edges.map(|&(a, b, weight)| Edge::new(a, b, weight + 0.0)).collect());
    edges.dedup();
    edges
}

/// The bare protocol on every edge, one message at a time. Returns the forest and the messages.
fn by_message(triples: &Triples, rng: &mut StdRng) -> (Vec<Edge>, u64) {
    let links = Links::new(&Ownership::new(Vec::new()), 0, vec![distinct(triples)]).unwrap();
    let mut network = Network::new(rng);
    let mut state = State::wake(&links, |link, message| network.push(link, message));
    let mut messages = 0;
    while let Some((link, message)) = network.pop(rng) {
        let other_end = links.doors[0][links.all[link as usize].door as usize];
        state.handle(&links, other_end, message, |link, answer| network.push(link, answer));
        messages += 1;
    }
    let all = 0..links.all.len() as u32;
    assert!(all.clone().all(|link| state.status(link) != Status::Basic));
    let branches = all.filter(|&link| state.status(link) == Status::Branch);
    let ends = sorted(branches.map(|link| links.edge(link)).collect());
    assert!(ends.chunks(2).all(|ends| ends.len() == 2 && ends[0] == ends[1]));
    (ends.into_iter().step_by(2).collect(), messages)
}

fn start(triples: &Triples, borders: Vec<u32>) -> (Vec<Shard>, Vec<Vec<Mail>>) {
    let ownership = Ownership::new(borders);
    let hands = ownership.deal(triples.iter().copied()).unwrap().into_iter().enumerate();
    hands.map(|(number, edges)| Shard::start(&ownership, number, edges).unwrap()).unzip()
}

/// Shards that get one batch at a time. A clone handles each first, as in a task that is retried.
fn by_mail(triples: &Triples, borders: Vec<u32>, rng: &mut StdRng) -> (Vec<Edge>, u64) {
    let (mut shards, first_mail) = start(triples, borders);
    let mut network = Network::new(rng);
    for (sender, mail) in first_mail.into_iter().enumerate() {
        mail.into_iter().for_each(|mail| network.push((sender, mail.addressee()), mail));
    }
    while let Some(((_, here), mail)) = network.pop(rng) {
        shards[here].clone().receive([&mail]).unwrap();
        for answer in shards[here].receive([&mail]).unwrap() {
            network.push((here, answer.addressee()), answer);
        }
    }
    let forest = shards.iter().flat_map(|shard| shard.forest().unwrap());
    (sorted(forest.collect()), shards.iter().map(Shard::messages).sum())
}

fn check(
    seed: u64,
    vertices: u32,
    edges: u32,
    shapes: &[(&str, Shape)],
    weights: &[(&str, Weight)],
) {
    let rng = &mut StdRng::seed_from_u64(seed);
    for ((shape, ends), (scale, weight)) in
        shapes.iter().flat_map(|shape| weights.iter().map(move |weight| (shape, weight)))
    {
        let triple = |index| {
            let (a, b) = ends(rng, index, vertices);
            (a, b, weight(rng, index))
        };
        let triples: Triples = (0..edges).map(triple).collect();
        let edges = distinct(&triples);
        let linked: HashSet<_> = edges.iter().flat_map(|edge| [edge.low, edge.high]).collect();
        let n = linked.len().max(1) as f64;
        let limit = 2.0 * edges.len() as f64 + 5.0 * n * n.log2();
        let expected = naive::of_edges(vertices as usize, edges);

        let borders = (0..rng.random_range(0..8)).map(|_| rng.random_range(0..=vertices)).collect();
        for (forest, messages) in [by_message(&triples, rng), by_mail(&triples, borders, rng)] {
            assert!(forest == expected, "seed {seed}, {shape}, {scale}");
            assert!(messages as f64 <= limit, "seed {seed}, {shape}, {scale}: {messages} messages");
        }
    }
}

#[test]
fn any_order_of_delivery_gives_the_forest_of_kruskal() {
    for seed in 0..400 {
        let vertices = 1 + seed as u32 % 40;
        check(seed, vertices, vertices * (seed as u32 / 40).pow(2) / 6, &SHAPES, &WEIGHTS);
    }
    check(0, 1024, 1023, &SHAPES, &WEIGHTS);
    check(1, 1000, 8000, &SHAPES, &WEIGHTS);
}

/// Sizes at which a scan for each deferred message, or recursion, would not finish.
#[test]
fn long_paths_and_hubs_finish() {
    check(0, 200_000, 200_000, &[SHAPES[1], SHAPES[3]], &WEIGHTS[3..4]);
    check(1, 100_000, 200_000, &SHAPES[4..5], &WEIGHTS[..1]);
}

#[test]
fn memory_follows_the_edges_of_a_shard() {
    let last = MAX_ITEMS as u32 - 1;
    let triples = (0..8000).map(|vertex| (vertex, vertex + 1, 1.0)).chain([(0, last, -0.0)]);
    let triples: Triples = triples.collect();
    let whole = start(&triples, Vec::new()).0[0].bytes();
    assert!(whole < 2 << 20);
    assert!(start(&triples, vec![2000, 4000, 6000]).0.iter().all(|part| part.bytes() < whole / 3));

    let (forest, _) = by_mail(&triples, vec![4000], &mut StdRng::seed_from_u64(0));
    assert_eq!((forest[0].high, forest[0].weight.to_bits()), (last, 0));
}

#[test]
fn mail_that_does_not_fit_is_refused() {
    let triples = vec![(0, 1, 1.0), (2, 3, 1.0), (1, 2, 2.0), (0, 3, 3.0)];
    let (mut shards, mail) = start(&triples, vec![2]);
    assert_eq!(shards[0].forest(), None);
    assert_eq!(shards[0].receive(&mail[0]).err(), Some(Error::StrayMail), "its own");
    let twice = [&mail[0][0], &mail[0][0]];
    assert_eq!(shards[1].receive(twice).err(), Some(Error::StrayMail), "repeated");
    let answer = shards[1].receive(&mail[0]).unwrap();
    assert_eq!(shards[0].receive(&answer).err(), Some(Error::StrayMail), "early");
    let (_, other) = start(&triples[..3].to_vec(), vec![2]);
    assert_eq!(shards[0].receive(&other[1]).err(), Some(Error::StrayMail), "of another graph");
}

#[test]
fn bad_edges_are_refused() {
    let deal = |edge| Ownership::new(vec![1]).deal([edge]);
    assert!(matches!(deal((0, 1, f64::NAN)), Err(Error::BadDistance { rows: (0, 1), .. })));
    assert!(matches!(deal((0, u32::MAX, 1.0)), Err(Error::TooManyItems { .. })));
}
