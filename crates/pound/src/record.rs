use creature::care::{Micros, Pet};

pub type Id = i64;

/// The highest whole number that every JSON reader keeps exactly.
pub const MAX_ID: Id = (1 << 53) - 1;

/// A pet's row.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Record {
    pub id: Id,
    pub name: String,
    /// The public seed of its sprite.
    pub looks: u32,
    pub keeper: Option<Id>,
    /// Counts changes from 1. Passing time is no change.
    pub revision: i64,
    pub pet: Pet,
}

/// A pet, and the database's time when it was read or written.
#[derive(Debug, Clone)]
pub struct PetSnapshot {
    pub record: Record,
    pub now: Micros,
}

#[derive(Debug, Clone)]
pub struct Written {
    pub snapshot: PetSnapshot,
    /// The revision that the write made. When it is answered again, the pet may have moved on.
    pub revision: i64,
    pub is_new: bool,
}

impl Written {
    pub(crate) fn new(snapshot: PetSnapshot, is_new: bool) -> Self {
        Self { revision: snapshot.record.revision, snapshot, is_new }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Egg {
    pub id: Id,
    pub looks: u32,
    /// Whether a player found it in a level.
    pub found: bool,
}

pub(crate) fn random() -> u64 {
    getrandom::u64().expect("the system gives random numbers")
}

pub(crate) fn random_looks() -> u32 {
    random() as u32
}

/// The id for a new pet: the next in order, unless posted ids have used up the room.
pub(crate) fn id_after(highest: Id) -> Id {
    if highest < MAX_ID { highest + 1 } else { (random() % MAX_ID as u64) as Id }
}
