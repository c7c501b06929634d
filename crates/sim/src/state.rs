//! Everything that changes during play.

use std::sync::Arc;

use bytemuck_derive::{Pod, Zeroable};
use rand_core::SeedableRng;
use rand_pcg::Pcg32;
use xxhash_rust::xxh3::xxh3_64;

use crate::arrival::{Arrival, Entry};
use crate::creature_state::CreatureState;
use crate::tables::*;
use crate::units::{Aabb, Parts};
use crate::{Num, Outcome};

#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Header {
    pub(crate) level: u32,
    /// Stops counting once no condition can tell the difference.
    pub(crate) level_ticks: u32,
    /// Counts only in a game that reads it.
    pub(crate) total_ticks: u32,
    pub(crate) camera: u32,
    pub(crate) view: [Parts; 2],
    /// The player whom the camera keeps when it can't keep them all.
    pub(crate) lead: u32,
    /// Where the players arrived by a door. Empty if they came by none.
    pub(crate) doorway: Aabb,
    /// The level that the players' checkpoints are in.
    pub(crate) checkpoint_level: u32,
    /// 1 once a rule has set them. Until then they are where a level was entered.
    pub(crate) is_checkpoint_chosen: u32,
    /// How far `lookAhead` has shifted the view.
    pub(crate) look_ahead: Parts,
}

/// An odd multiplier, which makes the order of the tables matter.
const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;

pub(crate) fn mix<T: bytemuck::Pod>(hash: u64, rows: &[T]) -> u64 {
    if rows.is_empty() {
        hash.rotate_left(1)
    } else {
        (hash.wrapping_mul(SPREAD) ^ xxh3_64(bytemuck::cast_slice(rows))).rotate_left(23)
    }
}

