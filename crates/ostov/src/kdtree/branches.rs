//! The nodes above the twigs: the binary splits between cells, gathered eight to a node.

use fearless_simd::dispatch;

use super::cells::Cell;
use super::{KdTree, Node};
use crate::kernel::lanes::{LANES, Lanes, span};
use crate::run::Run;

pub(super) fn join(tree: &mut KdTree, cells: &[Cell], run: &Run) {
    // Subtrees still waiting for their sibling: their depth, and their nodes without a parent.
    let mut waiting: Vec<(u32, Vec<usize>)> = Vec::new();
    let mut next_twig = 0;
    for cell in cells {
        let mut depth = cell.depth;
        let mut high: Vec<_> = (next_twig..next_twig + cell.twigs()).collect();
        next_twig += cell.twigs();
        while let Some((_, mut low)) = waiting.pop_if(|(sibling, _)| *sibling == depth) {
            while low.len() + high.len() > LANES {
                let larger = if low.len() > high.len() { &mut low } else { &mut high };
                *larger = vec![add_parent(tree, larger, run)];
            }
            low.append(&mut high);
            (high, depth) = (low, depth - 1);
        }
        waiting.push((depth, high));
    }
    add_parent(tree, &waiting[0].1, run);
}

fn add_parent(tree: &mut KdTree, children: &[usize], run: &Run) -> usize {
    let (index, columns) = (tree.nodes.len(), tree.columns);
    let mut node = Node { len: children.len() as u32, ..Node::EMPTY };
    let (lower, own) = tree.boxes.split_at_mut(index * columns);
    for (lane, &child) in children.iter().enumerate() {
        tree.nodes[child].parent_slot = (index * LANES + lane) as u32;
        node.children[lane] = child as u32;
        node.lowest_rows[lane] = tree.nodes[child].lowest_rows.into_iter().fold(u32::MAX, u32::min);
        for (sides, inner) in own[..columns].iter_mut().zip(&lower[child * columns..]) {
            let inner = inner.iter().map(|side| &side.0);
            set_box(sides, lane, dispatch!(run.level, simd => span(simd, inner)));
        }
    }
    tree.nodes.push(node);
    index
}

#[inline(always)]
pub(super) fn set_box(sides: &mut [Lanes; 2], lane: usize, span: (f64, f64)) {
    (sides[0].0[lane], sides[1].0[lane]) = span;
}
