//! Cells, pixels, keys and sound in a terminal.
