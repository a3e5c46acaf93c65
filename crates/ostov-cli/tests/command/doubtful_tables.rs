//! Tables that are easily misread.
