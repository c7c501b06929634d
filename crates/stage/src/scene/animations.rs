//! Which animation each thing plays, and how far it has got.

use std::collections::BTreeMap;

use sim::game::{AnimationName, Pose, Property, Sprite};
use sim::{Game, Num, Thing, World};

use super::figures::Figure;
use super::millis;
use crate::draw::{Paint, Style, frame_at};

/// These loop by the level's clock, so that a row of walkers keeps step. Any other starts afresh.
const IN_STEP: [&str; 6] = ["run", "walk", "jump", "fall", "climb", "hurt"];
const DYING: [&str; 2] = ["die", "death"];
const ATTACK: &str = "attack";
/// More would hide the game, and swell the draw list.
const MOST_LEFT_BEHIND: usize = 64;

/// Its times are by the scene's clock, which runs on under a dialog, unless they say otherwise.
#[derive(Debug, Clone, Default)]
pub(super) struct Animations {
    /// For each sprite, whether it matters when one of its animations began.
    is_timed: Vec<bool>,
    /// By serial number: an animation, and the world's tick at which it began.
    began: BTreeMap<u32, (u16, u64)>,
    once: BTreeMap<u32, PlayedOnce>,
    /// What has left the world in the middle of an animation, and when that began.
    left_behind: Vec<(Figure, u64)>,
}

#[derive(Debug, Clone)]
struct PlayedOnce {
    name: AnimationName,
    began: u64,
    last_asked: u64,
    /// By `animate`, which even being hurt doesn't interrupt.
    is_by_rule: bool,
}

impl PlayedOnce {
    /// The animation's number, unless it is over or the sprite lacks it.
    fn playing(&self, sprite: &Sprite, now: u64) -> Option<u16> {
        let number = sprite.number_of(self.name.as_str())?;
        (millis(now - self.began) < sprite.animation(number).millis()).then_some(number)
    }
}

pub(super) fn dying(sprite: &Sprite) -> Option<u16> {
    DYING.iter().find_map(|name| sprite.number_of(name))
}

fn starts_afresh(sprite: &Sprite, number: u16) -> bool {
    let named = number.checked_sub(1).map(|place| &sprite.animations[usize::from(place)].0);
    let animation = sprite.animation(number);
    let keeps_step = animation.loops && named.is_none_or(|name| IN_STEP.contains(&name.as_str()));
    animation.frames.len() > 1 && !keeps_step
}

/// The animation that shows what a thing is doing.
fn usual(game: &Game, thing: &Thing, sprite: &Sprite) -> u16 {
    if sprite.animations.is_empty() {
        return 0;
    }
    let pose = thing.pose();
    let is = |property| thing.property(property) != Num::ZERO;
    let state = thing.state().map(|state| AnimationName::new(&game[state]));
    let state = state.as_ref().map_or("", AnimationName::as_str);
    let is_falling = pose == Pose::Fall;
    let is_running = pose == Pose::Run || ["run", "walk"].contains(&state);
    let choices: [(bool, &[&str]); 11] = [
        (pose == Pose::Hurt, &["hurt"]),
        (is(Property::Dashing), &["dash"]),
        (!["", AnimationName::IDLE, "run", "walk"].contains(&state), &[state]),
        (pose == Pose::Climb, &["climb", AnimationName::IDLE]),
        (is(Property::Swimming) && !thing.is_standing(), &["swim"]),
        (is_falling && thing.is_sliding(), &["slide", "wallslide"]),
        (is_falling && thing.is_gliding(), &["glide"]),
        (is_falling, &["fall", "jump"]),
        (pose == Pose::Jump, &["jump"]),
        (state == "walk", &["walk"]),
        (is_running, &["run", "walk"]),
    ];
    let mut names = choices.into_iter().filter(|(applies, _)| *applies).flat_map(|(_, it)| it);
    names.find_map(|name| sprite.number_of(name)).unwrap_or(0)
}

impl Animations {
    pub(super) fn new(game: &Game) -> Self {
        let is_timed = |sprite: &Sprite| {
            (0..=sprite.animations.len() as u16).any(|number| starts_afresh(sprite, number))
        };
        let mut is_timed: Vec<bool> = game.sprites.iter().map(is_timed).collect();
        if !is_timed.contains(&true) {
            is_timed.clear();
        }
        Self { is_timed, ..Self::default() }
    }

    /// The serial numbers of the last level mean nothing in the next.
    pub(super) fn forget_things(&mut self) {
        self.began.clear();
        self.once.clear();
    }

    pub(super) fn forget_what_is_left(&mut self) {
        self.left_behind.clear();
    }

