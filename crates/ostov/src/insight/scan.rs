//! The cuts worth considering: those that hold over a wide range of thresholds.
//!
//! A few outliers make wide gaps of their own, and fill the real ones. So a merge counts by the
//! size of its smaller side: a gap needs real merges above it, and reaches down past a few strays.

use crate::Tree;
use crate::sets::Sets;

const MOST_CANDIDATES: usize = 10;
/// A gap is chance if this many of it fit in the range of most weights.
const CHANCE_GAPS: f64 = 50.0;
/// Passing over strays widens a gap, so one is marked only at this many times chance.
const CLEAR: f64 = 10.0;
const MOST_MARKED: usize = 3;

/// A cut worth considering.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// Its number of clusters.
    pub clusters: usize,
    /// How many of those are more than specks: they have at least [`Tree::least_major`] items.
    pub major: usize,
    /// The tightest threshold that gives it.
    pub threshold: f64,
    /// The weight of the next merge, if there is one.
    pub spacing: Option<f64>,
    /// From the threshold to the spacing.
    pub gap: Option<f64>,
    /// The same, if the last few strays to join are not counted. Cuts are ranked by this. One
    /// that only sets outliers or parts apart has none.
    pub clear_gap: Option<f64>,
    /// The size of its largest cluster.
    pub largest: usize,
    /// Its number of clusters of one item.
    pub singletons: usize,
    /// Whether its clear gap is among the widest.
    pub is_widest: bool,
}

/// The clusters before a merge.
#[derive(Clone, Copy)]
struct Stage {
    major: u32,
    largest: u32,
    singletons: u32,
    /// The sum of the smaller sides of the merges so far.
    joined: usize,
}

impl Tree {
    /// The fewest items in a cluster that [`Tree::scan`] does not take for outliers: 0.5% of them
    /// all or 5, whichever is more, but no more than a tenth. From eight items on, it is at least 2.
    pub fn least_major(&self) -> usize {
        (self.items / 200).max(5).min(self.items / 10).max(1 + usize::from(self.items >= 8))
    }

    /// Up to ten cuts worth considering, by rising number of clusters. A forest's parts come first.
    pub fn scan(&self) -> Vec<Candidate> {
        let (stages, least) = (self.stages(), self.least_major());
        let distance = |index: usize| self.weighting.distance(self.edges[index].weight);
        let mass = |index: usize| stages[index + 1].joined - stages[index].joined;
        let strays = if least == 1 { 0 } else { (self.items / 50).max(least - 1) };

        if self.edges.is_empty() {
            return Vec::new();
        }
        let chance = (distance(self.edges.len() * 9 / 10) - distance(0)) / CHANCE_GAPS;

        // So many items are no outliers, even where they are too few to be major.
        let group = (self.items.isqrt() / 2).max(5);

        // Each gap as the edges at its two ends.
        let (mut gaps, mut floor) = (Vec::new(), 0);
        for next in 1..self.edges.len() {
            if mass(next - 1) >= least {
                floor = next - 1;
            }
            while stages[next].joined - stages[floor + 1].joined > strays {
                floor += 1;
            }
            let above = stages[self.edges.len()].joined - stages[next].joined;
            let gap = distance(next) - distance(next - 1);
            // Short of a major merge, it takes a group too large for outliers, or many small
            // clusters still to come, as among duplicates.
            let is_real = mass(next) >= group || above > strays.max(self.items / 10);
            if gap > 0.0 && mass(next) >= least {
                gaps.push((floor, next));
            } else if gap > chance && is_real {
                gaps.push((next - 1, next));
            }
        }

        let width = |&(floor, next): &(usize, usize)| distance(next) - distance(floor);
        let mut chosen = Vec::new();
        while let Some(best) = gaps.iter().copied().max_by(|a, b| width(a).total_cmp(&width(b))) {
            chosen.push(best);
            gaps.retain(|&(floor, next)| {
                chosen.len() < MOST_CANDIDATES && (next <= best.0 || floor >= best.1)
            });
        }
        let candidate = |(rank, gap): (usize, &(usize, usize))| Candidate {
            clear_gap: Some(width(gap)),
            is_widest: rank < MOST_MARKED
                && 2.0 * width(gap) >= width(&chosen[0])
                && width(gap) > CLEAR * chance,
            ..self.candidate(gap.1, stages[gap.1])
        };
        let mut candidates: Vec<_> = chosen.iter().enumerate().map(candidate).collect();
        // The widest plain gap and a forest's parts are always listed, though never marked for that.
        let plain =
            (1..self.edges.len()).map(|next| (next - 1, next)).filter(|gap| width(gap) > 0.0);
        let widest = plain.max_by(|a, b| width(a).total_cmp(&width(b))).map(|gap| gap.1);
        let always = [widest, Some(self.edges.len()).filter(|_| self.parts() > 1)];
        for kept in always.into_iter().flatten() {
            if candidates.iter().all(|candidate| candidate.clusters != self.items - kept) {
                candidates.insert(0, self.candidate(kept, stages[kept]));
            }
            candidates.truncate(MOST_CANDIDATES);
        }
        candidates.sort_unstable_by_key(|candidate| candidate.clusters);
        candidates
    }

    fn candidate(&self, kept: usize, stage: Stage) -> Candidate {
        let (threshold, spacing) =
            (self.edges[kept - 1].weight, self.edges.get(kept).map(|edge| edge.weight));
        Candidate {
            clusters: self.items - kept,
            major: stage.major as usize,
            threshold,
            spacing,
            gap: spacing.map(|spacing| (spacing - threshold).abs()),
            clear_gap: None,
            largest: stage.largest as usize,
            singletons: stage.singletons as usize,
            is_widest: false,
        }
    }

    /// The stage before each merge, and after the last.
    fn stages(&self) -> Vec<Stage> {
        let (mut sets, least) = (Sets::new(self.items), self.least_major());
        let is_major = |size: usize| u32::from(size >= least);
        let singletons = self.items as u32;
        let mut stages =
            vec![Stage { major: singletons * is_major(1), largest: 1, singletons, joined: 0 }];
        for (index, edge) in self.edges.iter().enumerate() {
            let [a, b] = [edge.low, edge.high].map(|item| {
                let root = sets.root(item as usize);
                sets.size(root)
            });
            sets.join(edge.rows());
            let last = stages[index];
            stages.push(Stage {
                major: last.major + is_major(a + b) - is_major(a) - is_major(b),
                largest: last.largest.max((a + b) as u32),
                singletons: last.singletons - u32::from(a == 1) - u32::from(b == 1),
                joined: last.joined + a.min(b),
            });
        }
        stages
    }
}
