//! Text that is safe to show.

mod password;
mod printable;
mod visible;

pub use password::holds_password;
pub use printable::{printable, printable_lines};
pub use visible::is_visible;
