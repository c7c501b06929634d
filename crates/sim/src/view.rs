//! What screens and the prover read of a world.

use crate::game::{
    Ability, Facing, GroupId, LevelId, ObjectId, PlacementId, Pose, PromptId, Side, SpriteId, Stat,
};
use crate::tables::{Body, Flags, NONE};
use crate::terrain::Passing;
use crate::tick::WorldRef;
use crate::units::{self, Aabb};
use crate::{Num, Outcome, World};

/// A box in pixels, by its top-left corner.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rect {
    pub x: Num,
    pub y: Num,
    pub width: Num,
    pub height: Num,
}

impl From<Aabb> for Rect {
    #[inline]
    fn from(area: Aabb) -> Self {
        let [x, y, width, height] =
            [area.left, area.top, area.width(), area.height()].map(units::pixels);
        Self { x, y, width, height }
    }
}

/// The open dialog or fight.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Prompt {
    pub id: PromptId,
    /// From 0.
    pub player: u8,
    /// For each answer. With none to choose, a dialog can be closed.
    pub choosable: Vec<bool>,
}

/// One object in the level or in a party.
#[derive(Clone, Copy)]
pub struct Thing<'a> {
    pub(crate) world: WorldRef<'a>,
    pub(crate) place: u32,
}

impl World {
    pub fn outcome(&self) -> Outcome {
        self.snapshot().outcome
    }

    /// Whether the game has its outcome, and the dialogs of its last tick have been answered.
    pub fn is_over(&self) -> bool {
        self.outcome() != Outcome::Playing && self.snapshot().prompts.is_empty()
    }

    pub fn level(&self) -> LevelId {
        LevelId(self.snapshot().header.level)
    }

    /// In the order that they were first finished.
    pub fn completed(&self) -> impl Iterator<Item = LevelId> {
        self.snapshot().completed.iter().copied().map(LevelId)
    }

    pub fn tick(&self) -> u64 {
        self.snapshot().tick
    }

    /// The view's top-left corner.
    pub fn camera(&self) -> [Num; 2] {
        self.snapshot().header.view.map(units::pixels)
    }

    /// In the order of the game's variables.
    pub fn variables(&self) -> &[Num] {
        &self.snapshot().variables
    }

    /// For each dialog, the place of the response that was last chosen or is assumed.
    pub fn answers(&self) -> impl Iterator<Item = Option<u32>> {
        self.snapshot().answers.iter().map(|&answer| (answer != NONE).then_some(answer))
    }

    /// All that is alive in the level, in the order that it appeared.
    pub fn things(&self) -> impl Iterator<Item = Thing<'_>> {
        let world = self.read();
        let present = (0..).zip(&world.state.bodies).filter(|(_, body)| !body.is(Flags::ABSENT));
        present.map(move |(place, _)| Thing { world, place })
    }

    pub fn player_count(&self) -> usize {
        self.snapshot().players.len()
    }

    /// A player's characters, the one in play first. Players count from 0.
    pub fn party(&self, player: usize) -> impl Iterator<Item = Thing<'_>> {
        let world = self.read();
        let in_play = world
            .state
            .players
            .get(player)
            .map(|player| player.thing)
            .filter(|thing| *thing != NONE);
        let spares = world.state.bench.iter().filter(move |spare| spare.player as usize == player);
        in_play
            .into_iter()
            .chain(spares.map(|spare| spare.thing))
            .map(move |place| Thing { world, place })
    }

    /// The health of all of a group that are alive, and their maximum.
    pub fn group_health(&self, group: GroupId) -> (Num, Num) {
        let world = self.read();
        let things = world.members(group).map(|place| Thing { world, place });
        things.fold((Num::ZERO, Num::ZERO), |(now, most), thing| {
            (now + thing.health(), most + thing.max_health())
        })
    }

    pub fn prompt(&self) -> Option<Prompt> {
        let world = self.read();
        let prompt = world.prompts.first()?;
        let choosable = match prompt.id() {
            PromptId::Dialog(dialog) => {
                let responses = self.game()[dialog].responses.iter();
                responses.map(|it| world.can_choose(it, prompt.player)).collect()
            }
            PromptId::Arena => world.fight()?.choosable(self.game()),
        };
        Some(Prompt { id: prompt.id(), player: prompt.player as u8, choosable })
    }
}

