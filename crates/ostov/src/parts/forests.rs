//! Lists of edges: checked, merged, and made a tree. Between those steps, weights are distances.

use crate::items::check_item_count;
use crate::mst::sparse::{self, implied_items};
use crate::mst::{Job, Plan};
use crate::run::{Cancelled, Run, ranges};
use crate::{Builder, Edge, Error, Graph, MAX_ITEMS, Tree, ValueFault, Weighting};

/// With more items per edge than this, numbering them anew is cheaper than a place for each.
const SPARSE: usize = 32;
const BATCH_EDGES: usize = 1 << 10;

/// What [`check`] makes of a part of an edge list.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Checked {
    /// Those that are wanted and join two items. A similarity is turned into its negative.
    pub edges: Vec<Edge>,
    /// One more than the highest item in any edge, wanted or not.
    pub items: usize,
}

/// Checks a part of an edge list, and applies a `weighting`.
///
/// # Errors
/// If an item number is out of range, or a weight is not finite, which is an [`Error::BadValue`] in
/// column 2.
pub fn check(graph: Graph, weighting: Weighting) -> Result<Checked, Error> {
    let (most, reach) = (graph.items.unwrap_or(MAX_ITEMS), weighting.reach());
    let mut checked = Checked { edges: Vec::with_capacity(graph.edges), items: 0 };
    let (mut batch, mut scratch) = ([Edge::default(); BATCH_EDGES], Vec::new());
    for rows in ranges(graph.edges, BATCH_EDGES) {
        let batch = &mut batch[..rows.len()];
        graph.load(rows.start, weighting.sign(), &mut scratch, batch);
        for (edge, row) in batch.iter().zip(rows) {
            if edge.high as usize >= most || !edge.weight.is_finite() {
                match graph.fault(row) {
                    Some(Error::BadDistance { value, .. }) => {
                        let fault = ValueFault::NotFinite;
                        return Err(Error::BadValue { row, column: 2, value, fault });
                    }
                    Some(error) => return Err(error),
                    None => {}
                }
            }
            checked.items = checked.items.max(edge.high as usize + 1);
            if edge.low != edge.high && edge.weight <= reach {
                checked.edges.push(*edge);
            }
        }
    }
    Ok(checked)
}

/// The number of items of a whole edge list that does not state it, given the most
/// [`items`](Checked::items) of any part and the `rows` of them all.
///
/// # Errors
/// If there are none, or so many that their numbers are more likely ids.
pub fn count_items(items: usize, rows: usize) -> Result<usize, Error> {
    implied_items(items, rows)
}

/// The sorted forest of some `edges`, in memory that follows their number, however high their
/// items'. Of the builder it takes the algorithm, the threads and the progress.
///
/// # Errors
/// If an edge is not a finite distance from a lower row to a higher, or the build is cancelled.
pub fn merge(builder: Builder, mut edges: Vec<Edge>) -> Result<Vec<Edge>, Error> {
    let items = highest(&edges, MAX_ITEMS)? + 1;
    solve(builder.job(None)?, edges.len(), |plan, run| {
        if items <= SPARSE * edges.len() {
            return sparse::forest(&edges, items, plan.algorithm, run);
        }
        let rows = renumber(&mut edges, run);
        let mut forest = sparse::forest(&edges, rows.len().max(1), plan.algorithm, run)?;
        for edge in &mut forest {
            (edge.low, edge.high) = (rows[edge.low as usize], rows[edge.high as usize]);
        }
        Ok(forest)
    })
}

/// The last [`merge`], which gives the tree of so many `items` under a `weighting`.
///
/// # Errors
/// If the number of items is out of range, and as for [`merge`].
pub fn finish(
    builder: Builder,
    items: usize,
    edges: Vec<Edge>,
    weighting: Weighting,
) -> Result<Tree, Error> {
    check_item_count(items)?;
    highest(&edges, items)?;
    let job = builder.weighting(weighting).job(None)?;
    let plan = job.plan;
    let forest =
        solve(job, edges.len(), move |_, run| sparse::forest(&edges, items, plan.algorithm, run))?;
    Ok(plan.tree(items, forest))
}

fn solve(
    job: Job,
    edges: usize,
    forest: impl FnOnce(&Plan, &Run) -> Result<Vec<Edge>, Cancelled> + Send,
) -> Result<Vec<Edge>, Error> {
    let plan = job.plan;
    job.run(sparse::is_brief(edges), |run| Ok(forest(&plan, run)?))
}

/// The highest row in any of the edges, if they are all sound.
fn highest(edges: &[Edge], items: usize) -> Result<usize, Error> {
    edges.iter().enumerate().try_fold(0, |highest, (index, edge)| {
        let (low, high) = edge.rows();
        let is_sound = low < high && high < items && edge.weight.is_finite();
        if is_sound { Ok(high.max(highest)) } else { Err(Error::BadEdge { index }) }
    })
}

/// Numbers the rows that have an edge from 0, in order, and returns them.
fn renumber(edges: &mut [Edge], run: &Run) -> Vec<u32> {
    // Each end's row, above its place.
    const PLACE_BITS: u32 = u64::BITS - MAX_ITEMS.ilog2() - 1;
    let ends = edges.iter().flat_map(|edge| [edge.low, edge.high]).zip(0..);
    let mut ends = Vec::from_iter(ends.map(|(row, place)| u64::from(row) << PLACE_BITS | place));
    run.sort(&mut ends);
    let mut rows = Vec::new();
    for ends in ends.chunk_by(|a, b| a >> PLACE_BITS == b >> PLACE_BITS) {
        for place in ends.iter().map(|end| (end % (1 << PLACE_BITS)) as usize) {
            let Edge { low, high, .. } = &mut edges[place / 2];
            *(if place % 2 == 0 { low } else { high }) = rows.len() as u32;
        }
        rows.push((ends[0] >> PLACE_BITS) as u32);
    }
    rows
}
