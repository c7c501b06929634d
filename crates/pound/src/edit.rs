//! What each kind of write does to a row. Nothing here touches a database.

use creature::care::{Care, CareRules, Micros, Pet};

use crate::error::Result;
use crate::record::random;
use crate::{Error, Id, Record, name};

/// Who is writing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Caller {
    /// Whoever runs the pound, who may change any pet in any way.
    Owner,
    /// A keeper, who may name and care for their own pets.
    Keeper(Id),
}

impl Caller {
    pub(crate) fn keeper(self) -> Option<Id> {
        match self {
            Self::Owner => None,
            Self::Keeper(keeper) => Some(keeper),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PetAction {
    Wake,
    /// Wakes it with a hold that follows the pace.
    Visit,
    /// Renews the hold of a visit, and wakes no sleeper.
    Stay,
    Sleep,
    Give(Care),
}

/// A pet as a program sends it. What is left out keeps its value.
#[derive(Debug, Clone, Default)]
pub struct PetPatch {
    pub id: Option<Id>,
    pub revision: Option<i64>,
    pub name: Option<String>,
    pub age: Option<u32>,
    pub hunger: Option<u32>,
    pub alive: Option<bool>,
}

impl PetPatch {
    fn repeats(&self, record: &Record) -> bool {
        let life = &record.pet.life;
        self.name.as_ref() == Some(&record.name)
            && (self.age, self.hunger) == (Some(life.age), Some(life.hunger))
            && self.alive == Some(life.alive)
    }
}

/// The rules and the interval in force.
pub(crate) struct PetEditor {
    pub(crate) rules: CareRules,
    pub(crate) interval: Micros,
}

impl PetEditor {
    /// A row that has yet to get its name and its first revision.
    pub(crate) fn blank(&self, id: Id, looks: u32, caller: Caller, now: Micros) -> Record {
        let pet = Pet::new(random(), now, self.interval, &self.rules);
        Record { id, name: String::new(), looks, keeper: caller.keeper(), revision: 0, pet }
    }

    pub(crate) fn post(
        &self,
        mut record: Record,
        posted: &PetPatch,
        caller: Caller,
        now: Micros,
    ) -> Result<Record> {
        self.open(&mut record, caller, now)?;
        let is_new = record.revision == 0;
        if let Some(posted) = posted.revision.filter(|seen| !is_new && *seen != record.revision) {
            return Err(Error::Stale { posted, stored: record.revision });
        }
        if !record.pet.life.alive {
            return if posted.repeats(&record) { Ok(record) } else { Err(Error::Dead) };
        }
        match &posted.name {
            // A pet can always be posted back with the name that it has.
            Some(name) if *name != record.name => {
                name::check(name)?;
                record.name.clone_from(name);
            }
            None if is_new => return Err(Error::Nameless),
            _ => {}
        }
        if caller == Caller::Owner {
            let life = &mut record.pet.life;
            life.age = posted.age.unwrap_or(life.age);
            life.hunger = posted.hunger.unwrap_or(life.hunger);
            life.alive = posted.alive.unwrap_or(life.alive);
        }
        record.revision += 1;
        record.pet.settle(self.interval, &self.rules);
        Ok(record)
    }

    pub(crate) fn act(
        &self,
        mut record: Record,
        action: PetAction,
        caller: Caller,
        now: Micros,
    ) -> Result<Record> {
        self.open(&mut record, caller, now)?;
        let pet = &mut record.pet;
        if !pet.life.alive {
            return Err(Error::Dead);
        }
        let was_awake = pet.is_awake(now);
        match action {
            PetAction::Wake => pet.wake(now, self.rules.wake_hold()),
            PetAction::Visit => pet.wake(now, self.rules.visit_hold(self.interval)),
            PetAction::Stay => pet.keep_awake(now, self.rules.visit_hold(self.interval)),
            PetAction::Sleep => pet.sleep(),
            PetAction::Give(care) => pet.life.receive(care, &self.rules),
        }
        pet.settle(self.interval, &self.rules);
        // An open page keeps renewing its hold, which must not make others' revisions stale.
        if matches!(action, PetAction::Give(_)) || pet.is_awake(now) != was_awake {
            record.revision += 1;
        }
        Ok(record)
    }

    fn open(&self, record: &mut Record, caller: Caller, now: Micros) -> Result<()> {
        if matches!(caller, Caller::Keeper(keeper) if record.keeper != Some(keeper)) {
            return Err(Error::NotTheKeeper);
        }
        record.pet.advance(now, &self.rules);
        Ok(())
    }
}
