//! What the names of columns and items say about them, for files and data frames alike.

const ID_WORDS: &str =
    "# id index idx row rownames key name sample uuid guid uid fid iid oid identifier";
/// What `id` is joined to in a name of one case. Any stem would let in `humid` and `centroid`.
const ID_STEMS: &str = "account case cell customer doc event feature gene geo geoname item \
                        movie node obj object order patient person point product record row \
                        sample session site source station subject unique user";
const ROW_NUMBERS: [&str; 6] = ["nr", "no", "num", "number", "index", "idx"];
const CLASSES: [&str; 6] = ["class", "label", "labels", "target", "cluster", "cluster_hdbscan"];
const COUNTERS: [&str; 9] = ["case", "no", "nr", "num", "number", "obs", "s.no", "sr no", "sr. no"];
const NOT_LOCI: [&str; 10] =
    ["st", "cgst", "cgmlst", "clonal_complex", "cc", "file", "isolate", "strain", "genome", "year"];
const LATITUDES: [&str; 8] =
    ["latitude", "latitud", "latitudine", "breite", "lat", "dec", "declination", "dej2000"];
const LONGITUDES: [&str; 10] = [
    "longitude",
    "longitud",
    "longitudine",
    "länge",
    "lon",
    "lng",
    "long",
    "ra",
    "ascension",
    "raj2000",
];

/// Whether a column is named like an id, such as `name`, `sample_id` or `userID`.
pub fn is_id(name: &str) -> bool {
    // What pandas calls an index that has been through a file or a second `reset_index`.
    let numbered = |start: &str, end: &str| {
        let number = name.strip_prefix(start).and_then(|rest| rest.strip_suffix(end));
        number
            .is_some_and(|number| number.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit()))
    };
    let lower = name.to_ascii_lowercase();
    let is_among = |known: &str, word: &str| known.split(' ').any(|known| known == word);
    let after_row = lower.strip_prefix("row").map(|rest| rest.trim_start_matches(['_', '.', ' ']));
    numbered("Unnamed: 0", "")
        || numbered("__index_level_", "__")
        || name == "level_0"
        // The same from readr and from Dask.
        || name == "...1"
        || name == "__null_dask_index__"
        || is_among(ID_WORDS, &lower)
        || lower.strip_suffix("id").is_some_and(|stem| is_among(ID_STEMS, stem))
        || after_row.is_some_and(|rest| ROW_NUMBERS.contains(&rest))
        || words(name).any(|word| is_one_of(word, &["id", "ids"]))
}

/// As [`is_id`], for one of a table's `names`. Beside `col` or `column`, `row` is a place in a grid.
pub fn is_id_among(name: &str, names: &[impl AsRef<str>]) -> bool {
    is_id(name) && !(is_one_of(name, &["row"]) && has_one_of(names, &["col", "column"]))
}

/// Whether one of a table's `names` is that of a column that counts the rows, such as `No.`.
pub fn is_counter(name: &str, names: &[impl AsRef<str>]) -> bool {
    match name {
        // What R calls an index that has been through a file, unless it is one of the axes.
        "X" => names.iter().any(|name| name.as_ref() == "x") || !has_one_of(names, &["y", "z"]),
        name => is_one_of(name.trim_end_matches('.'), &COUNTERS),
    }
}

/// Whether a column is named like a class, an outcome, or an earlier cut such as `cluster_k3`.
pub fn is_class(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let cut = name.strip_prefix("cluster_k").or(name.strip_prefix("cluster_t"));
    is_one_of(&name, &CLASSES) || cut.is_some_and(|cut| cut.parse::<f64>().is_ok())
}

/// Whether a column of an allele table can be a locus, and not the sample or a summary such as
/// `ST` or EnteroBase's `HC5`.
pub fn is_locus(name: &str) -> bool {
    let level = name.strip_prefix("HC").and_then(|rest| rest.split(' ').next());
    let is_level = level.is_some_and(|level| level.parse::<u16>().is_ok());
    !is_level && !is_one_of(name.trim_start_matches('#'), &NOT_LOCI)
}

/// The columns of latitude and longitude, or of declination and right ascension, if just one is
/// named like each. Of two columns, one such name is enough, and `y` and `x` serve where there is none.
pub fn place_columns(names: &[impl AsRef<str>]) -> Option<[usize; 2]> {
    let only = |known: &[&str]| {
        let is_named = |at: &usize| words(names[*at].as_ref()).any(|word| is_one_of(word, known));
        let is_exact = |at: &usize| is_one_of(names[*at].as_ref(), known);
        let mut columns: Vec<_> = (0..names.len()).filter(is_named).collect();
        if columns.len() > 1 {
            columns.retain(is_exact);
        }
        (columns.len() == 1).then(|| columns[0])
    };
    // On a map, y runs north and x east.
    let axis = |axis: &str| names.iter().position(|name| is_one_of(name.as_ref(), &[axis]));
    let columns = match [only(&LATITUDES), only(&LONGITUDES)] {
        [Some(latitude), None] if names.len() == 2 => [latitude, 1 - latitude],
        [None, Some(longitude)] if names.len() == 2 => [1 - longitude, longitude],
        [None, None] => [axis("y")?, axis("x")?],
        [latitude, longitude] => [latitude?, longitude?],
    };
    Some(columns).filter(|[first, second]| first != second)
}

fn is_one_of(name: &str, known: &[&str]) -> bool {
    known.iter().any(|word| word.eq_ignore_ascii_case(name))
}

fn has_one_of(names: &[impl AsRef<str>], known: &[&str]) -> bool {
    names.iter().any(|name| is_one_of(name.as_ref(), known))
}

/// The words of `snake_case`, `camelCase` or a phrase.
fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|letter: char| !letter.is_alphanumeric()).flat_map(|part| {
        let humps =
            part.as_bytes().chunk_by(|a, b| !(a.is_ascii_lowercase() && b.is_ascii_uppercase()));
        humps.filter_map(|word| std::str::from_utf8(word).ok())
    })
}

/// Up to three of the `ids` that are spelt much like an `unknown` one, the likeliest first.
pub fn near_ids<'a>(unknown: &str, ids: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let unknown = unknown.to_lowercase();
    let scored = ids.into_iter().map(|id| (strsim::jaro_winkler(&unknown, &id.to_lowercase()), id));
    let mut near: Vec<_> = scored.filter(|(score, _)| *score > 0.75).collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    near.into_iter().take(3).map(|(_, id)| id).collect()
}
