//! Which columns of an edge list are its two ends and its weight.

use anyhow::{Result, bail, ensure};
use ostov::names::is_id;

use super::saved;
use crate::console::{excerpt, list};
use crate::read::Request;
use crate::read::cell::plain_number;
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
    let (ends, weight) = match *columns {
        [a, b] => ([a, b], None),
        [a, b, weight] => ([a, b], Some(weight)),
        _ => bail!("--columns must name an edge's source, target and weight"),
    };
    if table.counts.is_none() {
        refuse_mixed_ids(&table.sample, ends)?;
    }
    Ok((ends, weight))
}

/// The source, the target and any weight.
pub fn infer(table: &Table, similarity: bool) -> Result<Vec<usize>> {
    let header = &table.header;
    let ends = ends_by_name(&header.names);
    // pandas and R put an index in front.
    let is_index =
        |at: usize| at < header.indexes || (at == 0 && header.present && header.name(0).is_none());
    let is_end = |at: usize| ends.is_some_and(|ends| ends.contains(&at));
    let others: Vec<_> = (0..header.width()).filter(|&at| !is_index(at) && !is_end(at)).collect();
    let (ends, weight) = match (ends, weight_by_name(&header.names, similarity), &*others) {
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
        let (opposite, sense, remedy) = match similarity {
            true => ([DISTANCES, COSTS].concat(), "lower", "leave out --similarity"),
            false => (SIMILARITIES.to_vec(), "higher", "add --similarity"),
        };
        ensure!(
            !opposite.iter().any(|wanted| is_called(name, wanted)),
            "column {} is {sense} for closer items; {remedy} or, if it is not, name the three \
             columns with --columns",
            excerpt(name)
        );
    }
    Ok(ends.into_iter().chain(weight).collect())
}

/// Ids are text, so a column that went through floats would share no item with the other.
fn refuse_mixed_ids(sample: &[Record], ends: [usize; 2]) -> Result<()> {
    // Parquet knows its floats, and its whole ones are read as integers.
    let written = sample.iter().filter(|row| row.floats.is_empty());
    let ids = written.flat_map(|row| ends.map(|end| (row, row.word(end))));
    let is_whole = |id: &str| id.is_empty() || plain_number(id).is_some_and(|id| id.fract() == 0.0);
    let float = ids.clone().find(|(_, id)| id.contains('.'));
    let integer = ids.clone().find(|(_, id)| id.parse::<i64>().is_ok());
    if let Some(((row, float), (_, integer))) = float.zip(integer) {
        ensure!(
            !ids.clone().all(|(_, id)| is_whole(id)),
            "{}: some ids are written like {} and others like {integer}, so one item could count \
             as two; save both columns as integers",
            row.place(),
            excerpt(float)
        );
    }
    Ok(())
}
