//! Opening, recognising and migrating the file.

use std::path::Path;
use std::time::{Duration, Instant};

use rusqlite::{Connection, ErrorCode, TransactionBehavior};

use crate::error::Result;
use crate::{Error, sql};

/// Released migrations never change: add one for each change of the schema.
const MIGRATIONS: [&str; 2] =
    [include_str!("../../migrations/sqlite/1.sql"), include_str!("../../migrations/sqlite/2.sql")];
const APPLICATION_ID: i64 = u32::from_be_bytes(*b"Brdl") as i64;
/// How long to wait for another process that is writing.
const TIMEOUT: Duration = Duration::from_secs(5);

pub(super) fn connect(path: &Path) -> Result<Connection> {
    let connection = Connection::open(path)?;
    connection.busy_timeout(TIMEOUT)?;
    // Only with `fullfsync` does macOS flush the drive. The system caches the file for us.
    connection.execute_batch(
        "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA cache_size = -512",
    )?;
    Ok(connection)
}

/// The writer's connection to an up-to-date pound. A file of another kind is left untouched.
pub(super) fn prepare(path: &Path) -> Result<Connection> {
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder).map_err(|error| Error::database(&error))?;
    }
    let mut connection = connect(path)?;
    migrate(&mut connection)?;
    use_write_ahead_log(&connection)?;
    Ok(connection)
}

fn migrate(connection: &mut Connection) -> Result<()> {
    let db = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let number = |statement| db.query_row(statement, [], |row| row.get::<_, i64>(0));
    let is_ours = number("PRAGMA application_id")? == APPLICATION_ID;
    if !is_ours && number("SELECT count(*) FROM sqlite_schema")? > 0 {
        return Err(Error::Database("it is another program's database".to_owned()));
    }
    let version = if is_ours { number("PRAGMA user_version")? } else { 0 };
    for (version, migration) in sql::pending(&MIGRATIONS, version)? {
        db.execute_batch(migration)?;
        db.pragma_update(None, "application_id", APPLICATION_ID)?;
        db.pragma_update(None, "user_version", version)?;
    }
    Ok(db.commit()?)
}

/// SQLite does not wait for the lock that this switch needs, so two first starts can collide.
fn use_write_ahead_log(connection: &Connection) -> Result<()> {
    let deadline = Instant::now() + TIMEOUT;
    loop {
        match connection.pragma_update(None, "journal_mode", "WAL") {
            Err(error)
                if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy)
                    && Instant::now() < deadline =>
            {
                std::thread::sleep(Duration::from_millis(10));
            }
            outcome => return Ok(outcome?),
        }
    }
}
