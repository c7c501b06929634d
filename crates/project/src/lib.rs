//! A game's named files, from a disk, from memory or from a zip.
//!
//! An [`Origin`] says where a game is. Opening it gives a [`Project`], through which every file is
//! found and read, each only when it is asked for. No path leads out of a game's project.

mod disk;
mod error;
mod origin;
mod path;
mod project;
mod store;
mod zip;

pub use disk::{read_file, read_stream};
pub use error::{FileError, OpenError};
pub use origin::{MAIN_FILE, OpenedGame, Origin};
pub use path::join;
pub use project::{Project, ProjectFile};
pub use store::MemoryFiles;
pub use zip::ZipError;

/// The most that one file may hold. A zip is one file too.
pub const FILE_BYTES: u64 = 64 << 20;
/// The most that is read from a project, and that a zip may unpack to.
pub const TOTAL_BYTES: u64 = 16 * FILE_BYTES;
