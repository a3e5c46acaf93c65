//! Saved files: those of format 1 open for ever, and damaged ones are refused.

use std::io::{Cursor, Write};

use ostov::{
    Batch, Builder, Catalogue, Categories, Cut, Error, Hdbscan, Metric, Points, Recipe, Rows, Unit,
};

/// These files were written by the first release that could save. They are never written again.
const FIXTURES: [(&str, &[u8]); 5] = [
    ("places", include_bytes!("fixtures/places-1.ostov")),
    ("scaled", include_bytes!("fixtures/scaled-1.ostov")),
    ("profiles", include_bytes!("fixtures/profiles-1.ostov")),
    ("words", include_bytes!("fixtures/words-1.ostov")),
    ("scores", include_bytes!("fixtures/scores-1.ostov")),
];

fn texts(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.into()).collect()
}

/// The first three or the last two of a fixture's five items.
fn batch(name: &str, saved: Option<&Catalogue>) -> Batch {
    let rows = if saved.is_some() { 3..5 } else { 0..3 };
    let values = [60.0, 10.0, 60.5, 11.25, -3.0, 170.0, 61.0, 9.0, -4.0, -179.0];
    let values = &values[2 * rows.start..2 * rows.end];
    let items = match name {
        "places" => Rows::Numbers(Points::new(values, 2).unwrap().into()),
        "scaled" => Rows::Numbers(
            Points::new(&Vec::from_iter(values.iter().map(|&value| value as i16)), 2)
                .unwrap()
                .into(),
        ),
        "profiles" => {
            let mut table = Categories::alleles(2);
            [["1", "ab"], ["1", "cd"], ["2", "LNF"], ["INF-3", "cd"], ["2", "ef"]][rows.clone()]
                .iter()
                .for_each(|row| table.push_row(row));
            Rows::Categories(table)
        }
        "words" => Rows::Strings(texts(&["остов", "остров", "", "tree", "three"][rows.clone()])),
        _ => {
            let fresh = || Builder::new().similarity(true).min_samples(2).stream();
            let mut stream =
                saved.map_or_else(fresh, |saved| saved.stream(Builder::new())).unwrap();
            rows.clone().for_each(|row| {
                stream.push(row as u32, row as u32 / 2, 0.9 - 0.1 * row as f64).unwrap()
            });
            Rows::Edges(stream, 0)
        }
    };
    Batch {
        rows: items,
        ids: Some(texts(&["007", "b\"", "é", "d", "e"][rows])),
        columns: Some(texts(&["x", "y"])),
    }
}

fn build(name: &str) -> Catalogue {
    let metric = match name {
        "places" => Metric::Haversine { unit: Unit::Miles },
        "scaled" => Metric::Mahalanobis,
        "profiles" => Metric::Alleles { min_called: 0.25 },
        _ => Metric::Levenshtein,
    };
    let recipe = Recipe {
        metric,
        standardize: name == "scaled",
        id_column: Some("name".into()),
        ..Recipe::default()
    };
    let mut catalogue = Catalogue::new(batch(name, None), recipe, Builder::new()).unwrap();
    let hdbscan = Cut::Hdbscan(Hdbscan {
        min_cluster_size: 2,
        allow_single_cluster: true,
        ..Hdbscan::default()
    });
    for cut in [
        Cut::Threshold(f64::INFINITY),
        Cut::Clusters(2),
        Cut::Genie { clusters: 2, gini_threshold: 0.3 },
        hdbscan,
    ] {
        catalogue.track(cut, 1 + usize::from(cut == Cut::Clusters(2))).unwrap();
    }
    catalogue
}

fn bytes(catalogue: &Catalogue) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    catalogue.write(&mut file).unwrap();
    file.into_inner()
}

#[test]
fn files_of_format_1_open_whole_and_take_more_items() {
    for (name, file) in FIXTURES {
        assert!(Catalogue::is_saved(file));
        for file in [file, &bytes(&build(name))] {
            let (mut opened, mut built) =
                (Catalogue::read(Cursor::new(file)).unwrap(), build(name));
            for catalogue in [&mut opened, &mut built] {
                catalogue.add(batch(name, Some(catalogue)), Builder::new()).unwrap();
            }
            assert_eq!(
                (opened.recipe(), opened.ids(), opened.columns()),
                (built.recipe(), built.ids(), built.columns())
            );
            assert_eq!(
                (opened.cuts(), opened.tree().weighting()),
                (built.cuts(), built.tree().weighting())
            );
            // Platforms differ in the last digit of a sine.
            for (ours, theirs) in opened.tree().edges().iter().zip(built.tree().edges()) {
                assert_eq!(
                    (ours.low, ours.high, ours.weight as f32),
                    (theirs.low, theirs.high, theirs.weight as f32)
                );
            }
        }
    }
}

#[test]
fn a_file_that_is_cut_short_or_altered_never_opens_as_another() {
    for (name, _) in FIXTURES {
        let file = bytes(&build(name));
        for place in 0..file.len() {
            assert!(
                matches!(Catalogue::read(Cursor::new(&file[..place])), Err(Error::Damaged(_))),
                "{name} {place}"
            );
            let mut altered = file.clone();
            altered[place] ^= 1 << (place % 8);
            // The archive has fields, such as dates, that hold nothing of the catalogue's.
            match Catalogue::read(Cursor::new(altered)) {
                Ok(opened) => assert!(bytes(&opened) == file, "{name} {place}"),
                Err(error) => assert!(matches!(error, Error::Damaged(_)), "{error}"),
            }
        }
    }
}

#[test]
fn a_newer_format_is_named() {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("ostov.json", zip::write::SimpleFileOptions::DEFAULT).unwrap();
    archive.write_all(br#"{"ostov_format": 2, "novelty": true}"#).unwrap();
    let opened = Catalogue::read(archive.finish().unwrap());
    assert_eq!(opened.err(), Some(Error::NewerFormat { version: 2, known: 1 }));
}
