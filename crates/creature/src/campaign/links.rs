//! What a save remembers of the two other places: the pound, and the trail.

use serde::{Deserialize, Serialize};

use super::{Campaign, PoundPet};
use crate::{CreatureId, Looks};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Links {
    /// Every pet that was ever brought along.
    pub(super) pets: Vec<PetLink>,
    pub memorials: Vec<Memorial>,
    /// The keys of the eggs that are not known to have reached the pound.
    pub eggs: Vec<String>,
    /// The id of the level that the action Trail plays next.
    pub trail: Option<String>,
}

/// Two pounds use the same ids, so a pet is known by its looks too.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct PetLink {
    pub(super) pet: i64,
    pub(super) looks: Looks,
    pub(super) creature: CreatureId,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Memorial {
    pub name: String,
    pub level: i64,
    pub looks: Looks,
    /// When the news came.
    pub day: i64,
}

impl Links {
    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn creature_of(&self, pet: &PoundPet) -> Option<CreatureId> {
        let link = self.pets.iter().find(|link| (link.pet, link.looks) == (pet.id, pet.looks));
        link.map(|link| link.creature)
    }
}

impl Campaign {
    pub fn links(&self) -> &Links {
        &self.progress.links
    }

    pub fn links_mut(&mut self) -> &mut Links {
        &mut self.progress.links
    }
}
