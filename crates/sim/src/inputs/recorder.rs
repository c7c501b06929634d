//! Writing commands as inputs text.

use std::sync::Arc;

use super::FORMAT;
use crate::game::{Game, MAX_PLAYERS, Variable};
use crate::{Buttons, Command, Num, Start, World};

#[derive(Debug, Clone)]
pub struct Recorder {
    text: String,
    held: [Buttons; MAX_PLAYERS],
    ticks: u64,
    /// Of the game's buttons, in order.
    names: Arc<[String]>,
}

impl Recorder {
    pub fn new(game: &Game, start: &Start) -> Self {
        // The older format where it will do, so that an older release can read the recording.
        let is_plain =
            start.settings.is_empty() && start.resume.is_none() && start.collection.is_none();
        let format = if is_plain { 1 } else { FORMAT };
        let mut recorder = Self {
            text: format!("format {format}\nseed {}\n", start.seed),
            held: Default::default(),
            ticks: 0,
            names: game.all_buttons().map(|button| game.button_name(button).into()).collect(),
        };
        if let Some(level) = start.level {
            recorder.write(&format!("level {}", quoted(&game[level].id)));
        }
        if let Some(at) = start.at {
            recorder.write(&format!("at {}", quoted(&game[at].name)));
        }
        if let Some(players) = start.players {
            recorder.write(&format!("players {players}"));
        }
        for &(id, value) in &start.settings {
            recorder.write_value("with", &game[id].full_name(), &game[id], value);
        }
        if let Some(master) = &start.collection {
            recorder.write(&format!("collection {}", json(master)));
        }
        if let Some(saved) = &start.resume {
            recorder.write(&format!("resume {}", json(saved)));
        }
        recorder
    }

    /// Call it just before the world takes the command.
    pub fn push(&mut self, world: &World, command: Command) {
        let (game, prompt) = (world.game(), world.prompt());
        match (command, prompt) {
            (Command::Tick(held), None) => {
                if held != self.held {
                    self.end_hold();
                }
                (self.held, self.ticks) = (held, self.ticks + 1);
            }
            (Command::Answer(choice), Some(prompt)) => match choice.map(|place| place as usize) {
                Some(place) if prompt.choosable.get(place) == Some(&true) => {
                    self.write(&format!("answer {}", quoted(game.answer_ids(prompt.id)[place])));
                }
                None if !prompt.choosable.contains(&true) => self.write("answer"),
                _ => {}
            },
            (Command::Set(id, value), _) => {
                self.write_value("set", &game[id].name, &game[id], value)
            }
            // The world passes these over or refuses them.
            (Command::Tick(_), Some(_)) | (Command::Answer(_), None) => {}
        }
    }

    pub fn text(&self) -> String {
        let mut ended = self.clone();
        ended.end_hold();
        ended.text
    }

    fn write_value(&mut self, keyword: &str, name: &str, variable: &Variable, value: Num) {
        let value = variable.show(variable.limit(value, value));
        self.write(&format!("{keyword} {} {}", quoted(name), quoted(&value)));
    }

    fn write(&mut self, line: &str) {
        self.end_hold();
        self.text.extend([line, "\n"]);
    }

    fn end_hold(&mut self) {
        if self.ticks == 0 {
            return;
        }
        let players = self.held.iter().rposition(|held| *held != Buttons::NONE).unwrap_or(0) + 1;
        let names = |held: &Buttons| {
            let names = held.iter().filter_map(|button| self.names.get(button as usize));
            let names: Vec<&str> = names.map(String::as_str).collect();
            if names.is_empty() { "-".into() } else { names.join(" ") }
        };
        let columns: Vec<String> = self.held[..players].iter().map(names).collect();
        self.text += &format!("{} {}\n", std::mem::take(&mut self.ticks), columns.join(" | "));
    }
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("what carries on has only text keys")
}

/// Anything but a plain word is written as a JSON string.
fn quoted(name: &str) -> String {
    let is_plain = !name.is_empty()
        && name.chars().all(|letter| letter.is_alphanumeric() || "_-.".contains(letter));
    if is_plain { name.into() } else { serde_json::Value::from(name).to_string() }
}
