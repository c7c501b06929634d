//! What is under way in a world, for an analysis that starts from any state.

use crate::game::{Ability, CameraId, ConductId, DialogId, ObjectId, PromptId, RuleId, Size, Stat};
use crate::state::Snapshot;
use crate::tables::{Flags, LifeFlags, MoveFlags, NONE, PlayerState};
use crate::units::{self, Aabb, Parts};
use crate::{Num, Rect, Thing, World};

/// All that will happen, or may, that the things and variables don't show.
pub struct Pending<'a> {
    pub players: Vec<PlayerMemory>,
    pub camera: CameraId,
    /// The players' checkpoints are in another level.
    pub has_far_checkpoint: bool,
    /// A character that comes in here has just arrived, as the first did by a door.
    pub doorway: Option<Rect>,
    /// The open dialog, and those that wait.
    pub dialogs: Vec<DialogId>,
    /// A fight is open, or waits.
    pub has_fight: bool,
    pub delayed: Vec<DelayedRule<'a>>,
    pub returning: Vec<Home>,
    pub becoming: Vec<WaitingBecome<'a>>,
    pub has_cooldowns: bool,
    /// The things that a `move` is taking somewhere, each with its speed.
    pub moving: Vec<(Thing<'a>, Num)>,
}

pub struct PlayerMemory {
    /// The bottom centre at which the next character comes in.
    pub checkpoint: [Num; 2],
    pub checkpoint_camera: CameraId,
    /// The view's left edge then.
    pub checkpoint_scroll: Num,
    /// Where `recover` would put its character.
    pub refuge: [Num; 2],
    /// What is left of a dash.
    pub dash_ticks: u32,
    /// That dash is one of eight directions.
    pub is_darting: bool,
    /// It has come by a door, so the touches that begin on the next tick fire only `button` rules.
    pub has_just_arrived: bool,
}

/// Steps that wait, from a `delay` or a `wait`. Their things may have left the level.
pub struct DelayedRule<'a> {
    pub rule: RuleId,
    pub next_step: usize,
    pub own: Option<Thing<'a>>,
    pub other: Option<Thing<'a>>,
}

/// A thing as `returns` would bring it back.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Home {
    pub object: ObjectId,
    pub conduct: ConductId,
    pub rect: Rect,
    pub archetype: ArchetypeId,
}

/// An object with a location's overrides, for [`World::states_of`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ArchetypeId(u32);

/// A `become` that waits for room.
pub struct WaitingBecome<'a> {
    pub thing: Thing<'a>,
    pub object: ObjectId,
    pub size: Size,
    /// The object whose rules it will follow.
    pub rules: ObjectId,
}

/// What `modify`, `grant` or a creature's nature has done to a thing.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Alteration {
    /// Turns the stat `s` into `s × times + plus`.
    Stat {
        stat: Stat,
        times: Num,
        plus: Num,
    },
    Granted(Ability),
}

impl World {
    pub fn pending(&self) -> Pending<'_> {
        // Naming every field makes a new one fail to compile until it is reported or passed over.
        let Snapshot {
            header,
            players,
            prompts,
            delayed,
            returns,
            changes,
            cooldowns,
            waits,
            orders,
            // The view shows these.
            bodies: _,
            lives: _,
            metadata: _,
            bench: _,
            modifiers: _,
            grants: _,
            creature_links: _,
            paths: _,
            variables: _,
            own_starts: _,
            own_values: _,
            attachments: _,
            answers: _,
            completed: _,
            outcome: _,
            creatures: _,
            arrival: _,
            tick: _,
            entry: _,
            hashes_placements: _,
            next_serial: _,
            returning_placements: _,
            // These only choose among what the rules allow, or hold a rule back.
            chance: _,
            touches: _,
            clocks: _,
            spent: _,
            group_counts: _,
            triggers: _,
            starting: _,
            strikes: _,
            lost: _,
            // What no player controls is taken to be anywhere once it may be put back.
            refuges: _,
        } = self.snapshot();
        let thing = |place| (place != NONE).then(|| Thing { world: self.read(), place });
        let memory = |player: &PlayerState| PlayerMemory {
            checkpoint: player.checkpoint.map(units::pixels),
            checkpoint_camera: CameraId(player.checkpoint_camera),
            checkpoint_scroll: units::pixels(player.checkpoint_scroll),
            refuge: player.refuge.map(units::pixels),
            dash_ticks: player.dash,
            is_darting: player.is_darting(),
            has_just_arrived: player.moves.contains(MoveFlags::JUST_ARRIVED),
        };
        let held_back = waits.iter().flat_map(|wait| {
            wait.calls[..wait.depth.into()].iter().map(|[rule, next]| (*rule, *next, wait.context))
        });
        let delayed = delayed.iter().map(|it| (it.rule, 0, it.context)).chain(held_back);
        let delayed = delayed.map(|(rule, next_step, context)| DelayedRule {
            rule: RuleId(rule),
            next_step: next_step as usize,
            own: thing(context.own),
            other: thing(context.other),
        });
        let moving =
            orders.iter().filter_map(|it| Some((thing(it.thing)?, units::pixels(it.speed))));
        let becoming =
            changes.iter().filter(|change| change.archetype != NONE).filter_map(|change| {
                let Home { object, rect, .. } = self.read().home(change.archetype, [0, 0]);
                let size = Size { width: rect.width, height: rect.height };
                Some(WaitingBecome {
                    thing: thing(change.thing)?,
                    object,
                    size,
                    rules: ObjectId(change.rules),
                })
            });
        let dialogs = prompts.iter().filter_map(|prompt| match prompt.id() {
            PromptId::Dialog(dialog) => Some(dialog),
            PromptId::Arena => None,
        });
        Pending {
            players: players.iter().map(memory).collect(),
            camera: CameraId(header.camera),
            has_far_checkpoint: header.checkpoint_level != header.level,
            doorway: (header.doorway != Aabb::default()).then(|| header.doorway.into()),
            dialogs: dialogs.collect(),
            has_fight: prompts.iter().any(|prompt| prompt.id() == PromptId::Arena),
            delayed: delayed.collect(),
            returning: returns.iter().map(|it| self.read().home(it.archetype, it.home)).collect(),
            becoming: becoming.collect(),
            has_cooldowns: !cooldowns.is_empty() || players.iter().any(|it| it.tile_cooldown > 0),
            moving: moving.collect(),
        }
    }

    /// A thing as it would be in each of its states, on the same spot. It may have none.
    pub fn states_of(&self, home: Home) -> impl Iterator<Item = Home> {
        self.engine().states_of(home.archetype.0).iter().map(move |(_, archetype)| {
            let form = self.read().home(*archetype, [0, 0]);
            let Rect { x, y, width, height } = home.rect;
            let x = x + (width - form.rect.width) * Num::ratio(1, 2);
            Home { rect: Rect { x, y: y + height - form.rect.height, ..form.rect }, ..form }
        })
    }
}

