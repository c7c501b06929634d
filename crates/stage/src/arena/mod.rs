//! Acts out a fight. The world settles a whole round at once, and this tells it a line at a time.

mod picture;

use creature::rules::Special;
use creature::{Beat, Creature, Cue, Side};
use sim::World;

use crate::ui::{Line, Span, plain};
use crate::words;

const BEAT_TICKS: u32 = 26;

#[derive(Debug, Clone)]
pub(crate) struct Show {
    player: u8,
    /// The story of the last answer.
    beats: Vec<Beat>,
    told: usize,
    /// Ticks since the last line was told.
    beat_age: u32,
    age: u32,
    /// Who stands on each side, as far as the story has been told.
    cast: [Option<Creature>; 2],
    /// How a character that is no creature looks. It may have died by the time that the story ends.
    outsider: Option<picture::Outsider>,
}

impl Show {
    /// The open fight as it stands, if there is one.
    pub(crate) fn of(world: &World) -> Option<Self> {
        let (cast, player) = (world.battle()?.fighters, world.prompt()?.player);
        let outsider = picture::Outsider::of(world, player);
        Some(Self { player, beats: Vec::new(), told: 0, beat_age: 0, age: 0, cast, outsider })
    }

    /// Skips what is left of the last story, and begins the next.
    pub(crate) fn tell(&mut self, story: &[Beat]) {
        while self.next_beat().is_some() {}
        (self.beats, self.told, self.beat_age) = (story.to_vec(), 0, BEAT_TICKS);
    }

    /// Returns the name of the sound that begins now.
    pub(crate) fn tick(&mut self) -> Option<&'static str> {
        self.age = self.age.saturating_add(1);
        self.beat_age = self.beat_age.saturating_add(1);
        if self.beat_age < BEAT_TICKS { None } else { sound(&self.next_beat()?.cue) }
    }

    /// For how many ticks the whole story has been on show.
    pub(crate) fn time_to_read(&self) -> u32 {
        if self.told < self.beats.len() { 0 } else { self.beat_age }
    }

    fn next_beat(&mut self) -> Option<&Beat> {
        let beat = self.beats.get(self.told)?;
        (self.told, self.beat_age) = (self.told + 1, 0);
        if let Some((side, subject)) = &beat.subject {
            let present = &mut self.cast[*side as usize];
            if beat.cue == Cue::Enter || present.as_ref().is_some_and(|it| it.id == subject.id) {
                *present = Some(subject.clone());
            }
        }
        Some(beat)
    }

    pub(crate) fn player(&self) -> u8 {
        self.player
    }

    pub(crate) fn lines(&self) -> Vec<Line> {
        self.beats[..self.told].iter().map(|beat| plain(&beat.line)).collect()
    }

    pub(crate) fn hud(&self) -> Vec<Line> {
        let entry = |side: Side| {
            let creature @ Creature { health, health_pool, .. } =
                self.cast[side as usize].as_ref()?;
            let wild = if side == Side::Away { "Wild " } else { "" };
            Some(vec![
                Span::Text(format!("{wild}{} ", words::name_and_level(creature))),
                words::bar_of([*health, *health_pool]),
                Span::Text(format!(" {health}")),
            ])
        };
        Side::BOTH.into_iter().filter_map(entry).collect()
    }
}

pub(crate) fn sound(cue: &Cue) -> Option<&'static str> {
    Some(match cue {
        Cue::Hit { .. } => "hit",
        Cue::Special(Special::Shield) => "shield",
        Cue::Special(Special::Drain) | Cue::Mend => "heal",
        Cue::Special(_) => "poison",
        Cue::Faint => "defeat",
        Cue::Throw { is_caught: true } => "catch",
        Cue::Throw { is_caught: false } => "throw",
        Cue::Evolve { .. } => "evolve",
        Cue::Treasure => "coin",
        Cue::Enter | Cue::Join => "switch",
        Cue::Won => "level",
        Cue::Lost => "lose",
        Cue::Fled => "dash",
        Cue::Refusal => "error",
        _ => return None,
    })
}
