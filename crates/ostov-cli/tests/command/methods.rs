//! Genie, HDBSCAN and least sizes.
