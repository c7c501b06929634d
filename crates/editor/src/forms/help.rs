//! The explanations of fields, for someone who sees only the forms' labels and never a key.

use std::collections::HashSet;
use std::sync::LazyLock;

use content::keys::actions::ACTIONS;
use content::keys::{Shape, tables};

use super::labels::{label, spaced};
use super::place::Place;
use super::rules::wording::{self, CONDITIONS, OCCASIONS, explanation, wording};

/// A table, or nothing for any, then a key, and what is said in place of the reference's words.
#[rustfmt::skip]
const HELP: &[(&str, &str, &str)] = &[
    ("game", "party", "Each character here is one more life: when the player dies, the next takes over."),
    ("game", "hud", "What the player sees on top of the level, such as health, lives and a score."),
    ("game", "ending", "What the player reads on winning. It can show a value, such as the score."),
    ("game", "id", "Keeps this game's saved progress apart from other games'. You needn't change it."),
    ("game", "lives", "With “party”, the game is lost when the spare lives run out. With “endless”, the player always comes back."),
    ("game", "creatures", "The player's own collection of creatures takes the hero's place, when the game is played with a save."),
    ("game", "levels", "The levels, in the order that they are played."),
    ("game", "objects", "The kinds of things in the game, such as the hero, enemies and coins."),
    ("game", "dialogs", "What characters and signs say. A rule opens one with “Open a dialog”."),
    ("game", "triggers", "Rules of the whole game, which fire when something comes true, such as a score of 10."),
    ("game", "scripts", "Lists of steps that any rule can run with “Call a script”."),
    ("game", "variables", "What the game remembers, such as a score. The ⋯ beside one can show it on the screen."),
    ("", "legend", "The tiles and objects that you paint with, each under the letter that stands for it. The palette looks after this."),
    ("", "music", "The tune that plays. A level can have one of its own."),
    ("", "background", "The sky and the pictures behind the level. A level can have its own."),
    ("level", "id", "What doors and rules call this level."),
    ("level", "exits", "The levels that the player comes to by walking off each side of this one."),
    ("level", "rows", "The ground, which you paint on the level itself."),
    ("object", "type", "What sort of thing it is, which gives it its usual size, speed and weight."),
    ("object", "extends", "It is like this other object, except for what you change here."),
    ("", "actions", "What a player can do with it, such as jump, dash or shoot."),
    ("object", "action", BEHAVIOUR),
    ("state", "action", BEHAVIOUR),
    ("object", "collidable", SOLID),
    ("state", "collidable", SOLID),
    ("object", "variables", "What each one of these remembers for itself, such as how often it was hit."),
    ("object", "states", "Its moods, such as calm and angry, each with its own looks and rules."),
    ("object", "health", "How much damage it can take before it dies."),
    ("object", "speed", "How fast it moves, in pixels a second."),
    ("object", "width", "How wide it is to the touch, in pixels."),
    ("object", "height", "How tall it is to the touch, in pixels."),
    ("dialog", "dialogID", "What rules call this dialog."),
    ("dialog", "dialog", "What is said. It can show a value, such as the score."),
    ("dialog", "responses", "The answers that the player can choose from."),
    ("hudEntry", "at", "The corner or the side of the screen that it is in."),
    ("say", "text", "The words that float over it. They can show a value, such as the score."),
    ("add", "variable", "The number that goes up or down, such as a score."),
    ("add", "amount", "How much is added. A number below 0 takes away."),
    ("set", "variable", "What gets the new value, such as a score or a switch."),
    ("condition", "atLeast", "It holds when the value is this or more."),
    ("condition", "atMost", "It holds when the value is this or less."),
    ("condition", "is", "It holds when the value is exactly this."),
    ("condition", "of", "Who is tested."),
    ("goto", "level", "The level that the players go to."),
    ("goto", "at", "The object there that they arrive at, such as a door."),
    ("modify", "stat", "The figure that changes, such as its speed or its size."),
    ("ability", "ability", "What it can then do, or no longer do."),
    ("touchRule", "with", "Who or what must touch it."),
    ("touchRule", "location", "The side of this object that must be touched."),
    ("touchRule", "button", "It waits until the player presses this button while touching it, as for talking or a door."),
    ("touchRule", "every", "It happens again after this many seconds, for as long as the touch lasts."),
    ("timeRule", "every", "The seconds from one time to the next."),
    ("timeRule", "delay", "The seconds before the first time."),
    ("eventRule", "with", "Who or what the other one must be."),
    ("", "target", "Who it happens to."),
    ("", "toward", "Who it is aimed at."),
    ("", "delay", "The seconds to wait before the steps begin."),
    ("", "cooldown", "The seconds that must pass before it can happen again."),
    ("", "once", "It happens only the first time."),
];
const BEHAVIOUR: &str = "What it does by itself, such as patrol or chase the player.";
const SOLID: &str = "Whether it blocks the way, and can be stood on.";

