//! The dendrogram in Newick: a line for each part of the forest.
//!
//! A node stands at half the distance of its merge, so the path between two leaves is as long as
//! the distance at which they join.

use std::io::{self, Write};

use ostov::Tree;

use super::destination::Sink;
use crate::dataset::Ids;

/// The format has no way to write a line break in a label.
pub fn can_hold(letter: char) -> bool {
    !matches!(letter, '\n' | '\r' | '\0')
}

/// Labels are fetched this many at a time, so that their cache misses overlap.
const BATCH: usize = 256;

/// A node of the dendrogram, which is written after its children.
#[derive(Clone, Copy, Default)]
struct Node {
    /// Of a leaf.
    item: Option<u32>,
    /// How many of its ancestors start where it does.
    openings: u32,
    /// Of the branch above it.
    length: f64,
    /// What follows it: a comma, the bracket of its parent, or for a root a semicolon.
    mark: u8,
}

pub fn write(tree: &Tree, ids: Option<&Ids>, out: &mut Sink) -> io::Result<()> {
    for nodes in in_order(tree).chunks(BATCH) {
        let labels = Vec::from_iter(nodes.iter().map(|node| Some(ids?.get(node.item? as usize))));
        for (node, label) in nodes.iter().zip(labels) {
            if let Some(item) = node.item {
                (0..node.openings).try_for_each(|_| out.write_all(b"("))?;
                match label {
                    Some(label) => write_label(label, out)?,
                    None => out.write_all(itoa::Buffer::new().format(item).as_bytes())?,
                }
            }
            if node.mark == b';' {
                out.write_all(b";\n")?;
            } else {
                out.write_all(b":")?;
                out.write_all(zmij::Buffer::new().format(node.length).as_bytes())?;
                out.write_all(&[node.mark])?;
            }
        }
    }
    Ok(())
}

/// Each node's place follows from its parent's and from sizes. Walking down to it instead would
/// wait for memory at every step.
fn in_order(tree: &Tree) -> Vec<Node> {
    let Dendrogram { children, sizes, roots } = Dendrogram::of(tree);
    let merge_of = |node: usize| node.checked_sub(tree.items());
    let height = |node| merge_of(node).map_or(0.0, |merge| tree.edges()[merge].weight / 2.0);
    let item = |node| merge_of(node).is_none().then_some(node as u32);
    let mut nodes = vec![Node::default(); sizes.len()];
    // Of each merge, where its text ends and how many brackets open where it starts.
    let mut spans = vec![(0, 0); children.len()];
    let mut put = |spans: &mut [(u32, u32)], node, end: u32, openings, length, mark| {
        nodes[end as usize - 1] = Node { item: item(node), openings, length, mark };
        if let Some(merge) = merge_of(node) {
            spans[merge] = (end, openings);
        }
    };
    let mut end = 0;
    for root in roots {
        end += sizes[root];
        put(&mut spans, root, end, 0, 0.0, b';');
    }
    for (merge, &[first, second]) in children.iter().enumerate().rev() {
        let (end, openings) = spans[merge];
        let length = |child| height(tree.items() + merge) - height(child);
        put(&mut spans, first, end - 1 - sizes[second], openings + 1, length(first), b',');
        put(&mut spans, second, end - 1, 0, length(second), b')');
    }
    nodes
}

/// Even `_` needs quotes: bare, it stands for a space.
fn write_label(label: &str, out: &mut Sink) -> io::Result<()> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-');
    if !label.is_empty() && label.bytes().all(is_plain) {
        out.write_all(label.as_bytes())
    } else {
        write!(out, "'{}'", label.replace('\'', "''"))
    }
}

/// Nodes are numbered as in [`Tree::linkage`], which has no answer for a forest: the items, then a
/// merge for each edge.
struct Dendrogram {
    children: Vec<[usize; 2]>,
    /// How many nodes each stands over, itself included.
    sizes: Vec<u32>,
    roots: Vec<usize>,
}

impl Dendrogram {
    fn of(tree: &Tree) -> Self {
        let mut ancestor: Vec<_> = (0..tree.items() + tree.edges().len()).collect();
        let merges = tree.edges().iter().zip(tree.items()..).map(|(edge, merge)| {
            [edge.low, edge.high].map(|item| {
                let mut node = item as usize;
                // Whatever is passed on the way up now lies under this merge.
                loop {
                    match std::mem::replace(&mut ancestor[node], merge) {
                        above if above == node => break node,
                        above => node = above,
                    }
                }
            })
        });
        let children: Vec<[usize; 2]> = merges.collect();
        let mut sizes = vec![1; ancestor.len()];
        for (&[first, second], merge) in children.iter().zip(tree.items()..) {
            sizes[merge] += sizes[first] + sizes[second];
        }
        let roots = (0..ancestor.len()).filter(|&node| ancestor[node] == node).collect();
        Self { children, sizes, roots }
    }
}
