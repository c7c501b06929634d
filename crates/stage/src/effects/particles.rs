//! The specks of the action `particles`.

use std::collections::VecDeque;

use sim::game::{Colour, LevelId, Particles, SpriteId};
use sim::physics::TICKS_PER_SECOND;
use sim::{Game, Num};

use super::{Fired, fainter};
use crate::draw::{Paint, Shape, Style, frame_at, subpixels};
use crate::scene::millis;

/// More would hide the game, and swell the draw list. The oldest make way.
const MOST_SPECKS: usize = 400;
const MOST_IN_A_BURST: i64 = 200;
const LARGEST: Num = Num::whole(1024);

/// Its lengths are in the draw list's, and its speeds for a second.
#[derive(Debug, Clone)]
struct Speck {
    level: LevelId,
    start: [i32; 2],
    velocity: [i32; 2],
    gravity: i32,
    width: i32,
    colour: Colour,
    image: Option<SpriteId>,
    age: u32,
    ticks: u32,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Bursts {
    specks: VecDeque<Speck>,
    /// The state of a generator of its own, so that a replay looks the same each time.
    dice: u32,
}

impl Bursts {
    /// From `least` hundredths up to 1.
    fn roll(&mut self, least: i64) -> Num {
        self.dice = self.dice.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        Num::ratio(least + i64::from(self.dice >> 16) % (101 - least), 100)
    }

    pub(super) fn add(&mut self, asked: &Particles, fired: Fired) {
        let count = fired.amount(asked.count).round().clamp(0, MOST_IN_A_BURST);
        let [size, speed, gravity, angle, spread, x, y] = [
            asked.size,
            asked.speed,
            asked.gravity,
            asked.angle,
            asked.spread,
            asked.offset[0],
            asked.offset[1],
        ]
        .map(|amount| fired.amount(amount));
        let ticks = fired.ticks(asked.seconds);
        for (place, colour) in (0..count).zip(asked.colours.iter().cycle()) {
            // Each has a slice of the fan to itself, so that a burst is never lopsided.
            let along =
                (Num::whole(place) + self.roll(0)) * Num::ratio(1, count) - Num::ratio(1, 2);
            let (way, speed) = (angle + spread * along, speed * self.roll(35));
            let speck = Speck {
                level: fired.level,
                start: [fired.event.x + x, fired.event.y + y].map(subpixels),
                velocity: [way.cos(), way.sin()].map(|part| subpixels(speed * part)),
                gravity: subpixels(gravity),
                width: subpixels(size.min(LARGEST)).max(1),
                colour: *colour,
                image: asked.image,
                age: 0,
                ticks: (Num::whole(ticks.into()) * self.roll(70)).round() as u32,
            };
            if self.specks.len() == MOST_SPECKS {
                self.specks.pop_front();
            }
            self.specks.extend((ticks > 0).then_some(speck));
        }
    }

    pub(super) fn tick(&mut self) {
        self.specks.retain_mut(|speck| {
            speck.age += 1;
            speck.age < speck.ticks
        });
    }

    pub(super) fn shapes(&self, game: &Game, level: LevelId) -> impl Iterator<Item = Shape> {
        self.specks.iter().filter(move |speck| speck.level == level).map(|speck| speck.shape(game))
    }
}

impl Speck {
    /// It slows to a third of its speed, and fades in the last third of its time.
    fn shape(&self, game: &Game) -> Shape {
        let (age, ticks) = (i64::from(self.age), i64::from(self.ticks.max(1)));
        let a_second = i64::from(TICKS_PER_SECOND);
        let thrown =
            |speed: i32| i64::from(speed) * (3 * ticks - age) * age / (3 * ticks * a_second);
        let fallen = i64::from(self.gravity) * age * age / (2 * a_second.pow(2));
        let at = |axis: usize, more: i64| {
            let limit = i64::from(i32::MAX / 4);
            (i64::from(self.start[axis]) + thrown(self.velocity[axis]) + more).clamp(-limit, limit)
                as i32
        };
        let thirds_left = 3 * self.ticks.saturating_sub(self.age);
        let (width, mut height) = (self.width, self.width);
        let paint = match self.image {
            None => Paint::Fill(fainter(self.colour, thirds_left, self.ticks)),
            Some(sprite) => {
                let idle = &game[sprite].idle;
                let frame = frame_at(idle, millis(self.age.into()));
                height = (width as u32 * idle.frames[frame].height / idle.frames[frame].width)
                    .max(1) as i32;
                let style = Style::of(&[(Style::FAINT, 2 * thirds_left < self.ticks)]);
                Paint::Sprite { sprite, animation: 0, frame: frame as u16, style }
            }
        };
        Shape { x: at(0, 0) - width / 2, y: at(1, fallen) - height / 2, width, height, paint }
    }
}
