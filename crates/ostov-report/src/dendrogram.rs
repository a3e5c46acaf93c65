//! The single-linkage dendrogram, cut down to a readable number of leaves.

use std::cmp::Reverse;

use ostov::Tree;

use crate::spacing::closest_weight;

/// The highest merges of a tree, and those whose smaller side is largest.
///
/// The highest alone would often show nothing but outliers. Leaf `i` stands at `i` across, and
/// heights are edge weights, so for similarities they fall towards the root. The parts of a forest
/// stand side by side.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Dendrogram {
    /// The lines to draw.
    pub segments: Vec<Segment>,
    /// From left to right.
    pub leaves: Vec<Leaf>,
    /// The height at which the leaves stand.
    pub base: f64,
}

/// A line of a [`Dendrogram`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    /// Each end, across and up.
    pub ends: [[f64; 2]; 2],
    /// The label of the items below it, if they all have the same.
    pub label: Option<i32>,
}

/// A branch of a [`Dendrogram`] that is not drawn in more detail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leaf {
    /// How many items it holds.
    pub size: usize,
    /// The first of their rows.
    pub row: usize,
    /// Their label, if they all have the same.
    pub label: Option<i32>,
}

/// An item, or a merge of two earlier nodes.
#[derive(Clone, Copy)]
struct Node {
    size: u32,
    row: u32,
    label: Option<i32>,
}

/// What is drawn below a node, and where its stem starts.
struct Branch {
    drawing: Dendrogram,
    stem: [f64; 2],
}

impl Dendrogram {
    /// A dendrogram of at most `most_leaves` leaves, or 2 if that is more. 40 suit a page's width.
    ///
    /// # Panics
    /// If there is not one label for each item.
    pub fn new(tree: &Tree, labels: &[i32], most_leaves: usize) -> Self {
        assert_eq!(labels.len(), tree.items(), "there must be one label for each item");
        let (items, edges) = (tree.items(), tree.edges());
        let base = closest_weight(tree);
        let (nodes, sides, mut roots) = merge_all(tree, labels);

        let most_leaves = most_leaves.max(2);
        roots.sort_by_key(|&root| Reverse(nodes[root].size));
        if items > most_leaves {
            roots.truncate(if edges.is_empty() { most_leaves } else { most_leaves / 2 });
        }
        let is_shown = choose(&nodes, &sides, &roots, most_leaves - roots.len());

        let mut branches: Vec<Option<Box<Branch>>> = nodes.iter().map(|_| None).collect();
        let or_leaf = |branch: Option<Box<Branch>>, Node { size, row, label }| {
            let leaves = vec![Leaf { size: size as usize, row: row as usize, label }];
            let leaf = || Branch { drawing: Self { leaves, ..Self::default() }, stem: [0.0, base] };
            branch.map_or_else(leaf, |branch| *branch)
        };
        for (merge, sides) in sides.iter().enumerate() {
            let below = sides.map(|side| (branches[side as usize].take(), nodes[side as usize]));
            branches[items + merge] = if is_shown[merge] {
                let (mut drawing, height) = (Self::default(), edges[merge].weight);
                let ends = below.map(|(branch, node)| {
                    drawing.append(or_leaf(branch, node), height, node.label)
                });
                drawing.segments.push(Segment { ends, label: nodes[items + merge].label });
                Some(Box::new(Branch { drawing, stem: [ends[0][0].midpoint(ends[1][0]), height] }))
            } else {
                below.into_iter().find_map(|(branch, _)| branch)
            };
        }
        let mut whole = Self { base, ..Self::default() };
        for root in roots {
            let height = root.checked_sub(items).map_or(base, |merge| edges[merge].weight);
            whole.append(or_leaf(branches[root].take(), nodes[root]), height, nodes[root].label);
        }
        whole
    }

    /// Puts a branch on the right, with a stem up to `height`, and returns the stem's top.
    fn append(&mut self, branch: Branch, height: f64, label: Option<i32>) -> [f64; 2] {
        let Branch { mut drawing, stem } = branch;
        let (shift, top) = (self.leaves.len() as f64, [stem[0], height]);
        drawing.segments.extend((top != stem).then_some(Segment { ends: [stem, top], label }));
        for Segment { ends, label } in drawing.segments {
            self.segments.push(Segment { ends: ends.map(|[x, y]| [x + shift, y]), label });
        }
        self.leaves.extend(drawing.leaves);
        [top[0] + shift, height]
    }
}

/// The items and then the merges; the sides of each merge, the larger first; and the roots.
/// Unlike [`Tree::linkage`], it takes forests and similarities.
fn merge_all(tree: &Tree, labels: &[i32]) -> (Vec<Node>, Vec<[u32; 2]>, Vec<usize>) {
    let item = |(&label, row)| Node { size: 1, row, label: Some(label) };
    let mut nodes: Vec<_> = labels.iter().zip(0..).map(item).collect();
    let mut above: Vec<u32> = (0..(tree.items() + tree.edges().len()) as u32).collect();
    let mut all_sides = Vec::with_capacity(tree.edges().len());
    for edge in tree.edges() {
        let mut sides = [edge.low, edge.high].map(|mut node| {
            while above[node as usize] != node {
                above[node as usize] = above[above[node as usize] as usize];
                node = above[node as usize];
            }
            above[node as usize] = nodes.len() as u32;
            node
        });
        sides.sort_by_key(|&side| Reverse(nodes[side as usize].size));
        let [a, b] = sides.map(|side| nodes[side as usize]);
        let label = a.label.filter(|_| a.label == b.label);
        nodes.push(Node { size: a.size + b.size, row: a.row.min(b.row), label });
        all_sides.push(sides);
    }
    let roots = (0..above.len()).filter(|&node| above[node] as usize == node).collect();
    (nodes, all_sides, roots)
}

/// Picks `count` of the merges under the `roots`. Where two are picked, so is the merge that joins
/// them, since it is higher than both and its smaller side is larger.
fn choose(nodes: &[Node], sides: &[[u32; 2]], roots: &[usize], count: usize) -> Vec<bool> {
    let items = nodes.len() - sides.len();
    let mut is_under = vec![false; nodes.len()];
    roots.iter().for_each(|&root| is_under[root] = true);
    let mut merges = Vec::new();
    for (merge, sides) in sides.iter().enumerate().rev() {
        if is_under[items + merge] {
            sides.iter().for_each(|&side| is_under[side as usize] = true);
            merges.push((nodes[sides[1] as usize].size, merge));
        }
    }
    if count < merges.len() {
        let highest = count.div_ceil(2);
        merges[highest..].select_nth_unstable_by_key(count - highest, |&merge| Reverse(merge));
    }
    let mut is_shown = vec![false; sides.len()];
    merges.iter().take(count).for_each(|&(_, merge)| is_shown[merge] = true);
    is_shown
}
