//! Connects to PostgreSQL with the settings that `psql` takes, as libpq's manual describes them.
//!
//! A setting is obeyed or refused, unless it could make no difference. No message holds a password.

mod connector;
mod error;
mod hosts;
mod login;
mod password_file;
mod settings;
mod socket;
mod tls;

pub use connector::{Connection, Connector};
pub use error::Error;
pub use settings::Settings;
