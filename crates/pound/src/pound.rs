use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use creature::care::{CareRules, Micros};
use futures_util::{StreamExt, TryStreamExt, stream};
use sha2::{Digest, Sha256};

use crate::edit::PetEditor;
use crate::error::Result;
use crate::postgres::Postgres;
use crate::record::{random, random_looks};
use crate::sqlite::Sqlite;
use crate::store::{Edit, PetWrite, Store};
use crate::{
    Caller, Egg, Error, Filter, Id, Location, PetAction, PetPatch, PetSnapshot, WriteKey, Written,
    name, receipt,
};

/// A listing holds this many pets at a time, and no connection in between.
const PAGE: i64 = 500;
/// How many of the changes that a listing finds are being stored at any time.
const UPDATES_AT_ONCE: usize = 64;

/// An open pound. It caches no pet, and each pet that it gives is advanced to the present.
#[derive(Clone)]
pub struct Pound {
    store: Arc<dyn Store>,
    editor: Arc<PetEditor>,
    keyed_writes: Arc<AtomicUsize>,
}

impl Pound {
    /// Creates or migrates the database, and stocks it with eggs. Needs a tokio runtime.
    pub async fn open(location: &Location, rules: CareRules, interval: Micros) -> Result<Self> {
        let store: Arc<dyn Store> = match location {
            Location::File(path) => Arc::new(Sqlite::open(path)?),
            Location::Postgres(settings) => Arc::new(Postgres::open(settings).await?),
        };
        store.restock(rules.eggs_on_offer.into()).await?;
        let editor = Arc::new(PetEditor { rules, interval: interval.max(1) });
        Ok(Self { store, editor, keyed_writes: Arc::default() })
    }

    pub fn rules(&self) -> &CareRules {
        &self.editor.rules
    }

    pub fn interval(&self) -> Micros {
        self.editor.interval
    }

    /// Whether the database answers.
    pub async fn check(&self) -> Result<()> {
        self.store.pet(0).await.map(drop)
    }

    pub async fn pet(&self, id: Id) -> Result<PetSnapshot> {
        let stored = self.store.pet(id).await?.ok_or(Error::NoSuchPet(id))?;
        self.bring_up_to_date(stored).await
    }

    pub fn list(&self, filter: Filter) -> Listing {
        Listing { pound: self.clone(), rest: filter }
    }

    pub async fn post(
        &self,
        posted: PetPatch,
        caller: Caller,
        key: Option<WriteKey>,
    ) -> Result<Written> {
        self.edit(posted.id, posting(self.editor.clone(), posted, random_looks(), caller), key)
            .await
    }

    pub async fn act(
        &self,
        id: Id,
        action: PetAction,
        caller: Caller,
        key: Option<WriteKey>,
    ) -> Result<PetSnapshot> {
        let editor = self.editor.clone();
        let edit: Edit = Box::new(move |id, stored, now| {
            editor.act(stored.ok_or(Error::NoSuchPet(id))?, action, caller, now)
        });
        // An answer from a receipt has the pet as it was last stored.
        self.bring_up_to_date(self.edit(Some(id), edit, key).await?.snapshot).await
    }

    pub async fn eggs(&self) -> Result<Vec<Egg>> {
        self.store.eggs().await
    }

    /// Gives the new pet's id.
    pub async fn adopt(
        &self,
        egg: Id,
        name: String,
        caller: Caller,
        key: Option<WriteKey>,
    ) -> Result<Id> {
        // The egg is taken before the pet is made, and by then it is too late to refuse.
        name::check(&name)?;
        let editor = self.editor.clone();
        let posted = PetPatch { name: Some(name), ..PetPatch::default() };
        let hatch = Box::new(move |looks| posting(editor, posted, looks, caller));
        let stock = self.rules().eggs_on_offer.into();
        Ok(self.write(PetWrite::Adopt { egg, stock, hatch }, key).await?.snapshot.record.id)
    }

    /// Puts a found egg on offer, once for each key however often it is delivered.
    /// Gives its id, and whether this was the first time.
    pub async fn deliver_egg(&self, key: String, looks: Option<u32>) -> Result<(Id, bool)> {
        self.store.add_found_egg(key, looks.unwrap_or_else(random_looks)).await
    }

    /// Gives a new keeper's token, of which only a hash is kept.
    pub async fn add_keeper(&self) -> Result<String> {
        let token: String = (0..4).map(|_| format!("{:016x}", random())).collect();
        self.store.add_keeper(hash(&token)).await?;
        Ok(token)
    }

