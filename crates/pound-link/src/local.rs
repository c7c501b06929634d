//! A pound's database, opened directly.

use creature::care::{CareRules, SECOND};
use creature::{Looks, PoundPet};
use pound::{Filter, Location, PetSnapshot, Pound};

use super::PATIENCE;

pub(super) struct Local {
    pub(super) location: Option<Location>,
    /// Only that one is made here. Eggs sent to a mistyped name would never be found.
    pub(super) is_default: bool,
    pub(super) rules: CareRules,
}

impl Local {
    fn with<T>(
        &self,
        work: impl AsyncFnOnce(Pound) -> Result<T, pound::Error>,
    ) -> Result<T, String> {
        let location = self.location.as_ref().ok_or("there is no home folder; give --pound")?;
        if !self.is_default && self.is_unmade() {
            return Err(format!("there is no file {location}"));
        }
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        // The interval only matters to a change of a pet, and none is made here.
        let visit = async { work(Pound::open(location, self.rules.clone(), SECOND).await?).await };
        let timed = async { tokio::time::timeout(PATIENCE, visit).await };
        match runtime.map_err(|error| error.to_string())?.block_on(timed) {
            Ok(outcome) => outcome.map_err(|error| format!("{location}: {error}")),
            Err(_) => Err(format!("{location} doesn't answer")),
        }
    }

    fn is_unmade(&self) -> bool {
        matches!(&self.location, Some(Location::File(path)) if !path.exists())
    }

    /// Looking for pets leaves no database behind.
    fn is_known_empty(&self) -> bool {
        self.is_default && self.is_unmade()
    }

    fn describe(&self, PetSnapshot { record, .. }: PetSnapshot) -> PoundPet {
        let life = record.pet.life;
        PoundPet {
            id: record.id,
            name: record.name,
            looks: Looks(record.looks),
            is_alive: life.alive,
            age: life.age,
            hunger: life.hunger,
            care_percent: life.care_percent(&self.rules),
        }
    }
}

impl tame::PoundClient for Local {
    fn pets(&mut self) -> Result<Vec<PoundPet>, String> {
        if self.is_known_empty() {
            return Ok(Vec::new());
        }
        self.with(async |pound| {
            let (mut listing, mut pets) = (pound.list(Filter::default()), Vec::new());
            loop {
                match listing.next_page().await? {
                    page if page.is_empty() => return Ok(pets),
                    page => pets.extend(page.into_iter().map(|pet| self.describe(pet))),
                }
            }
        })
    }

    fn pet(&mut self, id: i64) -> Result<Option<PoundPet>, String> {
        if self.is_known_empty() {
            return Ok(None);
        }
        self.with(async |pound| match pound.pet(id).await {
            Err(pound::Error::NoSuchPet(_)) => Ok(None),
            found => Ok(Some(self.describe(found?))),
        })
    }

    fn deliver_egg(&mut self, key: &str) -> Result<(), String> {
        self.with(async |pound| pound.deliver_egg(key.to_owned(), None).await.map(drop))
    }
}
