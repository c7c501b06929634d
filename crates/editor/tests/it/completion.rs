//! Completion and help in half-typed text. A `|` is the cursor.

use broodling_editor::text::{Completions, complete, help};

use crate::support::editor;

const EVERY_KEY: &str = include_str!("../../../content/tests/fixtures/every-key.json");

fn units(text: &str) -> usize {
    text.encode_utf16().count()
}

/// A game in which this is among the keys of an object.
fn in_object(keys: &str) -> String {
    format!(
        r#"{{
  "title": "🦇 cave",
  "objects": {{
    "bat": {{
      "states": {{ "angry": {{}} }}, "variables": {{ "fuel": 1 }},
      {keys}
    }},
    "ogre": {{ "tags": "boss", "variables": {{ "rage": 0 }} }}
  }},
  "variables": {{ "score": 0 }},
  "runtimeConfiguration": {{ "pace": "number" }},
  "levels": [{{ "id": "cave", "rows": ["@F"] }}]
}}"#
    )
}

fn completions(marked: &str) -> Option<Completions> {
    let (before, after) = marked.split_once('|').unwrap();
    complete(&editor(&[before, after].concat()).draft(), units(before)).unwrap()
}

fn labels(marked: &str) -> Vec<String> {
    completions(marked).into_iter().flat_map(|it| it.options).map(|it| it.label).collect()
}

/// The text after choosing a completion, as the page applies it.
#[track_caller]
fn chosen(marked: &str, label: &str) -> String {
    let Completions { from, tail, comma_at, options, .. } = completions(marked).expect(marked);
    let option = options.iter().find(|it| it.label == label).expect(marked);
    let cursor = units(marked.split_once('|').unwrap().0);
    let mut text: Vec<u16> = marked.replacen('|', "", 1).encode_utf16().collect();
    text.splice(from..cursor + tail, option.text.join("|").encode_utf16());
    text.splice(comma_at.map_or(0..0, |at| at..at), comma_at.map(|_| u16::from(b',')));
    String::from_utf16(&text).unwrap()
}

