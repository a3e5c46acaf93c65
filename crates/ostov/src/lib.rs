//! Clustering by exact minimum spanning tree.
