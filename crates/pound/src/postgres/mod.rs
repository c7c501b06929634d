//! The pound in PostgreSQL, which any number of servers can share.

mod errors;
mod pool;
mod statements;

use std::time::Duration;

use creature::care::Micros;
use futures_util::FutureExt;
use futures_util::future::try_join;
use pg_connect::Settings;
use tokio_postgres::Row;

use self::pool::{Client, Pool};
use self::statements::{GenericClient, Transaction, begin, execute, first, prepare, value};
use crate::error::Result;
use crate::receipt::{self, Receipt};
use crate::record::{id_after, random_looks};
use crate::sql::{self, Row as _};
use crate::store::{Edit, PetWrite, Store, StoreFuture};
use crate::{Egg, Error, Filter, Id, MAX_ID, PetSnapshot, WriteKey, Written};

/// Released migrations never change: add one for each change of the schema.
const MIGRATIONS: [&str; 2] = [
    include_str!("../../migrations/postgres/1.sql"),
    include_str!("../../migrations/postgres/2.sql"),
];
const MIGRATIONS_TABLE: &str =
    "CREATE TABLE IF NOT EXISTS pound_migrations (version BIGINT PRIMARY KEY)";
/// Makes servers that start together take turns.
const START_UP_LOCK: &str = "SELECT pg_advisory_xact_lock(1114793068)";
/// Makes two tries of one write take turns.
const KEY_LOCK: &str = "SELECT pg_advisory_xact_lock($1)";
const NOW: &str = "(extract(epoch FROM statement_timestamp()) * 1000000)::bigint";
/// Unlike [`NOW`], this is read after any wait for a row's lock.
const CLOCK: &str = "SELECT (extract(epoch FROM clock_timestamp()) * 1000000)::bigint";
/// The sequence only spares collisions, so a role with rights to the tables alone does without it.
const NEXT_ID: &str = "SELECT CASE WHEN has_sequence_privilege('pets_id_seq', 'UPDATE') \
    THEN nextval('pets_id_seq') ELSE (SELECT coalesce(max(id), 0) + 1 FROM pets) END";
const SKIP_IDS: &str =
    "SELECT setval('pets_id_seq', $1) WHERE has_sequence_privilege('pets_id_seq', 'UPDATE')";
/// After this long without an answer, the database counts as away.
const TIMEOUT: Duration = Duration::from_secs(10);

pub(crate) struct Postgres {
    pool: Pool,
    read_pet: String,
}

impl Postgres {
    pub(crate) async fn open(settings: &Settings) -> Result<Self> {
        let read_pet = format!("SELECT {}, {NOW} FROM pets WHERE id = $1", sql::COLUMNS);
        let store = Self { pool: Pool::new(settings)?, read_pet };
        let mut client = store.client().await?;
        migrate(begin(&mut client).await?).await?;
        Ok(store)
    }

    async fn client(&self) -> Result<Client> {
        self.pool.get().await
    }
}

impl Store for Postgres {
    fn pet(&self, id: Id) -> StoreFuture<'_, Option<PetSnapshot>> {
        with_timeout(async move {
            let row = first(&self.client().await?, &self.read_pet, &[&id]).await?;
            row.as_ref().map(read_snapshot).transpose()
        })
    }

    fn pets(&self, filter: Filter) -> StoreFuture<'_, Vec<PetSnapshot>> {
        with_timeout(async move {
            let filter_clause = sql::filter_clause(&filter, NOW);
            let statement = format!("SELECT {}, {NOW} FROM pets {filter_clause}", sql::COLUMNS);
            let rows = self.client().await?.query_typed(&statement, &[]).await?;
            rows.iter().map(read_snapshot).collect()
        })
    }

    fn write(&self, write: PetWrite) -> StoreFuture<'_, Written> {
        with_timeout(async move {
            let mut client = self.client().await?;
            if let PetWrite::Edit(None, edit) = &write {
                return add_pet(&client, edit).await;
            }
            let db = begin(&mut client).await?;
            let written = write_pet(&db, write).await?;
            db.commit().await?;
            Ok(written)
        })
    }

    fn write_once(&self, write: PetWrite, key: WriteKey) -> StoreFuture<'_, Written> {
        with_timeout(async move {
            let mut client = self.client().await?;
            let db = begin(&mut client).await?;
            execute(&db, KEY_LOCK, &[&key.lock_number()]).await?;
            if let Some(row) = first(&db, receipt::FIND, &[&key.key_hash]).await? {
                let receipt = Receipt::read(&row, &key)?;
                let stored = first(&db, &self.read_pet, &[&receipt.pet]).await?;
                return receipt.answer(stored.as_ref().map(read_snapshot).transpose()?);
            }
            let written = write_pet(&db, write).await?;
            execute(&db, receipt::ADD, &receipt::values!(key, written)).await?;
            db.commit().await?;
            Ok(written)
        })
    }

    fn expire_receipts(&self, before: Micros) -> StoreFuture<'_, ()> {
        with_timeout(async move {
            execute(&self.client().await?, receipt::EXPIRE, &[&before]).await.map(drop)
        })
    }

    fn eggs(&self) -> StoreFuture<'_, Vec<Egg>> {
        with_timeout(async move {
            let rows = self.client().await?.query_typed(sql::EGGS, &[]).await?;
            rows.iter().map(sql::read_egg).collect()
        })
    }

    fn restock(&self, stock: i64) -> StoreFuture<'_, ()> {
        with_timeout(async move {
            let mut client = self.client().await?;
            let db = begin(&mut client).await?;
            db.batch_execute(START_UP_LOCK).await?;
            restock(&db, stock).await?;
            db.commit().await
        })
    }

    fn add_found_egg(&self, key: String, looks: u32) -> StoreFuture<'_, (Id, bool)> {
        with_timeout(async move {
            let db = self.client().await?;
            let added = execute(&db, sql::ADD_EGG, &[&i64::from(looks), &key]).await;
            let added = added.map_err(|error| error.in_field("key"))?;
            Ok((value(&db, sql::FOUND_EGG, &[&key]).await?, added == 1))
        })
    }

    fn add_keeper(&self, token_hash: Vec<u8>) -> StoreFuture<'_, ()> {
        with_timeout(async move {
            execute(&self.client().await?, sql::ADD_KEEPER, &[&token_hash]).await.map(drop)
        })
    }

    fn keeper(&self, token_hash: Vec<u8>) -> StoreFuture<'_, Option<Id>> {
        with_timeout(async move {
            let row = first(&self.client().await?, sql::KEEPER, &[&token_hash]).await?;
            row.map(|row| row.at(0)).transpose()
        })
    }

    fn has_unclaimed_pets(&self) -> StoreFuture<'_, bool> {
        with_timeout(async move { value(&self.client().await?, sql::HAS_UNCLAIMED, &[]).await })
    }

    fn hand_over(&self, from: Option<Id>, to: Id) -> StoreFuture<'_, u64> {
        with_timeout(async move {
            let db = self.client().await?;
            match from {
                Some(from) => execute(&db, sql::HAND_OVER, &[&to, &from]).await,
                None => execute(&db, sql::CLAIM, &[&to]).await,
            }
        })
    }
}

