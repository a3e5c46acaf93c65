//! Adding items against fresh builds, and cluster numbers that last.

use ostov::{
    Batch, Builder, Catalogue, Categories, Cut, Error, Event, Graph, Metric, MetricOptions, Points,
    Recipe, Rows, Strings, Tree, spanning_tree,
};
use rand::prelude::*;

fn numbers<T: ostov::Element>(values: &[T], columns: usize) -> Batch {
    Rows::Numbers(Points::new(values, columns).unwrap().into()).into()
}

fn names(names: &[&str]) -> Option<Vec<String>> {
    Some(names.iter().map(|&name| name.into()).collect())
}

fn start(batch: Batch, metric: Metric) -> Catalogue {
    Catalogue::new(batch, Recipe { metric, ..Recipe::default() }, Builder::new()).unwrap()
}

fn add(catalogue: &mut Catalogue, batch: Batch) -> Result<Vec<(i32, Event)>, Error> {
    let changes = catalogue.add(batch, Builder::new())?.concat();
    Ok(changes.iter().map(|change| (change.cluster, change.event)).collect())
}

/// Adds rows in batches of every proportion, and checks each tree and each row's nearest.
fn check(
    rows: usize,
    batch: impl Fn(usize, usize) -> Batch,
    fresh: impl Fn(&[usize]) -> Tree,
    metric: Metric,
) {
    let mut known = rows / 2;
    let mut catalogue = start(batch(0, known), metric);
    for end in [known + 1, known + rows / 9, rows - 7, rows] {
        add(&mut catalogue, batch(known, end)).unwrap();
        assert!(
            *catalogue.tree() == fresh(&Vec::from_iter(0..end)),
            "{metric} from {known} to {end}"
        );
        for (row, nearest) in
            (known..).zip(catalogue.nearest(known, Builder::new()).unwrap()).take(4)
        {
            let alone = fresh(&Vec::from_iter((0..known).chain([row])));
            let closest = alone.edges().iter().find(|edge| edge.high as usize == known).unwrap();
            assert_eq!(nearest, Some((closest.low as usize, closest.weight)), "{metric}");
        }
        known = end;
    }
}

#[test]
fn adding_numbers_gives_the_fresh_tree() {
    let rng = &mut StdRng::seed_from_u64(0);
    let metrics = [
        "euclidean",
        "manhattan",
        "cosine",
        "canberra",
        "mismatches",
        "jaccard",
        "alleles",
        "haversine",
    ];
    for metric in metrics.map(|name| Metric::from_name(name, &MetricOptions::default()).unwrap()) {
        let (rows, columns) = (1500, if let Metric::Haversine { .. } = metric { 2 } else { 40 });
        // Small whole numbers, handed down with a few changes, make ties, duplicates and clusters.
        let mut table = vec![vec![1u8; columns]];
        while table.len() < rows {
            let mut row = table.choose(rng).unwrap().clone();
            for _ in 0..*[0, 1, 1, 2, 9].choose(rng).unwrap() {
                row[rng.random_range(1..columns)] = rng.random_range(0..7);
            }
            table.push(row);
        }
        table.shuffle(rng);
        let fresh = |rows: &[usize]| {
            let values = Vec::from_iter(rows.iter().flat_map(|&row| table[row].clone()));
            spanning_tree(Points::new(&values, columns).unwrap(), metric).unwrap()
        };
        check(rows, |start, end| numbers(&table[start..end].concat(), columns), fresh, metric);
    }
}

#[test]
fn adding_strings_gives_the_fresh_tree() {
    let rng = &mut StdRng::seed_from_u64(1);
    let words = Vec::from_iter(
        (0..1200).map(|_| format!("{:o}", rng.random::<u32>() >> rng.random_range(0..28))),
    );
    let fresh = |rows: &[usize]| {
        let words = Vec::from_iter(rows.iter().map(|&row| &words[row]));
        spanning_tree(Strings::new(&words).unwrap(), Metric::Levenshtein).unwrap()
    };
    check(
        words.len(),
        |start, end| Rows::Strings(words[start..end].to_vec()).into(),
        fresh,
        Metric::Levenshtein,
    );
}

