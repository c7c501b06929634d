//! The statements and the row layout that both databases share.
//!
//! SQLite numbers `$N` by first appearance, so each statement names them in order.

use creature::care::{Clock, Life, Pet};

use crate::error::Result;
use crate::{Egg, Error, Filter, Record};

macro_rules! columns {
    () => {
        "name, looks, keeper, revision, seed, alive, age, hunger, happiness, mess, sick, \
         filthy_for, neglect, pace, since, progress, awake_until, dies_at, id"
    };
}

macro_rules! values {
    () => {
        "$1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19"
    };
}

pub(crate) const COLUMNS: &str = columns!();
pub(crate) const COLUMN_COUNT: usize = 19;
pub(crate) const PET: &str = concat!("SELECT ", columns!(), " FROM pets WHERE id = $1");
pub(crate) const INSERT_PET: &str =
    concat!("INSERT INTO pets (", columns!(), ") VALUES (", values!(), ") ON CONFLICT DO NOTHING");
pub(crate) const UPDATE_PET: &str = "UPDATE pets SET name = $1, looks = $2, keeper = $3, \
    revision = $4, seed = $5, alive = $6, age = $7, hunger = $8, happiness = $9, mess = $10, \
    sick = $11, filthy_for = $12, neglect = $13, pace = $14, since = $15, progress = $16, \
    awake_until = $17, dies_at = $18 WHERE id = $19";
pub(crate) const HIGHEST_ID: &str = "SELECT coalesce(max(id), 0) FROM pets";

/// The pound's own eggs come first, so that found ones can't crowd them out.
pub(crate) const EGGS: &str = "SELECT id, looks, found_key IS NOT NULL FROM eggs \
    WHERE NOT adopted ORDER BY (found_key IS NOT NULL), id LIMIT 200";
pub(crate) const COUNT_STOCK: &str =
    "SELECT count(*) FROM eggs WHERE NOT adopted AND (found_key IS NOT NULL) = FALSE";
pub(crate) const ADD_EGG: &str =
    "INSERT INTO eggs (looks, found_key) VALUES ($1, $2) ON CONFLICT DO NOTHING";
pub(crate) const FOUND_EGG: &str = "SELECT id FROM eggs WHERE found_key = $1";
pub(crate) const TAKE_EGG: &str =
    "UPDATE eggs SET adopted = TRUE WHERE id = $1 AND NOT adopted RETURNING looks";
pub(crate) const EGG_EXISTS: &str = "SELECT EXISTS (SELECT 1 FROM eggs WHERE id = $1)";

pub(crate) const ADD_KEEPER: &str = "INSERT INTO keepers (token_hash) VALUES ($1)";
pub(crate) const KEEPER: &str = "SELECT id FROM keepers WHERE token_hash = $1";
pub(crate) const HAS_UNCLAIMED: &str = "SELECT EXISTS (SELECT 1 FROM pets WHERE keeper IS NULL)";
pub(crate) const CLAIM: &str = "UPDATE pets SET keeper = $1 WHERE keeper IS NULL";
pub(crate) const HAND_OVER: &str = "UPDATE pets SET keeper = $1 WHERE keeper = $2";

/// What follows `FROM pets` in a listing. Only numbers of our own making enter the text.
/// Each test of life spells out the condition of its partial index.
pub(crate) fn filter_clause(filter: &Filter, now: &str) -> String {
    let life = match filter.alive {
        None => String::new(),
        Some(true) => format!("AND alive AND (dies_at IS NULL OR dies_at > {now})"),
        Some(false) => format!("AND dies_at IS NOT NULL AND (NOT alive OR dies_at <= {now})"),
    };
    let keeper = filter.keeper.map(|id| format!("AND keeper = {id}")).unwrap_or_default();
    let (after, limit) = (filter.after.unwrap_or(-1), filter.limit.unwrap_or(i64::MAX));
    let before = filter.before.map(|id| format!("AND id < {id}")).unwrap_or_default();
    let order = if filter.newest_first { "DESC" } else { "ASC" };
    format!("WHERE id > {after} {before} {life} {keeper} ORDER BY id {order} LIMIT {limit}")
}

