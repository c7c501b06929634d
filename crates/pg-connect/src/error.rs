use std::fmt;

use tokio_postgres::error::DbError;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why there is no connection.
#[derive(Debug)]
pub struct Error {
    message: String,
    refusal: Option<Box<DbError>>,
}

impl Error {
    /// The server's own answer, if it gave one.
    pub fn refusal(&self) -> Option<&DbError> {
        self.refusal.as_deref()
    }

    pub(crate) fn reword(self, words: impl FnOnce(String) -> String) -> Self {
        Self { message: words(self.message), ..self }
    }

    /// Both failures, where a second try followed the first.
    pub(crate) fn then(self, joint: &str, next: Self) -> Self {
        if self.message == next.message {
            return self;
        }
        let message = format!("{}; {joint}{}", self.message, next.message);
        Self { message, refusal: next.refusal.or(self.refusal) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<String> for Error {
    fn from(message: String) -> Self {
        Self { message, refusal: None }
    }
}

impl From<&str> for Error {
    fn from(message: &str) -> Self {
        message.to_owned().into()
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        error.to_string().into()
    }
}

impl From<tokio_postgres::Error> for Error {
    fn from(error: tokio_postgres::Error) -> Self {
        // The driver's own words are as bare as "db error".
        let cause = std::error::Error::source(&error).unwrap_or(&error);
        Self { message: cause.to_string(), refusal: error.as_db_error().cloned().map(Box::new) }
    }
}
