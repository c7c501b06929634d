//! Reads keys, and answers to a probe, from a terminal's bytes.
//!
//! crossterm hides or misreads those answers. Reading them among the keys means that start-up
//! never waits for a slow terminal, and that a key typed meanwhile is not lost.

use crossterm::event::{KeyCode, ModifierKeyCode};

use crate::input::{Input, KeyAction, Keystroke, Message};

const ESCAPE: u8 = 0x1B;
const CONTROL_BIT: u32 = 4;
/// No answer that is asked for is longer.
const LONGEST_SEQUENCE: usize = 256;

/// How many bytes were used and what they meant, or `None` if more must come.
type Parsed = Option<(usize, Option<Message>)>;

#[derive(Default)]
pub(crate) struct Parser {
    pending: Vec<u8>,
}

impl Parser {
    pub(crate) fn feed(&mut self, bytes: &[u8]) -> Vec<Message> {
        self.pending.extend(bytes);
        let (mut used, mut messages) = (0, Vec::new());
        while let Some((length, message)) = step(&self.pending[used..]) {
            used += length;
            messages.extend(message);
        }
        self.pending.drain(..used);
        if self.pending.len() > LONGEST_SEQUENCE {
            self.pending.clear();
        }
        messages
    }

    /// Nothing more came, so an escape by itself was the Escape key.
    pub(crate) fn pause(&mut self) -> Option<Message> {
        let was_escape = self.pending == [ESCAPE];
        if self.pending.len() <= 2 {
            self.pending.clear();
        }
        was_escape.then(|| press(KeyCode::Esc))
    }
}

fn press(code: KeyCode) -> Message {
    Message::key(code, KeyAction::Press, false)
}

fn step(bytes: &[u8]) -> Parsed {
    match bytes {
        [] | [ESCAPE] | [ESCAPE, b'O' | b'_'] | [ESCAPE, b'[', b'['] => None,
        // The Linux console's F1 to F5.
        [ESCAPE, b'[', b'[', key @ b'A'..=b'E', ..] => {
            Some((4, Some(press(KeyCode::F(key - b'A' + 1)))))
        }
        [ESCAPE, b'[', rest @ ..] => {
            let end = rest.iter().position(|byte| !(0x20..0x40).contains(byte))?;
            if rest[end] < 0x20 {
                return Some((end + 2, None));
            }
            Some((end + 3, control_sequence(&String::from_utf8_lossy(&rest[..end]), rest[end])))
        }
        [ESCAPE, b'O', last @ 0x20..=0x7E, ..] => Some((3, lettered_key(*last).map(press))),
        [ESCAPE, b'_', b'G', rest @ ..] => {
            let end = rest.iter().position(|byte| *byte < 0x20)?;
            let is_ok = rest[..end].ends_with(b";OK");
            Some((end + 3, is_ok.then_some(Message::HasKittyGraphics)))
        }
        [ESCAPE, b'\\', ..] => Some((2, None)),
        [ESCAPE, ..] => Some((1, Some(press(KeyCode::Esc)))),
        [byte @ (0x03 | 0x0C | 0x1A | 0x1C), ..] => {
            let letter = char::from(byte + 0x40).to_ascii_lowercase();
            Some((1, Some(Message::key(KeyCode::Char(letter), KeyAction::Press, true))))
        }
        _ => {
            let chunk = bytes[..bytes.len().min(4)].utf8_chunks().next()?;
            match chunk.valid().chars().next() {
                Some(letter) => Some((letter.len_utf8(), numbered_key(letter.into()).map(press))),
                None if bytes[0] >= 0xC2 && chunk.invalid().len() == bytes.len() => None,
                None => Some((1, None)),
            }
        }
    }
}

fn control_sequence(parameters: &str, last: u8) -> Option<Message> {
    if let Some(answer) = parameters.strip_prefix('?') {
        let has_sixel = answer.split(';').skip(1).any(|feature| feature == "4");
        return match last {
            b'c' => Some(Message::Attributes { has_sixel }),
            b'u' => (answer.parse::<u32>().ok()? & 2 != 0).then_some(Message::ReportsReleases),
            _ => None,
        };
    }
    let number = |field: usize, part: usize| -> Option<u32> {
        parameters.split(';').nth(field)?.split(':').nth(part)?.parse().ok()
    };
    let code = match last {
        b't' if number(0, 0) == Some(6) => {
            let (height, width) = (number(1, 0)?, number(2, 0)?);
            return Some(Message::CellSize(width.try_into().ok()?, height.try_into().ok()?));
        }
        b'O' => return Some(Message::Input(Input::FocusLost)),
        // On a keyboard of another script, the third part is the Latin key in the same place.
        b'u' => match (number(0, 0)?, number(0, 2)) {
            (0x250..0xE000, Some(latin)) => numbered_key(latin)?,
            (key, _) => numbered_key(key)?,
        },
        b'~' => tilde_key(number(0, 0)?)?,
        _ => lettered_key(last)?,
    };
    let action = match number(1, 1) {
        Some(2) => KeyAction::Repeat,
        Some(3) => KeyAction::Release,
        _ => KeyAction::Press,
    };
    let modifiers = number(1, 0).unwrap_or(1).saturating_sub(1);
    let with_control = modifiers & CONTROL_BIT != 0;
    let [shifted, on_us_keyboard] = [1, 2].map(|part| number(0, part).and_then(char::from_u32));
    Some(Message::Keystroke(Keystroke { code, action, with_control, shifted, on_us_keyboard }))
}

