//! The pound in PostgreSQL, which any number of servers can share.

mod connect;
mod tls;

use std::time::Duration;

use deadpool_postgres::{Client, GenericClient, Pool, Transaction};
use futures_util::FutureExt;
use futures_util::future::try_join;
use tokio_postgres::types::ToSql;
use tokio_postgres::{IsolationLevel, Row};

use crate::error::Result;
use crate::record::{id_after, random_looks};
use crate::sql::{self, Column, Row as _};
use crate::store::{Answer, Edit, Hatch, Store};
use crate::{Egg, Error, Filter, Id, MAX_ID, Sighting, Written};

/// Released migrations never change: add one for each change of the schema.
const MIGRATIONS: [&str; 1] = [include_str!("../../migrations/postgres/1.sql")];
/// Makes servers that start together take turns.
const START_UP_LOCK: &str = "SELECT pg_advisory_xact_lock(1114793068)";
const NOW: &str = "(extract(epoch FROM statement_timestamp()) * 1000000)::bigint";
/// Unlike [`NOW`], this is read after any wait for a row's lock.
const CLOCK: &str = "SELECT (extract(epoch FROM clock_timestamp()) * 1000000)::bigint";
const NEXT_ID: &str = "SELECT nextval('pets_id_seq')";
const SKIP_IDS: &str = "SELECT setval('pets_id_seq', $1)";
/// After this long without an answer, the database counts as away.
const PATIENCE: Duration = Duration::from_secs(10);

type Parameters<'a> = &'a [&'a (dyn ToSql + Sync)];

pub(crate) struct Postgres {
    pool: Pool,
    read_pet: String,
}

impl Postgres {
    pub(crate) async fn open(url: &str) -> Result<Self> {
        let read_pet = format!("SELECT {}, {NOW} FROM pets WHERE id = $1", sql::COLUMNS);
        let store = Self { pool: connect::pool(url)?, read_pet };
        let mut client = within_patience(store.client()).await?;
        migrate(begin(&mut client).await?).await?;
        Ok(store)
    }

    async fn client(&self) -> Result<Client> {
        self.pool.get().await.map_err(|error| match error {
            deadpool_postgres::PoolError::Backend(cause) => cause.into(),
            other => Error::database(&other),
        })
    }
}

impl Store for Postgres {
    fn pet(&self, id: Id) -> Answer<'_, Option<Sighting>> {
        within_patience(async move {
            let row = first(&self.client().await?, &self.read_pet, &[&id]).await?;
            row.as_ref().map(read_sighting).transpose()
        })
    }

    fn pets(&self, filter: Filter) -> Answer<'_, Vec<Sighting>> {
        within_patience(async move {
            let narrowing = sql::narrowing(&filter, NOW);
            let statement = format!("SELECT {}, {NOW} FROM pets {narrowing}", sql::COLUMNS);
            let rows = self.client().await?.query_typed(&statement, &[]).await?;
            rows.iter().map(read_sighting).collect()
        })
    }

    fn edit(&self, id: Option<Id>, edit: Edit) -> Answer<'_, Written> {
        within_patience(async move {
            let mut client = self.client().await?;
            let Some(id) = id else { return add_pet(&client, &edit).await };
            let db = begin(&mut client).await?;
            let written = edit_pet(&db, id, &edit).await?;
            db.commit().await?;
            Ok(written)
        })
    }

    fn eggs(&self) -> Answer<'_, Vec<Egg>> {
        within_patience(async move {
            let rows = self.client().await?.query_typed(sql::EGGS, &[]).await?;
            rows.iter().map(sql::read_egg).collect()
        })
    }

    fn restock(&self, stock: i64) -> Answer<'_, ()> {
        within_patience(async move {
            let mut client = self.client().await?;
            let db = begin(&mut client).await?;
            db.batch_execute(START_UP_LOCK).await?;
            restock(&db, stock).await?;
            Ok(db.commit().await?)
        })
    }

    fn adopt(&self, egg: Id, stock: i64, hatch: Hatch) -> Answer<'_, Written> {
        within_patience(async move {
            let mut client = self.client().await?;
            let db = begin(&mut client).await?;
            let Some(taken) = first(&db, sql::TAKE_EGG, &[&egg]).await? else {
                return Err(sql::egg_refusal(egg, value(&db, sql::EGG_EXISTS, &[&egg]).await?));
            };
            restock(&db, stock).await?;
            let written = add_pet(&db, &hatch(taken.count_at(0)?)).await?;
            db.commit().await?;
            Ok(written)
        })
    }

    fn add_found_egg(&self, key: String, looks: u32) -> Answer<'_, (Id, bool)> {
        within_patience(async move {
            let db = self.client().await?;
            let added = execute(&db, sql::ADD_EGG, &[&i64::from(looks), &key]).await?;
            Ok((value(&db, sql::FOUND_EGG, &[&key]).await?, added == 1))
        })
    }

    fn add_keeper(&self, token_hash: Vec<u8>) -> Answer<'_, ()> {
        within_patience(async move {
            execute(&self.client().await?, sql::ADD_KEEPER, &[&token_hash]).await.map(drop)
        })
    }

    fn keeper(&self, token_hash: Vec<u8>) -> Answer<'_, Option<Id>> {
        within_patience(async move {
            let row = first(&self.client().await?, sql::KEEPER, &[&token_hash]).await?;
            row.map(|row| row.at(0)).transpose()
        })
    }
}

