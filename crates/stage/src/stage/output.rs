//! What a front end is given to show.

use sim::game::{Banner, Level, SpriteId};
use sim::{Num, Outcome, World};

use super::speech::{dialog_panel, name_speaker, open_dialog};
use super::{FADE_TICKS, Mode, Stage};
use crate::draw::DrawList;
use crate::palette::Palette;
use crate::poster::poster;
use crate::run::PlayerQueries;
use crate::scene::{millis, view_size};
use crate::translation::{Translator, own_words};
use crate::ui::{Card, HudItem, Image, Ui, plain};
use crate::words::name_and_level;

const CARD_TICKS: u32 = 110;

impl Stage {
    pub fn draw_list(&self) -> DrawList {
        if let Some(sprite) = self.own_picture() {
            let backdrop = Palette::of(&self.game.interface.skin).backdrop;
            let (size, age) = (view_size(&self.game), millis(self.panel_age.into()));
            let list = poster(&self.game, sprite, size, backdrop, age);
            return self.faded_in(DrawList { level: self.world().level(), ..list });
        }
        let mut list = match self.run.encounter.as_ref().filter(|_| self.mode != Mode::Title) {
            Some(encounter) if self.mode == Mode::Playing => {
                encounter.draw(self.world(), self.selected)
            }
            Some(encounter) => encounter.draw(self.world(), 0),
            None => self.run.scene.draw(self.world()),
        };
        list.shade = match self.mode {
            Mode::Playing if self.overlay.is_none() => 0,
            Mode::Title => 50,
            _ => 110,
        };
        if self.mode == Mode::Title {
            list.millis = millis(self.clock);
        }
        self.faded_in(list)
    }

    /// From the game's own backdrop if it has one, since black would blink in a bright game.
    fn faded_in(&self, mut list: DrawList) -> DrawList {
        let fading =
            if self.run.scene.lingers() { 0 } else { (230 * self.fade / FADE_TICKS) as u8 };
        match self.game.interface.skin.backdrop {
            Some([red, green, blue, _]) if fading > list.fade[3] => {
                list.fade = [red, green, blue, fading]
            }
            Some(_) => {}
            None => list.shade = list.shade.max(fading),
        }
        list
    }

    /// The game's own first or last screen, while that is on show.
    fn own_picture(&self) -> Option<SpriteId> {
        let has_won = self.fault.is_none() && self.world().outcome() == Outcome::Won;
        match self.mode {
            Mode::Title => self.game.interface.title_image,
            Mode::Over if has_won => self.game.interface.ending_image,
            _ => None,
        }
    }

    pub fn ui(&self) -> Ui {
        let (panel, has_picture) =
            (self.overlay_panel().or_else(|| self.panel()), self.own_picture().is_some());
        let has_hud = self.mode != Mode::Title && !has_picture && self.overlay.is_none();
        let mut ui = Ui {
            hud: if has_hud { self.hud() } else { Vec::new() },
            card: (panel.is_none() && self.level_age < CARD_TICKS).then(|| self.card()).flatten(),
            panel,
            portrait: None,
            typing: self.typing(),
            map: self.overlay.as_ref().and_then(|overlay| overlay.map.clone()),
            has_picture,
            is_asker_low: self.mode == Mode::Playing && is_asker_low(self.world()),
            hints: self.hints(),
            status: self.status(),
            problem: self.problem.clone(),
            warnings: self.warnings.clone(),
        };
        Translator(&self.game.interface.words).ui(&mut ui, self.world());
        if self.dialog_on_show().is_some() {
            add_speaker(&mut ui, self.world());
        }
        ui
    }

    /// The fighters, or else the game's own display after the names of the creatures in play.
    fn hud(&self) -> Vec<HudItem> {
        let world = self.world();
        let name = |player| Some(plain(&name_and_level(world.played(player)?.creature()?)));
        let (mut creatures, rest) = match &self.run.encounter {
            Some(encounter) => (encounter.hud(), Vec::new()),
            None => (world.seats().filter_map(name).collect(), crate::hud::hud(world)),
        };
        creatures.iter_mut().for_each(|line| Translator(&self.game.interface.words).line(line));
        creatures.into_iter().map(HudItem::from).chain(rest).collect()
    }

    /// A side level or a room is outside the order of play, and so has no number.
    fn card(&self) -> Option<Card> {
        let (level, levels) = (self.world().level(), &self.game.levels);
        let in_order = |levels: &[Level]| levels.iter().filter(|it| !it.is_side).count();
        let (place, count) = (in_order(&levels[..=level.index()]), in_order(levels));
        let number = (count > 1 && !self.game[level].is_side && self.game[level].exits.is_empty())
            .then(|| own_words(&self.game, &format!("Level {place} of {count}")));
        let name = self.game[level].name.as_deref().map(text::printable);
        match (self.game.interface.banner, name, number) {
            (Banner::Nothing, ..) => None,
            (Banner::NameAndNumber, Some(name), Some(number)) => Some(Card { number, name }),
            (Banner::NameAndNumber, None, number) => {
                Some(Card { number: String::new(), name: number? })
            }
            (_, name, _) => Some(Card { number: String::new(), name: name? }),
        }
    }
}

/// The HUD and any dialog of a world that no stage is showing.
pub fn ui_of(world: &World) -> Ui {
    let mut ui = Ui {
        hud: crate::hud::hud(world),
        panel: dialog_panel(world),
        is_asker_low: is_asker_low(world),
        ..Ui::default()
    };
    Translator(&world.game().interface.words).ui(&mut ui, world);
    add_speaker(&mut ui, world);
    ui
}

fn add_speaker(ui: &mut Ui, world: &World) {
    if let Some((panel, dialog)) = ui.panel.as_mut().zip(open_dialog(world)) {
        name_speaker(panel, dialog, world);
        ui.portrait = dialog.portrait.map(|sprite| Image::of(sprite, world.game()));
    }
}

fn is_asker_low(world: &World) -> bool {
    let line = world.camera()[1] + world.game().view.height * Num::ratio(11, 20);
    let asker = world.prompt().and_then(|prompt| world.played(prompt.player));
    asker.is_some_and(|thing| thing.rect().y > line)
}
