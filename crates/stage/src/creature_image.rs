//! Creatures are made during play, so a draw list names their pictures by seed.

use creature::{Creature, Growth, Looks, Pose};
use sim::Game;
use sim::game::Picture;

const POSES: [Pose; 3] = [Pose::Stand, Pose::Step, Pose::Asleep];

/// All that one picture of a creature follows from. Any values are valid.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct CreatureImage {
    pub looks: u32,
    pub growth: u8,
    pub pose: u8,
    /// In pixels a side.
    pub size: u8,
}

impl CreatureImage {
    pub(crate) fn of(creature: &Creature, pose: Pose, size: u8, game: &Game) -> Self {
        let rules = game.creatures.as_ref().map(|it| &it.rules);
        let growth = rules.map_or(Growth::Baby, |rules| rules.growth(creature.level));
        Self::new(creature.looks, growth, pose, size)
    }

    pub(crate) fn new(looks: Looks, growth: Growth, pose: Pose, size: u8) -> Self {
        let pose = POSES.iter().position(|known| *known == pose).unwrap_or(0) as u8;
        Self { looks: looks.0, growth: growth as u8, pose, size }
    }

    /// It faces right. Drawing it is work worth doing only once.
    pub fn picture(self) -> Picture {
        let growth = Growth::ALL[usize::from(self.growth) % Growth::ALL.len()];
        let pose = POSES[usize::from(self.pose) % POSES.len()];
        let sprite = Looks(self.looks).sprite(growth, pose, self.size.into());
        let side = sprite.size as u32;
        Picture { width: side, height: side, rgba: sprite.pixels.into_flattened() }
    }
}
