//! A small synthesizer for music and sound effects.
