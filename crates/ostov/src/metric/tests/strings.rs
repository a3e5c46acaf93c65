use rand::prelude::*;

use super::{SIZES, check, count, family, table};
use crate::{Algorithm, Builder, Metric, Strings};

fn edit_distance(a: &[char], b: &[char]) -> f64 {
    let mut row: Vec<_> = (0..=b.len()).collect();
    for (done, x) in a.iter().enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], done + 1);
        for (at, y) in b.iter().enumerate() {
            let least = (diagonal + usize::from(x != y)).min(row[at] + 1).min(row[at + 1] + 1);
            diagonal = std::mem::replace(&mut row[at + 1], least);
        }
    }
    row[b.len()] as f64
}

fn edited(rng: &mut StdRng, rows: usize, length: usize, letters: &[char]) -> Vec<Vec<char>> {
    let letter = |rng: &mut StdRng| *letters.choose(rng).unwrap();
    let first = (0..length).map(|_| letter(rng)).collect();
    family(rng, rows, first, |rng, word| {
        let start = rng.random_range(0..=word.len());
        let end = word.len().min(start + rng.random_range(0..2));
        word.splice(start..end, rng.random_bool(0.5).then(|| letter(rng)));
    })
}

fn texts(words: &[Vec<char>]) -> Vec<String> {
    words.iter().map(String::from_iter).collect()
}

#[test]
fn levenshtein_matches_its_definition() {
    let rng = &mut StdRng::seed_from_u64(0);
    let many: Vec<_> = ('a'..='z').chain('Ѐ'..='ӿ').chain(['\0', '😀']).collect();
    let sizes = SIZES.into_iter().flat_map(|rows| [(rows, 3), (rows, 13)]);
    for (rows, length) in sizes.chain([(300, 35), (130, 150), (12, 1500)]) {
        for letters in [&['A', 'C', 'G', 'T'], &many[..]] {
            let words = edited(rng, rows, length, letters);
            let distance = |a: usize, b: usize| edit_distance(&words[a], &words[b]);
            check(
                length,
                Strings::new(&texts(&words)).unwrap(),
                Metric::Levenshtein,
                distance,
                rng,
            );
        }
    }
}

#[test]
fn strings_too_long_for_the_bound_are_still_exact() {
    let long = "ACGT".repeat(17_000);
    let strings = [long.clone(), String::new(), format!("T{long}"), long[..59_999].to_owned()];
    let tree = crate::spanning_tree(Strings::new(&strings).unwrap(), Metric::Levenshtein).unwrap();
    let edges: Vec<_> =
        tree.edges().iter().map(|edge| (edge.low, edge.high, edge.weight)).collect();
    assert_eq!(edges, [(0, 2, 1.0), (0, 3, 8001.0), (1, 3, 59_999.0)]);
}

#[test]
fn aligned_strings_match_their_definitions() {
    let rng = &mut StdRng::seed_from_u64(1);
    for rows in SIZES {
        for letters in ["ACGTacgtN-", "ACGTé"].map(|letters| Vec::from_iter(letters.chars())) {
            let sequences = table(rng, rows, 90, |rng| *letters.choose(rng).unwrap());
            let texts = texts(&sequences);
            let strings = || Strings::new(&texts).unwrap();
            let differ = |a: usize, b: usize| count(&sequences[a], &sequences[b], |a, b| a != b);
            check((), strings(), Metric::Mismatches { tolerance: 0.0, packed: false }, differ, rng);
            let is_base = |letter: &char| "ACGTacgt".contains(*letter);
            let is_snp =
                |a: &char, b: &char| is_base(a) && is_base(b) && !a.eq_ignore_ascii_case(b);
            let snps = |a: usize, b: usize| count(&sequences[a], &sequences[b], is_snp);
            check((), strings(), Metric::Snps { min_called: 0.5 }, snps, rng);
        }
    }
}

/// The whole tree comes from the pass, checked above, and never from an index.
#[test]
fn indexes_match_the_pass() {
    let rng = &mut StdRng::seed_from_u64(2);
    let letters = Vec::from_iter("abcdefghijklmnopqrstuvwxyz".chars());
    let codes = texts(&table(rng, 40_000, 20, |rng| *letters.choose(rng).unwrap()));
    let words = texts(&edited(rng, 25_000, 30, &letters));
    let mismatches = Metric::Mismatches { tolerance: 0.0, packed: false };
    for (texts, metric) in [(codes, mismatches), (words, Metric::Levenshtein)] {
        let build = |builder: Builder| {
            builder.spanning_tree(Strings::new(&texts).unwrap(), metric).unwrap().edges
        };
        let whole = build(Builder::new().algorithm(Algorithm::Kruskal).max_distance(20.0));
        for threshold in [0.0, 1.0, 2.5, 3.0] {
            let wanted = whole.partition_point(|edge| edge.weight <= threshold);
            assert!(
                build(Builder::new().max_distance(threshold)) == whole[..wanted],
                "{metric} {threshold}"
            );
        }
    }
}
