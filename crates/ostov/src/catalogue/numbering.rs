//! Cluster numbers that last.
//!
//! When the clusters change, each old number goes to the new cluster that has most of its items.
//! Of several numbers a cluster keeps the oldest, and the rest are never used again.

use std::cmp::Reverse;
use std::fmt;

use foldhash::HashMap;

use crate::{Cut, Edge, Error, NOISE, Tree};

/// A cut that a [`Catalogue`](crate::Catalogue) keeps up to date.
#[derive(Clone, Debug, PartialEq)]
pub struct Numbering {
    pub(super) cut: Cut,
    pub(super) min_size: usize,
    pub(super) numbers: Vec<i32>,
    /// Every number below this has been used.
    pub(super) next: i32,
}

/// Something that new items did to a cluster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The cluster's number.
    pub cluster: i32,
    /// Its size now.
    pub size: usize,
    /// How many of those items are new.
    pub added: usize,
    /// What happened.
    pub event: Event,
}

/// What happened to a cluster. Under a threshold, clusters only appear, grow and merge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// It is made of new items, and of any that were noise.
    New,
    /// It gained items.
    Grew,
    /// It lost items, and gained none.
    Shrank,
    /// It took in another, whose number is retired.
    Merged {
        /// That number.
        absorbed: i32,
        /// The new item nearest to that cluster on the tree's path between the two, if any is new.
        bridge: Option<usize>,
    },
    /// It is new, and broke away from another.
    Split {
        /// The number of the cluster that most of its old items were in.
        from: i32,
    },
    /// All its items are noise now, and its number is retired.
    Dissolved,
}

impl Event {
    /// Its name in a log, the other cluster that it involves, and the row of its bridge.
    pub fn fields(self) -> (&'static str, Option<i32>, Option<usize>) {
        match self {
            Self::New => ("new", None, None),
            Self::Grew => ("grew", None, None),
            Self::Shrank => ("shrank", None, None),
            Self::Merged { absorbed, bridge } => ("merged", Some(absorbed), bridge),
            Self::Split { from } => ("split", Some(from), None),
            Self::Dissolved => ("dissolved", None, None),
        }
    }
}

/// The cut's name in a log, such as `threshold=4`.
impl fmt::Display for Numbering {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.cut {
            Cut::Clusters(clusters) => write!(out, "n_clusters={clusters}"),
            Cut::Threshold(threshold) => write!(out, "threshold={threshold}"),
            Cut::Genie { clusters, gini_threshold } => {
                write!(out, "n_clusters={clusters}, gini_threshold={gini_threshold}")
            }
            Cut::Hdbscan(hdbscan) => write!(out, "min_cluster_size={}", hdbscan.min_cluster_size),
        }?;
        if self.min_size > 1 { write!(out, ", min_size={}", self.min_size) } else { Ok(()) }
    }
}

impl Numbering {
    pub(super) fn new(tree: &Tree, cut: Cut, min_size: usize) -> Result<Self, Error> {
        let clustering = tree.cut(cut)?.min_size(min_size);
        Ok(Self {
            cut,
            min_size,
            numbers: clustering.labels().to_vec(),
            next: clustering.clusters() as i32,
        })
    }

    /// The rule.
    pub fn cut(&self) -> Cut {
        self.cut
    }

    /// Clusters of fewer items than this are noise.
    pub fn min_size(&self) -> usize {
        self.min_size
    }

    /// Each item's cluster number, or [`NOISE`].
    pub fn numbers(&self) -> &[i32] {
        &self.numbers
    }

