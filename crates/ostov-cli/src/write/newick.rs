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

/// What is left to write. A dendrogram can be as deep as it has items, too deep for recursion.
enum Step {
    Subtree(usize),
    Length(f64),
    Mark(u8),
}

pub fn write(tree: &Tree, ids: Option<&Ids>, out: &mut Sink) -> io::Result<()> {
    let Dendrogram { children, roots } = Dendrogram::of(tree);
    let merge_of = |node: usize| node.checked_sub(tree.items());
    let height = |node| merge_of(node).map_or(0.0, |merge| tree.edges()[merge].weight / 2.0);
    let mut steps = Vec::new();
    for root in roots {
        steps.push(Step::Subtree(root));
        while let Some(step) = steps.pop() {
            match step {
                Step::Subtree(node) => match (merge_of(node), ids) {
                    (Some(merge), _) => {
                        out.write_all(b"(")?;
                        let [first, second] = children[merge];
                        for (child, mark) in [(second, b')'), (first, b',')] {
                            let length = Step::Length(height(node) - height(child));
                            steps.extend([Step::Mark(mark), length, Step::Subtree(child)]);
                        }
                    }
                    (None, Some(ids)) => write_label(ids.get(node), out)?,
                    (None, None) => out.write_all(itoa::Buffer::new().format(node).as_bytes())?,
                },
                Step::Length(length) => {
                    out.write_all(b":")?;
                    out.write_all(zmij::Buffer::new().format(length).as_bytes())?;
                }
                Step::Mark(mark) => out.write_all(&[mark])?,
            }
        }
        out.write_all(b";\n")?;
    }
    Ok(())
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
        let children = merges.collect();
        let roots = (0..ancestor.len()).filter(|&node| ancestor[node] == node).collect();
        Self { children, roots }
    }
}