pub(super) fn of_type(name: &str) -> &'static str {
    match name {
        "character" => "Someone whom a player can control.",
        "enemy" => "It falls, and can be shot. Its rules say how it hurts.",
        "obstacle" => "A solid thing in the way, such as a crate or a door.",
        "platform" => "A solid thing to stand on, such as a lift.",
        "item" => "A small thing to touch or pick up.",
        "projectile" => "A small, fast thing that is shot.",
        "hitbox" => "An unseen area that notices a touch.",
        "decoration" => "Scenery, which touches nothing.",
        _ => "",
    }
}

impl Place<'_> {
    pub(super) fn help(&self) -> String {
        let Some(key) = self.key() else {
            let is_a_line = self.path.len() == 2 && self.is_template();
            let help = "Shown during play. A name in {braces} shows its value.";
            return if is_a_line { help.into() } else { String::new() };
        };
        let table = self.table_name();
        let own = HELP.iter().find(|it| it.1 == key.name && ["", table].contains(&it.0));
        let plainer = match (table, key.name) {
            _ if own.is_some() => own.map(|it| it.2),
            ("condition", test) => explanation(CONDITIONS, test),
            (_, "payload") => (ACTIONS.list.iter().find(|it| it.1.payload.about == key.about))
                .and_then(|(action, _)| explanation(wording::ACTIONS, action)),
            (_, action @ ("state" | "call" | "wait"))
                if !["object", "location"].contains(&table) =>
            {
                explanation(wording::ACTIONS, action)
            }
            _ => None,
        };
        plain(plainer.unwrap_or(key.about))
    }
}

/// A text of the table of keys, without its Markdown and with labels for its names.
pub(super) fn plain(about: &str) -> String {
    let said = |(at, part): (usize, &str)| if at % 2 == 1 { as_shown(part) } else { part.into() };
    let mut text: String = about.split('`').enumerate().map(said).collect();
    while let Some(middle) = text.find("](")
        && let (Some(start), Some(length)) = (text[..middle].rfind('['), text[middle..].find(')'))
    {
        text.replace_range(middle..=middle + length, "");
        text.remove(start);
    }
    text
}

/// The names of keys, but for those that are also a fixed word, as `left` is.
static KEY_NAMES: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    fn drop_words(shape: &Shape, names: &mut HashSet<&str>) {
        if let Shape::Word(words) = shape {
            words.words().into_iter().for_each(|word| _ = names.remove(word));
        }
        shape.inner().for_each(|inner| drop_words(inner, names));
    }
    let keys: Vec<_> = tables().into_iter().flat_map(|table| table.keys()).collect();
    let mut names = keys.iter().map(|key| key.name).collect();
    keys.iter().for_each(|key| drop_words(&key.shape, &mut names));
    names
});

/// What the forms call something that the reference writes as code.
fn as_shown(code: &str) -> String {
    let name = code.trim_matches('"');
    match name {
        "self" => "this".into(),
        "other" => "the other".into(),
        _ if explanation(OCCASIONS, name).is_some() => {
            format!("“{}”", wording(OCCASIONS, name).label)
        }
        _ if name.contains('_') && ACTIONS.find(name).is_some() => {
            format!("“{}”", wording(wording::ACTIONS, name).label)
        }
        _ if KEY_NAMES.contains(name) => format!("“{}”", label(name)),
        _ if name.chars().all(|it| it.is_ascii_alphabetic() || it == '_') => spaced(name),
        _ => code.into(),
    }
}
