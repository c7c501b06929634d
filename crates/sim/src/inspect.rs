//! What screens and the prover read of a game's own mechanics: states, variables and expressions.

use crate::game::{Ability, OwnVariable, Property, StateId};
use crate::tables::{Flags, LifeFlags};
use crate::{Button, Event, Num, Thing, World};

impl World {
    /// Those of the last step, or of the start if there has been none.
    pub fn events(&self) -> &[Event] {
        &self.scratch.events
    }

    /// Whether a `lock` has taken the players' buttons.
    pub fn is_locked(&self) -> bool {
        self.snapshot().is_locked()
    }
}

impl<'a> Thing<'a> {
    pub fn state(&self) -> Option<StateId> {
        self.world.engine.object(self.body()).state
    }

    /// Each of its own variables, with its present value.
    pub fn variables(&self) -> impl Iterator<Item = (&'a OwnVariable, Num)> + use<'a> {
        let declared = self.world.engine.archetype(self.body()).variables.iter();
        declared.zip(self.world.own_values_of(self.place).iter().copied())
    }

    /// As an expression would read it.
    pub fn property(&self, property: Property) -> Num {
        self.world.property(self.place, property)
    }

    /// For a character in play, how many more times it can jump in the air.
    pub fn air_jumps_left(&self) -> u8 {
        let player = self.world.player_of(self.place);
        let used = player.map_or(0, |player| self.world.players[player as usize].air_jumps_used);
        self.world.count(self.place, crate::game::Stat::AirJumps).saturating_sub(used)
    }

    /// Whether a wall slows its fall, if it is falling.
    pub fn is_sliding(&self) -> bool {
        self.can(Ability::WallSlide) && self.world.pressed_wall(self.place) != 0
    }

    /// Whether the jump button slows its fall, if it is falling.
    pub fn is_gliding(&self) -> bool {
        let player = self.world.player_of(self.place).map(|it| &self.world.players[it as usize]);
        self.can(Ability::Glide) && player.is_some_and(|player| player.held.has(Button::Jump))
    }

    /// Whether it moves and turns with another, as a melee weapon does.
    pub fn is_attached(&self) -> bool {
        self.body().is(Flags::ATTACHED)
    }

    /// -1 for a melee weapon that strikes up, 1 for one that strikes down, else 0.
    pub fn pitch(&self) -> i8 {
        let life = &self.world.lives[self.place as usize];
        i8::from(life.is(LifeFlags::POINTS_DOWN)) - i8::from(life.is(LifeFlags::POINTS_UP))
    }
}
