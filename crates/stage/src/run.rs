//! One play of a game, from a start, and its recording.

use std::ops::Range;
use std::sync::Arc;

use sim::game::{Ability, Pose};
use sim::{Command, Event, Game, Num, Recorder, Start, StepError, Thing, World};

use crate::cue::SoundRef;
use crate::encounter::EncounterScene;
use crate::input::Footing;
use crate::jukebox::Jukebox;
use crate::reactions;
use crate::scene::Scene;

pub(crate) struct Run {
    pub(crate) world: World,
    /// How the world began.
    pub(crate) start: Start,
    /// Whether it has been in another level since.
    pub(crate) has_travelled: bool,
    /// How many levels were completed before it began.
    pub(crate) completed_before: usize,
    pub(crate) scene: Scene,
    pub(crate) jukebox: Jukebox,
    pub(crate) recorder: Recorder,
    /// The fight on screen, which stays there after its end until that has been read.
    pub(crate) encounter: Option<EncounterScene>,
    /// How many eggs have been told of.
    pub(crate) eggs: u32,
}

impl Run {
    pub(crate) fn new(game: &Arc<Game>, start: &Start) -> Self {
        Self::of(World::new(game.clone(), start), start)
    }

    pub(crate) fn of(world: World, start: &Start) -> Self {
        let recorder = Recorder::new(world.game(), start);
        Self {
            jukebox: Jukebox::new(&world),
            scene: Scene::new(&world),
            eggs: world.eggs(),
            completed_before: world.completed().count(),
            world,
            start: start.clone(),
            has_travelled: false,
            recorder,
            encounter: None,
        }
    }

    /// Returns what happened and how it sounds, or why the world can't go on.
    pub(crate) fn step(
        &mut self,
        command: Command,
    ) -> Result<(Vec<Event>, Vec<SoundRef>), StepError> {
        // First, so that the recording of a fault shows the fault.
        self.recorder.push(&self.world, command);
        let events = self.world.step(command)?.to_vec();
        let sounds = reactions::sounds_of(&events, &self.world);
        self.jukebox.follow(&events, &self.world);
        self.scene.follow(&self.world);
        Ok((events, sounds))
    }

    pub(crate) fn footing(&self, player: u8) -> Footing {
        let Some(thing) = self.world.played(player) else { return Footing::Other };
        match thing.pose() {
            _ if thing.gravity() == Num::ZERO => Footing::Flying,
            Pose::Climb => Footing::Climbing,
            _ if thing.velocity()[1] < Num::ZERO && !thing.is_standing() => Footing::Rising,
            _ if thing.can(Ability::Glide) && !thing.is_standing() => Footing::Gliding,
            _ => Footing::Other,
        }
    }

    /// Whether a player's character is jumping or falling, with a weapon that it can aim.
    pub(crate) fn can_aim_down(&self, player: u8) -> bool {
        self.world.played(player).is_some_and(|thing| {
            self.world.game()[thing.object()].weapon.is_aimed
                && thing.can(Ability::Shoot)
                && !thing.is_standing()
                && !matches!(self.footing(player), Footing::Flying | Footing::Climbing)
        })
    }
}

/// A world's players, by the small numbers that events and devices use.
pub(crate) trait PlayerQueries {
    fn seats(&self) -> Range<u8>;
    /// The character that a player has in play.
    fn played(&self, player: u8) -> Option<Thing<'_>>;
    fn can(&self, player: u8, ability: Ability) -> bool;
    fn can_switch(&self, player: u8) -> bool;
}

impl PlayerQueries for World {
    fn seats(&self) -> Range<u8> {
        0..self.player_count() as u8
    }

    fn played(&self, player: u8) -> Option<Thing<'_>> {
        self.party(player.into()).next()
    }

    fn can(&self, player: u8, ability: Ability) -> bool {
        self.played(player).is_some_and(|thing| thing.can(ability))
    }

    fn can_switch(&self, player: u8) -> bool {
        self.game().switching && self.party(player.into()).count() > 1
    }
}
