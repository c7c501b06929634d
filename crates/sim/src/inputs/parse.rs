//! Reading the inputs text.

use serde::de::DeserializeOwned;

use super::{FORMAT, Held, Inputs, InputsError, Line, MAX_TICKS, Word};
use crate::Button;
use crate::game::MAX_PLAYERS;

/// What is left of a line.
struct Cursor<'a> {
    rest: &'a str,
    line: usize,
    column: usize,
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{FEFF}' | '\u{200B}')
}

fn built_in_button(name: &str) -> Option<Button> {
    let is_it = |known: &str| known.eq_ignore_ascii_case(name);
    Button::ALL.into_iter().find(|button| button.built_in_name().is_some_and(is_it))
}

impl Cursor<'_> {
    fn take(&mut self, bytes: usize) -> Word {
        let (text, rest) = self.rest.split_at(bytes);
        let word = Word {
            text: text.trim_end_matches(is_gap).into(),
            line: self.line,
            column: self.column,
        };
        (self.rest, self.column) = (rest, self.column + text.chars().count());
        word
    }

    fn skip(&mut self, skipped: impl Fn(char) -> bool) {
        let kept = self.rest.trim_start_matches(skipped);
        self.column += self.rest[..self.rest.len() - kept.len()].chars().count();
        self.rest = kept;
    }

    /// The next word or `|`. It is empty at the end of the line or at a comment.
    fn word(&mut self) -> Word {
        let parts = |character| is_gap(character) || matches!(character, ',' | '=');
        self.skip(parts);
        let end = self.rest.find(|character| parts(character) || matches!(character, '#' | '|'));
        self.take(if self.rest.starts_with('|') { 1 } else { end.unwrap_or(self.rest.len()) })
    }

    /// An id, which runs to the end of the line if it is the `last`, or is a JSON string.
    fn name(&mut self, is_last: bool) -> Result<Word, InputsError> {
        self.skip(|character| is_gap(character) || character == '=');
        if !self.rest.starts_with('"') {
            return Ok(if is_last {
                self.take(self.rest.find('#').unwrap_or(self.rest.len()))
            } else {
                self.word()
            });
        }
        let mut strings = serde_json::Deserializer::from_str(self.rest).into_iter::<String>();
        match strings.next() {
            Some(Ok(text)) => Ok(Word { text, ..self.take(strings.byte_offset()) }),
            _ => Err(self.take(0).error("this quote is not closed".into())),
        }
    }

    fn number(&mut self, what: &str, least: u64, most: u64) -> Result<u64, InputsError> {
        let word = self.word();
        let number = word.text.parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| {
            word.error(format!(
                "{what} is a whole number from {least} to {most}, not \"{}\"",
                word.text
            ))
        })
    }

    /// A JSON value, which may be followed only by a comment.
    fn json<T: DeserializeOwned>(&mut self, keyword: &Word) -> Result<T, InputsError> {
        self.skip(is_gap);
        let mut values = serde_json::Deserializer::from_str(self.rest).into_iter();
        let cause = match values.next() {
            Some(Ok(value)) => {
                self.take(values.byte_offset());
                return Ok(value);
            }
            Some(Err(error)) if !error.is_eof() => "is not as it was recorded",
            _ => "is cut short",
        };
        Err(self.take(0).error(format!("what follows `{}` {cause}", keyword.text)))
    }

    fn assignment(&mut self, keyword: &Word, usage: &str) -> Result<(Word, Word), InputsError> {
        let (name, value) = (self.name(false)?, self.name(true)?);
        if value.text.is_empty() { Err(keyword.error(usage.into())) } else { Ok((name, value)) }
    }

    fn buttons(&mut self) -> Result<Held, InputsError> {
        let (mut held, mut player) = (Held::default(), 0);
        loop {
            let word = self.word();
            match word.text.as_str() {
                "" => return Ok(held),
                // Word processors turn a hyphen into a dash.
                "-" | "–" | "—" => {}
                "|" if player + 1 < MAX_PLAYERS => player += 1,
                "|" => return Err(word.error(format!("there are at most {MAX_PLAYERS} players"))),
                name => match built_in_button(name) {
                    Some(button) => held.built_in[player] = held.built_in[player].with(button),
                    None => held.others.push((player, word)),
                },
            }
        }
    }
}

impl Inputs {
    pub fn parse(text: &str) -> Result<Self, InputsError> {
        let (mut inputs, mut total) = (Self::default(), 0);
        for (line, rest) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
            let mut cursor = Cursor { rest, line, column: 1 };
            inputs.read_line(&mut cursor, &mut total)?;
            let extra = cursor.word();
            if !extra.text.is_empty() {
                return Err(
                    extra.error(format!("\"{}\" is one word too many for this line", extra.text))
                );
            }
        }
        Ok(inputs)
    }

    fn read_line(&mut self, cursor: &mut Cursor, total: &mut u64) -> Result<(), InputsError> {
        let first = cursor.word();
        let keyword = first.text.trim_end_matches(':').to_lowercase();
        match keyword.as_str() {
            "" => {}
            "seed" | "level" | "at" | "players" | "with" | "resume" | "collection"
                if *total > 0 =>
            {
                return Err(first.error(format!("`{keyword}` must come before the first tick")));
            }
            "format" => {
                let format = cursor.number("the format", 1, u64::MAX)?;
                if format > FORMAT {
                    let message = format!(
                        "format {format} is newer than this version of Broodling, which reads {FORMAT}"
                    );
                    return Err(first.error(message));
                }
            }
            "seed" => self.seed = cursor.number("a seed", 0, u64::MAX)?,
            "players" => {
                self.players = Some(cursor.number("`players`", 1, MAX_PLAYERS as u64)? as u8)
            }
            "level" => self.level = Some(cursor.name(true)?),
            "at" => self.at = Some(cursor.name(true)?),
            "answer" => self.lines.push(Line::Answer(cursor.name(true)?)),
            "resume" => self.resume = Some(std::sync::Arc::new(cursor.json(&first)?)),
            "collection" => self.collection = Some(cursor.json(&first)?),
            "with" => {
                let usage = "`with` takes a variable's name and its value, as in `with coins 7`";
                self.with.push(cursor.assignment(&first, usage)?);
            }
            "set" => {
                let usage =
                    "`set` takes a setting's name and its value, as in `set cameraSpeed 80`";
                let (name, value) = cursor.assignment(&first, usage)?;
                self.lines.push(Line::Set { name, value });
            }
            digits if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                let ticks = digits.parse().ok().filter(|ticks| *ticks <= MAX_TICKS - *total);
                let ticks = ticks.ok_or_else(|| {
                    first.error(format!("the inputs pass the limit of {MAX_TICKS} ticks here"))
                })?;
                *total += ticks;
                self.lines.push(Line::Hold { ticks, held: cursor.buttons()? });
            }
            _ => {
                let expected = "a whole number of ticks (as in `30 right`), answer, set, format, seed, level, at, players, with, resume or collection";
                return Err(
                    first.error(format!("a line starts with {expected}, not \"{}\"", first.text))
                );
            }
        }
        Ok(())
    }
}
