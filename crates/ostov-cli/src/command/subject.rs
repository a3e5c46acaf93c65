//! The tree that a command works on, whether it was built now or saved before.

use anyhow::{Context, Result, anyhow};
use ostov::{Catalogue, Cut, Error, Metric, Points, Tree};

use super::build;
use super::locate::locate;
use crate::dataset::{Dataset, Items, Roster, Values};
use crate::labelling::Labelling;
use crate::settings::{Cutting, Settings, Task, as_flag};
use crate::write::Summary;

pub struct Subject {
    kept: Kept,
    pub roster: Roster,
    pub metric: Metric,
}

/// Unless they are to be drawn or saved, the items are freed before labels take their memory.
enum Kept {
    Tree(Tree),
    Points { tree: Tree, values: Box<dyn Values>, columns: usize },
    Catalogue(Box<Catalogue>),
}

impl Subject {
    pub fn build(settings: &Settings, Dataset { items, roster }: Dataset) -> Result<Self> {
        let metric = items.metric();
        let kept = Kept::build(settings, items, &roster)
            .map_err(|error| locate(settings.min_samples.blame(error), &roster, None))
            .with_context(|| settings.input.to_string())?;
        Ok(Self { kept, roster, metric })
    }

    pub fn catalogue(&self) -> Option<&Catalogue> {
        match &self.kept {
            Kept::Catalogue(catalogue) => Some(catalogue),
            _ => None,
        }
    }

    /// The items, if they are numbers and were kept.
    pub fn points(&self) -> Option<Points<'_>> {
        match &self.kept {
            Kept::Tree(_) => None,
            Kept::Points { values, columns, .. } => values.points(*columns).ok(),
            Kept::Catalogue(catalogue) => catalogue.points(),
        }
    }

    pub fn summary<'a>(&'a self, labellings: &'a [Labelling]) -> Summary<'a> {
        let tree = match &self.kept {
            Kept::Tree(tree) | Kept::Points { tree, .. } => tree,
            Kept::Catalogue(catalogue) => catalogue.tree(),
        };
        let summary = Summary::new(tree, self.roster.ids.as_ref());
        Summary { labellings, catalogue: self.catalogue(), ..summary }
    }

    /// The cuts that are asked for, which `--save` keeps, or else those that are saved.
    pub fn cut(&mut self, settings: &Settings, cutting: &Cutting) -> Result<Vec<Labelling>> {
        let Cutting { ref cuts, min_size, scores } = *cutting;
        if cuts.is_empty() {
            return saved_cuts(&self.summary(&[]));
        }
        let summary = self.summary(&[]);
        let labellings = cuts.iter().map(|&cut| label(&summary, cut, min_size, scores));
        let labellings = labellings.collect::<Result<Vec<_>>>()?;
        if let Kept::Catalogue(catalogue) = &mut self.kept {
            for Labelling { cut, .. } in labellings.iter().filter(|one| one.numbers.is_none()) {
                match settings.extras.save {
                    Some(_) => _ = catalogue.track(*cut, min_size)?,
                    None => settings.console.note(format_args!(
                        "{} is not among the saved cuts, so its numbers will not last; --save keeps it",
                        as_flag(*cut)
                    )),
                }
            }
        }
        Ok(labellings)
    }
}

impl Kept {
    fn build(settings: &Settings, items: Items, roster: &Roster) -> Result<Self> {
        build::check(settings, &items)?;
        Ok(match items {
            _ if settings.extras.save.is_some() || matches!(items, Items::Saved(_)) => {
                Self::Catalogue(Box::new(build::catalogue(settings, items, roster)?))
            }
            Items::Numbers { values, columns, metric }
                if matches!(settings.task, Task::Report(_)) =>
            {
                let tree = build::tree_of_points(settings, values.points(columns)?, metric)?;
                Self::Points { tree, values, columns }
            }
            items => Self::Tree(build::tree(settings, items)?),
        })
    }
}

pub fn saved_cuts(summary: &Summary) -> Result<Vec<Labelling>> {
    let cuts = summary.catalogue.into_iter().flat_map(Catalogue::cuts);
    cuts.map(|saved| label(summary, saved.cut(), saved.min_size(), false)).collect()
}

/// With its lasting numbers, if it has any.
pub fn label(summary: &Summary, cut: Cut, min_size: usize, scores: bool) -> Result<Labelling> {
    let labelling = Labelling::new(summary.tree, cut, min_size, scores);
    let labelling =
        labelling.map_err(|error| name_items(error, summary)).with_context(|| as_flag(cut))?;
    let mut cuts = summary.catalogue.into_iter().flat_map(Catalogue::cuts);
    let saved = cuts.find(|saved| (saved.cut(), saved.min_size()) == (cut, min_size));
    Ok(Labelling { numbers: saved.map(|saved| saved.numbers().to_vec()), ..labelling })
}

fn name_items(error: Error, summary: &Summary) -> anyhow::Error {
    match error {
        Error::NegativeWeight { rows, weight } => anyhow!(
            "weights must be 0 or more, but {} and {} are joined at {weight:?}",
            summary.name(rows.0),
            summary.name(rows.1),
        ),
        other => other.into(),
    }
}
