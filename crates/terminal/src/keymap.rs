//! Decides what a keystroke is: one of a game's keys, or a shortcut such as Ctrl-C.

use crossterm::event::KeyCode;

use crate::input::{Input, Key, KeyAction, Keystroke, Message};

#[derive(Default)]
pub(crate) struct Keymap {
    /// The names of the keys that the game gives a meaning.
    pub(crate) game_keys: Vec<String>,
    /// Whether those keys are the game's under Ctrl too.
    pub(crate) keeps_ctrl: bool,
    /// Each key that is down as another, since Shift may be let go first.
    renamed: Vec<(KeyCode, KeyCode)>,
}

impl Keymap {
    pub(crate) fn read(&mut self, stroke: Keystroke) -> Message {
        let earlier = self.renamed.iter().position(|(key, _)| *key == stroke.code);
        let earlier = earlier.map(|at| self.renamed.swap_remove(at).1);
        let code = match stroke.action {
            KeyAction::Press => self.meant(stroke),
            KeyAction::Repeat | KeyAction::Release => earlier.unwrap_or(stroke.code),
        };
        if code != stroke.code && stroke.action != KeyAction::Release {
            self.renamed.push((stroke.code, code));
        }
        let is_shortcut = stroke.with_control
            && stroke.action == KeyAction::Press
            && !(self.keeps_ctrl && self.is_games(code));
        match (stroke.code, is_shortcut) {
            (KeyCode::Char('c' | '\\'), true) => Message::Input(Input::Quit),
            (KeyCode::Char('z'), true) => Message::Suspend,
            (KeyCode::Char('l'), true) => Message::Repaint,
            _ => Message::Input(Input::Key(Key { code, action: stroke.action })),
        }
    }

    /// A French keyboard has its digits and its full stop under Shift.
    fn meant(&self, stroke: Keystroke) -> KeyCode {
        let is_digit = |code: &KeyCode| matches!(code, KeyCode::Char('0'..='9'));
        let (plain, shifted) = (Some(stroke.code), stroke.shifted.map(KeyCode::Char));
        let digit_there = stroke.on_us_keyboard.map(KeyCode::Char).filter(is_digit);
        let is_shift_a_button = self.game_keys.iter().any(|key| key == "shift");
        let readings = match is_shift_a_button {
            true => [plain, shifted, digit_there],
            false => [shifted, plain, digit_there],
        };
        let readings = || readings.into_iter().flatten();
        let found = readings().find(|code| self.is_games(*code));
        found.or_else(|| readings().find(is_digit)).unwrap_or(stroke.code)
    }

    fn is_games(&self, code: KeyCode) -> bool {
        Key { code, action: KeyAction::Press }.name().is_some_and(|it| self.game_keys.contains(&it))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::escapes::Parser;

    /// What the kitty protocol's `codes` come to, in a game with these keys.
    fn read(game_keys: &str, keeps_ctrl: bool, codes: &str) -> String {
        let game_keys = game_keys.split(' ').map(String::from).collect();
        let mut keymap = Keymap { game_keys, keeps_ctrl, ..Keymap::default() };
        let bytes: String = codes.split(' ').map(|code| format!("\x1b[{code}u")).collect();
        let words = Parser::default().feed(bytes.as_bytes()).into_iter().map(|message| {
            let Message::Keystroke(stroke) = message else { panic!("{message:?} is no key") };
            match keymap.read(stroke) {
                Message::Input(Input::Key(key)) => key.name().unwrap(),
                other => format!("{other:?}"),
            }
        });
        words.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn under_ctrl_a_games_keys_are_its_own_only_while_it_keeps_ctrl() {
        let chords = "99;5 122;5 108;5 92;5";
        assert_eq!(read("ctrl c z l", true, chords), "c z l Input(Quit)");
        assert_eq!(read("ctrl c z l", false, chords), "Input(Quit) Suspend Repaint Input(Quit)");
    }

    #[test]
    fn a_key_is_read_as_the_one_that_the_game_has_a_use_for() {
        for (game_keys, codes, wanted) in [
            // French: & and 1 share a key, and so do ; and the full stop.
            ("a", "38:49;2 38;1:2 38;1:3 38", "1 1 1 &"),
            ("a", "38::49 233::50", "1 2"),
            ("&", "38::49", "&"),
            (".", "59:46:44;2 59::44;1:3", ". ."),
            // German: 7 and the slash.
            ("7 /", "55:47;2 55", "/ 7"),
            ("7 / shift", "55:47;2", "7"),
            // American, with Shift held for no reason.
            ("a /", "97:65;2 47:63;2 49:33;2", "a / 1"),
        ] {
            assert_eq!(read(game_keys, false, codes), wanted, "{codes}");
        }
    }
}
