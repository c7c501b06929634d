//! Save files in the classic layout.