    pub async fn keeper(&self, token: &str) -> Result<Option<Id>> {
        self.store.keeper(hash(token)).await
    }

    /// Whether any pet has no keeper.
    pub async fn has_unclaimed_pets(&self) -> Result<bool> {
        self.store.has_unclaimed_pets().await
    }

    /// Gives `to` every pet of a keeper, or every pet that has none, and counts them.
    pub async fn hand_over(&self, from: Option<Id>, to: Id) -> Result<u64> {
        self.store.hand_over(from, to).await
    }

    async fn write(&self, write: PetWrite, key: Option<WriteKey>) -> Result<Written> {
        let Some(key) = key else { return self.store.write(write).await };
        let written = self.store.write_once(write, key).await?;
        if self.keyed_writes.fetch_add(1, Relaxed).is_multiple_of(receipt::EXPIRE_EVERY) {
            let before = written.snapshot.now - receipt::LIFETIME;
            if let Err(error) = self.store.expire_receipts(before).await {
                tracing::warn!("old idempotency keys can't be removed: {error}");
            }
        }
        Ok(written)
    }

    async fn edit(&self, id: Option<Id>, edit: Edit, key: Option<WriteKey>) -> Result<Written> {
        let outcome = self.write(PetWrite::Edit(id, edit), key).await;
        if let (Err(Error::Dead), Some(id)) = (&outcome, id) {
            // The refusal wrote nothing, but a death that has been told must be stored.
            self.pet(id).await?;
        }
        outcome
    }

    /// A new age or a death is stored before it is told, so that a clock set back can't undo it.
    /// It is worked out again under the row's lock, since a feed may be on its way in.
    async fn bring_up_to_date(&self, mut snapshot: PetSnapshot) -> Result<PetSnapshot> {
        let stored = snapshot.record.pet.life;
        snapshot.record.pet.advance(snapshot.now, self.rules());
        if snapshot.record.pet.life == stored {
            return Ok(snapshot);
        }
        let editor = self.editor.clone();
        let advance: Edit = Box::new(move |id, stored, now| {
            let mut record = stored.ok_or(Error::NoSuchPet(id))?;
            record.pet.advance(now, &editor.rules);
            Ok(record)
        });
        match self.store.write(PetWrite::Edit(Some(snapshot.record.id), advance)).await {
            // A full disk is no reason to hide the living.
            Err(_) if snapshot.record.pet.life.alive => Ok(snapshot),
            written => Ok(written?.snapshot),
        }
    }
}

fn posting(editor: Arc<PetEditor>, posted: PetPatch, looks: u32, caller: Caller) -> Edit {
    Box::new(move |id, stored, now| {
        let record = stored.unwrap_or_else(|| editor.blank(id, looks, caller, now));
        editor.post(record, &posted, caller, now)
    })
}

/// Tokens are 256 random bits, so they need neither salt nor a slow hash.
fn hash(token: &str) -> Vec<u8> {
    Sha256::digest(token).to_vec()
}

/// Pets in the order of their ids, a page at a time.
pub struct Listing {
    pound: Pound,
    rest: Filter,
}

impl Listing {
    /// The next pets, or none at the end.
    pub async fn next_page(&mut self) -> Result<Vec<PetSnapshot>> {
        while self.rest.limit != Some(0) {
            let asked = self.rest.limit.map_or(PAGE, |limit| limit.min(PAGE));
            let stored = self.pound.store.pets(Filter { limit: Some(asked), ..self.rest }).await?;
            let is_last = (stored.len() as i64) < asked;
            let Filter { after, before, newest_first, .. } = &mut self.rest;
            *(if *newest_first { before } else { after }) =
                stored.last().map(|last| last.record.id);

            let pound = &self.pound;
            let updates = stream::iter(stored).map(|snapshot| pound.bring_up_to_date(snapshot));
            let mut page: Vec<_> = updates.buffered(UPDATES_AT_ONCE).try_collect().await?;
            if let Some(alive) = self.rest.alive {
                page.retain(|snapshot| snapshot.record.pet.life.alive == alive);
            }
            let left = self.rest.limit.map(|limit| limit - page.len() as i64);
            self.rest.limit = if is_last { Some(0) } else { left };
            if !page.is_empty() {
                return Ok(page);
            }
        }
        Ok(Vec::new())
    }
}
