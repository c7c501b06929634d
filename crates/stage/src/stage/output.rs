//! What a front end is given to show.

use sim::Num;

use super::{FADE_TICKS, Mode, Stage};
use crate::draw::DrawList;
use crate::run::PlayerQueries;
use crate::scene::millis;
use crate::ui::{Card, Ui};

const CARD_TICKS: u32 = 110;

impl Stage {
    pub fn draw_list(&self) -> DrawList {
        let mut list = match self.run.encounter.as_ref().filter(|_| self.mode != Mode::Title) {
            Some(encounter) if self.mode == Mode::Playing => {
                encounter.draw(self.world(), self.selected)
            }
            Some(encounter) => encounter.draw(self.world(), 0),
            None => self.run.scene.draw(self.world()),
        };
        let dimming = match self.mode {
            Mode::Playing => 0,
            Mode::Title => 50,
            _ => 110,
        };
        list.shade = (230 * self.fade / FADE_TICKS).max(dimming) as u8;
        if self.mode == Mode::Title {
            list.millis = millis(self.clock);
        }
        list
    }

    pub fn ui(&self) -> Ui {
        let panel = self.panel();
        Ui {
            hud: if self.mode == Mode::Title { Vec::new() } else { self.hud() },
            card: self.card().filter(|_| panel.is_none() && self.level_age < CARD_TICKS),
            panel,
            is_asker_low: self.is_asker_low(),
            hints: self.hints(),
            status: self.status(),
            problem: self.problem.clone(),
            warnings: self.warnings.clone(),
        }
    }

    fn is_asker_low(&self) -> bool {
        let world = self.world();
        let line = world.camera()[1] + self.game.view.height * Num::ratio(11, 20);
        let asker = self.asked_player().and_then(|player| world.played(player));
        asker.is_some_and(|thing| thing.rect().y > line)
    }

    fn card(&self) -> Option<Card> {
        let (level, count) = (self.world().level(), self.game.levels.len());
        let number = format!("Level {} of {count}", level.index() + 1);
        let name = self.game[level].name.as_deref().map(text::printable);
        match (name, count) {
            (None, 1) => None,
            (None, _) => Some(Card { number: String::new(), name: number }),
            (Some(name), 1) => Some(Card { number: String::new(), name }),
            (Some(name), _) => Some(Card { number, name }),
        }
    }
}
