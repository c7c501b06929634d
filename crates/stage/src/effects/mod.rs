//! The effects that rules ask for, as they run their course. The world never knows of them.

mod floating_text;
mod particles;
mod screen;

use sim::game::{Colour, Effect, Expr, LevelId};
use sim::physics::TICKS_PER_SECOND;
use sim::{Event, Game, Num, World};

use self::floating_text::FloatingTexts;
use self::particles::Bursts;
use self::screen::Screen;
use crate::draw::{Label, Shape};

const LONGEST_SECONDS: Num = Num::whole(60);

/// An effect's event, among those of the world's last step.
#[derive(Clone, Copy)]
pub(crate) struct Fired<'a> {
    pub world: &'a World,
    pub event: &'a Event,
    pub place: usize,
    /// Where it happened, which the players may since have left.
    pub level: LevelId,
}

impl Fired<'_> {
    pub(crate) fn amount(&self, amount: Expr) -> Num {
        self.world.effect_amount(self.place, amount)
    }

    fn ticks(&self, seconds: Expr) -> u32 {
        ticks(self.amount(seconds))
    }
}

/// An expression can come to anything, so it is held to what may be written.
pub(crate) fn ticks(seconds: Num) -> u32 {
    (seconds.clamp(Num::ZERO, LONGEST_SECONDS) * Num::whole(TICKS_PER_SECOND.into())).round() as u32
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Effects {
    screen: Screen,
    bursts: Bursts,
    texts: FloatingTexts,
}

impl Effects {
    pub(crate) fn start(&mut self, effect: &Effect, fired: Fired) {
        match *effect {
            Effect::Shake { seconds, strength } => {
                self.screen.start_shake(fired.ticks(seconds), fired.amount(strength));
            }
            Effect::Flash { colour, seconds } => {
                self.screen.start_flash(colour, fired.ticks(seconds))
            }
            Effect::Fade { colour, seconds, way } => {
                self.screen.start_fade(colour, fired.ticks(seconds), way);
            }
            Effect::Particles(ref particles) => self.bursts.add(particles, fired),
            Effect::Say { ref text, colour, seconds } => {
                self.texts.add(text, colour, fired.ticks(seconds), fired);
            }
            // The scene, the stage and the jukebox see to these.
            Effect::Animate(_) | Effect::HitStop(_) | Effect::ShowMap | Effect::Music(_) => {}
        }
    }

    /// These go on during a hit stop.
    pub(crate) fn tick_screen(&mut self) {
        self.screen.tick();
    }

    pub(crate) fn tick_in_level(&mut self) {
        self.bursts.tick();
        self.texts.tick();
    }

    pub(crate) fn follow(&mut self, world: &World) {
        self.texts.follow(world);
    }

    /// The players are in a new level, or back after a death.
    pub(crate) fn arrive(&mut self) {
        self.screen.end_fade();
    }

    pub(crate) fn forget_things(&mut self) {
        self.texts.forget_things();
    }

    /// What is over something that has died stays where that was.
    pub(crate) fn let_go_of(&mut self, death: &Event) {
        self.texts.let_go_of(death);
    }

    pub(crate) fn shake(&self) -> [i32; 2] {
        self.screen.shake()
    }

    pub(crate) fn flash(&self) -> Colour {
        self.screen.flash()
    }

    pub(crate) fn fade(&self) -> Colour {
        self.screen.fade()
    }

    /// Placed in the level.
    pub(crate) fn particles(&self, game: &Game, level: LevelId) -> impl Iterator<Item = Shape> {
        self.bursts.shapes(game, level)
    }

    pub(crate) fn labels(
        &self,
        game: &Game,
        level: LevelId,
        camera: [i32; 2],
        size: [i32; 2],
    ) -> Vec<Label> {
        let is_in_view =
            |it: &Label| (0..size[0]).contains(&it.x) && (-size[1] / 4..size[1]).contains(&it.y);
        let in_view = |it: Label| Label { x: it.x - camera[0], y: it.y - camera[1], ..it };
        self.texts.labels(game, level).map(in_view).filter(is_in_view).collect()
    }
}

/// A colour that has only `part` out of `whole` of its opacity.
fn fainter([red, green, blue, alpha]: Colour, part: u32, whole: u32) -> Colour {
    [red, green, blue, (u32::from(alpha) * part.min(whole) / whole.max(1)) as u8]
}
