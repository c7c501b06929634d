//! The pound's pets, stored in SQLite or PostgreSQL.
//!
//! [`Pound`] holds what each request means. The databases behind it only read and write rows.

mod edit;
mod error;
mod location;
mod postgres;
mod pound;
mod record;
mod sql;
mod sqlite;
mod store;

pub use edit::{Action, Posted, Writer};
pub use error::Error;
pub use location::Location;
pub use pound::{Listing, Pound};
pub use record::{Egg, Id, MAX_ID, Record, Sighting, Written};
pub use store::Filter;
