//! The pound in one SQLite file.

mod file;
mod writer;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{SystemTime, UNIX_EPOCH};

use creature::care::Micros;
use futures_util::FutureExt;
use rusqlite::{Connection, Params, Row, ToSql};

use self::writer::GroupWriter;
use crate::error::Result;
use crate::receipt::{self, Receipt};
use crate::record::{id_after, random_looks};
use crate::sql::{self, Column, Row as _};
use crate::store::{Edit, PetWrite, Store, StoreFuture};
use crate::{Egg, Error, Filter, Id, PetSnapshot, WriteKey, Written};

pub(crate) struct Sqlite {
    readers: Arc<Readers>,
    writer: GroupWriter,
}

/// Connections that never wait for the writer, thanks to the write-ahead log.
struct Readers {
    path: PathBuf,
    idle: Mutex<Vec<Connection>>,
}

impl Readers {
    /// More are opened under a rush, and closed after it.
    const KEPT: usize = 8;

    fn read<T>(&self, query: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let reused = idle().pop();
        let connection = reused.map_or_else(|| file::connect(&self.path), Ok)?;
        let found = query(&connection)?;
        let mut idle = idle();
        if idle.len() < Self::KEPT {
            idle.push(connection);
        }
        Ok(found)
    }
}

impl Sqlite {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let path = std::path::absolute(path).map_err(|error| Error::database(&error))?;
        let writer = GroupWriter::start(file::prepare(&path)?)?;
        Ok(Self { readers: Arc::new(Readers { path, idle: Mutex::default() }), writer })
    }

    /// A look-up by key takes less time than handing it to another thread would.
    fn look_up<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> Result<T>,
    ) -> StoreFuture<'_, T> {
        std::future::ready(self.readers.read(query)).boxed()
    }
}

impl Store for Sqlite {
    fn pet(&self, id: Id) -> StoreFuture<'_, Option<PetSnapshot>> {
        self.look_up(|db| pet(db, id))
    }

    fn pets(&self, filter: Filter) -> StoreFuture<'_, Vec<PetSnapshot>> {
        let readers = self.readers.clone();
        let page = tokio::task::spawn_blocking(move || readers.read(|db| page(db, &filter)));
        page.map(|page| page.map_err(|error| Error::database(&error))?).boxed()
    }

    fn write(&self, write: PetWrite) -> StoreFuture<'_, Written> {
        self.writer.write(move |db| write_pet(db, write))
    }

    fn write_once(&self, write: PetWrite, key: WriteKey) -> StoreFuture<'_, Written> {
        self.writer.write(move |db| {
            let found = first(db, receipt::FIND, [&key.key_hash], |row| Receipt::read(row, &key))?;
            if let Some(receipt) = found {
                let stored = pet(db, receipt.pet)?;
                return receipt.answer(stored);
            }
            let written = write_pet(db, write)?;
            let values: &[&dyn ToSql] = &receipt::values!(key, written);
            db.prepare_cached(receipt::ADD)?.execute(values)?;
            Ok(written)
        })
    }

    fn expire_receipts(&self, before: Micros) -> StoreFuture<'_, ()> {
        self.writer.write(move |db| Ok(db.execute(receipt::EXPIRE, [before]).map(drop)?))
    }

    fn eggs(&self) -> StoreFuture<'_, Vec<Egg>> {
        self.look_up(|db| {
            db.prepare_cached(sql::EGGS)?.query_and_then([], |row| sql::read_egg(row))?.collect()
        })
    }

    fn restock(&self, stock: i64) -> StoreFuture<'_, ()> {
        self.writer.write(move |db| restock(db, stock))
    }

    fn add_found_egg(&self, key: String, looks: u32) -> StoreFuture<'_, (Id, bool)> {
        self.writer.write(move |db| {
            let added = db.prepare_cached(sql::ADD_EGG)?.execute((looks, &key))?;
            Ok((value(db, sql::FOUND_EGG, [&key])?, added == 1))
        })
    }

    fn add_keeper(&self, token_hash: Vec<u8>) -> StoreFuture<'_, ()> {
        self.writer.write(move |db| {
            db.prepare_cached(sql::ADD_KEEPER)?.execute([token_hash])?;
            Ok(())
        })
    }

    fn keeper(&self, token_hash: Vec<u8>) -> StoreFuture<'_, Option<Id>> {
        self.look_up(|db| first(db, sql::KEEPER, [token_hash], |row| row.at(0)))
    }

    fn has_unclaimed_pets(&self) -> StoreFuture<'_, bool> {
        self.look_up(|db| value(db, sql::HAS_UNCLAIMED, []))
    }

    fn hand_over(&self, from: Option<Id>, to: Id) -> StoreFuture<'_, u64> {
        self.writer.write(move |db| {
            let pets = match from {
                Some(from) => db.execute(sql::HAND_OVER, [to, from])?,
                None => db.execute(sql::CLAIM, [to])?,
            };
            Ok(pets as u64)
        })
    }
}

