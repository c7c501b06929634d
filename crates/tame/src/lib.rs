//! The creature-collecting game's two faces: full screen and plain lines.