fn within_patience<'a, T: 'a>(work: impl Future<Output = Result<T>> + Send + 'a) -> Answer<'a, T> {
    let late = |_| Err(Error::Database(format!("no answer in {} seconds", PATIENCE.as_secs())));
    tokio::time::timeout(PATIENCE, work).map(move |outcome| outcome.unwrap_or_else(late)).boxed()
}

/// Whatever the server's default: each statement here must see what others have committed.
async fn begin(client: &mut Client) -> Result<Transaction<'_>> {
    Ok(client.build_transaction().isolation_level(IsolationLevel::ReadCommitted).start().await?)
}

async fn execute(db: &impl GenericClient, statement: &str, with: Parameters<'_>) -> Result<u64> {
    Ok(db.execute(&db.prepare_cached(statement).await?, with).await?)
}

async fn first(
    db: &impl GenericClient,
    statement: &str,
    with: Parameters<'_>,
) -> Result<Option<Row>> {
    Ok(db.query_opt(&db.prepare_cached(statement).await?, with).await?)
}

async fn value<T: Column>(
    db: &impl GenericClient,
    statement: &str,
    with: Parameters<'_>,
) -> Result<T> {
    db.query_one(&db.prepare_cached(statement).await?, with).await?.at(0)
}

fn read_sighting(row: &Row) -> Result<Sighting> {
    Ok(Sighting { record: sql::read_record(row)?, now: row.at(sql::COLUMN_COUNT)? })
}

async fn migrate(db: Transaction<'_>) -> Result<()> {
    db.batch_execute(START_UP_LOCK).await?;
    db.batch_execute("CREATE TABLE IF NOT EXISTS pound_migrations (version BIGINT PRIMARY KEY)")
        .await?;
    let version = value(&db, "SELECT coalesce(max(version), 0) FROM pound_migrations", &[]).await?;
    for (version, migration) in sql::pending(&MIGRATIONS, version)? {
        db.batch_execute(migration).await?;
        execute(&db, "INSERT INTO pound_migrations VALUES ($1)", &[&version]).await?;
    }
    Ok(db.commit().await?)
}

async fn edit_pet(db: &Transaction<'_>, id: Id, edit: &Edit) -> Result<Written> {
    let lock = format!("{} FOR UPDATE", sql::PET);
    // Prepared first, so that the two go out together and in this order.
    let (lock, clock) = (db.prepare_cached(&lock).await?, db.prepare_cached(CLOCK).await?);
    loop {
        let (row, now) = try_join(db.query_opt(&lock, &[&id]), db.query_one(&clock, &[])).await?;
        let (stored, now) = (row.as_ref().map(sql::read_record).transpose()?, now.at(0)?);
        let is_new = stored.is_none();
        let sighting = Sighting { record: edit(id, stored, now)?, now };
        // An insert loses when another server has just made this pet, which is then edited.
        if let Some(written) = write(db, sighting, is_new).await? {
            return Ok(written);
        }
    }
}

async fn add_pet(db: &impl GenericClient, edit: &Edit) -> Result<Written> {
    let (mut id, now) = try_join(value(db, NEXT_ID, &[]), value(db, CLOCK, &[])).await?;
    loop {
        if id <= MAX_ID {
            let sighting = Sighting { record: edit(id, None, now)?, now };
            if let Some(written) = write(db, sighting, true).await? {
                return Ok(written);
            }
        }
        // The sequence has run into a posted id, so it jumps past them all.
        id = id_after(value(db, sql::HIGHEST_ID, &[]).await?);
        execute(db, SKIP_IDS, &[&id.max(1)]).await?;
    }
}

async fn write(
    db: &impl GenericClient,
    sighting: Sighting,
    is_new: bool,
) -> Result<Option<Written>> {
    let statement = if is_new { sql::INSERT_PET } else { sql::UPDATE_PET };
    let rows = execute(db, statement, &sql::record_values!(sighting.record)).await?;
    Ok((rows == 1).then_some(Written { sighting, is_new }))
}

async fn restock(db: &Transaction<'_>, stock: i64) -> Result<()> {
    for _ in value(db, sql::COUNT_STOCK, &[]).await?..stock {
        execute(db, sql::ADD_EGG, &[&i64::from(random_looks()), &None::<&str>]).await?;
    }
    Ok(())
}
