//! What each key does.

use arena::ArenaScene;
use creature::Choice;
use terminal::KeyCode;
use unicode_segmentation::UnicodeSegmentation;

use super::overlay::Overlay;
use super::state::FullScreen;

/// In bytes: room for a long name in any script, or a path.
const LONGEST_TYPED: usize = 1024;
const REMEMBERED_MENUS: usize = 16;

/// The key that picks a choice at once: a digit for the first ten, and then an action's initial.
pub(super) fn shortcut(place: usize, choice: &Choice) -> Option<char> {
    match place {
        0..10 => char::from_digit((place as u32 + 1) % 10, 10),
        _ if choice.id.contains(':') || choice.id == "back" => None,
        _ => choice.id.chars().next(),
    }
}

impl FullScreen<'_> {
    pub(super) fn press(&mut self, key: KeyCode) {
        let is_typing = self.menu_state.menu.choices.is_empty() && !self.is_leaving;
        if let Some(overlay) = self.overlay.take() {
            self.overlay = overlay.after(key, self.game);
        } else if is_typing {
            self.skip_story();
            self.type_key(key);
        } else if !self.press_anytime(key) {
            self.press_in_menu(key);
        }
    }

    fn skip_story(&mut self) {
        self.move_story(ArenaScene::skip_story);
    }

    /// True if the key was one that works at any moment.
    fn press_anytime(&mut self, key: KeyCode) -> bool {
        match key {
            KeyCode::Char('m' | 'M') => self.is_muted = !self.is_muted,
            KeyCode::Char('l' | 'L') => self.overlay = Some(Overlay::log(self)),
            KeyCode::Char('?') | KeyCode::F(1) => self.overlay = Some(Overlay::help(self.game)),
            // A duel is not saved, so one stray key must not end it.
            KeyCode::Char('q' | 'Q') if self.game.campaign().is_some() || self.is_title() => {
                self.has_ended = true
            }
            _ => return false,
        }
        true
    }

    fn type_key(&mut self, key: KeyCode) {
        let typed = &mut self.menu_state.typed;
        match key {
            KeyCode::Char(letter) if !letter.is_control() && typed.len() < LONGEST_TYPED => {
                typed.push(letter)
            }
            KeyCode::Backspace => {
                typed.truncate(
                    typed.grapheme_indices(true).next_back().map_or(0, |(start, _)| start),
                );
            }
            KeyCode::Enter => {
                let name = std::mem::take(typed);
                self.answer(&name);
            }
            KeyCode::Esc => self.answer(""),
            _ => {}
        }
    }

    fn press_in_menu(&mut self, key: KeyCode) {
        let is_go = matches!(key, KeyCode::Enter | KeyCode::Char(' '));
        if self.is_telling() {
            if is_go {
                return self.move_story(ArenaScene::skip_line);
            }
            // Whoever knows what comes next needn't wait for it.
            self.skip_story();
            if !matches!(key, KeyCode::Char(_)) || self.is_leaving {
                return;
            }
        }
        if self.is_leaving {
            self.has_ended = true;
            return;
        }
        let (cursor, columns) = (self.menu_state.cursor, self.menu_state.columns);
        let choices = &self.menu_state.menu.choices;
        let last = choices.len() - 1;
        let place_of = |id: &str| choices.iter().position(|choice| choice.id == id);
        let picked = match key {
            _ if is_go => Some(cursor),
            KeyCode::Esc | KeyCode::Backspace => {
                place_of("back").or(place_of("no").filter(|_| !self.is_title()))
            }
            KeyCode::Char('y' | 'Y') => place_of("yes"),
            KeyCode::Char('n' | 'N') => place_of("no"),
            KeyCode::Char(letter) => (0..=last).find(|place| {
                shortcut(*place, &choices[*place]) == Some(letter.to_ascii_lowercase())
            }),
            KeyCode::Left | KeyCode::BackTab => {
                return self.point_at(cursor.checked_sub(1).unwrap_or(last));
            }
            KeyCode::Right | KeyCode::Tab => return self.point_at((cursor + 1) % (last + 1)),
            KeyCode::Up => return self.point_at(cursor.checked_sub(columns).unwrap_or(last)),
            KeyCode::Down if cursor == last => return self.point_at(0),
            KeyCode::Down => return self.point_at((cursor + columns).min(last)),
            KeyCode::Home | KeyCode::PageUp => return self.point_at(0),
            KeyCode::End | KeyCode::PageDown => return self.point_at(last),
            _ => None,
        };
        if let Some(place) = picked {
            self.pick(place);
        }
    }

    fn point_at(&mut self, place: usize) {
        self.menu_state.cursor = place;
        self.menu_state.is_confirming = false;
        self.sounds_to_play.push("blip");
    }

    fn pick(&mut self, place: usize) {
        let menu_state = &self.menu_state;
        let Choice { id, is_final, .. } = menu_state.menu.choices[place].clone();
        if is_final && !(menu_state.is_confirming && menu_state.cursor == place) {
            self.point_at(place);
            self.menu_state.is_confirming = true;
            return;
        }
        self.remember(&id);
        self.sounds_to_play.push("select");
        self.answer(&id);
    }

    /// Keeps the cursor on what is done over and over, but never on what would cost to do by habit.
    fn remember(&mut self, id: &str) {
        let menu = &self.menu_state.menu;
        let is_round = self.game.arena().is_some() && menu.offers("run");
        if is_round
            || ["back", "no", "release", "collection", "challenge", "bag", "shop"].contains(&id)
        {
            return;
        }
        self.last_choices.retain(|(text, _)| *text != menu.text);
        self.last_choices.insert(0, (menu.text.clone(), id.into()));
        self.last_choices.truncate(REMEMBERED_MENUS);
    }
}