#[test]
fn adding_edges_gives_the_fresh_forest() {
    let rng = &mut StdRng::seed_from_u64(2);
    let [sources, targets] =
        [(); 2].map(|()| Vec::from_iter((0..900).map(|edge| rng.random_range(0..20 + edge / 9))));
    let scores = Vec::from_iter((0..900).map(|_| f64::from(rng.random_range(0..9))));
    for min_samples in [1, 4] {
        let builder = || Builder::new().similarity(true).min_samples(min_samples);
        let batch = |mut stream: ostov::EdgeStream, edges: std::ops::Range<usize>| {
            edges.for_each(|edge| stream.push(sources[edge], targets[edge], scores[edge]).unwrap());
            Batch::from(Rows::Edges(stream, 0))
        };
        let mut catalogue = start(batch(builder().stream().unwrap(), 0..500), Metric::Precomputed);
        for edges in [500..501, 501..900] {
            let more = batch(catalogue.stream(Builder::new()).unwrap(), edges);
            add(&mut catalogue, more).unwrap();
        }
        let fresh = builder().spanning_forest(Graph::new(&sources, &targets, &scores).unwrap());
        assert_eq!(catalogue.tree(), &fresh.unwrap());
    }
}

#[test]
fn the_oldest_number_survives_a_merge_and_the_other_is_never_used_again() {
    let mut catalogue = start(numbers(&[0, 1, 5, 6], 1), Metric::Euclidean);
    catalogue.track(Cut::Threshold(2.0), 1).unwrap();
    let merged = Event::Merged { absorbed: 1, bridge: Some(5) };
    assert_eq!(add(&mut catalogue, numbers(&[-1, 3], 1)), Ok(vec![(0, merged)]));
    assert_eq!(
        add(&mut catalogue, numbers(&[50.0, 7.5], 1)),
        Ok(vec![(0, Event::Grew), (2, Event::New)])
    );
    assert_eq!(catalogue.cuts()[0].numbers(), [0, 0, 0, 0, 0, 0, 2, 0]);
}

#[test]
fn the_larger_part_of_a_split_keeps_the_number() {
    let mut catalogue = start(numbers(&[0, 3, 4, 8], 1), Metric::Euclidean);
    catalogue.track(Cut::Clusters(2), 1).unwrap();
    let changes =
        [(2, Event::Split { from: 0 }), (0, Event::Merged { absorbed: 1, bridge: Some(4) })];
    assert_eq!(add(&mut catalogue, numbers(&[6], 1)), Ok(changes.to_vec()));
    assert_eq!(catalogue.cuts()[0].numbers(), [2, 0, 0, 0, 0]);
}

#[test]
fn columns_are_matched_by_name() {
    let profiles = |columns: &[&str], rows: &[[&str; 2]]| {
        let mut table = Categories::alleles(2);
        rows.iter().for_each(|row| table.push_row(row));
        Batch { columns: names(columns), ..Rows::Categories(table).into() }
    };
    let mut catalogue = start(
        profiles(&["a", "b"], &[["ff", "1"], ["ee", "2"]]),
        Metric::Alleles { min_called: 0.5 },
    );
    add(&mut catalogue, profiles(&["b", "a"], &[["INF-2", "ee"]])).unwrap();
    assert_eq!(catalogue.nearest(2, Builder::new()), Ok(vec![Some((1, 0.0))]));

    let named = |values: &[i32], columns| Batch { columns: names(columns), ..numbers(values, 2) };
    let mut catalogue = start(named(&[0, 0, 9, 1], &["x", "y"]), Metric::Manhattan);
    add(&mut catalogue, named(&[1, 8], &["y", "x"])).unwrap();
    assert_eq!(catalogue.nearest(2, Builder::new()), Ok(vec![Some((1, 1.0))]));
}