#[test]
fn what_is_offered_suits_the_place_however_broken_the_text() {
    for (keys, offered, not_offered) in [
        (r#""sp|"#, "speed onCollide", "states title"),
        (r#"sp| "health": 1"#, "speed", "health"),
        (r#""type": "en|"#, "enemy", "speed"),
        (r#""asleep": |"#, "true false", "["),
        (r#""onCollide": [{ "|"#, "with action", "speed"),
        (r#""onCollide": { "act|, "with": "solid" }"#, "action", "with"),
        (r#""onCollide": ["|"]"#, "remove inherited", "with"),
        (r#""onCollide": [{ "with": "|" }]"#, "solid boss ogre enemy hero", "score"),
        (r#""onHurt": { "payload": "|", "action": "goto_level" }"#, "cave", "ogre"),
        (r#""onHurt": { "action": "spawn", "payload": { | } }"#, "object attach", "level"),
        (r#""onHurt": { "action": "state", "payload": "|"#, "angry", "cave"),
        (r#""onHurt": { "action": "sound", "payload": "|"#, "jump", "cave"),
        (r#""onHurt": { "set": { "|": 1 } }"#, "score runtime.pace self.", "min( time"),
        (r#""onHurt": { "set": { "self.|": 1 } }"#, "fuel vx", "rage"),
        (r#""action": { "name": "orbit", "|" }"#, "radius", "range name"),
        (r#""action": [{ "name": "|" }]"#, "orbit patrol", "remove"),
        (r#""image": "built|"#, "builtin:bat", "bat"),
        (r#""speed": "2 * (|"#, "score min( held. self.", "and"),
        (r#""speed": "score |""#, "and or", "score"),
        (r#""speed": "boss.|""#, "rage health", "fuel"),
        (r#""speed": "held.|""#, "jump", "health"),
        (r#""speed": "runtime.|""#, "pace", "health"),
        (r#""speed": "1 + count(|)""#, "boss enemy", "self score"),
        (r#""speed": "can(|)""#, "dash", "score"),
        (r#""onHurt": { "if": "self.state == '|" }"#, "angry", "score"),
        (r#""onHurt": { "action": "say", "payload": "Got {|" }"#, "score bar(", "random("),
        ("\"onHurt\": [{ \"do\": [\n      \"|\": 1", "speed", "remove"),
        ("\"onHurt\": [] } ]\n      \"name\": \"x\" },\n    \"imp\": { \"|\"", "speed", "title"),
    ] {
        let labels = labels(&in_object(keys));
        let has = |label: &str| labels.iter().any(|it| it == label);
        assert!(offered.split(' ').all(has), "{keys}: {labels:?}");
        assert!(!not_offered.split(' ').any(has), "{keys}: {labels:?}");
    }
}

#[test]
fn nothing_is_offered_in_plain_text() {
    for keys in [
        r#"// "sp|"#,
        r#"/* | */"#,
        r#""name": "he|""#,
        r#""_note": { "|" }"#,
        r#""speed": 1|"#,
        r#""speed": "1.|""#,
        r#""onHurt": { "action": "say", "payload": "{score} or {{|" }"#,
    ] {
        assert_eq!(labels(&in_object(keys)), [""; 0], "{keys}");
    }
}

#[test]
fn a_completion_brings_its_quotes_colon_and_commas_in_the_files_own_style() {
    for (typed, label, expected) in [
        (r#"{ "ti|" }"#, "title", r#"{ "title": | }"#),
        (r#"{ "ti|xx": 1 }"#, "title", r#"{ "title"|: 1 }"#),
        (
            r#"{ "id": "🦇" ti| "levels": [] }"#,
            "title",
            r#"{ "id": "🦇", "title": |, "levels": [] }"#,
        ),
        (r#"{ 'lives': | }"#, "endless", r#"{ 'lives': 'endless'| }"#),
        (r#"{ id: 1, | }"#, "title", r#"{ id: 1, title: | }"#),
        (r#"{ "lives": "e| }"#, "endless", r#"{ "lives": "endless"| }"#),
        (r#"{ "view": | "id": 1 }"#, "{", r#"{ "view": {|}, "id": 1 }"#),
        (r#"{ "ending": "{co|x} won" }"#, "coins", r#"{ "ending": "{coins|} won" }"#),
        (
            r#"{ "physics": { "gravity": "1+m|" } }"#,
            "min(",
            r#"{ "physics": { "gravity": "1+min(|)" } }"#,
        ),
        (
            r#"{ "triggers": { "set": { "s|" } } }"#,
            "self.",
            r#"{ "triggers": { "set": { "self.|" } } }"#,
        ),
        (
            r#"{ "triggers": { "set": { "self.|" } } }"#,
            "vy",
            r#"{ "triggers": { "set": { "self.vy": | } } }"#,
        ),
    ] {
        assert_eq!(chosen(typed, label), expected);
    }
}

#[test]
fn every_value_that_a_text_is_offered_loads() {
    let game = |text: &str| {
        in_object("").replacen("\"title\"", &format!("\"ending\": \"{text}\", \"title\""), 1)
    };
    let mut shown = String::new();
    for start in ["", "player.", "level.", "held.", "input.", "runtime."] {
        let whole = |it: &String| !it.ends_with(['.', '(']) && !["not", "state"].contains(&&**it);
        for label in labels(&game(&format!("{{{start}|"))).into_iter().filter(whole) {
            shown += &format!("{{{start}{label}}}");
        }
    }
    assert!(shown.contains("{player.lives}") && shown.contains("{clock:time}"), "{shown}");
    assert_eq!(editor(&game(&shown)).reading().problems, []);
}

#[test]
fn help_is_about_the_word_under_the_pointer() {
    for (keys, title, said) in [
        (r#""jump_hei|ght": 3"#, "jumpHeight", "If it is left out: `56`."),
        (r#""health": 1|0"#, "health", "A number above 0"),
        (r#""onHurt": "re|move""#, "remove", "It leaves the level"),
        (r#""onHurt": { "action": "jump", "pay|load": 1 }"#, "payload", "Jumps to this height"),
        (r#""action": { "name": "orbit", "ev|ery": 1 }"#, "every", "clockwise"),
        (r#""speed": "cla|mp(1, 2, 3)""#, "clamp", "kept between"),
        (r#""speed": "self.v|x + 1""#, "vx", "to the right"),
        (r#""extends": "wal|ker""#, "walker", "A built-in object."),
    ] {
        let marked = in_object(keys);
        let (before, after) = marked.split_once('|').unwrap();
        let found =
            help(&editor(&[before, after].concat()).draft(), units(before)).unwrap().expect(keys);
        assert_eq!(found.title, title);
        assert!(found.about.contains(said), "{keys}: {}", found.about);
    }
}

#[test]
fn any_damage_to_a_game_still_gives_an_answer_that_fits_its_text() {
    let (mut dice, mut answered) = (fastrand::Rng::with_seed(1), 0);
    let pieces =
        ["", "\"", "'", "{", "}", "[", "]", ",", ":", "\\", "/*", "//", "\n", "🦇", "\u{a0}"];
    let whole = &EVERY_KEY[..EVERY_KEY.floor_char_boundary(3000)];
    for _ in 0..150 {
        let (mut text, mut at) = (whole.to_owned(), 0);
        for _ in 0..dice.usize(1..5) {
            let start = text.floor_char_boundary(dice.usize(..=text.len()));
            let piece = pieces[dice.usize(..pieces.len())];
            text.replace_range(start..text.floor_char_boundary(start + dice.usize(..9)), piece);
            at = units(&text[..start + piece.len()]);
        }
        let draft = editor(&text).draft();
        help(&draft, at).unwrap();
        if let Some(Completions { from, tail, comma_at, .. }) = complete(&draft, at).unwrap() {
            assert!(
                comma_at.unwrap_or(0) <= from && from <= at && at + tail <= units(&text),
                "{text}"
            );
            answered += 1;
        }
    }
    assert!(answered > 30, "{answered}");
    for text in ["", "|", "\"", "}", ":", "a", "[", "{", "{}{"] {
        let draft = editor(text).draft();
        (0..=text.len()).for_each(|at| _ = complete(&draft, at).unwrap());
    }
}
