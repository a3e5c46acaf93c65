//! Which columns of an edge list are its two ends and its weight.

use anyhow::{Result, bail, ensure};
use ostov::names::is_id;

use crate::console::{excerpt, list};
use crate::read::Request;
use crate::read::table::{Record, Table};

const ENDS: [[&str; 2]; 6] = [
    ["source", "target"],
    ["src", "dst"],
    ["from", "to"],
    ["query", "reference"],
    ["reference", "query"],
    ["origin", "destination"],
];
/// As in `unique_id_l` and `unique_id_r`, or `node1` and `node2`.
const SUFFIXES: [[&str; 2]; 4] = [["l", "r"], ["1", "2"], ["a", "b"], ["left", "right"]];
const ITEMS: [&str; 6] = ["node", "vertex", "item", "seq", "sequence", "record"];

/// Both lists are in order of preference.
const SIMILARITIES: [&str; 3] = ["match_probability", "similarity", "match_weight"];
const WEIGHTS: [&str; 6] = ["distance", "dist", "weight", "score", "cost", "length"];

/// The two columns whose names say that they are the ends of an edge.
pub fn ends_by_name(names: &[impl AsRef<str>]) -> Option<[usize; 2]> {
    let names: Vec<_> = names.iter().map(|name| name.as_ref().trim().to_lowercase()).collect();
    let find = |wanted: &str| names.iter().position(|name| name == wanted);
    let by_suffix = |(at, name): (usize, &String)| {
        SUFFIXES.iter().find_map(|[first, second]| {
            let stem = name.strip_suffix(first)?;
            let noun = stem.trim_end_matches(['_', '.', ' ']);
            let twin = (is_id(noun) || ITEMS.contains(&noun)).then(|| format!("{stem}{second}"))?;
            Some([at, find(&twin)?])
        })
    };
    let by_word = ENDS.iter().find_map(|[first, second]| Some([find(first)?, find(second)?]));
    by_word.or_else(|| names.iter().enumerate().find_map(by_suffix))
}

pub fn weight_by_name(names: &[impl AsRef<str>]) -> Option<usize> {
    SIMILARITIES.iter().chain(&WEIGHTS).find_map(|wanted| {
        names.iter().position(|name| name.as_ref().trim().eq_ignore_ascii_case(wanted))
    })
}

/// `mash dist` writes two names, a distance, a p-value and shared hashes such as `456/1000`.
pub fn is_mash(row: &Record) -> bool {
    let is_count = |text: &str| text.parse::<u32>().is_ok();
    row.width() == 5 && row.word(4).split_once('/').is_some_and(|(a, b)| is_count(a) && is_count(b))
}

pub fn choose(table: &Table, request: &Request) -> Result<([usize; 2], Option<usize>)> {
    let header = &table.header;
    ensure!(request.layout.id.is_none(), "an edge has two ids; name them with --columns, not --id");
    match *table.named_columns()? {
        [] => {}
        [a, b] => return Ok(([a, b], None)),
        [a, b, weight] => return Ok(([a, b], Some(weight))),
        _ => bail!("--columns must name an edge's source, target and weight"),
    }
    let ends = ends_by_name(&header.names);
    // pandas and R put an index in front.
    let is_index = |at: usize| at == 0 && header.present && header.name(0).is_none();
    let is_end = |at: usize| ends.is_some_and(|ends| ends.contains(&at));
    let others: Vec<_> = (0..header.width()).filter(|&at| !is_index(at) && !is_end(at)).collect();
    let (ends, weight) = match (ends, weight_by_name(&header.names), &*others) {
        (Some(ends), Some(weight), _) | (Some(ends), None, &[weight]) => (ends, Some(weight)),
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
        ensure!(
            request.similarity || !SIMILARITIES.contains(&&*name.to_lowercase()),
            "column {} is higher for closer items; add --similarity or, to read it as a distance, \
             name the three columns with --columns",
            excerpt(name)
        );
    }
    Ok((ends, weight))
}
