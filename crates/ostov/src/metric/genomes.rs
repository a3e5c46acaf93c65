//! Mismatches among the sites that are called in both of two samples. With no such site, the two
//! have no edge.

use super::planes::Planes;
use super::survey::Survey;
use super::tally::{Scale, Tally};
use super::{bits, mismatches};
use crate::mst::Job;
use crate::{Error, Points, RowFault, Strings, Tree};

pub(super) fn alleles(profiles: Points, min_called: f64, job: Job) -> Result<Tree, Error> {
    let sites = profiles.columns();
    job.tree(profiles.rows(), 1 + sites / 64, |plan, run| {
        profiles.check_alleles(run)?;
        let Survey { varying, calls } = Survey::new(profiles, true, run)?;
        if let Some(row) =
            calls.iter().position(|&called| (called as f64 / sites as f64) < min_called)
        {
            return Err(Error::BadRow {
                row,
                fault: RowFault::FewCalls { called: calls[row], sites },
            });
        }
        let fewest = calls.into_iter().fold(sites, usize::min);
        let planes = Planes::of(profiles, &varying, fewest < sites, run)?;
        let calls = (2 * fewest <= sites).then(|| bits::plane(profiles, false, run)).transpose()?;
        Tally { calls, ..Tally::new(planes, Scale::Over(1.0), plan) }.solve(plan, run)
    })
}

pub(super) fn snps(sequences: &Strings, min_called: f64, job: Job) -> Result<Tree, Error> {
    // The four bases differ in two bits only, so they take two planes.
    let mut bases = [0u8; 256];
    for (letter, code) in b"ACGT".iter().zip(4..) {
        (bases[*letter as usize], bases[letter.to_ascii_lowercase() as usize]) = (code, code);
    }
    let base = |letter: char| bases.get(letter as usize).copied().unwrap_or(0);
    let (table, sites) = mismatches::table(sequences, |sequence| sequence.chars().map(base))?;
    alleles(Points::new(&table, sites)?, min_called, job)
}
