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

/// A name, its label, its sentence, its first value and its explanation. A menu's search reads the
/// explanation too, so that has the words that a beginner would try.
type Row = (&'static str, &'static str, &'static str, &'static str, &'static str);
type Groups = &'static [(&'static str, &'static [Row])];

#[rustfmt::skip]
pub(in crate::forms) const OCCASIONS: Groups = &[("When", &[
    ("onCollide", "It is touched", "{with} [touches] {location}", "", "For picking it up, stamping on it, opening a door or talking to it."),
    ("onHurt", "It is hurt", "this [is hurt] by {with}", "", "It has just lost some health."),
    ("onDeath", "It dies", "this [dies] <by {with}>", "", "Its health has run out, or it was killed."),
    ("onKill", "It kills", "this [kills] {with}", "", "It has just killed something."),
    ("onTime", "Time passes", "[time passes] <, every {every}> <, starting after {delay}>", r#"{"every": 1}"#, "A timer, which goes off once or again and again."),
    ("onButton", "Its player presses a button", "its player [presses] {button}", r#"{"button": "down"}"#, "For something that the player can do at any time."),
    ("onStart", "It appears", "this [appears]", "", "The level begins, or it has just been spawned."),
    ("onEnter", "It enters this state", "this [enters the state]", "", "It has just changed to this state."),
])];

/// The first value is the whole condition.
#[rustfmt::skip]
pub(in crate::forms) const CONDITIONS: Groups = &[
    ("The game", &[
        ("variable", "A variable or a value", "{variable}", r#"{"variable": "?", "atLeast": 1}"#, "Checks a number such as the score, or a switch such as having the key to a door."),
        ("count", "How many are left", "[the number of] {count}", r#"{"count": "enemy", "atMost": 0}"#, "Counts the enemies, coins or other things that are still in the level."),
        ("gone", "All of them are gone", "[none is left of] {gone}", r#"{"gone": "enemy"}"#, "Every one of them has been collected or beaten."),
        ("time", "Time has passed", "[the level has run] {time}", r#"{"time": 10}"#, "A timer: the level has run for this many seconds."),
        ("chance", "By chance", "[luck says so,] {chance} of the time", r#"{"chance": 50}"#, "Rolls the dice, so that it holds at random, this many times in 100."),
        ("dialogID", "An answer was given", "[the answer to] {dialogID} was {dialogResponse}", r#"{"dialogID": "?", "dialogResponse": "?"}"#, "The player chose this answer when talking."),
    ]),
    ("The player", &[
        ("health", "Health is low", "[the health of] {of} is at most {health}", r#"{"health": 50}"#, "Health has fallen to this percentage, or below it."),
        ("object", "Who the character is", "{of} [is] {object}", r#"{"object": "hero"}"#, "The player is playing as this character."),
        ("progress", "How far across the level", "[the player is past] {progress} of the level", r#"{"progress": 50}"#, "The player has come this percentage of the way from left to right."),
    ]),
    ("Several", &[
        ("not", "Not", "[it is not so that]", r#"{"not": []}"#, "The opposite of the condition inside it."),
        ("any", "Any of several", "[any of these] holds", r#"{"any": []}"#, "At least one of the conditions inside it holds."),
        ("all", "All of several", "[all of these] hold", r#"{"all": []}"#, "Every condition inside it holds."),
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
        ("add", "Add to a variable", "[add] {amount} to {variable}", r#"{"variable": "?"}"#, "Counts up or down, as for a score, points or keys."),
        ("set", "Set a variable", "[set] {variable} to {value}", r#"{"variable": "?", "value": 1}"#, "Gives a score, a switch or another variable a new value."),
    ]),
    ("Things", &[
        ("remove", "Remove", "[remove] {target}", "", "Makes it vanish without dying, like a coin that is picked up or a door that opens."),
        ("spawn", "Spawn an object", "[spawn] {object} <at {target}>", r#""coin""#, "Creates a new thing in the level."),
        ("shoot", "Shoot", "<make {target}> [shoot] {object} <toward {toward}>", "", "Fires a shot or another object."),
        ("state", "Change state", "[switch] {target} to the state {payload}", r#""?""#, "Switches it to another of its moods, such as angry or open."),
        ("become", "Become another object", "[change] {target} into {object}", r#""?""#, "Transforms it into a different object, on the same spot."),
        ("set_image", "Change the image", "[show] {target} as {payload}", r#""builtin:coin""#, "Gives it another picture."),
    ]),
    ("Health", &[
        ("damage", "Damage", "[damage] {target} by {payload}", "", "Hurts whoever it touched by this much health."),
        ("decrement_self", "Lose health", "make {target} [lose] {payload} health", "", "Hurts the object that has this rule."),
        ("heal", "Heal", "[heal] {target} <by {payload}>", "", "Gives back some health, or all of it."),
        ("kill", "Kill", "[kill] {target}", "", "Makes it die at once, however much health it has."),
    ]),
    ("Movement", &[
        ("jump", "Jump", "make {target} [jump] <to a height of {payload}>", "", "Makes it jump or bounce, as off a spring."),
        ("push", "Push", "[push] {target} right {x} and down {y} <and away {away}>", r#"{"y": -300}"#, "Knocks it back or launches it."),
        ("move", "Move by an offset", "[move] {target} right {x} and down {y} <at {speed}>", r#"{"x": 32}"#, "Makes it walk or fly a distance, and waits until it is there."),
        ("teleport", "Teleport", "[teleport] {target} to x {x} y {y}", r#"{"x": 16, "y": 16}"#, "Puts it at another spot in this level at once."),
        ("stop", "Stop", "[stop] {target}", "", "Stops it from moving."),
        ("turn", "Turn round", "[turn] {target} round", "", "Makes it face the other way."),
        ("fall", "Fall", "make {target} [fall]", "", "Lets gravity pull it down, like a crumbling platform."),
        ("recover", "Put back on firm ground", "[put back] {target} on firm ground", "", "Returns it to where it last stood safely."),
    ]),
    ("Powers", &[
        ("grant", "Grant an ability", "[grant] {ability} to {target} <for {seconds}>", r#""double_jump""#, "A power-up that teaches a move, such as a double jump or a dash."),
        ("revoke", "Revoke an ability", "[revoke] {ability} from {target} <for {seconds}>", r#""jump""#, "Takes away a move, such as jumping."),
        ("modify", "Modify a figure", "[modify] the {stat} of {target} <times {times}> <plus {plus}> <to {to}> <for {seconds}>", r#"{"stat": "speed", "times": 2}"#, "A power-up that makes it faster, bigger or stronger, or the reverse."),
        ("refill", "Refill dashes and air jumps", "[refill] the dashes and air jumps of {target}", "", "Lets it dash and jump again without landing."),
        ("collect", "Collect into the party", "[collect] {target} into the party <as {payload}>", "", "Makes it a spare character, which is an extra life."),
        ("control", "Take control", "let the player [control] {target}", "", "The player plays as it from now on."),
    ]),
    ("Levels", &[
        ("next_level", "Next level", "[go to the next level]", "", "Finishes this level, as a goal does, and wins the game after the last."),
        ("goto_level", "Go to a level", "[go to level] {level} <at {at}>", r#""?""#, "Takes the players to the level that you choose, as a door or a portal does."),
        ("restart_level", "Restart the level", "[restart the level]", "", "Starts this level again, with everything as it was."),
        ("checkpoint", "Set a checkpoint", "[set a checkpoint] at {target}", "", "After dying, the players come back here."),
        ("win", "Win", "[win the game]", "", "Ends the game with a victory, and shows the ending."),
        ("lose", "Lose", "[lose the game]", "", "Game over, however many lives are left."),
        ("save", "Save progress", "[save progress]", "", "Remembers how far the player has come, for next time."),
    ]),
    ("Words", &[
        ("trigger_dialog", "Open a dialog", "[open the dialog] {payload}", r#""?""#, "Opens a box of text, to talk to someone or read a sign."),
        ("say", "Say something", "make {target} [say] {text} <in {color}> <for {seconds}>", r#""Hello!""#, "Floats a short message over it, so that it can talk while the game goes on."),
    ]),
    ("Sights and sounds", &[
        ("sound", "Play a sound", "[play the sound] {payload}", r#""coin""#, "Plays a sound effect once."),
        ("music", "Change the music", "[play the music] {payload}", r#""?""#, "Plays another tune, or silence."),
        ("particles", "Throw out particles", "[throw particles] of {color} from {target}", "", "Throws out a burst of specks, like sparks or an explosion."),
        ("animate", "Play an animation", "[animate] {target} with {payload}", r#""?""#, "Plays one of its picture's animations once."),
        ("shake", "Shake the view", "[shake the view] for {seconds}", "", "Shakes the screen, as in an earthquake."),
        ("flash", "Flash the view", "[flash] {color} for {seconds}", "", "Fills the screen with a colour for a moment."),
        ("fade", "Fade the view", "[fade] to {color} over {seconds}", "", "Fades the screen to a colour, or back from it."),
        ("hit_stop", "Freeze the picture", "[freeze the picture] for {payload}", "", "Holds the picture still for a moment, so that a blow feels heavy."),
        ("camera", "Change the camera", "[change the camera] to {mode}", r#""follow""#, "Makes the view follow the player, scroll by itself or stay put."),
        ("show_map", "Show the map", "[show the map]", "", "Opens a map of the rooms that the player has visited."),
    ]),
    ("Scenes", &[
        ("wait", "Wait", "[wait] {payload}", "1", "A timer: the steps after this one happen so many seconds later."),
        ("call", "Call a script", "[call the script] {payload}", r#""?""#, "Runs a list of steps that several rules can share."),
        ("lock", "Lock the buttons", "[lock the buttons]", "", "The players can't move until these steps end, as in a cutscene."),
        ("unlock", "Unlock the buttons", "[unlock the buttons]", "", "Lets the players move again."),
    ]),
    ("Creatures", &[
        ("encounter", "Fight a wild creature", "[fight a wild creature] <of level {payload}>", "", "Starts a battle with a wild creature."),
        ("find_egg", "Find an egg", "[find an egg]", "", "Gives the player an egg, which goes to the pound."),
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
        Some((group, &(_, label, sentence, first, _))) => {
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

/// One plain sentence. Without it, the table of keys explains.
pub(in crate::forms) fn explanation(groups: Groups, name: &str) -> Option<&'static str> {
    rows(groups).find(|(_, row)| row.0 == name).map(|(_, row)| row.4)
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
