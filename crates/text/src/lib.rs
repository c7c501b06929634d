//! Text as people save it, and text that is safe to show.

mod decode;
mod printable;

pub use decode::{DecodeError, decode};
pub use printable::{printable, printable_lines};
