//! Standardised Euclidean and Mahalanobis distance: Euclidean, once the spread of the columns is
//! taken out.

use super::Squares;
use crate::mst::{self, Job};
use crate::scaling::{Scaling, Spread, check_resolved};
use crate::{Error, Points, Tree};

pub(super) fn build(points: Points, spread: Spread, job: Job) -> Result<Tree, Error> {
    let (plan, rows, columns) = (job.plan, points.rows(), points.columns());
    job.run(mst::is_brief(rows, columns, Squares::Root, &plan), |run| {
        // One item has no spread, and needs none.
        let scaling = Scaling::fit(points, if rows == 1 { Spread::Standard } else { spread }, run)?;
        let values = scaling.apply(points, run)?;
        check_resolved(
            points,
            mst::span(Points::new(&values, columns)?, Squares::Root, None, &plan, run)?,
        )
    })
}
