//! The user's own distance.

use std::ops::Range;

use crate::mst::Job;
use crate::mst::pairs::Triangle;
use crate::{Error, Tree};

/// Writes the distances from a row to the rows from a first one on, up to any that is not finite.
type Fill<'a> = dyn Fn(usize, usize, &mut [f64]) + Sync + 'a;

pub(crate) struct Function<'a> {
    items: usize,
    fill: &'a Fill<'a>,
}

impl Function<'_> {
    pub fn build(items: usize, fill: &Fill, job: Job) -> Result<Tree, Error> {
        let function: &dyn Triangle = &Function { items, fill };
        // A call may take any time, so only a handful of them are brief.
        job.tree(items, 1 << 16, |plan, run| function.solve(plan, run))
    }
}

impl Triangle for Function<'_> {
    fn len(&self) -> usize {
        self.items
    }

    fn stretch(&self) -> usize {
        64
    }

    fn weights<'a>(
        &'a self,
        row: usize,
        columns: Range<usize>,
        out: &'a mut Vec<f64>,
    ) -> &'a [f64] {
        out.resize(columns.len(), 0.0);
        (self.fill)(row, columns.start, out);
        out
    }
}