#[test]
fn scaling_is_frozen() {
    let recipe = Recipe { standardize: true, ..Recipe::default() };
    let mut catalogue = Catalogue::new(numbers(&[-4, 4], 1), recipe, Builder::new()).unwrap();
    add(&mut catalogue, numbers(&[404], 1)).unwrap();
    assert_eq!(catalogue.tree().weight(), Some(102.0));
}

#[test]
fn a_refused_batch_changes_nothing() {
    let batch = |values: &[f64], ids, columns: &[&str]| Batch {
        ids: names(ids),
        columns: names(columns),
        ..numbers(values, columns.len())
    };
    let mut catalogue = start(batch(&[0.0, 1.0], &["a", "b"], &["x"]), Metric::Euclidean);
    let before = catalogue.tree().clone();
    let refusals = [
        (batch(&[2.0], &["a"], &["x"]), Error::RepeatedId("a".into())),
        (batch(&[2.0, 3.0], &["c", "c"], &["x"]), Error::RepeatedId("c".into())),
        (batch(&[2.0], &["c"], &["y"]), Error::MissingColumn("x".into())),
        (batch(&[2.0, 3.0], &["c"], &["y", "x"]), Error::ExtraColumn("y".into())),
        (numbers(&[2.0], 1), Error::MixedIds { has_ids: true }),
        (
            Rows::Strings(vec!["c".into()]).into(),
            Error::WrongRows { rows: "strings", expected: "rows of numbers" },
        ),
    ];
    for (batch, error) in refusals {
        assert_eq!(add(&mut catalogue, batch), Err(error));
    }
    let bad_row = add(&mut catalogue, batch(&[2.0, f64::NAN], &["c", "d"], &["x"]));
    assert!(matches!(bad_row, Err(Error::BadValue { row: 3, .. })));
    assert_eq!((catalogue.tree(), catalogue.points().unwrap().rows()), (&before, 2));
    add(&mut catalogue, batch(&[5.0], &["c"], &["x"])).unwrap();
    assert_eq!(
        (catalogue.tree().weight(), catalogue.ids()),
        (Some(5.0), names(&["a", "b", "c"]).as_deref())
    );
}

#[test]
fn old_items_that_change_cluster_are_logged() {
    let mut catalogue = start(numbers(&[0, 1, 2, 12, 30, 31, 32], 1), Metric::Euclidean);
    catalogue.track(Cut::Clusters(3), 3).unwrap();
    assert_eq!(add(&mut catalogue, numbers(&[100], 1)), Ok(vec![(0, Event::Grew)]));
    let changes = add(&mut catalogue, numbers(&[40, 49, 58, 67, 76, 85, 94], 1));
    assert_eq!(changes, Ok(vec![(0, Event::Shrank), (1, Event::Grew)]));
}

#[test]
fn a_cut_that_no_longer_fits_is_named_and_can_be_dropped() {
    let builder = Builder::new().max_distance(2.0);
    let mut catalogue =
        Catalogue::new(numbers(&[0, 1, 10], 1), Recipe::default(), builder).unwrap();
    catalogue.track(Cut::Clusters(2), 1).unwrap();
    let refusal = add(&mut catalogue, numbers(&[50], 1)).unwrap_err();
    assert!(refusal.to_string().starts_with("the saved cut n_clusters=2"));
    assert!(catalogue.forget(Cut::Clusters(2), 1));
    assert_eq!(add(&mut catalogue, numbers(&[50], 1)), Ok(vec![]));
}

#[test]
fn a_batch_full_of_ties_gives_the_fresh_tree() {
    let values = Vec::from_iter((0..4000).map(|item| if item % 3 == 0 { 0 } else { item }));
    let metric = Metric::Mismatches { tolerance: 0.0, packed: false };
    let mut catalogue = start(numbers(&values[..3700], 1), metric);
    add(&mut catalogue, numbers(&values[3700..], 1)).unwrap();
    assert!(*catalogue.tree() == spanning_tree(Points::new(&values, 1).unwrap(), metric).unwrap());
}
