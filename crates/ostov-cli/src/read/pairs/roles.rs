//! Which columns of an edge list are its two ends and its weight.

use anyhow::{Result, bail, ensure};
use ostov::names::is_id;

use super::saved;
use crate::console::{excerpt, list};
use crate::read::Request;
use crate::read::cell::Content;
use crate::read::record::Record;
use crate::read::table::Table;

const ENDS: [[&str; 2]; 7] = [
    ["source", "target"],
    ["src", "dst"],
    ["from", "to"],
    ["query", "reference"],
    ["reference", "query"],
    ["origin", "destination"],
    ["qseqid", "sseqid"],
];
/// As in `unique_id_l` and `unique_id_r`, or `node1` and `node2`.
const SUFFIXES: [[&str; 2]; 4] = [["l", "r"], ["1", "2"], ["a", "b"], ["left", "right"]];
const ITEMS: [&str; 6] = ["node", "vertex", "item", "seq", "sequence", "record"];

/// Each list is in order of preference.
const SIMILARITIES: &[&str] =
    &["match_probability", "similarity", "match_weight", "pident", "bitscore"];
const DISTANCES: &[&str] = &["distance", "dist", "dissimilarity"];
const EITHER: &[&str] = &["weight", "score"];
const COSTS: &[&str] = &["cost", "length", "evalue"];
/// The last word of a name whose numbers are mostly, but not always, higher for closer items.
const SCORES: &str = "ani confidence corr correlation cosine dice fident identity jaccard kinship \
                      pearson prob probability r r2 rho score sim spearman tanimoto";
/// These may follow that word, as in `jaccard_index` or `identity (%)`.
const TRAILERS: [&str; 6] = ["", "index", "coef", "coefficient", "pct", "percent"];
/// These also count within a longer name, such as `cosine_similarity`.
const TELLING: [&str; 3] = ["distance", "dissimilarity", "similarity"];

/// The two columns whose names say that they are the ends of an edge.
pub fn ends_by_name(names: &[impl AsRef<str>]) -> Option<[usize; 2]> {
    let names: Vec<_> = names.iter().map(|name| name.as_ref().trim().to_lowercase()).collect();
    let find = |wanted: &str| names.iter().position(|name| name == wanted);
    let by_suffix = |(at, name): (usize, &String)| {
        SUFFIXES.iter().find_map(|[first, second]| {
            let stem = name.strip_suffix(first)?;
            let noun = stem.trim_end_matches(['_', '.', ' ']);
            let twin = (is_id(noun) || ITEMS.contains(&noun)).then(|| format!("{stem}{second}"))?;
            let is_series =
                ["0", "3", "c"].iter().any(|end| find(&format!("{stem}{end}")).is_some());
            Some([at, find(&twin).filter(|_| !is_series)?])
        })
    };
    let by_word = ENDS.iter().find_map(|[first, second]| Some([find(first)?, find(second)?]));
    by_word.or_else(|| names.iter().enumerate().find_map(by_suffix))
}

/// The column that is named like a weight, and by preference like one of the wanted sense.
pub fn weight_by_name(names: &[impl AsRef<str>], similarity: bool) -> Option<usize> {
    let order = match similarity {
        true => [SIMILARITIES, EITHER, DISTANCES, COSTS],
        false => [DISTANCES, SIMILARITIES, EITHER, COSTS],
    };
    order.concat().into_iter().find_map(|wanted| {
        let name = |at: usize| names[at].as_ref().trim();
        let found: Vec<_> = (0..names.len()).filter(|&at| is_called(name(at), wanted)).collect();
        let is_exact = |&at: &usize| name(at).eq_ignore_ascii_case(wanted);
        found.iter().copied().find(|at| found.len() == 1 || is_exact(at))
    })
}

fn is_called(name: &str, wanted: &str) -> bool {
    let name = name.to_lowercase();
    let is_within = name.contains(wanted) && !name.contains(&format!("dis{wanted}"));
    name == wanted || (is_within && TELLING.contains(&wanted))
}

