//! The scene's state, and how time moves it through a story.

use std::collections::VecDeque;

use creature::{Creature, Fighters, Side, StoryEvent, StoryLine};

use crate::actors::Actors;
use crate::animation::LineAnimation;
use crate::{Actor, Pace};

/// Where the scene is set. Elements are given by their place in the rules.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Surroundings {
    /// The element whose landscape lies behind.
    pub land: usize,
    /// The element that falls from the sky.
    pub weather: Option<usize>,
    /// A stall stands opposite the team.
    pub is_shop: bool,
    /// The game's name shows, until the story comes to a creature of the team.
    pub is_title: bool,
}

/// A team, whoever it meets, and the story that is happening to them.
pub struct ArenaScene {
    pub surroundings: Surroundings,
    pub(crate) actors: Actors,
    pub(crate) animation: Option<LineAnimation>,
    /// Milliseconds since the scene was made.
    pub(crate) now: i64,
    pace: Pace,
    waiting: VecDeque<StoryLine>,
    told: Vec<StoryLine>,
    sounds: Vec<&'static str>,
}

impl ArenaScene {
    /// An empty one.
    pub fn new(surroundings: Surroundings, pace: Pace) -> Self {
        Self {
            surroundings,
            actors: Actors::default(),
            animation: None,
            now: 0,
            pace,
            waiting: VecDeque::new(),
            told: Vec::new(),
            sounds: Vec::new(),
        }
    }

    /// Shows a team outside a fight. Call this or [`Self::show_fight`] when a story has ended,
    /// since the rules change some things without telling of them.
    pub fn show_team(&mut self, team: &[Creature], stranger: Option<&Creature>) {
        self.actors.show_team(team, stranger);
    }

    pub fn show_fight(&mut self, team: &[Creature], fighters: Fighters) {
        self.actors.show_fight(team, fighters);
    }

    /// Takes away the chest, well or campfire that the story left standing.
    pub fn remove_object(&mut self) {
        self.actors.object = None;
    }

    /// Animates a story, after whatever is still playing.
    pub fn play(&mut self, story: impl IntoIterator<Item = StoryLine>) {
        self.waiting.extend(story);
        if !self.is_playing() {
            self.skip_line();
        }
    }

    /// Lets time pass. How it is cut into steps makes no difference.
    pub fn advance(&mut self, milliseconds: u32) {
        let mut left = i64::from(milliseconds);
        while let Some(animation) = &self.animation {
            let due = animation.time_left(self.pace, self.waiting.is_empty());
            if due > left {
                break;
            }
            let is_told = animation.is_told;
            self.pass(due);
            left -= due;
            if is_told { self.next_line() } else { self.tell() }
        }
        self.pass(left);
    }

    /// Ends the line that is playing, and starts the next.
    pub fn skip_line(&mut self) {
        self.next_line();
        self.advance(0);
    }

    /// Tells the rest of the story at once, and in silence.
    pub fn skip_story(&mut self) {
        let heard = self.sounds.len();
        while self.is_playing() {
            self.next_line();
        }
        self.sounds.truncate(heard);
    }

    pub fn is_playing(&self) -> bool {
        self.animation.is_some()
    }

    /// What is being animated.
    pub fn event(&self) -> Option<&StoryEvent> {
        self.animation.as_ref().map(|animation| &animation.line.event)
    }

    /// Milliseconds since the scene was made.
    pub fn now(&self) -> i64 {
        self.now
    }

    /// The team's lead, whether or not it is out, or else the opponent.
    pub fn actor(&self, side: Side) -> Option<&Actor> {
        match side {
            Side::Home => self.actors.team.get(self.actors.lead),
            Side::Away => self.actors.opponent.as_ref(),
        }
    }

    /// The lines that have happened since the last call. A hit's comes as the blow lands.
    pub fn take_lines(&mut self) -> Vec<StoryLine> {
        std::mem::take(&mut self.told)
    }

    /// The names of the built-in sounds that have begun since the last call.
    pub fn take_sounds(&mut self) -> Vec<&'static str> {
        std::mem::take(&mut self.sounds)
    }

    /// The name of the built-in tune to loop. `usual` is for when nothing calls for another.
    pub fn music(&self, usual: &'static str) -> Option<&'static str> {
        match self.event() {
            Some(StoryEvent::Evolve { .. }) => None,
            Some(StoryEvent::Champion) => Some("title"),
            _ if self.surroundings.is_title => Some("title"),
            _ if self.surroundings.is_shop => Some("town"),
            _ => self.actors.fight_music.or(Some(usual)),
        }
    }

    fn pass(&mut self, milliseconds: i64) {
        self.now += milliseconds;
        self.actors.slide_bars(milliseconds);
        if let Some(animation) = &mut self.animation {
            animation.elapsed += milliseconds;
        }
    }

    fn tell(&mut self) {
        let Some(animation) = self.animation.as_mut().filter(|it| !it.is_told) else { return };
        animation.is_told = true;
        self.actors.apply(&animation.line);
        self.sounds.extend(animation.impact_sound());
        self.told.push(animation.line.clone());
    }

    fn next_line(&mut self) {
        self.tell();
        if let Some(done) = self.animation.take() {
            self.actors.finish(&done.line);
        }
        let Some(next) = self.waiting.pop_front().map(LineAnimation::new) else { return };
        self.actors.begin(&next.line);
        self.surroundings.is_title &= next.side() != Some(Side::Home);
        self.sounds.extend(next.opening_sound());
        self.animation = Some(next);
    }
}
