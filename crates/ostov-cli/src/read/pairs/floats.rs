//! Ids are text, so one that went through floats, as `3.0` or R's `1e+05`, would be another item.

use anyhow::{Result, bail};
use foldhash::HashMap;

use crate::console::excerpt;
use crate::dataset::Texts;
use crate::read::cell::plain_number;

/// Fails if an id after the `saved` ones is an earlier whole number, written in another way.
pub fn refuse_respelt(ids: &Texts, saved: usize) -> Result<()> {
    if memchr::memchr2(b'.', b'+', ids.joined().as_bytes()).is_none() {
        return Ok(());
    }
    let is_float = |id: &str| {
        (id.contains('.') || id.contains("e+") || id.contains("E+")) && plain_number(id).is_some()
    };
    let mut floats = ids.iter().filter(|id| is_float(id)).filter_map(plain_number).peekable();
    // Beside `1.1`, `1.0` is a name like any other.
    if floats.peek().is_none() || floats.any(|value| value.fract() != 0.0) {
        return Ok(());
    }
    let mut seen = HashMap::default();
    for (item, id) in ids.iter().enumerate() {
        // `007` is a name too.
        let is_number = is_float(id) || id.parse::<i64>().is_ok_and(|it| it.to_string() == id);
        let Some(value) = plain_number(id).filter(|_| is_number) else { continue };
        if let Some(earlier) = seen.insert(value.to_bits(), item).filter(|_| item >= saved) {
            bail!(
                "the id {} is {} as {}, so one item would count as two; write them alike, as \
                 integers",
                excerpt(id),
                if earlier < saved { "saved" } else { "also written" },
                excerpt(ids.get(earlier))
            );
        }
    }
    Ok(())
}