impl crate::tick::WorldRef<'_> {
    fn home(self, id: u32, [x, y]: [Parts; 2]) -> Home {
        let archetype = &self.engine.archetypes[id as usize];
        let rect = Aabb::at(x, y, archetype.size[0], archetype.size[1]).into();
        Home {
            object: archetype.object,
            conduct: archetype.conduct,
            rect,
            archetype: ArchetypeId(id),
        }
    }
}

impl Thing<'_> {
    /// Where it appeared, at its size without modifiers.
    pub fn home(&self) -> Home {
        self.world.home(self.body().archetype, self.world.lives[self.place as usize].home)
    }

    /// The same, in the state in which it appeared.
    pub fn origin(&self) -> Home {
        let origin = self.world.engine.archetype(self.body()).origin;
        self.world.home(origin, self.world.lives[self.place as usize].home)
    }

    /// The object whose rules it follows.
    pub fn rules(&self) -> ObjectId {
        self.world.rules_of(self.place)
    }

    /// How far a `path` has taken it from where that began.
    pub fn path_offset(&self) -> [Num; 2] {
        let progress = self.world.paths.iter().find(|progress| progress.owner == self.place);
        progress.map_or([0, 0], |progress| progress.offset).map(units::pixels)
    }

    /// Whether a rule or `drop` has changed how it moves, apart from its alterations.
    pub fn is_disturbed(&self) -> bool {
        self.body().is(Flags::PUSHED | Flags::THROWN | Flags::HALTED | Flags::FALLS)
            || self.body().is(Flags::DRIVEN | Flags::ATTACHED)
    }

    /// Whether it is in a solid part of the ground, or past one of the level's sides.
    pub fn is_in_a_wall(&self) -> bool {
        self.world.engine.terrain(self.world.header.level).obstructs(self.body().area)
    }

    /// Whether it is a shot that passes through its shooter or its shooter's side.
    pub fn has_a_side(&self) -> bool {
        let life = &self.world.lives[self.place as usize];
        life.shooter != NONE || life.is(LifeFlags::TEAMS)
    }

    pub fn alterations(&self) -> impl Iterator<Item = Alteration> {
        self.world.alterations(self.place)
    }

    /// The pull on it, in pixels a second squared. Without any, a character flies.
    pub fn gravity(&self) -> Num {
        units::pixels(self.world.gravity(self.place)) * Num::whole(units::RATE.into())
    }

    pub fn mercy_ticks(&self) -> u32 {
        self.world.lives[self.place as usize].mercy
    }

    /// For a character in play, on how many of the coming ticks a jump from its footing still works.
    pub fn coyote_ticks(&self) -> u32 {
        let Some(player) = self.world.player_of(self.place) else { return 0 };
        if self.body().is(Flags::GROUNDED | Flags::CLIMBING) {
            let feel = self.world.engine.object(self.body()).feel;
            crate::physics::ticks(feel.coyote_time) + crate::physics::COYOTE_EXTRA_TICKS
        } else {
            self.world.players[player as usize].coyote.saturating_sub(1)
        }
    }
}
