//! The tree as a dendrogram.

use crate::sets::Sets;
use crate::{Error, Tree};

impl Tree {
    /// The single-linkage dendrogram as SciPy's linkage matrix.
    ///
    /// Row `i` makes cluster `items + i`. It holds the two clusters joined, the lower first, their
    /// distance, and the number of items in both.
    ///
    /// # Errors
    /// [`Error::Disconnected`] for a forest, and [`Error::Similarities`].
    pub fn linkage(&self) -> Result<Vec<[f64; 4]>, Error> {
        if self.weighting.similarity {
            return Err(Error::Similarities);
        }
        self.kept_edges(1)?;
        let mut sets = Sets::new(self.items);
        let mut cluster_of_root: Vec<u32> = (0..self.items as u32).collect();
        let merges = self.edges.iter().zip(self.items as u32..).map(|(edge, cluster)| {
            let (kept, absorbed) = sets.join(edge.rows()).expect("a tree has no cycle");
            let a = std::mem::replace(&mut cluster_of_root[kept], cluster);
            let b = cluster_of_root[absorbed];
            [a.min(b).into(), a.max(b).into(), edge.weight, sets.size(kept) as f64]
        });
        Ok(merges.collect())
    }
}