/// The migrations that a database at `version` still needs, each with the version that it makes.
pub(crate) fn pending<'a>(
    migrations: &'a [&'a str],
    version: i64,
) -> Result<impl Iterator<Item = (i64, &'a str)>> {
    let known = migrations.len() as i64;
    if version > known {
        return Err(Error::Database(format!(
            "it was written by a newer Broodling (version {version}; this one knows {known})"
        )));
    }
    Ok((1..).zip(migrations.iter().copied()).filter(move |(next, _)| *next > version))
}

pub(crate) fn egg_refusal(id: i64, exists: bool) -> Error {
    if exists { Error::Adopted(id) } else { Error::NoSuchEgg(id) }
}

/// A row of either driver.
pub(crate) trait Row {
    fn at<T: Column>(&self, index: usize) -> Result<T>;

    fn count_at(&self, index: usize) -> Result<u32> {
        let number: i64 = self.at(index)?;
        number.try_into().map_err(|_| Error::Database(format!("a stored {number} is out of range")))
    }
}

pub(crate) trait Column:
    rusqlite::types::FromSql + tokio_postgres::types::FromSqlOwned
{
}
impl<T: rusqlite::types::FromSql + tokio_postgres::types::FromSqlOwned> Column for T {}

impl Row for rusqlite::Row<'_> {
    fn at<T: Column>(&self, index: usize) -> Result<T> {
        Ok(self.get(index)?)
    }
}

impl Row for tokio_postgres::Row {
    fn at<T: Column>(&self, index: usize) -> Result<T> {
        Ok(self.try_get(index)?)
    }
}

pub(crate) fn read_record(row: &impl Row) -> Result<Record> {
    let life = Life {
        alive: row.at(5)?,
        age: row.count_at(6)?,
        hunger: row.count_at(7)?,
        happiness: row.count_at(8)?,
        mess: row.count_at(9)?,
        sick: row.at(10)?,
        filthy_for: row.count_at(11)?,
        neglect: row.count_at(12)?,
    };
    let clock = Clock {
        interval: row.at(13)?,
        since: row.at(14)?,
        progress: row.at(15)?,
        awake_until: row.at(16)?,
        dies_at: row.at(17)?,
    };
    Ok(Record {
        name: row.at(0)?,
        looks: row.count_at(1)?,
        keeper: row.at(2)?,
        revision: row.at(3)?,
        pet: Pet { seed: row.at::<i64>(4)?.cast_unsigned(), life, clock },
        id: row.at(18)?,
    })
}

pub(crate) fn read_egg(row: &impl Row) -> Result<Egg> {
    Ok(Egg { id: row.at(0)?, looks: row.count_at(1)?, found: row.at(2)? })
}

/// A record's values in the order of [`COLUMNS`], as references for either driver.
macro_rules! record_values {
    ($record:expr) => {
        [
            &$record.name,
            &i64::from($record.looks),
            &$record.keeper,
            &$record.revision,
            &$record.pet.seed.cast_signed(),
            &$record.pet.life.alive,
            &i64::from($record.pet.life.age),
            &i64::from($record.pet.life.hunger),
            &i64::from($record.pet.life.happiness),
            &i64::from($record.pet.life.mess),
            &$record.pet.life.sick,
            &i64::from($record.pet.life.filthy_for),
            &i64::from($record.pet.life.neglect),
            &$record.pet.clock.interval,
            &$record.pet.clock.since,
            &$record.pet.clock.progress,
            &$record.pet.clock.awake_until,
            &$record.pet.clock.dies_at,
            &$record.id,
        ]
    };
}
pub(crate) use record_values;