fn is_score(name: &str) -> bool {
    let name = &name.to_lowercase();
    let mut words = name.trim_end_matches(['(', '%', ')']).rsplit(['_', ' ', '.']);
    let last = words.find(|word| !TRAILERS.contains(word));
    SCORES.split(' ').any(|score| Some(score) == last)
        && !DISTANCES.iter().any(|distance| is_called(name, distance))
}

/// `mash dist` writes two names, a distance, a p-value and shared hashes such as `456/1000`.
pub fn is_mash(row: &Record) -> bool {
    let is_count = |text: &str| text.parse::<u32>().is_ok();
    row.width() == 5 && row.word(4).split_once('/').is_some_and(|(a, b)| is_count(a) && is_count(b))
}

pub fn choose(table: &Table, request: &Request) -> Result<([usize; 2], Option<usize>)> {
    ensure!(request.layout.id.is_none(), "an edge has two ids; name them with --columns, not --id");
    let columns = match table.named_columns()? {
        named if !named.is_empty() => named,
        _ if request.settled.has_edges() => saved::columns(table, request)?,
        _ => infer(table, request.similarity)?,
    };
    match *columns {
        [a, b] => Ok(([a, b], None)),
        [a, b, weight] => Ok(([a, b], Some(weight))),
        _ => bail!("--columns must name an edge's source, target and weight"),
    }
}

/// The source, the target and any weight.
pub fn infer(table: &Table, similarity: bool) -> Result<Vec<usize>> {
    let header = &table.header;
    let names = table.usable_names();
    let ends = ends_by_name(&names);
    let is_end = |at: usize| ends.is_some_and(|ends| ends.contains(&at));
    let others: Vec<_> = table.usable().filter(|&at| !header.is_index(at) && !is_end(at)).collect();
    let opposite = if similarity { [DISTANCES, COSTS].concat() } else { SIMILARITIES.to_vec() };
    let is_among = |known: &[&str], name: &str| known.iter().any(|wanted| is_called(name, wanted));
    // Beside a score, `length` is more likely that of an alignment than a cost.
    let yields = |at: usize| is_among(if similarity { &opposite } else { COSTS }, &names[at]);
    let is_rival = |&at: &usize| table.holds(at) == Content::Numeral && !yields(at);
    let rivals: Vec<_> = others.iter().copied().filter(is_rival).collect();
    let has_score = ends.is_some() && rivals.iter().any(|&at| is_score(&names[at]));
    let named = match weight_by_name(&names, similarity) {
        Some(at) if has_score && yields(at) => (rivals.len() == 1).then(|| rivals[0]),
        named => named,
    };
    let (ends, weight) = match (ends, named, &*others) {
        (Some(ends), Some(weight), _) => (ends, Some(weight)),
        (Some(ends), None, &[weight]) if !header.is_id(weight) => (ends, Some(weight)),
        (Some(ends), None, []) => (ends, None),
        (None, None, &[a, b]) => ([a, b], None),
        (None, Some(weight), &[first, a, b]) if first == weight => ([a, b], Some(weight)),
        (None, Some(weight), &[a, middle, b]) if middle == weight => ([a, b], Some(weight)),
        (None, _, &[a, b, weight]) => ([a, b], Some(weight)),
        _ if is_mash(&table.sample[0]) => ([0, 1], Some(2)),
        _ => bail!(
            "{} has the columns {}; name the source, the target and the weight with --columns",
            header.place(),
            list(&header.labels(0..header.width()))
        ),
    };
    if let Some(name) = weight.and_then(|at| header.name(at)) {
        let (sense, remedy) = match similarity {
            true => ("lower", "leave out --similarity"),
            false => ("higher", "add --similarity"),
        };
        ensure!(
            !is_among(&opposite, name) && (similarity || !is_score(name)),
            "column {} is usually {sense} for closer items; {remedy} or, if it is not, name the three \
             columns with --columns",
            excerpt(name)
        );
    }
    Ok(ends.into_iter().chain(weight).collect())
}
