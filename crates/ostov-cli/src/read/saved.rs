//! A `.ostov` file.

use std::fs::File;
use std::io::{BufRead, BufReader, Seek};
use std::path::Path;

use anyhow::{Result, ensure};
use ostov::Catalogue;

use super::Input;
use super::input::Content;
use crate::console::count;
use crate::dataset::{Dataset, Ids, Items, Roster};

/// The name counts too, so that a file whose start is damaged is refused as such.
pub fn is_meant(input: &Input, content: &Content) -> bool {
    Catalogue::is_saved(&content.start)
        || input.name().and_then(Path::extension).is_some_and(|extension| extension == "ostov")
}

pub fn catalogue(mut file: &File) -> Result<Catalogue> {
    file.rewind()?;
    let mut file = BufReader::new(file);
    ensure!(
        Catalogue::is_saved(file.fill_buf()?),
        "it does not start as a saved file does, so it is damaged or was not made by --save"
    );
    Ok(Catalogue::read(file)?)
}

pub fn read(file: &File) -> Result<Dataset> {
    let catalogue = catalogue(file)?;
    let (items, cuts) = (catalogue.tree().items(), catalogue.cuts().len());
    let notes =
        vec![format!("Read a saved tree of {}, with {}", count(items, "item"), count(cuts, "cut"))];
    let roster = Roster { ids: Ids::saved(&catalogue), notes, ..Roster::default() };
    Ok(Dataset { items: Items::Saved(Box::new(catalogue)), roster })
}
