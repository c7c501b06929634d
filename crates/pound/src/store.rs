//! The one interface that both databases offer.

use creature::care::Micros;
use futures_util::future::BoxFuture;

use crate::error::Result;
use crate::{Egg, Id, PetSnapshot, Record, WriteKey, Written};

pub(crate) type StoreFuture<'a, T> = BoxFuture<'a, Result<T>>;

/// Makes a pet's new row from its id, its stored row and the database's time.
/// It may be run again when another server got there first.
pub(crate) type Edit = Box<dyn Fn(Id, Option<Record>, Micros) -> Result<Record> + Send + Sync>;

/// Which pets to list, in the order of their ids.
#[derive(Debug, Clone, Copy, Default)]
pub struct Filter {
    pub after: Option<Id>,
    pub before: Option<Id>,
    /// From the highest id down.
    pub newest_first: bool,
    pub limit: Option<i64>,
    pub alive: Option<bool>,
    pub keeper: Option<Id>,
}

/// A write that makes or changes a pet.
pub(crate) enum PetWrite {
    /// Edits a pet while no one else can. Without an id, it takes a free one.
    Edit(Option<Id>, Edit),
    /// Takes an egg, stores the pet that `hatch` makes of its looks, and restocks.
    Adopt { egg: Id, stock: i64, hatch: Hatch },
}

/// Every write is atomic, and is on disk by the time that it is answered.
pub(crate) trait Store: Send + Sync {
    fn pet(&self, id: Id) -> StoreFuture<'_, Option<PetSnapshot>>;

    fn pets(&self, filter: Filter) -> StoreFuture<'_, Vec<PetSnapshot>>;

    fn write(&self, write: PetWrite) -> StoreFuture<'_, Written>;

    /// Stores a receipt along with the write, or answers from the one that is there.
    fn write_once(&self, write: PetWrite, key: WriteKey) -> StoreFuture<'_, Written>;

    /// Removes some of the receipts that were made before this moment.
    fn expire_receipts(&self, before: Micros) -> StoreFuture<'_, ()>;

    fn eggs(&self) -> StoreFuture<'_, Vec<Egg>>;

    /// Adds eggs of the pound's own until this many are on offer.
    fn restock(&self, stock: i64) -> StoreFuture<'_, ()>;

    /// The id of the egg with this key, and whether it is new.
    fn add_found_egg(&self, key: String, looks: u32) -> StoreFuture<'_, (Id, bool)>;

    fn add_keeper(&self, token_hash: Vec<u8>) -> StoreFuture<'_, ()>;

    fn keeper(&self, token_hash: Vec<u8>) -> StoreFuture<'_, Option<Id>>;

    fn has_unclaimed_pets(&self) -> StoreFuture<'_, bool>;

    /// Gives `to` every pet of a keeper, or every pet that has none, and counts them.
    fn hand_over(&self, from: Option<Id>, to: Id) -> StoreFuture<'_, u64>;
}

pub(crate) type Hatch = Box<dyn FnOnce(u32) -> Edit + Send>;
