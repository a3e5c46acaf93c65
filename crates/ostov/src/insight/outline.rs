//! A line about each cluster.

use crate::{Edge, Error, Tree};

/// What a tree tells about one cluster.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// Its label.
    pub label: i32,
    /// Its number of items.
    pub size: usize,
    /// The row in its middle: the one with the least total path to the others.
    pub representative: usize,
    /// The weight of its weakest inner edge, unless it has none.
    pub longest_edge: Option<f64>,
    /// The nearest item outside it, unless no edge leads out.
    pub nearest: Option<Neighbour>,
}

/// The nearest item outside a cluster.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Neighbour {
    /// That item's label, which can be [`NOISE`](crate::NOISE).
    pub label: i32,
    /// The weight of the edge to it.
    pub distance: f64,
    /// The row inside the cluster, and that item's.
    pub pair: (usize, usize),
}

impl Tree {
    /// Outlines the clusters that some `labels` of this tree's items make, in order of label.
    /// A negative label is noise.
    ///
    /// # Errors
    /// [`Error::WrongCount`] unless there is a label for each item.
    pub fn outlines(&self, labels: &[i32]) -> Result<Vec<Outline>, Error> {
        if labels.len() != self.items {
            return Err(Error::WrongCount {
                what: "labels",
                count: labels.len(),
                items: self.items,
            });
        }
        let (mut outlines, mut numbers) = (Vec::new(), foldhash::HashMap::default());
        let number = |(item, &label): (usize, &i32)| {
            let new =
                Outline { label, size: 0, representative: item, longest_edge: None, nearest: None };
            let number = *numbers.entry(label).or_insert(outlines.len());
            outlines.resize(outlines.len().max(number + 1), new);
            outlines[number].size += 1;
            number
        };
        let numbers: Vec<_> = labels.iter().enumerate().map(number).collect();

        let is_inner = |edge: &Edge| labels[edge.low as usize] == labels[edge.high as usize];
        for edge in &self.edges {
            let (low, high) = edge.rows();
            for pair in [(low, high), (high, low)] {
                let outline = &mut outlines[numbers[pair.0]];
                if is_inner(edge) {
                    outline.longest_edge = Some(edge.weight);
                } else {
                    let label = labels[pair.1];
                    outline.nearest.get_or_insert(Neighbour { label, distance: edge.weight, pair });
                }
            }
        }

        // The middle is the deepest item with more than half of its cluster at or below it.
        let (mut below, mut is_found) = (vec![1; self.items], vec![false; outlines.len()]);
        for visit in self.walk(0..self.items, is_inner).into_iter().rev() {
            let (item, number) = (visit.item, numbers[visit.item]);
            if 2 * below[item] > outlines[number].size
                && !std::mem::replace(&mut is_found[number], true)
            {
                outlines[number].representative = item;
            }
            if let Some((parent, _)) = visit.from {
                below[parent] += below[item];
            }
        }
        outlines.retain(|outline| outline.label >= 0);
        outlines.sort_unstable_by_key(|outline| outline.label);
        Ok(outlines)
    }
}
