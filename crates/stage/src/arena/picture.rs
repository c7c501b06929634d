//! The two fighters, over the dimmed level and above the arena's panel.

use creature::{Creature, Cue, Looks, Side};
use sim::game::{Colour, Pose, SpriteId};
use sim::{Game, STAND_IN, World};

use super::Show;
use crate::draw::{DrawList, Paint, Shape, Style, subpixels};
use crate::likeness::Likeness;
use crate::run::Players;

const VEIL: Colour = [16, 14, 32, 205];
const PLAIN_GROUND: [u8; 3] = [200, 200, 216];
const BALL: [Colour; 2] = [[255, 208, 92, 255], [72, 60, 128, 255]];
const FADE_TICKS: u32 = 12;
/// How long a lunge, a flash or an entrance takes.
const MOVE_TICKS: u32 = 12;
const FIDGET_TICKS: u32 = 30;
/// The view's height is measured in these, which are whole pixels in the smallest terminal.
const UNITS: i32 = 48;
const CREATURE_UNITS: i32 = 24;
const OUTSIDER_UNITS: i32 = 15;
const GROUND_UNITS: i32 = 25;

/// The picture of a character that is no creature.
#[derive(Debug, Clone, Copy)]
pub(super) struct Outsider {
    sprite: SpriteId,
    size: [i32; 2],
}

impl Outsider {
    pub(super) fn of(world: &World, player: u8) -> Option<Self> {
        let (game, thing) = (world.game(), world.played(player)?);
        let (sprite, object) = (thing.sprite()?, &game[thing.object()]);
        let size = object.image_size.or(game[sprite].size).unwrap_or(object.size);
        Some(Self { sprite, size: [size.width, size.height].map(|side| subpixels(side).max(1)) })
    }

    /// Its width and height with the longer of them `longest`.
    fn fitted(self, longest: i32) -> [i32; 2] {
        let most = i64::from(self.size[0].max(self.size[1]));
        self.size.map(|side| (i64::from(side) * i64::from(longest) / most) as i32)
    }
}

/// Where one side stands, and how long a unit is.
#[derive(Clone, Copy)]
struct Spot {
    x: i32,
    unit: i32,
}

impl Spot {
    /// A box that is centred on the spot, with its bottom `below` units under the ground.
    fn shape(self, [width, height]: [i32; 2], below: i32, paint: Paint) -> Shape {
        let y = (GROUND_UNITS + below) * self.unit - height;
        Shape { x: self.x - width / 2, y, width, height, paint }
    }

    /// Rows of one unit's height, from the top down, each of its own width and colour.
    fn rows(self, first: i32, rows: &[(i32, Colour)]) -> impl Iterator<Item = Shape> {
        (first..).zip(rows).map(move |(below, &(width, colour))| {
            self.shape([width * self.unit, self.unit], below, Paint::Fill(colour))
        })
    }
}

impl Show {
    pub(crate) fn draw(&self, game: &Game, list: &mut DrawList) {
        let [width, height] = list.size;
        let mut veil = VEIL;
        if !self.beats.is_empty() {
            veil[3] = (u32::from(VEIL[3]) * self.age.min(FADE_TICKS) / FADE_TICKS) as u8;
        }
        list.shapes.push(Shape { x: 0, y: 0, width, height, paint: Paint::Fill(veil) });
        let unit = (height.min(width * 3 / 4) / UNITS).max(1);
        for side in Side::BOTH {
            let Some(creature) = &self.cast[side as usize] else { continue };
            let inward = if side == Side::Home { 1 } else { -1 };
            let spot = Spot { x: width / 2 - inward * 17 * unit, unit };
            list.shapes.extend(spot.rows(-1, &ground(creature, game)));
            if side == Side::Away && self.has_told(&Cue::Throw { is_caught: true }) {
                let [top, bottom] = BALL;
                let ball = [(4, top), (6, top), (6, top), (6, bottom), (6, bottom), (4, bottom)];
                list.shapes.extend(spot.rows(-5, &ball));
            } else {
                let moved = Spot { x: spot.x + inward * self.advance(side) * unit, unit };
                list.shapes.push(self.fighter(side, creature, moved, game));
            }
        }
    }

    fn has_told(&self, cue: &Cue) -> bool {
        self.beats[..self.told].iter().any(|beat| beat.cue == *cue)
    }

    /// What is being acted out, and to which side it happens.
    fn action(&self) -> Option<(&Cue, Side)> {
        let beat = self.beats[..self.told].last().filter(|_| self.beat_age < MOVE_TICKS)?;
        Some((&beat.cue, beat.subject.as_ref()?.0))
    }

    /// How many units a fighter is from its spot, towards the other.
    fn advance(&self, side: Side) -> i32 {
        let left = MOVE_TICKS.saturating_sub(self.beat_age) as i32;
        match self.action() {
            Some((Cue::Hit { .. }, target)) if target == side => -left / 4,
            Some((Cue::Hit { .. }, _)) => left,
            Some((Cue::Enter, subject)) if subject == side => -2 * left,
            Some((Cue::Throw { .. }, subject)) if subject == side => left / 2 % 2,
            _ => 0,
        }
    }

    fn fighter(&self, side: Side, creature: &Creature, spot: Spot, game: &Game) -> Shape {
        let is_struck = matches!(
            self.action(),
            Some((Cue::Hit { .. } | Cue::Special(_) | Cue::Evolve { .. }, it)) if it == side
        );
        let style = |is_mirrored| {
            Style::of(&[
                (Style::MIRRORED, is_mirrored),
                (Style::FLASHING, is_struck && self.beat_age < MOVE_TICKS / 2),
                (Style::FAINT, !creature.can_fight()),
            ])
        };
        if let Some(outsider) = self.outsider.filter(|_| creature.id == STAND_IN) {
            let (sprite, style) = (outsider.sprite, style(game[outsider.sprite].faces_left));
            let paint = Paint::Sprite { sprite, pose: Pose::Idle, frame: 0, style };
            return spot.shape(outsider.fitted(OUTSIDER_UNITS * spot.unit), 0, paint);
        }
        let pose = match (self.age / FIDGET_TICKS + side as u32) % 2 {
            _ if !creature.can_fight() => creature::Pose::Asleep,
            0 => creature::Pose::Stand,
            _ => creature::Pose::Step,
        };
        let likeness = Likeness::of(creature, pose, Looks::SIZE as u8, game);
        let paint = Paint::Creature { likeness, style: style(side == Side::Away) };
        spot.shape([CREATURE_UNITS * spot.unit; 2], 0, paint)
    }
}

/// A mound in the colour of the creature's element.
fn ground(creature: &Creature, game: &Game) -> [(i32, Colour); 4] {
    let element = game.creatures.as_ref().and_then(|it| it.rules.elements.get(&creature.element));
    let colour = element.map_or(PLAIN_GROUND, |element| element.colour.0);
    [(20, 60), (26, 55), (26, 45), (20, 30)].map(|(width, percent)| {
        let [red, green, blue] = colour.map(|part| (u32::from(part) * percent / 100) as u8);
        (width, [red, green, blue, 255])
    })
}
