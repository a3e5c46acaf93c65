//! Genie and HDBSCAN against their definitions, on random forests full of ties.

use rand::prelude::*;

use crate::testing::naive;
use crate::{Cut, Edge, Hdbscan, NOISE, Selection, Tree};

/// Items attach to recent ones, so there are clumps at every scale.
fn random_forest(rng: &mut StdRng) -> Tree {
    let items = rng.random_range(1..150u32);
    let (levels, gaps) =
        (*[3.0, 12.0, 1e9].choose(rng).unwrap(), *[0.0, 0.0, 0.04].choose(rng).unwrap());
    let mut names: Vec<_> = (0..items).collect();
    names.shuffle(rng);
    let mut edges = Vec::new();
    for item in 1..items as usize {
        let other = rng.random_range(item.saturating_sub(6)..item);
        let weight = (rng.random::<f64>() * levels + 0.9).floor().powi(2) / levels / levels;
        edges
            .extend((!rng.random_bool(gaps)).then(|| Edge::new(names[item], names[other], weight)));
    }
    Tree::from_edges(items as usize, naive::of_edges(items as usize, edges), None).unwrap()
}

/// Labels in order of first row.
fn number(groups: &[Option<usize>]) -> Vec<i32> {
    let mut seen = Vec::new();
    let mut label = |group| {
        seen.extend((!seen.contains(&group)).then_some(group));
        seen.iter().position(|&known| known == group).unwrap() as i32
    };
    groups.iter().map(|group| group.map_or(NOISE, &mut label)).collect()
}

fn naive_genie(tree: &Tree, clusters: usize, threshold: f64) -> Vec<i32> {
    let mut groups: Vec<_> = (0..tree.items).map(Some).collect();
    for left in (clusters + 1..=tree.items).rev() {
        let size = |group| groups.iter().filter(|&&other| other == group).count();
        let sizes: Vec<_> = (0..tree.items).map(|group| size(Some(group))).collect();
        let present = || sizes.iter().filter(|&&size| size > 0);
        let differences: usize =
            present().flat_map(|a| present().map(|b| a.saturating_sub(*b))).sum();
        let is_unequal = differences as f64 / ((left - 1) * tree.items) as f64 > threshold;
        let ends =
            tree.edges.iter().map(|edge| (groups[edge.low as usize], groups[edge.high as usize]));
        let smaller =
            |(a, b): &(Option<usize>, Option<usize>)| sizes[a.unwrap()].min(sizes[b.unwrap()]);
        let (kept, lost) = ends
            .filter(|(a, b)| a != b)
            .min_by_key(|ends| if is_unequal { smaller(ends) } else { 0 })
            .unwrap();
        groups.iter_mut().filter(|group| **group == lost).for_each(|group| *group = kept);
    }
    number(&groups)
}

#[test]
fn genie_matches_its_definition() {
    let rng = &mut StdRng::seed_from_u64(0);
    for _ in 0..400 {
        let tree = random_forest(rng);
        let clusters = (tree.parts() + rng.random_range(0..12)).min(tree.items);
        let gini_threshold = *[0.0, 0.1, 0.3, 0.5, 0.8, 1.0].choose(rng).unwrap();
        let clustering = tree.cut(Cut::Genie { clusters, gini_threshold }).unwrap();
        assert_eq!(clustering.labels(), naive_genie(&tree, clusters, gini_threshold), "{tree:?}");
    }
}

/// A cluster, found from the top down.
struct Naive {
    members: Vec<usize>,
    birth: f64,
    /// Each item that leaves on its own, and at what weight.
    exits: Vec<(usize, f64)>,
    children: Vec<Naive>,
}

impl Naive {
    fn new(tree: &Tree, members: Vec<usize>, birth: f64, min_size: usize) -> Self {
        let mut levels: Vec<_> =
            tree.edges.iter().map(|edge| edge.weight).filter(|&weight| weight < birth).collect();
        levels
            .extend(Some(birth).filter(|birth| birth.is_infinite() && members.len() == tree.items));
        let (mut staying, mut exits) = (members.clone(), Vec::new());
        for &level in levels.iter().rev() {
            let labels = tree.cut(Cut::Threshold(level.next_down())).unwrap().labels().to_vec();
            staying.sort_by_key(|&item| labels[item]);
            let parts = staying.chunk_by(|&a, &b| labels[a] == labels[b]).map(<[_]>::to_vec);
            let (mut big, small): (Vec<_>, Vec<_>) = parts.partition(|part| part.len() >= min_size);
            exits.extend(small.concat().into_iter().map(|item| (item, level)));
            if big.len() != 1 {
                let children =
                    big.into_iter().map(|part| Self::new(tree, part, level, min_size)).collect();
                return Self { members, birth, exits, children };
            }
            staying = big.remove(0);
        }
        unreachable!("below the lightest edge, every item is on its own")
    }

