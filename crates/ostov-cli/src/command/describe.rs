//! The notes on what the cuts found.

use ostov::{Cut, Metric};

use crate::console::{count, list};
use crate::labelling::Labelling;
use crate::settings::as_flag;
use crate::write::Summary;

/// A line for each cut, and one of advice if single linkage does not suit the data.
pub fn cuts<'a>(summary: &'a Summary, metric: Metric) -> impl Iterator<Item = String> + 'a {
    let labellings = summary.labellings.iter();
    let lopsided = labellings.clone().filter(|labelling| labelling.is_lopsided);
    let lopsided: Vec<_> = lopsided.map(|labelling| as_flag(labelling.cut)).collect();
    let advice = (!lopsided.is_empty()).then(|| {
        format!(
            "{} gave one giant cluster and specks; for noisy data, try --method genie or \
             --method hdbscan",
            list(&lopsided)
        )
    });
    labellings.map(move |labelling| cut(labelling, summary, metric)).chain(advice)
}

fn cut(labelling: &Labelling, summary: &Summary, metric: Metric) -> String {
    const SIZES_LISTED: usize = 10;
    let (sizes, noise) = (labelling.clustering.sizes(), labelling.clustering.noise());
    let mut line = format!("{}: {}", as_flag(labelling.cut), count(sizes.len(), "cluster"));
    match sizes.iter().max() {
        Some(largest) if sizes.len() > SIZES_LISTED => {
            line += &format!(", the largest of size {largest}");
        }
        Some(_) => {
            let sizes: Vec<_> = sizes.iter().map(usize::to_string).collect();
            line += &format!(" of size {}", sizes.join(", "));
        }
        None => {}
    }
    if noise > 0 {
        line += &format!("; {} of noise, labelled -1", count(noise, "item"));
    } else if sizes.len() > 1 && !matches!(labelling.cut, Cut::Hdbscan(_)) {
        line += &format!("; {}", spacing(labelling, summary, metric));
    }
    line
}

fn spacing(labelling: &Labelling, summary: &Summary, metric: Metric) -> String {
    let weighting = summary.tree.weighting();
    let (measure, beyond) = if weighting.similarity {
        ("greatest similarity across clusters", "below")
    } else {
        ("spacing", "above")
    };
    match labelling.spacing() {
        Some(spacing) => format!(
            "{measure} {:?}{}, between {} and {}{}",
            spacing.distance,
            if weighting.min_samples > 1 { " in mutual reachability" } else { "" },
            summary.name(spacing.pair.0),
            summary.name(spacing.pair.1),
            if spacing.tied { " (tied: another split is as good)" } else { "" },
        ),
        None if summary.tree.max_distance().is_none() => "no edge joins them".into(),
        None if summary.catalogue.is_some() => "no edge of the saved tree joins them".into(),
        // Pairs may not connect all the items, and then there is no cut into one cluster.
        None if metric == Metric::Precomputed => {
            format!("any edge between them is {beyond} the threshold (add a looser one to find it)")
        }
        None => format!("the {measure} is {beyond} the threshold (add -k 1 to measure it)"),
    }
}
