//! Runs statements and transactions, each step in one round trip.
//!
//! A pooler such as PgBouncer may give each transaction to another of the server's sessions, which
//! other programs share. So behind one, nothing outlasts a transaction: statements have no names,
//! and settings are local. A session of our own keeps both, which spares the server much work.

use std::collections::HashMap;
use std::ops::Deref;
use std::sync::Mutex;

use futures_util::FutureExt;
use futures_util::future::join3;
use pg_connect::Connection;
use tokio_postgres::types::{ToSql, Type};
use tokio_postgres::{Row, Statement};

use super::pool::Client;
use crate::Error;
use crate::error::Result;
use crate::sql::{Column, Row as _};

/// Whatever the database's defaults, each statement sees what others have committed, an answered
/// write is on disk, and a server that freezes in mid-write does not keep its pet locked.
const OWN_SETTINGS: &str = "SET default_transaction_isolation = 'read committed';
    SET idle_in_transaction_session_timeout = '10s';
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'";
/// The same settings, for one transaction.
const BEGIN_SHARED: &str = "BEGIN ISOLATION LEVEL READ COMMITTED;
    SET LOCAL idle_in_transaction_session_timeout = '10s';
    SELECT set_config('synchronous_commit', 'on', true)
    WHERE current_setting('synchronous_commit') = 'off'";

type DriverResult<T> = std::result::Result<T, tokio_postgres::Error>;
type Parameters<'a> = &'a [&'a dyn Parameter];

pub(super) struct Session {
    connection: Connection,
    prepared: Mutex<HashMap<String, Statement>>,
}

impl Session {
    pub(super) async fn start(connection: Connection) -> DriverResult<Self> {
        if connection.is_direct() {
            connection.batch_execute(OWN_SETTINGS).await?;
        }
        Ok(Self { connection, prepared: Mutex::default() })
    }

    /// None behind a pooler.
    async fn prepared(&self, statement: &str) -> DriverResult<Option<Statement>> {
        let known = || self.prepared.lock().expect("nothing panics while holding it");
        if !self.is_direct() {
            return Ok(None);
        }
        if let Some(prepared) = known().get(statement) {
            return Ok(Some(prepared.clone()));
        }
        let prepared = self.connection.prepare(statement).await?;
        known().insert(statement.to_owned(), prepared.clone());
        Ok(Some(prepared))
    }
}

impl Deref for Session {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        &self.connection
    }
}

/// It is rolled back if it is dropped.
pub(super) struct Transaction<'a> {
    session: &'a Session,
    is_open: bool,
}

pub(super) async fn begin(client: &mut Client) -> Result<Transaction<'_>> {
    let db = Transaction { session: client, is_open: true };
    db.batch_execute(if db.session.is_direct() { "BEGIN" } else { BEGIN_SHARED }).await?;
    Ok(db)
}

impl Transaction<'_> {
    pub(super) async fn batch_execute(&self, statements: &str) -> Result<()> {
        Ok(self.session.batch_execute(statements).await?)
    }

    pub(super) async fn change_schema(&self, statements: &str) -> Result<()> {
        self.batch_execute(statements).await.map_err(|error| match error {
            Error::Refused { cause, .. } => Error::Refused {
                reason: "its tables must be made or upgraded: start it once as their owner",
                cause,
            },
            other => other,
        })
    }

    pub(super) async fn commit(mut self) -> Result<()> {
        self.is_open = false;
        self.batch_execute("COMMIT").await
    }
}

impl Drop for Transaction<'_> {
    fn drop(&mut self) {
        if self.is_open {
            // The first poll queues it, ahead of whatever this connection is given next.
            let _ = self.session.batch_execute("ROLLBACK").now_or_never();
        }
    }
}

/// A connection, inside a transaction or not.
pub(super) trait GenericClient: Sync {
    const IS_TRANSACTION: bool;

    fn session(&self) -> &Session;
}

impl GenericClient for Client {
    const IS_TRANSACTION: bool = false;

    fn session(&self) -> &Session {
        self
    }
}

impl GenericClient for Transaction<'_> {
    const IS_TRANSACTION: bool = true;

    fn session(&self) -> &Session {
        self.session
    }
}

/// After this, the statement is sent as soon as it is run, ahead of any that is run beside it.
pub(super) async fn prepare(db: &impl GenericClient, statement: &str) -> Result<()> {
    Ok(db.session().prepared(statement).await.map(drop)?)
}

/// Gives the number of rows that it changed.
pub(super) async fn execute(
    db: &impl GenericClient,
    statement: &str,
    with: Parameters<'_>,
) -> Result<u64> {
    let session = db.session();
    match session.prepared(statement).await? {
        Some(prepared) => Ok(session.execute(&prepared, &values(with)).await?),
        None => shared(db, statement, session.execute_typed(statement, &typed(with))).await,
    }
}

pub(super) async fn first(
    db: &impl GenericClient,
    statement: &str,
    with: Parameters<'_>,
) -> Result<Option<Row>> {
    let session = db.session();
    match session.prepared(statement).await? {
        Some(prepared) => Ok(session.query_opt(&prepared, &values(with)).await?),
        None => shared(db, statement, session.query_typed_opt(statement, &typed(with))).await,
    }
}

pub(super) async fn value<T: Column>(
    db: &impl GenericClient,
    statement: &str,
    with: Parameters<'_>,
) -> Result<T> {
    let row = first(db, statement, with).await?;
    row.ok_or_else(|| Error::Database(format!("no row came of `{statement}`")))?.at(0)
}

/// A lone write needs a transaction to hold its settings. The three parts are sent together.
async fn shared<T, Db: GenericClient>(
    db: &Db,
    statement: &str,
    work: impl Future<Output = DriverResult<T>>,
) -> Result<T> {
    if Db::IS_TRANSACTION || statement.starts_with("SELECT") {
        return Ok(work.await?);
    }
    let [begin, commit] = [BEGIN_SHARED, "COMMIT"].map(|step| db.session().batch_execute(step));
    let (begun, outcome, committed) = join3(begin, work, commit).await;
    Ok(begun.and(outcome).and_then(|outcome| committed.map(|()| outcome))?)
}

fn values<'a>(with: Parameters<'a>) -> Vec<&'a (dyn ToSql + Sync)> {
    with.iter().map(|value| *value as _).collect()
}

fn typed<'a>(with: Parameters<'a>) -> Vec<(&'a (dyn ToSql + Sync), Type)> {
    with.iter().map(|value| (*value as _, value.sql_type())).collect()
}

/// A value that knows its type, so that the server needn't be asked.
pub(super) trait Parameter: ToSql + Sync {
    fn sql_type(&self) -> Type;
}

macro_rules! parameters {
    ($($rust:ty => $sql:ident),*) => {$(
        impl Parameter for $rust {
            fn sql_type(&self) -> Type {
                Type::$sql
            }
        }

        impl Parameter for Option<$rust> {
            fn sql_type(&self) -> Type {
                Type::$sql
            }
        }
    )*};
}

parameters!(bool => BOOL, i32 => INT4, i64 => INT8, &str => TEXT, String => TEXT, Vec<u8> => BYTEA);