impl Thing<'_> {
    pub(crate) fn body(&self) -> &Body {
        &self.world.bodies[self.place as usize]
    }

    /// The same for as long as the thing lasts.
    pub fn serial(&self) -> u32 {
        self.world.metadata[self.place as usize].serial
    }

    /// The placement of the present level that it came from. No two things have the same one.
    ///
    /// It lasts through `become` and restarts, and passes to what `returns` brings back. A character
    /// carried in from another level has the one that it stands in for. What was spawned, a spare
    /// that was carried in, and a further player's copy of the hero have none.
    pub fn placement(&self) -> Option<PlacementId> {
        let placement = self.world.metadata[self.place as usize].placement;
        (placement != NONE).then_some(PlacementId(placement))
    }

    pub fn object(&self) -> ObjectId {
        self.world.engine.archetype(self.body()).object
    }

    #[inline]
    pub fn rect(&self) -> Rect {
        self.body().area.into()
    }

    /// In pixels a second.
    pub fn velocity(&self) -> [Num; 2] {
        [self.body().vx, self.body().vy].map(units::pixels)
    }

    pub fn facing(&self) -> Facing {
        if self.body().is(Flags::FACES_LEFT) { Facing::Left } else { Facing::Right }
    }

    pub fn is_standing(&self) -> bool {
        self.body().is(Flags::GROUNDED)
    }

    pub fn sprite(&self) -> Option<SpriteId> {
        match self.world.lives[self.place as usize].image {
            NONE => self.world.engine.object(self.body()).sprite,
            image => Some(SpriteId(image)),
        }
    }

    pub fn pose(&self) -> Pose {
        let body = self.body();
        let hurt_until = self.world.metadata[self.place as usize].hurt_until;
        let is_in_the_air = || {
            !body.is(Flags::GROUNDED | Flags::INERT | Flags::ON_PATH)
                && self.world.gravity(self.place) != 0
        };
        if self.world.tick < hurt_until.into() {
            Pose::Hurt
        } else if body.is(Flags::CLIMBING) {
            Pose::Climb
        } else if is_in_the_air() {
            if body.vy < 0 { Pose::Jump } else { Pose::Fall }
        } else if body.vx != 0 || body.vy != 0 {
            Pose::Run
        } else {
            Pose::Idle
        }
    }

    /// How far below its box to draw it. A box stands on a slope by its corner, and feet look better on it.
    pub fn sink(&self) -> Num {
        let (area, [x, _]) = (self.body().area, self.body().area.spot());
        let terrain = self.world.engine.terrain(self.world.header.level);
        let feet = Aabb { left: x, right: x + 1, ..area };
        let depth = area.width() / 2 + 1;
        if !self.is_standing() || !terrain.has_slope(feet.beyond(Side::Bottom, depth).union(area)) {
            return Num::ZERO;
        }
        let drop = terrain.room(feet, Side::Bottom, depth + 1, Passing::Nothing);
        units::pixels(if drop <= depth { drop } else { 0 })
    }

    pub fn health(&self) -> Num {
        self.world.lives[self.place as usize].health
    }

    pub fn max_health(&self) -> Num {
        self.world.max_health(self.place)
    }

    /// With its modifiers applied.
    pub fn stat(&self, stat: Stat) -> Num {
        self.world.stat(self.place, stat)
    }

    pub fn can(&self, ability: Ability) -> bool {
        self.world.can(self.place, ability)
    }

    pub fn has_mercy(&self) -> bool {
        self.body().is(Flags::HAS_MERCY)
    }

    /// The member of the collection that it is.
    #[inline]
    pub fn creature(&self) -> Option<&creature::Creature> {
        self.world.creature(self.place)
    }

    /// Who has it in play, from 0.
    pub fn player(&self) -> Option<u8> {
        self.world.player_of(self.place).map(|player| player as u8)
    }
}
