//! How each occasion, condition and action reads in a sentence.
//!
//! In a sentence, `[words]` open the menu of others of its sort, `{key}` is that key's value, and
//! `<…>` is left out unless the key in it is written. A written key that a sentence doesn't name
//! follows it under its label, and a word that is not here at all is spelt from its name. In a
//! first value, `"?"` is the first name that the game has for that key, or else a new one.

use std::borrow::Cow;

use content::keys::rule::CONDITION;

use crate::forms::labels::{capital, spaced};

#[derive(Clone)]
pub(in crate::forms) struct Wording {
    pub group: &'static str,
    /// What a menu calls it.
    pub label: Cow<'static, str>,
    pub sentence: Cow<'static, str>,
    /// What a new one is written with, in JSON.
    pub first: Option<&'static str>,
}

/// A name, its label, its sentence and its first value.
type Row = (&'static str, &'static str, &'static str, &'static str);
type Groups = &'static [(&'static str, &'static [Row])];

#[rustfmt::skip]
pub(in crate::forms) const OCCASIONS: Groups = &[("When", &[
    ("onCollide", "It is touched", "{with} [touches] {location}", ""),
    ("onHurt", "It is hurt", "this [is hurt] by {with}", ""),
    ("onDeath", "It dies", "this [dies] <by {with}>", ""),
    ("onKill", "It kills", "this [kills] {with}", ""),
    ("onTime", "Time passes", "[time passes] <, every {every}> <, starting after {delay}>", r#"{"every": 1}"#),
    ("onButton", "Its player presses a button", "its player [presses] {button}", r#"{"button": "down"}"#),
    ("onStart", "It appears", "this [appears]", ""),
    ("onEnter", "It enters this state", "this [enters the state]", ""),
])];

/// The first value is the whole condition.
#[rustfmt::skip]
pub(in crate::forms) const CONDITIONS: Groups = &[
    ("The game", &[
        ("variable", "A variable or a value", "{variable}", r#"{"variable": "?", "atLeast": 1}"#),
        ("count", "How many are left", "[the number of] {count}", r#"{"count": "enemy", "atMost": 0}"#),
        ("gone", "All of them are gone", "[none is left of] {gone}", r#"{"gone": "enemy"}"#),
        ("time", "Time has passed", "[the level has run] {time}", r#"{"time": 10}"#),
        ("chance", "By chance", "[luck says so,] {chance} of the time", r#"{"chance": 50}"#),
        ("dialogID", "An answer was given", "[the answer to] {dialogID} was {dialogResponse}", r#"{"dialogID": "?", "dialogResponse": "?"}"#),
    ]),
    ("The player", &[
        ("health", "Health is low", "[the health of] {of} is at most {health}", r#"{"health": 50}"#),
        ("object", "Who the character is", "{of} [is] {object}", r#"{"object": "hero"}"#),
        ("progress", "How far across the level", "[the player is past] {progress} of the level", r#"{"progress": 50}"#),
    ]),
    ("Several", &[
        ("not", "Not", "[it is not so that]", r#"{"not": []}"#),
        ("any", "Any of several", "[any of these] holds", r#"{"any": []}"#),
        ("all", "All of several", "[all of these] hold", r#"{"all": []}"#),
    ]),
];

pub(in crate::forms) const BOUNDS: [(&str, &str); 3] =
    [("atLeast", "is at least"), ("atMost", "is at most"), ("is", "is")];
/// The tests that bounds go with.
pub(in crate::forms) const MEASURES: [&str; 2] = ["variable", "count"];

/// The first value is the payload.
#[rustfmt::skip]
pub(in crate::forms) const ACTIONS: Groups = &[
    ("Variables", &[
        ("add", "Add to a variable", "[add] {amount} to {variable}", r#"{"variable": "?"}"#),
        ("set", "Set a variable", "[set] {variable} to {value}", r#"{"variable": "?", "value": 1}"#),
    ]),
    ("Things", &[
        ("remove", "Remove", "[remove] {target}", ""),
        ("spawn", "Spawn an object", "[spawn] {object} <at {target}>", r#""coin""#),
        ("shoot", "Shoot", "<make {target}> [shoot] {object} <toward {toward}>", ""),
        ("state", "Change state", "[switch] {target} to the state {payload}", r#""?""#),
        ("become", "Become another object", "[change] {target} into {object}", r#""?""#),
        ("set_image", "Change the image", "[show] {target} as {payload}", r#""builtin:coin""#),
    ]),
    ("Health", &[
        ("damage", "Damage", "[damage] {target} by {payload}", ""),
        ("decrement_self", "Lose health", "make {target} [lose] {payload} health", ""),
        ("heal", "Heal", "[heal] {target} <by {payload}>", ""),
        ("kill", "Kill", "[kill] {target}", ""),
    ]),
    ("Movement", &[
        ("jump", "Jump", "make {target} [jump] <to a height of {payload}>", ""),
        ("push", "Push", "[push] {target} right {x} and down {y} <and away {away}>", r#"{"y": -300}"#),
        ("move", "Move by an offset", "[move] {target} right {x} and down {y} <at {speed}>", r#"{"x": 32}"#),
        ("teleport", "Teleport", "[teleport] {target} to x {x} y {y}", r#"{"x": 16, "y": 16}"#),
        ("stop", "Stop", "[stop] {target}", ""),
        ("turn", "Turn round", "[turn] {target} round", ""),
        ("fall", "Fall", "make {target} [fall]", ""),
        ("recover", "Put back on firm ground", "[put back] {target} on firm ground", ""),
    ]),
    ("Powers", &[
        ("grant", "Grant an ability", "[grant] {ability} to {target} <for {seconds}>", r#""double_jump""#),
        ("revoke", "Revoke an ability", "[revoke] {ability} from {target} <for {seconds}>", r#""jump""#),
        ("modify", "Modify a figure", "[modify] the {stat} of {target} <times {times}> <plus {plus}> <to {to}> <for {seconds}>", r#"{"stat": "speed", "times": 2}"#),
        ("refill", "Refill dashes and air jumps", "[refill] the dashes and air jumps of {target}", ""),
        ("collect", "Collect into the party", "[collect] {target} into the party <as {payload}>", ""),
        ("control", "Take control", "let the player [control] {target}", ""),
    ]),
    ("Levels", &[
        ("next_level", "Next level", "[go to the next level]", ""),
        ("goto_level", "Go to a level", "[go to level] {level} <at {at}>", r#""?""#),
        ("restart_level", "Restart the level", "[restart the level]", ""),
        ("checkpoint", "Set a checkpoint", "[set a checkpoint] at {target}", ""),
        ("win", "Win", "[win the game]", ""),
        ("lose", "Lose", "[lose the game]", ""),
        ("save", "Save progress", "[save progress]", ""),
    ]),
    ("Words", &[
        ("trigger_dialog", "Open a dialog", "[open the dialog] {payload}", r#""?""#),
        ("say", "Say something", "make {target} [say] {text} <in {color}> <for {seconds}>", r#""Hello!""#),
    ]),
    ("Sights and sounds", &[
        ("sound", "Play a sound", "[play the sound] {payload}", r#""coin""#),
        ("music", "Change the music", "[play the music] {payload}", r#""?""#),
        ("particles", "Throw out particles", "[throw particles] of {color} from {target}", ""),
        ("animate", "Play an animation", "[animate] {target} with {payload}", r#""?""#),
        ("shake", "Shake the view", "[shake the view] for {seconds}", ""),
        ("flash", "Flash the view", "[flash] {color} for {seconds}", ""),
        ("fade", "Fade the view", "[fade] to {color} over {seconds}", ""),
        ("hit_stop", "Freeze the picture", "[freeze the picture] for {payload}", ""),
        ("camera", "Change the camera", "[change the camera] to {mode}", r#""follow""#),
        ("show_map", "Show the map", "[show the map]", ""),
    ]),
    ("Scenes", &[
        ("wait", "Wait", "[wait] {payload}", "1"),
        ("call", "Call a script", "[call the script] {payload}", r#""?""#),
        ("lock", "Lock the buttons", "[lock the buttons]", ""),
        ("unlock", "Unlock the buttons", "[unlock the buttons]", ""),
    ]),
    ("Creatures", &[
        ("encounter", "Fight a wild creature", "[fight a wild creature] <of level {payload}>", ""),
        ("find_egg", "Find an egg", "[find an egg]", ""),
    ]),
];

/// How a written key follows a sentence that doesn't name it.
const AFTERWORDS: [(&str, &str); 9] = [
    ("button", "and presses {button}"),
    ("every", ", again every {every}"),
    ("cooldown", ", at most every {cooldown}"),
    ("delay", ", after {delay}"),
    ("level", ", in level {level}"),
    ("next", ", leading to {next}"),
    ("target", ", for {target}"),
    ("speed", ", at {speed}"),
    ("seconds", ", for {seconds}"),
];

pub(in crate::forms) fn afterword(key: &str) -> Option<&'static str> {
    AFTERWORDS.iter().find(|(name, _)| *name == key).map(|(_, words)| *words)
}

fn rows(groups: Groups) -> impl Iterator<Item = (&'static str, &'static Row)> {
    groups.iter().flat_map(|(group, rows)| rows.iter().map(move |row| (*group, row)))
}

pub(in crate::forms) fn wording(groups: Groups, name: &str) -> Wording {
    match rows(groups).find(|(_, row)| row.0 == name) {
        Some((group, &(_, label, sentence, first))) => {
            let first = Some(first).filter(|it| !it.is_empty());
            Wording { group, label: label.into(), sentence: sentence.into(), first }
        }
        None => Wording {
            group: "Others",
            label: capital(&spaced(name)).into(),
            sentence: format!("[{}]", spaced(name)).into(),
            first: None,
        },
    }
}

/// Where a menu puts it.
pub(in crate::forms) fn rank(groups: Groups, name: &str) -> usize {
    rows(groups).position(|(_, row)| row.0 == name).unwrap_or(usize::MAX)
}

/// Whether a sentence shows a key even where it is not written.
pub(in crate::forms) fn always_shows(sentence: &str, key: &str) -> bool {
    let outside = sentence.split('<').map(|part| part.split_once('>').map_or(part, |it| it.1));
    outside.into_iter().any(|part| part.contains(&format!("{{{key}}}")))
}

/// The keys of a condition that only say more about this test.
pub(in crate::forms) fn companions(test: &str) -> Vec<&'static str> {
    let sentence = wording(CONDITIONS, test).sentence;
    let is_bound = |key: &str| MEASURES.contains(&test) && BOUNDS.iter().any(|it| it.0 == key);
    let keys = CONDITION.keys().map(|key| key.name).filter(|key| *key != test);
    keys.filter(|key| is_bound(key) || always_shows(&sentence, key)).collect()
}

/// The keys of a condition that each test something.
pub(in crate::forms) fn tests() -> impl Iterator<Item = &'static str> {
    let others: Vec<_> = rows(CONDITIONS).flat_map(|(_, row)| companions(row.0)).collect();
    CONDITION.keys().map(|key| key.name).filter(move |key| !others.contains(key))
}