fn with_timeout<'a, T: 'a>(
    work: impl Future<Output = Result<T>> + Send + 'a,
) -> StoreFuture<'a, T> {
    let late = |_| Err(Error::Database(format!("no answer in {} seconds", TIMEOUT.as_secs())));
    tokio::time::timeout(TIMEOUT, work).map(move |outcome| outcome.unwrap_or_else(late)).boxed()
}

fn read_snapshot(row: &Row) -> Result<PetSnapshot> {
    Ok(PetSnapshot { record: sql::read_record(row)?, now: row.at(sql::COLUMN_COUNT)? })
}

async fn migrate(db: Transaction<'_>) -> Result<()> {
    db.batch_execute(START_UP_LOCK).await?;
    // Even `IF NOT EXISTS` needs the right to create, which a server's role may well lack.
    if value(&db, "SELECT to_regclass('pound_migrations') IS NULL", &[]).await? {
        db.change_schema(MIGRATIONS_TABLE).await?;
    }
    let version = value(&db, "SELECT coalesce(max(version), 0) FROM pound_migrations", &[]).await?;
    for (version, migration) in sql::pending(&MIGRATIONS, version)? {
        db.change_schema(migration).await?;
        execute(&db, "INSERT INTO pound_migrations VALUES ($1)", &[&version]).await?;
    }
    db.commit().await
}

async fn write_pet(db: &Transaction<'_>, write: PetWrite) -> Result<Written> {
    match write {
        PetWrite::Edit(Some(id), edit) => edit_pet(db, id, &edit).await,
        PetWrite::Edit(None, edit) => add_pet(db, &edit).await,
        PetWrite::Adopt { egg, stock, hatch } => {
            let Some(taken) = first(db, sql::TAKE_EGG, &[&egg]).await? else {
                return Err(sql::egg_refusal(egg, value(db, sql::EGG_EXISTS, &[&egg]).await?));
            };
            restock(db, stock).await?;
            add_pet(db, &hatch(taken.count_at(0)?)).await
        }
    }
}

async fn edit_pet(db: &Transaction<'_>, id: Id, edit: &Edit) -> Result<Written> {
    let lock = format!("{} FOR UPDATE", sql::PET);
    // Prepared first, so that the two go out together and in this order.
    prepare(db, &lock).await?;
    loop {
        let (row, now) = try_join(first(db, &lock, &[&id]), value(db, CLOCK, &[])).await?;
        let stored = row.as_ref().map(sql::read_record).transpose()?;
        let is_new = stored.is_none();
        let snapshot = PetSnapshot { record: edit(id, stored, now)?, now };
        // An insert loses when another server has just made this pet, which is then edited.
        if let Some(written) = write(db, snapshot, is_new).await? {
            return Ok(written);
        }
    }
}

async fn add_pet(db: &impl GenericClient, edit: &Edit) -> Result<Written> {
    let (mut id, now) = try_join(value(db, NEXT_ID, &[]), value(db, CLOCK, &[])).await?;
    loop {
        if id <= MAX_ID {
            let snapshot = PetSnapshot { record: edit(id, None, now)?, now };
            if let Some(written) = write(db, snapshot, true).await? {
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
    snapshot: PetSnapshot,
    is_new: bool,
) -> Result<Option<Written>> {
    let statement = if is_new { sql::INSERT_PET } else { sql::UPDATE_PET };
    let rows = execute(db, statement, &sql::record_values!(snapshot.record)).await?;
    Ok((rows == 1).then_some(Written::new(snapshot, is_new)))
}

async fn restock(db: &Transaction<'_>, stock: i64) -> Result<()> {
    for _ in value(db, sql::COUNT_STOCK, &[]).await?..stock {
        execute(db, sql::ADD_EGG, &[&i64::from(random_looks()), &None::<&str>]).await?;
    }
    Ok(())
}
