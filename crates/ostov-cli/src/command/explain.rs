//! `ostov explain`: the chain that joins two items.

use anyhow::{Context, Result, bail};
use ostov::{Path, names};

use super::Subject;
use crate::console::{excerpt, say};
use crate::dataset::{Dataset, Roster};
use crate::settings::Settings;
use crate::write::{Outputs, Summary};

pub fn run(
    settings: &Settings,
    ends: &[String; 2],
    dataset: Dataset,
    outputs: &Outputs,
) -> Result<()> {
    let input = || settings.input.to_string();
    let find = |id| find(id, &dataset.roster, settings.request.layout.no_id).with_context(input);
    let (a, b) = (find(&ends[0])?, find(&ends[1])?);
    let subject = Subject::build(settings, dataset)?;
    let summary = subject.summary(&[]);
    let path = summary.tree.path(a, b).with_context(input)?;
    outputs.write_path(&summary, path.as_ref())?;
    match path {
        Some(path) => settings.console.note(describe(&path, &summary)),
        // An empty table does not say so, and so even --quiet does.
        None => {
            let limit = summary.tree.max_distance().map(|limit| format!(" within {limit:?}"));
            let (a, b) = (summary.name(a), summary.name(b));
            say(format_args!("{a} and {b} are not connected{}", limit.unwrap_or_default()));
        }
    }
    Ok(())
}

fn find(wanted: &str, roster: &Roster, by_row: bool) -> Result<usize> {
    let shown = excerpt(wanted);
    let Some(ids) = roster.ids.as_ref().filter(|_| !by_row || roster.origin.has_gaps_in_numbers)
    else {
        let row = wanted.parse().ok();
        return row.with_context(|| {
            format!(
                "there are no ids, so give a row number from 0 in place of {shown}, or add --id"
            )
        });
    };
    let mut uses = ids.texts.iter().enumerate().filter(|(_, id)| *id == wanted);
    match (uses.next(), uses.next()) {
        (Some((row, _)), None) => Ok(row),
        (Some((first, _)), Some((second, _))) => bail!(
            "the id {shown} is ambiguous: {} and {} both have it; choose another --id, or add \
             --no-id and give row numbers",
            roster.origin.row(first),
            roster.origin.row(second),
        ),
        (None, _) => {
            let near: Vec<_> =
                names::near_ids(wanted, ids.texts.iter()).into_iter().map(excerpt).collect();
            match near.is_empty() {
                true => bail!("no item has the id {shown}"),
                false => bail!("no item has the id {shown}; did you mean {}?", near.join(" or ")),
            }
        }
    }
}

fn describe(path: &Path, summary: &Summary) -> String {
    let Some(step) = path.weakest else { return "It is the same item".into() };
    format!(
        "The weakest link is from {} to {}: they share a cluster at -t {:?}, and part at any {} \
         threshold",
        summary.name(path.items[step]),
        summary.name(path.items[step + 1]),
        path.weights[step],
        if summary.tree.weighting().similarity { "higher" } else { "lower" },
    )
}