/// SQLite's clock is the machine's.
fn now() -> Micros {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_micros() as Micros)
}

fn first<T>(
    db: &Connection,
    statement: &str,
    parameters: impl Params,
    read: impl FnOnce(&Row<'_>) -> Result<T>,
) -> Result<Option<T>> {
    db.prepare_cached(statement)?.query(parameters)?.next()?.map(read).transpose()
}

fn value<T: Column>(db: &Connection, statement: &str, parameters: impl Params) -> Result<T> {
    Ok(db.prepare_cached(statement)?.query_row(parameters, |row| row.get(0))?)
}

fn pet(db: &Connection, id: Id) -> Result<Option<PetSnapshot>> {
    let record = first(db, sql::PET, [id], |row| sql::read_record(row))?;
    Ok(record.map(|record| PetSnapshot { record, now: now() }))
}

fn page(db: &Connection, filter: &Filter) -> Result<Vec<PetSnapshot>> {
    let now = now();
    let filter_clause = sql::filter_clause(filter, &now.to_string());
    db.prepare(&format!("SELECT {} FROM pets {filter_clause}", sql::COLUMNS))?
        .query_and_then([], |row| Ok(PetSnapshot { record: sql::read_record(row)?, now }))?
        .collect()
}

fn write_pet(db: &Connection, write: PetWrite) -> Result<Written> {
    match write {
        PetWrite::Edit(id, edit) => edit_pet(db, id, &edit),
        PetWrite::Adopt { egg, stock, hatch } => {
            let Some(looks) = first(db, sql::TAKE_EGG, [egg], |row| row.count_at(0))? else {
                return Err(sql::egg_refusal(egg, value(db, sql::EGG_EXISTS, [egg])?));
            };
            restock(db, stock)?;
            edit_pet(db, None, &hatch(looks))
        }
    }
}

fn edit_pet(db: &Connection, wanted: Option<Id>, edit: &Edit) -> Result<Written> {
    loop {
        let (id, stored) = match wanted {
            Some(id) => (id, first(db, sql::PET, [id], |row| sql::read_record(row))?),
            None => (id_after(value(db, sql::HIGHEST_ID, [])?), None),
        };
        let (is_new, now) = (stored.is_none(), now());
        let record = edit(id, stored, now)?;
        let values: &[&dyn ToSql; sql::COLUMN_COUNT] = &sql::record_values!(record);
        let statement = if is_new { sql::INSERT_PET } else { sql::UPDATE_PET };
        if db.prepare_cached(statement)?.execute(values)? == 1 {
            return Ok(Written::new(PetSnapshot { record, now }, is_new));
        }
    }
}

fn restock(db: &Connection, stock: i64) -> Result<()> {
    for _ in value(db, sql::COUNT_STOCK, [])?..stock {
        db.prepare_cached(sql::ADD_EGG)?.execute((random_looks(), None::<&str>))?;
    }
    Ok(())
}
