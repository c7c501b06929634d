//! Readers for Tiled and LDtk files.
