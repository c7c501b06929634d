//! The tutorial, followed step by step.

use serde_json::{Value, json};

use crate::desk::Desk;

/// "Add or change these keys": maps gain the entries given, and all else is replaced.
fn add_keys(game: &mut Value, keys: Value) {
    for (key, value) in keys.as_object().unwrap().clone() {
        match (&mut game[key], value) {
            (Value::Object(old), Value::Object(new)) => old.extend(new),
            (old, new) => *old = new,
        }
    }
}

#[test]
fn each_step_does_what_it_says_and_the_level_is_won() {
    let desk = Desk::with(&[]);
    let mut game = json!({});
    let blocks: Vec<(&str, &str)> = include_str!("../../../../docs/tutorial.md")
        .split("```")
        .skip(1)
        .step_by(2)
        .map(|block| block.split_once('\n').unwrap())
        .collect();
    let mut last = String::new();
    for (place, (language, text)) in blocks.iter().enumerate() {
        match *language {
            "json" => {
                let whole =
                    if text.starts_with('{') { (*text).to_owned() } else { format!("{{{text}}}") };
                add_keys(&mut game, whole.parse().unwrap());
                desk.write("quest/game.json", game.to_string());
                let expected = if blocks[place + 1].0 == "text" {
                    blocks[place + 1].1.trim_end()
                } else {
                    "no problems"
                };
                let out = desk.run("check quest").out;
                assert!(out.contains(expected), "{out}");
            }
            "inputs" => desk.write("win.txt", text),
            "sh" => {
                for words in text
                    .lines()
                    .filter_map(|line| line.strip_prefix("broodling "))
                    .filter(|words| !words.starts_with("play"))
                {
                    let ran = desk.run(words);
                    assert_eq!(ran.status, 0, "{}", ran.err);
                    last = ran.out;
                }
            }
            _ => {}
        }
    }
    assert!(last.starts_with("Won") && last.contains("gems 1"), "{last}");
}
