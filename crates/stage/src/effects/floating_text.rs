//! The texts of the action `say`.

use sim::game::{Colour, Expr, LevelId, Text};
use sim::{Event, Game, World};

use super::{Fired, fainter};
use crate::draw::{Label, SUBPIXELS, subpixels};
use crate::run::PlayerQueries;
use crate::scene::head_of;
use crate::ui::Span;
use crate::words::lines_with;

/// More would hide the game. The oldest make way.
const MOST_TEXTS: usize = 12;
const LETTERS_A_LINE: usize = 28;
const MOST_LINES: usize = 8;
const RISING_TICKS: u32 = 24;
const FADING_TICKS: u32 = 12;

/// What a text stays over.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Speaker {
    /// Whichever character they have, even in the next room.
    Player(u8),
    /// By its serial number.
    Thing(u32),
}

impl Speaker {
    fn of(event: &Event) -> Self {
        event.player.map_or(Self::Thing(event.serial), Self::Player)
    }
}

#[derive(Debug, Clone)]
struct FloatingText {
    speaker: Option<Speaker>,
    level: LevelId,
    /// The middle of its speaker's top.
    over: [i32; 2],
    text: String,
    colour: Colour,
    age: u32,
    ticks_left: u32,
}

#[derive(Debug, Clone, Default)]
pub(super) struct FloatingTexts(Vec<FloatingText>);

impl FloatingTexts {
    pub(super) fn add(&mut self, text: &Text, colour: Colour, ticks: u32, fired: Fired) {
        let Fired { world, event, level, .. } = fired;
        let lines = lines_with(text, world, &|formula| fired.amount(Expr::Formula(formula)));
        let lines = lines.iter().map(|line| line.iter().map(letters).collect::<String>());
        let text =
            lines.flat_map(|it| wrapped(&it)).take(MOST_LINES).collect::<Vec<_>>().join("\n");
        let speaker = Some(Speaker::of(event));
        let last = self.0.iter().position(|it| it.speaker == speaker).map(|at| self.0.remove(at));
        // A text that is said over and over stays where it has risen to.
        let age = last.filter(|last| last.text == text).map_or(0, |last| last.age);
        let half = subpixels(world.game()[event.object].size.height) / 2;
        let over = [subpixels(event.x), subpixels(event.y) - half];
        if self.0.len() == MOST_TEXTS {
            self.0.remove(0);
        }
        if ticks > 0 && !text.trim().is_empty() {
            self.0.push(FloatingText {
                speaker,
                level,
                over,
                text,
                colour,
                age,
                ticks_left: ticks,
            });
        }
    }

    pub(super) fn tick(&mut self) {
        self.0.retain_mut(|text| {
            (text.age, text.ticks_left) = (text.age.saturating_add(1), text.ticks_left - 1);
            text.ticks_left > 0
        });
    }

    pub(super) fn follow(&mut self, world: &World) {
        for text in &mut self.0 {
            let thing = match text.speaker {
                Some(Speaker::Player(player)) => world.played(player),
                Some(Speaker::Thing(serial)) => world.things().find(|it| it.serial() == serial),
                None => None,
            };
            match thing {
                Some(thing) => {
                    (text.level, text.over) = (world.level(), head_of(world.game(), &thing))
                }
                None => text.speaker = None,
            }
        }
    }

    pub(super) fn forget_things(&mut self) {
        self.let_go(|speaker| matches!(speaker, Speaker::Thing(_)));
    }

    pub(super) fn let_go_of(&mut self, death: &Event) {
        self.let_go(|speaker| speaker == Speaker::of(death));
    }

    fn let_go(&mut self, is_gone: impl Fn(Speaker) -> bool) {
        self.0.iter_mut().for_each(|text| text.speaker = text.speaker.filter(|it| !is_gone(*it)));
    }

    /// Placed in the level.
    pub(super) fn labels(&self, game: &Game, level: LevelId) -> impl Iterator<Item = Label> {
        let half_a_tile = game.tile_size.min(4096) as i32 * SUBPIXELS / 2;
        self.0.iter().filter(move |it| it.level == level).map(move |it| {
            let left = RISING_TICKS.saturating_sub(it.age) as i32;
            Label {
                x: it.over[0],
                y: it.over[1] - half_a_tile,
                yet_to_rise: half_a_tile * left.pow(2) / RISING_TICKS.pow(2) as i32,
                text: it.text.clone(),
                colour: fainter(it.colour, it.ticks_left, FADING_TICKS),
            }
        })
    }
}

fn letters(span: &Span) -> String {
    match span {
        Span::Text(text) => text.clone(),
        Span::Bar(percent) => format!("{percent}%"),
        Span::Lives(count) => count.to_string(),
        // No text of a game's makes these.
        Span::Coin | Span::Player(_) | Span::Images(_) | Span::Sign(_) => String::new(),
    }
}

/// Broken between words, or inside one that is too long for a line.
fn wrapped(line: &str) -> Vec<String> {
    let (mut rows, mut rest) = (Vec::new(), line.trim());
    while let Some((end, _)) =
        rest.char_indices().nth(LETTERS_A_LINE).filter(|_| rows.len() < MOST_LINES)
    {
        let (row, after) = rest.split_at(rest[..end].rfind(' ').unwrap_or(end));
        rows.push(row.trim_end().to_owned());
        rest = after.trim_start();
    }
    rows.push(rest.to_owned());
    rows
}
