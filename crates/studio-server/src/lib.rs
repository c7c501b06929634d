//! What `broodling edit` serves: the studio's page, a game's folder and its earlier versions.
//!
//! It knows nothing of what is in a game's files, since the loader and the edits run in the page.
//! `web/src/studio/folder/served.ts` is the other end.

mod bundle;
mod folder;
mod history;
mod listing;
mod page;
mod routes;
mod token;
mod writing;

pub use folder::Folder;
pub use page::Page;
pub use routes::routes;
pub use token::Token;

/// A name for these bytes, which is the same in every run.
fn digest(bytes: &[u8]) -> String {
    format!("{:032x}", xxhash_rust::xxh3::xxh3_128(bytes))
}
