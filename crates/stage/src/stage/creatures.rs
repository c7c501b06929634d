//! The arena's place in the flow, and what a play leaves for the save.

use creature::{StoryEvent, StoryLine};
use sim::{Battle, Command};

use super::menus::MenuChoice;
use super::{FADE_TICKS, Mode, READING_TICKS, Stage};
use crate::changes::SaveUpdate;
use crate::encounter::EncounterScene;
use crate::ui::{MenuItem, Panel, PanelKind};

impl Stage {
    /// Whether the world, or the end of a fight, waits for an answer.
    pub(super) fn is_asking(&self) -> bool {
        self.run.encounter.is_some() || self.world().prompt().is_some()
    }

    /// Whether this play changes a save. A replay only reads one.
    pub fn has_save(&self) -> bool {
        self.options.start.collection.is_some() && self.options.replay.is_none()
    }

    /// Call this after each of the world's steps.
    pub(super) fn follow_creatures(&mut self, command: Command) {
        if self.game.creatures.is_none() || matches!(command, Command::Set(..)) {
            return;
        }
        let story = self.told_story();
        if let Some(encounter) = &mut self.run.encounter {
            encounter.play_on(&story, &self.run.world);
        } else if let Some(mut encounter) = EncounterScene::of(self.world()) {
            encounter.play(&story, self.world());
            (self.run.encounter, self.fade) = (Some(encounter), FADE_TICKS);
        } else if let Some((news, sound)) = story.iter().rev().find_map(with_sound) {
            self.notify(&news.text);
            self.sound(sound);
        } else if let Some(line) = story.last() {
            self.notify(&line.text);
        }
        let mut story: Vec<String> = story.into_iter().map(|line| line.text).collect();
        let eggs = self.world().eggs() - self.run.eggs;
        self.run.eggs += eggs;
        if eggs > 0 {
            let found = format!("You find {}!", creature::counted(eggs.into(), "egg"));
            self.notify(&found);
            self.sound("hatch");
            story.push(found);
        }
        self.update_save(eggs, story);
    }

    /// A fight's coins are the collection's, and not those that the level counts. So its story
    /// says where they are, and without a save, where they buy nothing, it leaves them out.
    fn told_story(&self) -> Vec<StoryLine> {
        let purse = self.world().collection().filter(|_| self.options.start.collection.is_some());
        let purse = || {
            let coins = creature::counted(purse?.coins, "coin");
            Some(format!("Your purse in tame now holds {coins}."))
        };
        let retold = self.world().story().iter().cloned().filter_map(|line| {
            let text = match line.event {
                StoryEvent::Treasure => purse()?,
                StoryEvent::Lost => format!("You lose the fight. {}", purse().unwrap_or_default()),
                _ => return Some(line),
            };
            Some(StoryLine { text: text.trim_end().into(), ..line })
        });
        retold.collect()
    }

    fn update_save(&mut self, eggs: u32, story: Vec<String>) {
        let Some(master) = self.run.world.collection().filter(|_| self.has_save()) else { return };
        if story.is_empty() && self.options.start.collection.as_ref() == Some(master) {
            return;
        }
        self.options.start.collection = Some(master.clone());
        let save = Some(SaveUpdate { master: master.clone(), eggs, story });
        self.changes.save = SaveUpdate::joined(self.changes.save.take(), save);
    }

    /// Lets a tick pass in the arena. True if nothing else should happen in it.
    pub(super) fn tick_arena(&mut self) -> bool {
        let Some(encounter) = &mut self.run.encounter else { return false };
        let (sounds, is_read) = (encounter.tick(), encounter.time_to_read() >= READING_TICKS);
        sounds.into_iter().for_each(|name| self.sound(name));
        match (self.playback.is_some() && is_read, self.battle()) {
            (false, _) => return true,
            (true, None) => self.leave_arena(),
            (true, Some(_)) => self.replay_tick(),
        }
        true
    }

    fn battle(&self) -> Option<Battle> {
        self.run.encounter.as_ref()?.battle(self.world())
    }

    pub(super) fn leave_arena(&mut self) {
        let next = self.run.encounter.take().and_then(|ended| ended.next(&self.run.world));
        (self.run.encounter, self.fade) = (next, FADE_TICKS);
        self.open(Mode::Playing);
    }

    pub(super) fn arena_panel(&self) -> Option<Panel> {
        let encounter = self.run.encounter.as_ref().filter(|_| self.mode == Mode::Playing)?;
        let mut heading = self.battle().map(|it| it.question).unwrap_or_default();
        if self.world().player_count() > 1 {
            heading = format!("Player {}. {heading}", encounter.player() + 1).trim_end().into();
        }
        Some(Panel {
            kind: PanelKind::Arena,
            heading: text::printable(&heading),
            body: encounter.lines(),
            items: self.arena_entries().into_iter().map(|(item, _)| item).collect(),
            selected: self.selected,
        })
    }

    pub(super) fn arena_entries(&self) -> Vec<(MenuItem, MenuChoice)> {
        let Some(battle) = self.battle() else {
            return vec![(MenuItem::new("Continue"), MenuChoice::LeaveArena)];
        };
        let entries = battle.choices.into_iter().map(|(place, choice)| {
            let note = match &choice.creature {
                Some(it) => format!("level {}, health {}/{}", it.level, it.health, it.health_pool),
                None => choice.note,
            };
            let item = MenuItem { is_enabled: choice.is_open, ..MenuItem::new(&choice.label) };
            (
                if note.is_empty() { item } else { item.showing(&note) },
                MenuChoice::Answer(Some(place)),
            )
        });
        entries.collect()
    }
}

/// News that is worth a sound outside a fight. Experience comes with every enemy, so it isn't.
fn with_sound(line: &StoryLine) -> Option<(&StoryLine, &'static str)> {
    Some((line, arena::sound_of(&line.event).filter(|_| line.event != StoryEvent::Gain)?))
}
