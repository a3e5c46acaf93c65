//! The fewest characters to insert, delete or replace.

use crate::bound::Edits;
use crate::kernel::edits::OnePair;
use crate::mst::Job;
use crate::mst::pairs::index::{self, PairCosts, Signatures};
use crate::mst::pairs::{self, Pairs, Repeats};
use crate::reach::Reach;
use crate::run::{Cancelled, Run};
use crate::sample::mix;
use crate::{Edge, Error, Strings, Tree};

/// For each threshold that has an index, how many leading characters it looks at.
const PREFIXES: [usize; 4] = [MOST_PREFIX, 24, 14, 10];
const MOST_PREFIX: usize = 64;
/// The most signatures per string that are held at once.
const ROUND_SIGNATURES: usize = 48;

pub(super) fn build(strings: &Strings, job: Job) -> Result<Tree, Error> {
    let strings = &Symbols::new(strings.rows());
    let length = strings.symbols.len() / strings.len();
    job.tree(strings.len(), 4 + length * length / 16, |plan, run| {
        let pairs = Levenshtein { strings, max_distance: plan.weighting.reach(), run };
        pairs::solve(&pairs, || Ok(Edits { strings, level: run.level }), plan, run)
    })
}

/// Strings end to end, their characters numbered by first appearance.
pub(crate) struct Symbols {
    symbols: Vec<u32>,
    starts: Vec<usize>,
    pub alphabet: usize,
}

impl Symbols {
    fn new(strings: &[&str]) -> Self {
        let mut numbers = foldhash::HashMap::default();
        let (mut symbols, mut starts) = (Vec::new(), vec![0]);
        for string in strings {
            symbols.extend(string.chars().map(|letter| {
                let next = numbers.len() as u32;
                *numbers.entry(letter).or_insert(next)
            }));
            starts.push(symbols.len());
        }
        Self { symbols, starts, alphabet: numbers.len().max(1) }
    }

    fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline(always)]
    pub fn get(&self, item: u32) -> &[u32] {
        &self.symbols[self.starts[item as usize]..self.starts[item as usize + 1]]
    }
}

struct Levenshtein<'a> {
    strings: &'a Symbols,
    max_distance: f64,
    run: &'a Run,
}

impl Pairs for Levenshtein<'_> {
    fn len(&self) -> usize {
        self.strings.len()
    }

    fn max_distance(&self) -> f64 {
        self.max_distance
    }

    fn weigh(&self, edges: &mut [Edge]) {
        let (Self { strings, run, .. }, most) = (self, self.max_distance as usize);
        let mut kernel = OnePair::new(strings.alphabet);
        for edge in edges {
            edge.weight =
                kernel.distance(strings.get(edge.low), strings.get(edge.high), most, || {
                    run.check().is_err()
                }) as f64;
        }
    }

    fn below(&self, distance: f64) -> Option<f64> {
        (distance >= 1.0).then(|| distance.ceil() - 1.0)
    }

    fn repeats(&self, run: &Run) -> Result<Repeats, Cancelled> {
        Repeats::by_content(self, |row| self.strings.get(row as u32), run)
    }

    fn has_index(&self) -> bool {
        (self.max_distance as usize) < PREFIXES.len()
    }

    fn indexed(&self, items: &[u32], run: &Run) -> Result<Option<Vec<Reach>>, Cancelled> {
        let edits = self.max_distance as usize;
        let Some(&prefix) = PREFIXES.get(edits) else { return Ok(None) };
        let longest = items.iter().map(|&item| self.strings.get(item).len()).max().unwrap_or(0);
        let prefix = prefix.min(longest).max(edits);
        let costs = PairCosts { alone: 150.0, in_pass: 0.15 * prefix as f64 };
        index::forest(self, &Deletions { strings: self.strings, prefix, edits }, costs, items, run)
    }
}

/// Cut or padded to one length, strings within t edits are the same after t deletions from each.
struct Deletions<'a> {
    strings: &'a Symbols,
    prefix: usize,
    edits: usize,
}

impl Signatures for Deletions<'_> {
    fn rounds(&self) -> usize {
        self.per_item().div_ceil(ROUND_SIGNATURES)
    }

    fn per_item(&self) -> usize {
        (0..self.edits).fold(1, |ways, made| ways * (self.prefix - made) / (made + 1))
    }

    fn sign(&self, item: u32, round: usize, out: &mut Vec<u32>) {
        let mut letters = [u32::MAX; MOST_PREFIX];
        letters.iter_mut().zip(self.strings.get(item)).for_each(|(out, &letter)| *out = letter);
        delete(&letters[..self.prefix], self.edits, 1, out);
        let rounds = self.rounds() as u32;
        out.retain(|hash| hash % rounds == round as u32);
    }
}

/// Adds the hash of each way to delete `count` of the `letters`, after a start with this `hash`.
fn delete(letters: &[u32], count: usize, mut hash: u64, out: &mut Vec<u32>) {
    for (place, &letter) in letters.iter().enumerate() {
        // Any deletions within a run of one letter can be made at its start.
        if count > 0 && (place == 0 || letters[place - 1] != letter) {
            delete(&letters[place + 1..], count - 1, hash, out);
        }
        hash = mix(hash ^ u64::from(letter));
    }
    if count == 0 {
        out.push((mix(hash) >> 32) as u32);
    }
}
