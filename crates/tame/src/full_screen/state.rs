//! The state of the screen: the story that is playing, and the question that follows it.

use std::collections::VecDeque;

use arena::{ArenaScene, Compositor, Pace, Surroundings};
use creature::{Campaign, FrontEndAction, Menu, StoryEvent, StoryLine};

use super::header::Header;
use super::overlay::Overlay;
use crate::{Playable, StepReport};

/// How many lines of story stay at hand. The log has the rest.
const REMEMBERED_LINES: usize = 60;
const REGION_TUNES: [&str; 8] =
    ["meadow", "town", "cave", "meadow", "sky", "castle", "cave", "sky"];
/// The element whose land is shown where there is no region: on the title, and in a duel.
const MEADOW: usize = 2;

pub(super) struct FullScreen<'a> {
    pub(super) game: &'a mut dyn Playable,
    pub(super) scene: ArenaScene,
    pub(super) compositor: Compositor,
    pub(super) header: Header,
    /// The lines told, the latest last.
    pub(super) lines: VecDeque<(StoryEvent, String)>,
    /// How many of those came of the last answer.
    pub(super) fresh_lines: usize,
    pub(super) menu_state: MenuState,
    /// Where the cursor last was in each menu that comes up again and again.
    pub(super) last_choices: Vec<(String, String)>,
    pub(super) overlay: Option<Overlay>,
    /// Sounds to play now.
    pub(super) sounds_to_play: Vec<&'static str>,
    pub(super) has_colour: bool,
    pub(super) is_muted: bool,
    /// The game is over, and the next key leaves.
    pub(super) is_leaving: bool,
    pub(super) has_ended: bool,
}

pub(super) struct MenuState {
    pub(super) menu: Menu,
    pub(super) cursor: usize,
    pub(super) typed: String,
    /// A choice that can't be undone has been picked once.
    pub(super) is_confirming: bool,
    /// As last drawn, for the arrow keys.
    pub(super) columns: usize,
}

impl MenuState {
    fn new(menu: Menu, last_choices: &[(String, String)]) -> Self {
        let last_choice =
            last_choices.iter().find(|(text, _)| *text == menu.text).map(|(_, id)| id);
        let mut open = menu.choices.iter().enumerate().filter(|(_, choice)| choice.is_open);
        let usual =
            open.clone().find(|(_, choice)| choice.id == last_choice.map_or("explore", |id| id));
        let cursor = usual.or_else(|| open.next()).map_or(0, |(place, _)| place);
        Self { menu, cursor, typed: String::new(), is_confirming: false, columns: 1 }
    }
}

impl<'a> FullScreen<'a> {
    pub(super) fn new(game: &'a mut dyn Playable, has_colour: bool, is_muted: bool) -> Self {
        let opening = game.opening();
        let surroundings = Surroundings { land: MEADOW, ..Surroundings::default() };
        let mut state = Self {
            scene: ArenaScene::new(surroundings, Pace::Reading),
            compositor: Compositor::default(),
            header: Header::default(),
            lines: VecDeque::new(),
            fresh_lines: 0,
            menu_state: MenuState::new(game.menu(), &[]),
            last_choices: Vec::new(),
            overlay: None,
            sounds_to_play: Vec::new(),
            has_colour,
            is_muted,
            is_leaving: false,
            has_ended: false,
            game,
        };
        state.catch_up();
        state.take(opening);
        state
    }

    pub(super) fn is_telling(&self) -> bool {
        self.scene.is_playing()
    }

    pub(super) fn is_title(&self) -> bool {
        self.scene.surroundings.is_title
    }

    pub(super) fn music(&self) -> Option<&'static str> {
        self.scene.music(REGION_TUNES[self.header.badges % REGION_TUNES.len()])
    }

    pub(super) fn answer(&mut self, answer: &str) {
        let step = self.game.answer(answer);
        self.take(step);
    }

    fn take(&mut self, step: StepReport) {
        self.menu_state = MenuState::new(self.game.menu(), &self.last_choices);
        match step.request {
            Some(FrontEndAction::Collection) => {
                self.overlay = Some(Overlay::Collection { cursor: 0 })
            }
            Some(FrontEndAction::Quit) if step.story.is_empty() => self.has_ended = true,
            Some(FrontEndAction::Quit) => self.is_leaving = true,
            Some(FrontEndAction::Trail) => self.has_ended = true,
            Some(FrontEndAction::Pound) | None => {}
        }
        if step.lines().next().is_some() {
            self.fresh_lines = 0;
        }
        let notices = step.notices.into_iter().map(|line| StoryLine {
            text: line,
            event: StoryEvent::Plain,
            subject: None,
        });
        self.scene.surroundings.is_shop = self.game.campaign().is_some_and(Campaign::is_shopping);
        self.scene.play(step.story.into_iter().chain(notices));
        self.follow_scene();
    }

    pub(super) fn advance(&mut self, milliseconds: u32) {
        self.move_story(|scene| scene.advance(milliseconds));
    }

    /// Takes the story on in some way, and gives way to the question if that ends it.
    pub(super) fn move_story(&mut self, onward: impl FnOnce(&mut ArenaScene)) {
        let was_telling = self.is_telling();
        onward(&mut self.scene);
        if was_telling {
            self.follow_scene();
        }
    }

    fn follow_scene(&mut self) {
        self.sounds_to_play.extend(self.scene.take_sounds());
        for StoryLine { event, text, .. } in self.scene.take_lines() {
            self.header.follow(&event, self.game);
            self.lines.push_back((event, text));
            self.fresh_lines += 1;
        }
        self.lines.drain(..self.lines.len().saturating_sub(REMEMBERED_LINES));
        if !self.is_telling() && !self.is_leaving {
            self.catch_up();
        }
    }

    /// Shows the game as it stands.
    fn catch_up(&mut self) {
        let (game, scene) = (&*self.game, &mut self.scene);
        let (rules, master, campaign) = (game.rules(), game.master(), game.campaign());
        self.header.catch_up(game);
        match game.arena() {
            Some(arena) => scene.show_fight(&master.collection, arena.fighters(master)),
            None => scene.show_team(&master.collection, campaign.and_then(Campaign::stranger)),
        }
        scene.surroundings.is_title =
            game.arena().is_none() && !campaign.is_some_and(Campaign::has_begun);
        let Some(campaign) = campaign else { return };
        let element = |id: &str| rules.elements.position(id).unwrap_or(0);
        scene.surroundings.weather =
            campaign.weather(rules).map(|weather| element(&weather.element));
        if let Some(rival) = campaign.region(rules) {
            scene.surroundings.land = element(&rival.element);
        }
        if campaign.is_day_menu() {
            scene.remove_object();
        }
    }
}
