//! What can be a pet's name.

use crate::Error;
use crate::error::Result;

pub(crate) fn check(name: &str) -> Result<()> {
    if text::is_visible(name) { Ok(()) } else { Err(Error::Nameless) }
}
