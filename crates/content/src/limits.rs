//! What a game may ask for. Past any of these it is refused.
//! The limits on the sizes of files are in `project`.

pub(crate) const NESTING: usize = 64;
pub const LEVEL_CELLS: u64 = 16_000_000;
pub(crate) const LEVEL_SIDE: u64 = sim::game::MAX_PIXELS as u64;
pub(crate) const LIVE_OBJECTS: usize = sim::game::MAX_LIVE_OBJECTS;
pub(crate) const IMAGE_SIDE: u32 = 8192;
pub(crate) const IMAGE_REFERENCES: usize = 16;
pub(crate) const FONT_BYTES: usize = 20 << 20;
pub(crate) const BACKDROPS: usize = 64;
pub(crate) const BEHAVIOURS_AT_ONCE: usize = 64;
/// Of an id, a path or a label, in bytes. Each may be copied once for every object.
pub(crate) const NAME_BYTES: usize = 1024;
pub(crate) const CHOICES: usize = 256;
pub(crate) const EXPRESSION_CHARACTERS: usize = 1000;
pub(crate) const EXPRESSION_NESTING: usize = 64;
/// Of one object.
pub(crate) const OWN_VARIABLES: usize = 64;
pub(crate) const STATES: usize = 64;
pub(crate) const SCRIPTS: usize = 1000;
pub(crate) const EXITS_OF_A_LEVEL: usize = 256;

// For a whole game, so that a few small files can't unpack into all of memory.
pub(crate) const TOTAL_PIXELS: u64 = 256_000_000;
/// Past this, all of the images are measured before any more is decoded.
pub(crate) const PIXELS_DECODED_AT_ONCE: u64 = TOTAL_PIXELS / 16;
pub(crate) const TOTAL_CELLS: u64 = 16 * LEVEL_CELLS;
pub(crate) const TOTAL_PLACEMENTS: usize = 4_000_000;
/// The rules and tags of all objects, counting those that they inherit.
pub(crate) const TOTAL_INHERITED: usize = 16_000_000;

/// More than this many problems are counted, not listed.
pub(crate) const PROBLEMS: usize = 100_000;
/// Of one image.
pub(crate) const ANIMATIONS: usize = 1000;
