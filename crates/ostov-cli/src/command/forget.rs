//! `ostov forget`: drops cuts from a saved file.

use anyhow::{Context, Result, ensure};
use ostov::{Catalogue, Metric};

use crate::console::{Console, count};
use crate::flags::Forget;
use crate::read::saved;
use crate::settings::{BadUsage, Cutting, as_flags};
use crate::write::Store;

pub fn run(flags: &Forget) -> Result<()> {
    let cutting = check(flags).map_err(BadUsage::of)?;
    let (console, path) = (Console { quiet: flags.quiet }, flags.saved.display());
    let store = Store::claim(&flags.saved, console)?;
    let catalogue = without(&cutting, &store).with_context(|| path.to_string())?;
    let staged = store.stage(&catalogue)?;
    store.check_unchanged()?;
    staged.commit()?;
    let forgotten = count(cutting.cuts.len(), "cut");
    console.note(format_args!("Forgot {forgotten}; {path} keeps {}", kept(&catalogue)));
    Ok(())
}

fn check(Forget { cuts, .. }: &Forget) -> Result<Cutting> {
    let cutting = Cutting::check(cuts, Metric::default())?;
    ensure!(!cutting.cuts.is_empty(), "name the cuts to forget, with -k, -t or --method hdbscan");
    ensure!(
        cuts.files().next().is_none() && !cutting.scores,
        "forget writes no table; leave out --clusters and --scores"
    );
    Ok(cutting)
}

fn without(cutting: &Cutting, store: &Store) -> Result<Catalogue> {
    let mut catalogue = saved::catalogue(store.file().context("there is no such file")?)?;
    let before = kept(&catalogue);
    for &cut in &cutting.cuts {
        ensure!(
            catalogue.forget(cut, cutting.min_size),
            "{} is not among the saved cuts; it keeps {before}",
            as_flags(cut, cutting.min_size)
        );
    }
    Ok(catalogue)
}

fn kept(catalogue: &Catalogue) -> String {
    let cuts = catalogue.cuts().iter().map(|saved| as_flags(saved.cut(), saved.min_size()));
    cuts.reduce(|all, next| format!("{all}, {next}")).unwrap_or_else(|| "no cut".into())
}