    pub(super) fn animate(&mut self, serial: u32, name: &AnimationName, now: u64) {
        match self.once.get_mut(&serial) {
            // A rule that fires on every tick would hold it to its first frame.
            Some(it) if it.name == *name && it.last_asked + 1 >= now => it.last_asked = now,
            _ => {
                let name = name.clone();
                self.once.insert(
                    serial,
                    PlayedOnce { name, began: now, last_asked: now, is_by_rule: true },
                );
            }
        }
    }

    pub(super) fn attack(&mut self, serial: u32, now: u64) {
        if self.once.get(&serial).is_none_or(|it| !it.is_by_rule) {
            let name = AnimationName::new(ATTACK);
            self.once.insert(
                serial,
                PlayedOnce { name, began: now, last_asked: now, is_by_rule: false },
            );
        }
    }

    /// Has the figure of what is gone play its death, or else finish what a rule has it play.
    /// Returns how many milliseconds that will take.
    pub(super) fn leave_behind(
        &mut self,
        game: &Game,
        mut figure: Figure,
        has_died: bool,
        now: u64,
    ) -> Option<u32> {
        let Paint::Sprite { sprite, style, .. } = figure.shape.paint else { return None };
        let asked = self.once.remove(&figure.serial).filter(|it| it.is_by_rule);
        let asked = asked.and_then(|it| Some((it.playing(&game[sprite], now)?, it.began)));
        let death = dying(&game[sprite]).filter(|_| has_died).map(|number| (number, now));
        let (animation, began) = asked.filter(|(_, began)| *began == now).or(death).or(asked)?;
        let style = Style { flags: style.flags & !(Style::FAINT | Style::PLAYED), tint: [0; 4] };
        figure.shape.paint = Paint::Sprite { sprite, animation, frame: 0, style };
        if self.left_behind.len() == MOST_LEFT_BEHIND {
            self.left_behind.remove(0);
        }
        self.left_behind.push((figure, began));
        Some(game[sprite].animation(animation).millis().saturating_sub(millis(now - began)))
    }

    /// Call this after each of the world's steps.
    pub(super) fn follow(&mut self, world: &World, now: u64) {
        let game = world.game();
        self.left_behind.retain(|(figure, began)| frame_of(game, figure, now - began).is_some());
        if self.is_timed.is_empty() && self.once.is_empty() {
            return;
        }
        let (began, mut once) = (std::mem::take(&mut self.began), std::mem::take(&mut self.once));
        for thing in world.things() {
            let Some((id, serial)) = thing.sprite().map(|id| (id, thing.serial())) else {
                continue;
            };
            if let Some(it) = once.remove(&serial).filter(|it| it.playing(&game[id], now).is_some())
            {
                self.once.insert(serial, it);
            }
            if self.is_timed.get(id.index()) == Some(&true) {
                let number = usual(game, &thing, &game[id]);
                let earlier = began.get(&serial).filter(|(old, _)| *old == number);
                if starts_afresh(&game[id], number) {
                    self.began.insert(serial, *earlier.unwrap_or(&(number, world.tick())));
                }
            }
        }
    }

    /// The numbers of an animation and of its frame.
    pub(super) fn showing(
        &self,
        world: &World,
        thing: &Thing,
        sprite: &Sprite,
        now: u64,
    ) -> [u16; 2] {
        let is_hurt = || thing.pose() == Pose::Hurt && sprite.number_of("hurt").is_some();
        let once = self.once.get(&thing.serial()).filter(|it| it.is_by_rule || !is_hurt());
        let once = once.and_then(|it| Some((it.playing(sprite, now)?, now - it.began)));
        let (number, age) = once.unwrap_or_else(|| {
            let began = self.began.get(&thing.serial()).map_or(0, |(_, at)| *at);
            (usual(world.game(), thing, sprite), world.tick().saturating_sub(began))
        });
        [number, frame_at(sprite.animation(number), millis(age)) as u16]
    }

    pub(super) fn left_behind(&self, game: &Game, now: u64) -> impl Iterator<Item = Figure> {
        self.left_behind
            .iter()
            .filter_map(move |(figure, began)| frame_of(game, figure, now - began))
    }
}

/// A figure that was left behind, as it is so many ticks later, until it has played once.
fn frame_of(game: &Game, figure: &Figure, age: u64) -> Option<Figure> {
    let mut figure = *figure;
    let Paint::Sprite { sprite, animation, frame, .. } = &mut figure.shape.paint else {
        return None;
    };
    let animation = game[*sprite].animation(*animation);
    *frame = frame_at(animation, millis(age)) as u16;
    (millis(age) < animation.millis()).then_some(figure)
}
