//! chemfp's FPS: on each line a fingerprint in hex, a tab and an id.

use anyhow::{Context, Result, anyhow, bail, ensure};
use ostov::Metric;

use crate::console::count;
use crate::dataset::{Dataset, Ids, Items, LineNumbers, Origin, Roster};
use crate::read::text::Text;
use crate::read::{Request, limits};

/// The `#FPS1` line is optional. Without it, hex must be too long to be anything else.
pub fn begins(lines: &[&str]) -> bool {
    let is_fingerprint = |line: &&str| {
        line.split_once('\t').is_some_and(|(hex, rest)| {
            hex.len() > 40
                && hex.bytes().all(|byte| byte.is_ascii_hexdigit())
                && 4 * hex.matches('0').count() > hex.len()
                && !rest.contains('\t')
        })
    };
    lines.first().is_some_and(|line| {
        line.starts_with("#FPS1") || line.starts_with("#num_bits=") || is_fingerprint(line)
    })
}

pub fn read(text: Text, request: &Request) -> Result<Dataset> {
    request.refuse_table_flags("FPS")?;
    request.expect_items("FPS")?;
    let (mut ids, mut lines) = (Ids::default(), LineNumbers::default());
    let (mut bytes, mut bits) = (Vec::<u8>::new(), None::<usize>);
    text.each_line(|number, line| {
        if let Some(value) = line.strip_prefix("#num_bits=").filter(|_| bits.is_none()) {
            bits = Some(value.trim().parse().with_context(|| format!("line {number}: num_bits"))?);
        }
        if line.starts_with('#') {
            return Ok(());
        }
        let mut cells = line.split('\t');
        let (hex, id) = (cells.next().unwrap_or_default(), cells.next());
        let id = id.with_context(|| format!("line {number} has no tab and id after its hex"))?;
        let digits = 2 * bits.get_or_insert(4 * hex.len()).div_ceil(8);
        ensure!(hex.len() == digits, "line {number} has {} hex digits, not {digits}", hex.len());
        bytes.extend(
            hex::decode(hex).map_err(|_| anyhow!("line {number} does not start with hex"))?,
        );
        ids.texts.push(id);
        lines.push(number);
        limits::check_items(lines.rows())
    })?;
    let bits = bits.filter(|_| !bytes.is_empty()).context("there are no fingerprints")?;
    let saved = request.settled.reading.bits.unwrap_or(bits);
    ensure!(bits == saved, "these fingerprints have {bits} bits, but the saved ones have {saved}");

    let (metric, is_packed) = match request.metric {
        None | Some(Metric::Jaccard { .. }) => (Metric::Jaccard { packed: true }, true),
        Some(Metric::Dice { .. }) => (Metric::Dice { packed: true }, true),
        Some(Metric::Mismatches { tolerance, .. }) => {
            (Metric::Mismatches { tolerance, packed: true }, true)
        }
        // Its share is of the bits, which need not fill whole bytes.
        Some(Metric::Hamming { tolerance, .. }) => {
            (Metric::Hamming { tolerance, packed: false }, false)
        }
        Some(other) => (other, false),
    };
    if let Some(flag) = request.points_flag.filter(|_| is_packed) {
        bail!("{flag} does not apply to fingerprints under {metric}");
    }
    let mut columns = bits.div_ceil(8);
    if !is_packed {
        let rows = bytes.chunks(columns);
        bytes = rows.flat_map(|row| (0..bits).map(|bit| (row[bit / 8] >> (bit % 8)) & 1)).collect();
        columns = bits;
    }
    let fingerprints = count(lines.rows(), "fingerprint");
    let notes = vec![format!("Read {fingerprints} of {bits} bits, to compare by {metric}")];
    let mut origin = Origin::text(lines);
    origin.reading.bits = Some(bits);
    Ok(Dataset {
        items: Items::Numbers { values: Box::new(bytes), columns, metric },
        roster: Roster { ids: Some(ids), origin, notes, listing: None },
    })
}