/// Declares the state's tables once, so that none can be left out of a copy or the hash.
macro_rules! state {
    ($($(#[$doc:meta])* $table:ident: $row:ty,)*) => {
        /// A world at one moment, which [`World::restore`](crate::World::restore) returns to.
        #[derive(Debug)]
        pub struct Snapshot {
            pub(crate) header: Header,
            pub(crate) outcome: Outcome,
            pub(crate) chance: Pcg32,
            pub(crate) arrival: Arc<Arrival>,
            pub(crate) creatures: Option<Arc<CreatureState>>,
            pub(crate) tick: u64,
            pub(crate) entry: Entry,
            /// Where things persist, it matters which placement each came from.
            pub(crate) hashes_placements: bool,
            pub(crate) next_serial: u32,
            pub(crate) metadata: Vec<Metadata>,
            /// For each of `returns`, the placement that it brings back. It is hashed as metadata is.
            pub(crate) returning_placements: Vec<u32>,
            $($(#[$doc])* pub(crate) $table: Vec<$row>,)*
        }

        impl Snapshot {
            pub(crate) fn empty(seed: u64) -> Self {
                Self {
                    header: Header::default(),
                    outcome: Outcome::Playing,
                    chance: Pcg32::seed_from_u64(seed),
                    arrival: Arc::default(),
                    creatures: None,
                    tick: 0,
                    entry: Entry::default(),
                    hashes_placements: false,
                    next_serial: 0,
                    metadata: Vec::new(),
                    returning_placements: Vec::new(),
                    $($table: Vec::new(),)*
                }
            }

            pub(crate) fn hash(&self) -> u64 {
                let shared = self.arrival.hash ^ self.creatures.as_ref().map_or(0, |creatures| creatures.hash);
                let loose = [self.outcome as u64, self.chance.state(), shared];
                let mut hash = mix(mix(0, &loose), &[self.header]);
                $(hash = mix(hash, &self.$table);)*
                if self.hashes_placements {
                    let placed = self.metadata.iter().map(|it| &it.placement);
                    for placement in placed.chain(&self.returning_placements) {
                        hash = hash.wrapping_mul(SPREAD) ^ u64::from(*placement);
                    }
                }
                hash
            }

            /// About how much memory it takes, the same on every platform.
            pub fn bytes(&self) -> usize {
                let tables = [size_of_val(&self.metadata[..]), $(size_of_val(&self.$table[..]),)*];
                128 + 24 * tables.len() + tables.iter().sum::<usize>()
            }
        }

        impl Clone for Snapshot {
            fn clone(&self) -> Self {
                Self {
                    chance: self.chance.clone(),
                    arrival: Arc::clone(&self.arrival),
                    creatures: self.creatures.clone(),
                    metadata: self.metadata.clone(),
                    returning_placements: self.returning_placements.clone(),
                    $($table: self.$table.clone(),)*
                    ..*self
                }
            }

            /// Reuses the tables' memory.
            fn clone_from(&mut self, source: &Self) {
                (self.header, self.outcome) = (source.header, source.outcome);
                (self.tick, self.next_serial) = (source.tick, source.next_serial);
                (self.entry, self.hashes_placements) = (source.entry, source.hashes_placements);
                self.chance.clone_from(&source.chance);
                if !Arc::ptr_eq(&self.arrival, &source.arrival) {
                    self.arrival = Arc::clone(&source.arrival);
                }
                let address = |it: &Self| it.creatures.as_ref().map(Arc::as_ptr);
                if address(self) != address(source) {
                    self.creatures.clone_from(&source.creatures);
                }
                copy(&mut self.metadata, &source.metadata);
                copy(&mut self.returning_placements, &source.returning_placements);
                $(copy(&mut self.$table, &source.$table);)*
            }
        }
    };
}

#[inline]
fn copy<T: Copy>(table: &mut Vec<T>, source: &[T]) {
    table.clear();
    if !source.is_empty() {
        table.extend_from_slice(source);
    }
}

state! {
    /// In the order that they appeared, as are `lives` and `metadata`.
    bodies: Body,
    lives: Life,
    players: PlayerState,
    /// In each party's order.
    bench: Spare,
    variables: Num,
    /// For each thing, where its own variables begin in `own_values`. Empty if no object has any.
    own_starts: u32,
    own_values: Num,
    /// For each thing, where `recover` puts it. Empty if that action is only ever for players.
    refuges: [Parts; 2],
    /// The things whose `onStart` has yet to run.
    starting: u32,
    /// Sorted by owner, then by rule.
    waits: Waiting,
    /// Sorted by thing.
    orders: MoveOrder,
    /// In the order of the things.
    attachments: Attachment,
    /// Sorted: the touches that a melee weapon has had, each as its `own` and its `other`.
    strikes: [u32; 2],
    /// The touches that some rule must know the age or side of, sorted.
    touches: Touch,
    clocks: Clock,
    paths: PathProgress,
    /// Sorted by owner, then in the order gained.
    modifiers: Modifier,
    /// In the same order.
    grants: Grant,
    /// Sorted.
    creature_links: CreatureLink,
    /// Sorted. The rules that are spent for the whole game belong to no thing.
    spent: RuleLock,
    /// Sorted.
    cooldowns: RuleLock,
    delayed: Delayed,
    returns: Return,
    /// Sorted by thing.
    changes: ShapeChange,
    /// One for each group.
    group_counts: GroupCount,
    /// For each trigger and player: 0 while its condition fails, else its phase from 1.
    triggers: u32,
    /// The open prompt, then those that wait.
    prompts: QueuedPrompt,
    /// For each dialog, the place of the last response chosen.
    answers: u32,
    completed: u32,
    /// The deaths since the arrival, in a level that a death restarts.
    lost: LostCharacter,
}

impl Snapshot {
    /// Empties the tables that belong to one visit to a level.
    pub(crate) fn empty_level_tables(&mut self) {
        macro_rules! clear {
            ($($table:ident)*) => { $(self.$table.clear();)* };
        }
        clear!(bodies lives metadata bench touches clocks paths modifiers cooldowns delayed returns changes);
        clear!(grants creature_links returning_placements group_counts triggers);
        clear!(own_starts own_values refuges starting waits orders attachments strikes);
    }
}
