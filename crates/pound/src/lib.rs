//! The pound's pets, stored in SQLite or PostgreSQL.
//!
//! [`Pound`] holds what each request means. The databases behind it only read and write rows.

mod edit;
mod error;
mod location;
mod name;
mod postgres;
mod pound;
mod receipt;
mod record;
mod sql;
mod sqlite;
mod store;

pub use edit::{Caller, PetAction, PetPatch};
pub use error::Error;
pub use location::Location;
pub use pound::{Listing, Pound};
pub use receipt::WriteKey;
pub use record::{Egg, Id, MAX_ID, PetSnapshot, Record, Written};
pub use store::Filter;