fn lettered_key(letter: u8) -> Option<KeyCode> {
    Some(match letter {
        b'A' => KeyCode::Up,
        b'B' => KeyCode::Down,
        b'C' => KeyCode::Right,
        b'D' => KeyCode::Left,
        b'F' => KeyCode::End,
        b'H' => KeyCode::Home,
        b'M' => KeyCode::Enter,
        b'P'..=b'S' => KeyCode::F(letter - b'P' + 1),
        b'Z' => KeyCode::BackTab,
        _ => return None,
    })
}

fn tilde_key(number: u32) -> Option<KeyCode> {
    Some(match number {
        1 | 7 => KeyCode::Home,
        2 => KeyCode::Insert,
        3 => KeyCode::Delete,
        4 | 8 => KeyCode::End,
        5 => KeyCode::PageUp,
        6 => KeyCode::PageDown,
        11..=15 => KeyCode::F(number as u8 - 10),
        17..=21 => KeyCode::F(number as u8 - 11),
        23 | 24 => KeyCode::F(number as u8 - 12),
        _ => return None,
    })
}

/// A Unicode code point, or one of the kitty protocol's private numbers.
fn numbered_key(number: u32) -> Option<KeyCode> {
    Some(match number {
        8 | 127 => KeyCode::Backspace,
        9 => KeyCode::Tab,
        10 | 13 | 57414 => KeyCode::Enter,
        27 => KeyCode::Esc,
        57399..=57408 => KeyCode::Char(char::from_digit(number - 57399, 10)?),
        57417 => KeyCode::Left,
        57418 => KeyCode::Right,
        57419 => KeyCode::Up,
        57420 => KeyCode::Down,
        57441 => KeyCode::Modifier(ModifierKeyCode::LeftShift),
        57442 => KeyCode::Modifier(ModifierKeyCode::LeftControl),
        57443 => KeyCode::Modifier(ModifierKeyCode::LeftAlt),
        57447 => KeyCode::Modifier(ModifierKeyCode::RightShift),
        57448 => KeyCode::Modifier(ModifierKeyCode::RightControl),
        57449 => KeyCode::Modifier(ModifierKeyCode::RightAlt),
        0xE000..=0xF8FF => return None,
        _ => KeyCode::Char(char::from_u32(number).filter(|letter| !letter.is_control())?),
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    const PLAIN_A: Keystroke = Keystroke {
        code: KeyCode::Char('a'),
        action: KeyAction::Press,
        with_control: false,
        shifted: None,
        on_us_keyboard: None,
    };
    const CTRL_C: Message =
        Message::Keystroke(Keystroke { code: KeyCode::Char('c'), with_control: true, ..PLAIN_A });

    #[test]
    fn keys_and_answers_are_told_apart_however_they_are_split() {
        let bytes = "é\x1b[?15u\x1b[C\x1b_Gi=31;OK\x1b\\\x1bOA\x1b[6;20;10t\r\x1b[?62;4;22c\
                     \x1b[1;1:3D\x1b[32;1:2u\x1b[1092::97u\x1b[15~\x1b[99;5u\x03";
        let wanted = [
            press(KeyCode::Char('é')),
            Message::ReportsReleases,
            press(KeyCode::Right),
            Message::HasKittyGraphics,
            press(KeyCode::Up),
            Message::CellSize(10, 20),
            press(KeyCode::Enter),
            Message::Attributes { has_sixel: true },
            Message::key(KeyCode::Left, KeyAction::Release, false),
            Message::key(KeyCode::Char(' '), KeyAction::Repeat, false),
            Message::Keystroke(Keystroke { on_us_keyboard: Some('a'), ..PLAIN_A }),
            press(KeyCode::F(5)),
            CTRL_C,
            CTRL_C,
        ];
        for size in 1..=bytes.len() {
            let mut parser = Parser::default();
            let read: Vec<_> = bytes.as_bytes().chunks(size).flat_map(|c| parser.feed(c)).collect();
            assert_eq!(read, wanted, "in pieces of {size}");
        }
    }

    #[test]
    fn an_escape_alone_is_the_key_once_nothing_follows() {
        let mut parser = Parser::default();
        assert_eq!(parser.feed(b"\x1b\x1b"), [press(KeyCode::Esc)]);
        assert_eq!(parser.pause(), Some(press(KeyCode::Esc)));
        assert_eq!(parser.pause(), None);
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), ..Config::default() })]

        #[test]
        fn ctrl_c_gets_through_after_any_noise(
            noise in proptest::collection::vec(
                proptest::sample::select(&b"\x1b\x1b[[_GO;:?19ut~\xC3\xF0\xFF"[..]), 0..12),
        ) {
            let mut parser = Parser::default();
            parser.feed(&noise);
            parser.pause();
            prop_assert_eq!(parser.feed(b"\x03").pop(), Some(CTRL_C));
        }
    }
}
