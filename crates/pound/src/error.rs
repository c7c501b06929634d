use crate::Id;

pub(crate) type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("no pet has the id {0}")]
    NoSuchPet(Id),
    #[error("no egg has the id {0}")]
    NoSuchEgg(Id),
    #[error("someone has already adopted egg {0}")]
    Adopted(Id),
    #[error("a pet needs a name, with something in it that can be seen")]
    Nameless,
    #[error("this key has been used for a different request")]
    KeyReused,
    #[error("the pet is no longer alive, and the dead can't be changed")]
    Dead,
    #[error("the pet has changed since revision {posted}, and is now at revision {stored}")]
    Stale { posted: i64, stored: i64 },
    #[error("the pet belongs to another keeper")]
    NotTheKeeper,
    #[error("it has a character that the database's encoding can't hold")]
    Unstorable { field: &'static str },
    /// The database is there, and says no. Only `reason` is fit for a visitor to see.
    #[error("{reason}: {cause}")]
    Refused { reason: &'static str, cause: String },
    /// The database failed, is away, or is not a pound that this release can use.
    #[error("{0}")]
    Database(String),
}

impl Error {
    /// Keeps the causes: the drivers' own messages are as bare as "db error".
    pub(crate) fn database(error: &dyn std::error::Error) -> Self {
        let mut message = error.to_string();
        for cause in std::iter::successors(error.source(), |cause| cause.source()) {
            let cause = cause.to_string();
            if !message.contains(&cause) {
                message = format!("{message}: {cause}");
            }
        }
        Self::Database(message)
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        Self::Database(error.to_string())
    }
}
