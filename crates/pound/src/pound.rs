use std::sync::Arc;

use creature::care::{CareRules, Micros};
use futures_util::{StreamExt, TryStreamExt, stream};
use sha2::{Digest, Sha256};

use crate::edit::Terms;
use crate::error::Result;
use crate::postgres::Postgres;
use crate::record::{random, random_looks};
use crate::sqlite::Sqlite;
use crate::store::{Edit, Store};
use crate::{Action, Egg, Error, Filter, Id, Location, Posted, Sighting, Writer, Written};

/// A listing holds this many pets at a time, and no connection in between.
const PAGE: i64 = 500;
/// How many of the deaths that a listing finds are being stored at any time.
const BURIALS_AT_ONCE: usize = 16;

/// An open pound. It caches no pet, and each pet that it gives is advanced to the present.
#[derive(Clone)]
pub struct Pound {
    store: Arc<dyn Store>,
    terms: Arc<Terms>,
}

impl Pound {
    /// Creates or migrates the database, and stocks it with eggs. Needs a tokio runtime.
    pub async fn open(location: &Location, rules: CareRules, interval: Micros) -> Result<Self> {
        let store: Arc<dyn Store> = match location {
            Location::File(path) => Arc::new(Sqlite::open(path)?),
            Location::Postgres(url) => Arc::new(Postgres::open(url).await?),
        };
        store.restock(rules.eggs_on_offer.into()).await?;
        Ok(Self { store, terms: Arc::new(Terms { rules, interval: interval.max(1) }) })
    }

    pub fn rules(&self) -> &CareRules {
        &self.terms.rules
    }

    pub fn interval(&self) -> Micros {
        self.terms.interval
    }

    /// Whether the database answers.
    pub async fn check(&self) -> Result<()> {
        self.store.pet(0).await.map(drop)
    }

    pub async fn pet(&self, id: Id) -> Result<Sighting> {
        let stored = self.store.pet(id).await?.ok_or(Error::NoSuchPet(id))?;
        self.bring_up_to_date(stored).await
    }

    pub fn list(&self, filter: Filter) -> Listing {
        Listing { pound: self.clone(), rest: filter }
    }

    pub async fn post(&self, posted: Posted, writer: Writer) -> Result<Written> {
        self.edit(posted.id, posting(self.terms.clone(), posted, random_looks(), writer)).await
    }

    pub async fn act(&self, id: Id, action: Action, writer: Writer) -> Result<Sighting> {
        let terms = self.terms.clone();
        let edit: Edit = Box::new(move |id, stored, now| {
            terms.act(stored.ok_or(Error::NoSuchPet(id))?, action, writer, now)
        });
        Ok(self.edit(Some(id), edit).await?.sighting)
    }

    pub async fn eggs(&self) -> Result<Vec<Egg>> {
        self.store.eggs().await
    }

    /// Gives the new pet's id.
    pub async fn adopt(&self, egg: Id, name: String, writer: Writer) -> Result<Id> {
        let terms = self.terms.clone();
        let posted = Posted { name: Some(name), ..Posted::default() };
        let hatch = Box::new(move |looks| posting(terms, posted, looks, writer));
        let written = self.store.adopt(egg, self.rules().eggs_on_offer.into(), hatch).await?;
        Ok(written.sighting.record.id)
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

    async fn edit(&self, id: Option<Id>, edit: Edit) -> Result<Written> {
        let outcome = self.store.edit(id, edit).await;
        if let (Err(Error::Dead), Some(id)) = (&outcome, id) {
            // The refusal wrote nothing, but a death that has been told must be stored.
            self.pet(id).await?;
        }
        outcome
    }

    /// A death is worked out again under the row's lock, since a feed may be on its way in.
    async fn bring_up_to_date(&self, mut sighting: Sighting) -> Result<Sighting> {
        let was_alive = sighting.record.pet.life.alive;
        sighting.record.pet.advance(sighting.now, self.rules());
        if sighting.record.pet.life.alive == was_alive {
            return Ok(sighting);
        }
        let terms = self.terms.clone();
        let burial: Edit = Box::new(move |id, stored, now| {
            let mut record = stored.ok_or(Error::NoSuchPet(id))?;
            record.pet.advance(now, &terms.rules);
            Ok(record)
        });
        Ok(self.store.edit(Some(sighting.record.id), burial).await?.sighting)
    }
}

fn posting(terms: Arc<Terms>, posted: Posted, looks: u32, writer: Writer) -> Edit {
    Box::new(move |id, stored, now| {
        let record = stored.unwrap_or_else(|| terms.blank(id, looks, writer, now));
        terms.post(record, &posted, writer, now)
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
    pub async fn next_page(&mut self) -> Result<Vec<Sighting>> {
        while self.rest.limit != Some(0) {
            let asked = self.rest.limit.map_or(PAGE, |limit| limit.min(PAGE));
            let stored = self.pound.store.pets(Filter { limit: Some(asked), ..self.rest }).await?;
            let is_last = (stored.len() as i64) < asked;
            self.rest.after = stored.last().map(|last| last.record.id);

            let pound = &self.pound;
            let updates = stream::iter(stored).map(|sighting| pound.bring_up_to_date(sighting));
            let mut page: Vec<_> = updates.buffered(BURIALS_AT_ONCE).try_collect().await?;
            if let Some(alive) = self.rest.alive {
                page.retain(|sighting| sighting.record.pet.life.alive == alive);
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