    /// The densities at which items leave, alone or in a child.
    fn densities(&self) -> impl Iterator<Item = f64> {
        let together =
            self.children.iter().flat_map(|child| child.members.iter().map(|_| child.birth));
        self.exits.iter().map(|exit| exit.1).chain(together).map(f64::recip)
    }

    fn all(&self) -> Vec<&Self> {
        self.children.iter().flat_map(Self::all).chain([self]).collect()
    }

    /// The chosen clusters and their total stability, or `None` if rounding would decide.
    fn choose(&self, hdbscan: Hdbscan, is_root: bool) -> Option<(Vec<&Self>, f64)> {
        let inside: Option<Vec<_>> =
            self.children.iter().map(|child| child.choose(hdbscan, false)).collect();
        let (chosen, stabilities): (Vec<_>, Vec<f64>) = inside?.into_iter().unzip();
        let inside = (chosen.concat(), stabilities.iter().sum::<f64>());
        let own: f64 = self.densities().map(|density| density - self.birth.recip()).sum();
        let may_be_chosen = hdbscan.allow_single_cluster || !is_root;
        let is_better = match hdbscan.cluster_selection_method {
            Selection::Leaf => self.children.is_empty() && !is_root,
            _ if (own - inside.1).abs() < 1e-9 * own => return None,
            _ => {
                may_be_chosen
                    && own >= inside.1
                    && self.members.len() <= hdbscan.max_cluster_size.unwrap_or(usize::MAX)
            }
        };
        let is_close = |cluster: &&Self| cluster.birth < hdbscan.cluster_selection_epsilon;
        let is_promoted = may_be_chosen && inside.0.iter().any(is_close);
        Some(if is_better {
            (vec![self], own)
        } else if is_promoted {
            (vec![self], inside.1)
        } else {
            inside
        })
    }
}

#[test]
fn hdbscan_matches_its_definition() {
    let rng = &mut StdRng::seed_from_u64(1);
    let mut clusters_seen = 0;
    for _ in 0..1500 {
        let tree = random_forest(rng);
        let hdbscan = Hdbscan {
            min_cluster_size: rng.random_range(2..9),
            cluster_selection_method: if rng.random() {
                Selection::Leaf
            } else {
                Selection::ExcessOfMass
            },
            cluster_selection_epsilon: if rng.random_bool(0.3) { rng.random() } else { 0.0 },
            max_cluster_size: rng.random_bool(0.2).then_some(20),
            allow_single_cluster: rng.random(),
        };
        let root =
            Naive::new(&tree, (0..tree.items).collect(), f64::INFINITY, hdbscan.min_cluster_size);
        let Some((chosen, _)) = root.choose(hdbscan, true) else { continue };
        let peak = |cluster: &Naive| cluster.densities().fold(0.0, f64::max);
        let share = |density: f64, peak: f64| if density >= peak { 1.0 } else { density / peak };

        let (mut groups, mut probabilities, mut scores) =
            (vec![None; tree.items], vec![0.0; tree.items], vec![0.0; tree.items]);
        for (index, &cluster) in
            chosen.iter().enumerate().filter(|_| tree.items >= hdbscan.min_cluster_size)
        {
            let reach = match hdbscan.cluster_selection_epsilon {
                _ if !std::ptr::eq(cluster, &root) => 0.0,
                0.0 => peak(cluster).max(f64::MIN_POSITIVE),
                epsilon => epsilon.recip(),
            };
            let exits = cluster.all().into_iter().flat_map(|inner| &inner.exits);
            for &(item, weight) in exits.filter(|exit| exit.1.recip() >= reach) {
                (groups[item], probabilities[item]) =
                    (Some(index), share(weight.recip(), peak(cluster)));
            }
        }
        for cluster in root.all() {
            let peak = cluster.all().into_iter().map(peak).fold(0.0, f64::max);
            cluster
                .exits
                .iter()
                .for_each(|&(item, weight)| scores[item] = 1.0 - share(weight.recip(), peak));
        }

        let found = tree.hdbscan(hdbscan).unwrap();
        assert_eq!(found.clustering().labels(), number(&groups), "{hdbscan:?} {tree:?}");
        assert_eq!((found.probabilities(), found.outlier_scores()), (probabilities, scores));
        let rows = found.condensed_tree();
        let mut ours: Vec<_> = rows
            .iter()
            .filter(|row| row.child >= tree.items)
            .map(|row| (row.size, row.density.to_bits()))
            .collect();
        let mut theirs: Vec<_> = root
            .children
            .iter()
            .flat_map(Naive::all)
            .map(|inner| (inner.members.len(), inner.birth.recip().to_bits()))
            .collect();
        ours.sort_unstable();
        theirs.sort_unstable();
        assert_eq!((ours.len() + tree.items, ours), (rows.len(), theirs));
        clusters_seen += found.clustering().clusters();
    }
    assert!(clusters_seen > 3000);
}
