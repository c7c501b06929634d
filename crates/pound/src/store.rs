//! The one interface that both databases offer.

use creature::care::Micros;
use futures_util::future::BoxFuture;

use crate::error::Result;
use crate::{Egg, Id, Record, Sighting, Written};

pub(crate) type Answer<'a, T> = BoxFuture<'a, Result<T>>;

/// Makes a pet's new row from its id, its stored row and the database's time.
/// It may be run again when another server got there first.
pub(crate) type Edit = Box<dyn Fn(Id, Option<Record>, Micros) -> Result<Record> + Send + Sync>;

/// Which pets to list, in the order of their ids.
#[derive(Debug, Clone, Copy, Default)]
pub struct Filter {
    pub after: Option<Id>,
    pub limit: Option<i64>,
    pub alive: Option<bool>,
    pub keeper: Option<Id>,
}

/// Every write is atomic, and is on disk by the time that it is answered.
pub(crate) trait Store: Send + Sync {
    fn pet(&self, id: Id) -> Answer<'_, Option<Sighting>>;

    fn pets(&self, filter: Filter) -> Answer<'_, Vec<Sighting>>;

    /// Edits a pet while no one else can. Without an id, it takes a free one.
    fn edit(&self, id: Option<Id>, edit: Edit) -> Answer<'_, Written>;

    fn eggs(&self) -> Answer<'_, Vec<Egg>>;

    /// Adds eggs of the pound's own until this many are on offer.
    fn restock(&self, stock: i64) -> Answer<'_, ()>;

    /// Takes an egg, stores the pet that `hatch` makes of its looks, and restocks.
    fn adopt(&self, egg: Id, stock: i64, hatch: Hatch) -> Answer<'_, Written>;

    /// The id of the egg with this key, and whether it is new.
    fn add_found_egg(&self, key: String, looks: u32) -> Answer<'_, (Id, bool)>;

    fn add_keeper(&self, token_hash: Vec<u8>) -> Answer<'_, ()>;

    fn keeper(&self, token_hash: Vec<u8>) -> Answer<'_, Option<Id>>;
}

pub(crate) type Hatch = Box<dyn FnOnce(u32) -> Edit + Send>;
