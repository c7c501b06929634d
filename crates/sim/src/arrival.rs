//! What a level is entered with: all that a restart returns to, and that progress is made of.

use std::collections::BTreeMap;
use std::sync::Arc;

use bytemuck_derive::{Pod, Zeroable};

use crate::Num;
use crate::game::{GroupId, LevelId, Side};
use crate::state::mix;
use crate::tables::*;
use crate::units::Parts;

/// How the present level was last entered.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Entry {
    /// As the world began.
    #[default]
    Start,
    /// By `next_level` or `goto_level`.
    Level,
    /// Across this side of the last level.
    Exit(Side),
    /// After a death in another level.
    Checkpoint,
    /// By `restart_level`.
    Restart,
    /// After a death that restarts the level.
    Respawn,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Arrival {
    pub(crate) level: LevelId,
    pub(crate) way: Way,
    pub(crate) travellers: Vec<Traveller>,
    pub(crate) variables: Vec<Num>,
    /// The `once` triggers and responses that had fired, sorted.
    pub(crate) spent: Vec<RuleLock>,
    /// The steps of triggers and responses that go on from the last room.
    pub(crate) waits: Vec<Waiting>,
    /// The dialogs that were still to be shown.
    pub(crate) prompts: Vec<QueuedPrompt>,
    /// Every level that has been entered, as it was last left.
    pub(crate) rooms: BTreeMap<LevelId, Arc<Room>>,
    pub(crate) checkpoint: Option<Checkpoint>,
    /// In a side level, where the order of play was left.
    pub(crate) way_back: Option<Place>,
    /// Even a level that gives the players characters of its own lets them keep these. Only an
    /// editor asks for that, and no restart returns to it.
    pub(crate) keeps_party: bool,
    pub(crate) hash: u64,
}

/// Where in a level the players appear.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) enum Way {
    #[default]
    OwnStart,
    /// On the first object of this group.
    Door(GroupId),
    /// At rest on this bottom centre.
    Spot([Parts; 2]),
    Edge(Crossing),
}

/// A player on the move from one level into the next.
#[derive(Debug, Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Crossing {
    pub(crate) player: u32,
    /// A bottom centre in the new level.
    pub(crate) spot: [Parts; 2],
    pub(crate) velocity: [Parts; 2],
    /// Of [`Self::CARRIED`].
    pub(crate) flags: Flags,
    /// The ticks that are left of a push.
    pub(crate) pushed: u32,
    /// Only what [`PlayerState::steering`] keeps.
    pub(crate) steering: PlayerState,
}

impl Crossing {
    pub(crate) const CARRIED: Flags = Flags::FACES_LEFT.union(Flags::CLIMBING);
}

/// A bottom centre in some level.
#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Place {
    pub(crate) level: u32,
    pub(crate) spot: [Parts; 2],
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Checkpoint {
    pub(crate) place: Place,
    /// A rule set it. Any other is only where a level was entered.
    pub(crate) is_chosen: bool,
}

/// A thing with all that belongs to it, apart from any level.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Traveller {
    pub(crate) player: u32,
    pub(crate) body: Body,
    pub(crate) life: Life,
    pub(crate) modifiers: Vec<Modifier>,
    pub(crate) grants: Vec<Grant>,
    pub(crate) creature_links: Vec<CreatureLink>,
    pub(crate) spent: Vec<RuleLock>,
    pub(crate) clocks: Vec<Clock>,
    pub(crate) own_values: Vec<Num>,
    /// Only those of a character that goes to another level.
    pub(crate) waits: Vec<Waiting>,
}

/// What `persistent` keeps of a level.
#[derive(Debug, Default)]
pub(crate) struct Room {
    /// By placement, those that are not as they were placed. `None` is gone.
    pub(crate) things: BTreeMap<u32, Option<Remembered>>,
    hash: u64,
}

/// A placed thing that has changed. Its rows have no owner.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Remembered {
    pub(crate) archetype: u32,
    pub(crate) image: u32,
    pub(crate) own_values: Vec<Num>,
    pub(crate) spent: Vec<RuleLock>,
    pub(crate) waits: Vec<Waiting>,
}

impl Room {
    pub(crate) fn new(level: LevelId, things: BTreeMap<u32, Option<Remembered>>) -> Self {
        let hash = things.iter().fold(0, |hash, (placement, thing)| {
            let hash = mix(hash, &[level.0, *placement]);
            thing.as_ref().map_or(hash, |it| {
                let hash = mix(mix(hash, &[it.archetype, it.image]), &it.own_values);
                mix(mix(hash, &it.spent), &it.waits)
            })
        });
        Self { things, hash }
    }
}

impl Arrival {
    pub(crate) fn in_play(&self, player: u32) -> Option<&Traveller> {
        self.travellers
            .iter()
            .find(|traveller| traveller.player == player && !traveller.body.is(Flags::BENCHED))
    }

    /// In a game that never restarts, most of it can't affect later ticks.
    pub(crate) fn rehash(&mut self, can_restart: bool) {
        let rooms = self.rooms.values().fold(0, |sum: u64, room| sum.wrapping_add(room.hash));
        let mut hash = mix(rooms, self.way_back.as_slice());
        if can_restart {
            hash = match self.way {
                Way::OwnStart => hash,
                Way::Door(group) => mix(hash, &[group.0]),
                Way::Spot(spot) => mix(hash, &spot),
                Way::Edge(crossing) => mix(hash, &[crossing]),
            };
            if let Some(Checkpoint { place, is_chosen }) = self.checkpoint {
                hash = mix(mix(hash, &[place]), &[u8::from(is_chosen)]);
            }
            hash = mix(mix(mix(hash, &self.variables), &self.spent), &self.waits);
            for it in &self.travellers {
                hash = mix(mix(mix(hash, &[it.player]), &[it.body]), &[it.life]);
                hash = mix(mix(mix(hash, &it.modifiers), &it.spent), &it.clocks);
                hash = mix(mix(hash, &it.grants), &it.creature_links);
                hash = mix(mix(hash, &it.own_values), &it.waits);
            }
        }
        self.hash = hash;
    }
}

impl PlayerState {
    /// What its buttons have begun, without anything that is of one level.
    pub(crate) fn steering(self) -> Self {
        let Self { coyote, jump_buffer, reload, pace, dash, wall_kick, dash_way, .. } = self;
        let Self { dashes_used, air_jumps_used, tile_cooldown, .. } = self;
        let moves = self.moves - MoveFlags::JUST_ARRIVED;
        let timers = Self { coyote, jump_buffer, reload, tile_cooldown, ..Self::default() };
        Self { pace, dash, wall_kick, dash_way, dashes_used, air_jumps_used, moves, ..timers }
    }
}

impl Waiting {
    /// The same steps, with nothing in them of the level that they began in.
    pub(crate) fn detached(self) -> Self {
        let context =
            RuleContext { player: self.context.player, ..RuleContext::between(NONE, NONE) };
        let flags = self.flags - WaitFlags::DUE;
        Self { owner: NONE, context, awaits_moves: 0, flags, ..self }
    }
}
