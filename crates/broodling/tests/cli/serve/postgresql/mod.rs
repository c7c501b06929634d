//! How the pound reaches PostgreSQL. Every connection names a server that the test has started.

#[cfg(unix)]
mod beside_psql;
#[cfg(unix)]
mod certificates;
mod limits;
mod passwords;
mod pooler;
#[cfg(unix)]
mod settings;

pub(super) use pooler::Pooled;
