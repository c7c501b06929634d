//! What each kind of write does to a row. Nothing here touches a database.

use creature::care::{Care, CareRules, Micros, Pet};

use crate::error::Result;
use crate::record::random;
use crate::{Error, Id, Record};

/// Who is writing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Writer {
    /// Whoever runs the pound, who may change any pet in any way.
    Owner,
    /// A keeper, who may name and care for their own pets.
    Keeper(Id),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Wake,
    Sleep,
    Give(Care),
}

/// A pet as a program sends it. What is left out keeps its value.
#[derive(Debug, Clone, Default)]
pub struct Posted {
    pub id: Option<Id>,
    pub revision: Option<i64>,
    pub name: Option<String>,
    pub age: Option<u32>,
    pub hunger: Option<u32>,
    pub alive: Option<bool>,
}

impl Posted {
    fn repeats(&self, record: &Record) -> bool {
        let life = &record.pet.life;
        self.name.as_ref() == Some(&record.name)
            && (self.age, self.hunger) == (Some(life.age), Some(life.hunger))
            && self.alive == Some(life.alive)
    }
}

/// The rules and the interval in force.
pub(crate) struct Terms {
    pub(crate) rules: CareRules,
    pub(crate) interval: Micros,
}

impl Terms {
    /// A row that has yet to get its name and its first revision.
    pub(crate) fn blank(&self, id: Id, looks: u32, writer: Writer, now: Micros) -> Record {
        let keeper = match writer {
            Writer::Owner => None,
            Writer::Keeper(keeper) => Some(keeper),
        };
        let pet = Pet::new(random(), now, self.interval, &self.rules);
        Record { id, name: String::new(), looks, keeper, revision: 0, pet }
    }

    pub(crate) fn post(
        &self,
        mut record: Record,
        posted: &Posted,
        writer: Writer,
        now: Micros,
    ) -> Result<Record> {
        self.open(&mut record, writer, now)?;
        let is_new = record.revision == 0;
        if let Some(posted) = posted.revision.filter(|seen| !is_new && *seen != record.revision) {
            return Err(Error::Stale { posted, stored: record.revision });
        }
        if !record.pet.life.alive {
            return if posted.repeats(&record) { Ok(record) } else { Err(Error::Dead) };
        }
        match &posted.name {
            Some(name) => record.name.clone_from(name),
            None if is_new => return Err(Error::Nameless),
            None => {}
        }
        if writer == Writer::Owner {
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
        action: Action,
        writer: Writer,
        now: Micros,
    ) -> Result<Record> {
        self.open(&mut record, writer, now)?;
        let pet = &mut record.pet;
        if !pet.life.alive {
            return Err(Error::Dead);
        }
        let was_awake = pet.is_awake(now);
        match action {
            Action::Wake => pet.wake(now, &self.rules),
            Action::Sleep => pet.sleep(),
            Action::Give(care) => pet.life.receive(care, &self.rules),
        }
        pet.settle(self.interval, &self.rules);
        // An open page keeps renewing `wake`, which must not make others' revisions stale.
        if matches!(action, Action::Give(_)) || pet.is_awake(now) != was_awake {
            record.revision += 1;
        }
        Ok(record)
    }

    fn open(&self, record: &mut Record, writer: Writer, now: Micros) -> Result<()> {
        if matches!(writer, Writer::Keeper(keeper) if record.keeper != Some(keeper)) {
            return Err(Error::NotTheKeeper);
        }
        record.pet.advance(now, &self.rules);
        Ok(())
    }
}
