//! The arena's place in the flow, and what a play leaves for the save.

use creature::Master;
use sim::{Command, Start};

use super::menus::Choice;
use super::{Mode, READING_TICKS, Stage};
use crate::arena::{self, Show};
use crate::run::Players;
use crate::ui::{Item, Line, Panel, PanelKind};
use crate::words;

/// What a play has changed in a save.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Haul {
    /// As it is now.
    pub master: Master,
    /// This and the story are what is new since the last haul.
    pub eggs: u32,
    pub story: Vec<String>,
}

impl Stage {
    /// `None` if nothing has changed since the last call, without a save, and in a replay.
    pub fn take_haul(&mut self) -> Option<Haul> {
        self.haul.take()
    }

    /// Whether the world, or the end of a fight, waits for an answer.
    pub(super) fn is_asking(&self) -> bool {
        self.run.show.is_some() || self.world().prompt().is_some()
    }

    fn has_save(&self) -> bool {
        self.options.start.collection.is_some() && self.options.replay.is_none()
    }

    /// A new run keeps what the last one gained.
    pub(super) fn with_collection(&self, start: Start) -> Start {
        let kept = self.world().collection_for_retry().filter(|_| self.has_save());
        Start { collection: kept.or(start.collection), ..start }
    }

    /// Call this after each of the world's steps.
    pub(super) fn follow_creatures(&mut self, command: Command) {
        if self.game.creatures.is_none() || matches!(command, Command::Set(..)) {
            return;
        }
        let story = self.world().story().to_vec();
        if self.run.show.is_none() {
            self.run.show = Show::of(self.world());
        }
        if let Some(show) = &mut self.run.show {
            show.tell(&story);
        } else if let Some(news) = story.iter().rev().find(|it| arena::sound(&it.cue).is_some()) {
            self.notify(&news.line);
            arena::sound(&news.cue).into_iter().for_each(|name| self.sound(name));
        } else if let Some(beat) = story.last() {
            self.notify(&beat.line);
        }
        let mut story: Vec<String> = story.into_iter().map(|beat| beat.line).collect();
        let eggs = self.world().eggs() - self.run.eggs;
        self.run.eggs += eggs;
        if eggs > 0 {
            let found = format!("You find {}!", creature::counted(eggs.into(), "egg"));
            self.notify(&found);
            self.sound("hatch");
            story.push(found);
        }
        self.add_to_haul(eggs, story);
    }

    fn add_to_haul(&mut self, eggs: u32, story: Vec<String>) {
        let Some(master) = self.run.world.collection().filter(|_| self.has_save()) else { return };
        if story.is_empty() && self.options.start.collection.as_ref() == Some(master) {
            return;
        }
        self.options.start.collection = Some(master.clone());
        let (earlier_eggs, earlier) =
            self.haul.take().map_or((0, Vec::new()), |haul| (haul.eggs, haul.story));
        let (eggs, story) = (earlier_eggs + eggs, [earlier, story].concat());
        self.haul = Some(Haul { master: master.clone(), eggs, story });
    }

    /// Lets a tick pass in the arena. True if nothing else should happen in it.
    pub(super) fn tick_arena(&mut self) -> bool {
        let Some(show) = &mut self.run.show else { return false };
        let (sound, is_read) = (show.tick(), show.time_to_read() >= READING_TICKS);
        sound.into_iter().for_each(|name| self.sound(name));
        match (self.playback.is_some() && is_read, self.world().battle()) {
            (false, _) => return true,
            (true, None) => self.leave_arena(),
            (true, Some(_)) => self.replay_tick(),
        }
        true
    }

    pub(super) fn leave_arena(&mut self) {
        self.run.show = None;
        self.open(Mode::Playing);
    }

    pub(super) fn arena_panel(&self) -> Option<Panel> {
        let show = self.run.show.as_ref().filter(|_| self.mode == Mode::Playing)?;
        let mut heading = self.world().battle().map(|it| it.question).unwrap_or_default();
        if self.world().player_count() > 1 {
            heading = format!("Player {}. {heading}", show.player() + 1).trim_end().into();
        }
        Some(Panel {
            kind: PanelKind::Arena,
            heading: text::printable(&heading),
            body: show.lines(),
            items: self.arena_entries().into_iter().map(|(item, _)| item).collect(),
            selected: self.selected,
        })
    }

    pub(super) fn arena_entries(&self) -> Vec<(Item, Choice)> {
        let Some(battle) = self.world().battle() else {
            return vec![(Item::new("Continue"), Choice::LeaveArena)];
        };
        let entries = battle.choices.into_iter().map(|(place, choice)| {
            let note = match &choice.creature {
                Some(it) => format!("level {}, health {}/{}", it.level, it.health, it.health_pool),
                None => choice.note,
            };
            let item = Item { is_enabled: choice.is_open, ..Item::new(&choice.label) };
            (if note.is_empty() { item } else { item.showing(&note) }, Choice::Answer(Some(place)))
        });
        entries.collect()
    }

    /// The fighters, or else the game's own display after the names of the creatures in play.
    pub(super) fn hud(&self) -> Vec<Line> {
        if let Some(show) = &self.run.show {
            return show.hud();
        }
        let world = self.world();
        let names = world.seats().filter_map(|player| {
            Some(crate::ui::plain(&words::name_and_level(world.played(player)?.creature()?)))
        });
        names.chain(words::hud(world)).collect()
    }
}
