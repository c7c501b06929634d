//! Tells a database that says no from one that is away.

use tokio_postgres::error::{DbError, SqlState};

use crate::Error;

/// Whether the server, or a pooler before it, admits no more connections.
pub(super) fn is_connection_limit(refusal: &DbError) -> bool {
    // PgBouncer gives one code to all of its errors.
    *refusal.code() == SqlState::TOO_MANY_CONNECTIONS
        || ["no more connections allowed", "client connections exceeded"]
            .iter()
            .any(|words| refusal.message().starts_with(words))
}

fn explain(error: &dyn std::error::Error, refusal: Option<&DbError>) -> Error {
    let away = Error::database(error);
    let Some(refusal) = refusal else { return away };
    let reason = match *refusal.code() {
        _ if is_connection_limit(refusal) => "the database has reached its limit of connections",
        SqlState::UNTRANSLATABLE_CHARACTER => return Error::Unstorable { field: "name" },
        SqlState::INVALID_PASSWORD | SqlState::INVALID_AUTHORIZATION_SPECIFICATION => {
            "the database refuses the pound's login"
        }
        SqlState::INSUFFICIENT_PRIVILEGE => "the pound's role in the database lacks a right",
        SqlState::READ_ONLY_SQL_TRANSACTION => "the database is read-only",
        SqlState::DISK_FULL => "the database's disk is full",
        _ => return away,
    };
    Error::Refused { reason, cause: away.to_string() }
}

impl Error {
    /// For text other than a pet's name.
    pub(super) fn in_field(self, field: &'static str) -> Self {
        match self {
            Self::Unstorable { .. } => Self::Unstorable { field },
            other => other,
        }
    }
}

impl From<tokio_postgres::Error> for Error {
    fn from(error: tokio_postgres::Error) -> Self {
        match error.as_db_error() {
            Some(refusal) => explain(refusal, Some(refusal)),
            None => Self::database(&error),
        }
    }
}

impl From<pg_connect::Error> for Error {
    fn from(error: pg_connect::Error) -> Self {
        explain(&error, error.refusal())
    }
}
