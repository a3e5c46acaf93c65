//! Edge lists and matrices that are easily misread.