    /// The numbering of a `tree` that has grown, and what changed, in order of first row.
    pub(super) fn renewed(&self, tree: &Tree) -> Result<(Self, Vec<Change>), Error> {
        let unfit =
            |cause| Error::CutNoLongerFits { cut: self.to_string(), cause: Box::new(cause) };
        let clustering = tree.cut(self.cut).map_err(unfit)?.min_size(self.min_size);
        let (labels, known) = (clustering.labels(), self.numbers.len());
        let mut clusters = vec![Cluster::default(); clustering.clusters()];
        let mut changes = Vec::new();
        for shares in shares(&self.numbers, labels).chunk_by(|a, b| a.number == b.number) {
            let placed = || shares.iter().filter(|share| share.label != NOISE);
            let Some(heir) = placed().max_by_key(|share| share.claim()) else {
                changes.push(Change {
                    cluster: shares[0].number,
                    size: 0,
                    added: 0,
                    event: Event::Dissolved,
                });
                continue;
            };
            clusters[heir.label as usize]
                .inherited
                .push(Share { whole: shares.iter().map(|share| share.count).sum(), ..*heir });
            for share in placed() {
                let source = &mut clusters[share.label as usize].source;
                *source = source.iter().copied().chain([*share]).max_by_key(Share::claim);
            }
        }
        for (row, &label) in labels.iter().enumerate().filter(|(_, label)| **label != NOISE) {
            clusters[label as usize].size += 1;
            clusters[label as usize].added += usize::from(row >= known);
        }

        let bridges = bridges(tree, labels, known, &clusters);
        let (mut numbers, mut next) = (Vec::new(), self.next);
        for Cluster { inherited, source, size, added } in clusters {
            let cluster = inherited.first().map_or(next, |oldest| oldest.number);
            let mut note = |event| changes.push(Change { cluster, size, added, event });
            match &inherited[..] {
                [] => {
                    next =
                        next.checked_add(1).ok_or(Error::TooManyItems { items: next as usize })?;
                    note(source.map_or(Event::New, |source| Event::Split { from: source.number }));
                }
                [kept] if kept.count < size => note(Event::Grew),
                [kept] if kept.count < kept.whole => note(Event::Shrank),
                [_] => {}
                [_, others @ ..] => others.iter().for_each(|other| {
                    note(Event::Merged { absorbed: other.number, bridge: bridges[other.first] });
                }),
            }
            numbers.push(cluster);
        }
        let number = |&label: &i32| if label == NOISE { NOISE } else { numbers[label as usize] };
        Ok((Self { numbers: labels.iter().map(number).collect(), next, ..*self }, changes))
    }
}

/// The items of an old cluster that have one new label.
#[derive(Clone, Copy)]
struct Share {
    number: i32,
    label: i32,
    count: usize,
    /// The size of the old cluster, once this share is known to inherit its number.
    whole: usize,
    /// The first of their rows.
    first: usize,
}

impl Share {
    fn claim(&self) -> impl Ord + use<> {
        (self.count, Reverse(self.first))
    }
}

#[derive(Clone, Default)]
struct Cluster {
    /// The old clusters whose numbers come to it, the oldest first.
    inherited: Vec<Share>,
    /// Its largest share of any.
    source: Option<Share>,
    size: usize,
    added: usize,
}

/// In order of number.
fn shares(numbers: &[i32], labels: &[i32]) -> Vec<Share> {
    let (mut shares, mut places) = (Vec::<Share>::new(), HashMap::default());
    // Most labels have one share, so each one's latest spares nearly every look-up.
    let mut latest = vec![usize::MAX; labels.iter().max().map_or(0, |&most| (most + 2) as usize)];
    let pairs = numbers.iter().zip(labels).enumerate();
    for (first, (&number, &label)) in pairs.filter(|(_, (number, _))| **number != NOISE) {
        let place = &mut latest[(label + 1) as usize];
        if shares.get(*place).is_none_or(|share| share.number != number) {
            *place = *places.entry((number, label)).or_insert(shares.len());
            shares.resize(
                shares.len().max(*place + 1),
                Share { number, label, count: 0, whole: 0, first },
            );
        }
        shares[*place].count += 1;
    }
    shares.sort_unstable_by_key(|share| (share.number, share.first));
    shares
}

/// For each item of a merged cluster, the last new item on the way to it from the oldest part.
fn bridges(tree: &Tree, labels: &[i32], known: usize, clusters: &[Cluster]) -> Vec<Option<usize>> {
    let merged = clusters.iter().filter(|cluster| cluster.inherited.len() > 1);
    let starts: Vec<_> = merged.map(|cluster| cluster.inherited[0].first).collect();
    if starts.is_empty() {
        return Vec::new();
    }
    let mut bridges = vec![None; labels.len()];
    let is_merged = Vec::from_iter(clusters.iter().map(|cluster| cluster.inherited.len() > 1));
    let is_inner = |edge: &Edge| {
        let label = labels[edge.low as usize];
        is_merged.get(label as usize) == Some(&true) && label == labels[edge.high as usize]
    };
    for visit in tree.walk(starts, is_inner) {
        let before = visit.from.and_then(|(parent, _)| bridges[parent]);
        bridges[visit.item] = Some(visit.item).filter(|&item| item >= known).or(before);
    }
    bridges
}
