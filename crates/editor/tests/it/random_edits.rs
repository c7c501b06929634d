//! Any run of edits changes only what it names, and undoes to the same bytes.

use broodling_editor::{Draft, KeyPath, Result, Step};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::{MAIN, as_saved, bytes, editor_with, text};

/// The table says nothing of what is under this key, so any JSON can stand there.
const FREE_KEY: &str = "creatureRules";
const WORDS: [&str; 9] = ["a", "b c", "🥚", "it's", "\"/*\\", "// no", "Zoé", "null", "x\ny"];

fn random_value(dice: &mut Rng, depth: u32) -> Value {
    let size = dice.usize(..4);
    match dice.usize(..if depth == 0 { 3 } else { 6 }) {
        0 => json!(dice.i32(-5..500)),
        1 => json!(dice.bool()),
        2 => json!(
            WORDS[dice.usize(..WORDS.len())].repeat(1 + 30 * dice.usize(..8).saturating_sub(6))
        ),
        3 | 4 => (0..size).map(|_| random_value(dice, depth - 1)).collect(),
        _ => (0..size).map(|_| (random_key(dice), random_value(dice, depth - 1))).collect(),
    }
}

fn random_key(dice: &mut Rng) -> String {
    format!("{}{}", WORDS[dice.usize(..WORDS.len() - 1)], dice.u16(..))
}

/// Writes a value as untidily as a person might. Each comment has a number of its own.
fn scribble(value: &Value, dice: &mut Rng, comments: &mut u32) -> String {
    let (entries, [open, close]): (Vec<_>, _) = match value {
        Value::Array(items) => (items.iter().map(|it| (String::new(), it)).collect(), ['[', ']']),
        Value::Object(map) => {
            (map.iter().map(|(key, it)| (format!("{}: ", json!(key)), it)).collect(), ['{', '}'])
        }
        _ => return value.to_string(),
    };
    let habit = dice.usize(..3);
    let gap = |dice: &mut Rng, comments: &mut u32| {
        *comments += 1;
        match (habit, dice.usize(..8)) {
            (0, _) => String::new(),
            (_, 0) => format!(" // #{comments}#,\n  "),
            (_, 1) => format!(" /* #{comments}#, */ "),
            (_, 2) => format!("\n\n  /* #{comments}#\n\n */\n  "),
            (1, _) => " ".to_owned(),
            _ => "\n  ".to_owned(),
        }
    };
    let mut text = format!("{open}{}", gap(dice, comments));
    for (place, (key, item)) in entries.iter().enumerate() {
        text += &format!("{key}{}", scribble(item, dice, comments));
        if dice.usize(..8) == 0 {
            text += &gap(dice, comments);
        }
        if place + 1 < entries.len() || dice.usize(..3) == 0 {
            text.push(',');
        }
        text += &gap(dice, comments);
    }
    format!("{text}{close}")
}

/// Picks a list or a `{…}` somewhere in the model.
fn pick<'m>(model: &'m mut Value, path: &mut KeyPath, dice: &mut Rng) -> &'m mut Value {
    let is_container = |value: &Value| value.is_array() || value.is_object();
    let steps = steps_of(model).into_iter().filter(|step| is_container(child(model, step)));
    let steps: Vec<Step> = steps.collect();
    match dice.choice(steps).filter(|_| dice.usize(..3) > 0) {
        Some(step) => {
            path.0.push(step.clone());
            pick(child(model, &step), path, dice)
        }
        None => model,
    }
}

fn steps_of(value: &Value) -> Vec<Step> {
    match value {
        Value::Object(map) => map.keys().map(|key| key.as_str().into()).collect(),
        _ => (0..value.as_array().unwrap().len()).map(Step::from).collect(),
    }
}

fn child<'m>(value: &'m mut Value, step: &Step) -> &'m mut Value {
    match step {
        Step::Index(index) => &mut value[index],
        Step::Key(key) => &mut value[key],
    }
}

/// Makes one change both to the file and to the model. Returns the text that it replaced or removed.
fn change(draft: &mut Draft, model: &mut Value, dice: &mut Rng) -> Result<String> {
    let mut path = broodling_editor::path![FREE_KEY];
    let parent = pick(&mut model[FREE_KEY], &mut path, dice);
    let (mut steps, is_map) = (steps_of(parent), parent.is_object());
    let mut values: Vec<Value> = steps.iter().map(|step| child(parent, step).clone()).collect();
    let (new, place) = (random_value(dice, 2), dice.usize(..steps.len().max(1)));
    let source = |draft: &Draft, step: &Step| {
        let document = draft.document().unwrap();
        let cursor = broodling_editor::Cursor::root(&document).at(&path.join(step.clone()));
        cursor.node.unwrap().source().to_owned()
    };
    let mut gone = String::new();
    match dice.usize(..if steps.is_empty() { 1 } else { 6 }) {
        0 | 1 => {
            let place = if is_map { steps.len() } else { dice.usize(..=steps.len()) };
            steps.insert(place, if is_map { random_key(dice).into() } else { place.into() });
            draft.insert(&path.join(steps[place].clone()), new.clone())?;
            values.insert(place, new);
        }
        2 => {
            gone = source(draft, &steps[place]);
            draft.set(&path.join(steps[place].clone()), new.clone())?;
            values[place] = new;
        }
        3 => {
            gone = source(draft, &steps[place]);
            draft.remove(&path.join(steps.remove(place)))?;
            values.remove(place);
        }
        4 if is_map => {
            let name = random_key(dice);
            draft.rename_key(&path.join(steps[place].clone()), &name)?;
            steps[place] = name.into();
        }
        _ => {
            let to = dice.usize(..steps.len());
            draft.move_item(&path, place, to)?;
            let (step, value) = (steps.remove(place), values.remove(place));
            steps.insert(to, step);
            values.insert(to, value);
        }
    }
    let key = |step| if let Step::Key(key) = step { key } else { String::new() };
    *parent = if is_map { steps.into_iter().map(key).zip(values).collect() } else { values.into() };
    Ok(gone)
}

fn comments(text: &str) -> Vec<&str> {
    let mut comments: Vec<_> = text.split('#').skip(1).step_by(2).collect();
    comments.sort();
    comments
}

#[test]
fn any_run_of_edits_changes_what_it_names_and_undoes_to_the_same_bytes() {
    for seed in 0..150 {
        let dice = &mut Rng::with_seed(seed);
        let free: Value = (0..4).map(|_| (random_key(dice), random_value(dice, 3))).collect();
        let (before, after) =
            ("// Zoé's 🥚\n{\n  \"title\": \"T\",", "  \"id\": \"z\" // end\n}\n");
        let main = format!("{before}\n  {FREE_KEY}: {},\n{after}", scribble(&free, dice, &mut 0));
        let mut model = json!({ "title": "T", FREE_KEY: free, "id": "z" });
        let mut editor = editor_with(&[(MAIN, as_saved(&main, dice))]);
        let mut versions = vec![bytes(&editor, MAIN)];
        for step in 0..8 {
            let old = text(&editor);
            let gone =
                editor.edit("", Some(step), |draft| change(draft, &mut model, dice)).unwrap();
            let (new, saved) = (text(&editor), bytes(&editor, MAIN));
            let story = format!("seed {seed}:\n{old}\nbecame\n{new}");
            let read = content::plain_json(&saved).map(|value| value.to_string());
            assert_eq!(read, Some(model.to_string()), "{story}");
            if new != old {
                assert_eq!(comments(&format!("{new}{gone}")), comments(&old), "{story}");
                // The head and the tail stay, to the byte.
                let first = &versions[0];
                assert!(saved.starts_with(&first[..32]), "{story}");
                assert!(saved.ends_with(&first[first.len() - 20..]), "{story}");
                versions.push(saved);
            }
        }
        let problems = editor.reading().problems.clone();
        assert!(problems.iter().all(|it| !it.message.contains("comma")), "{}", text(&editor));
        for earlier in versions.iter().rev().skip(1) {
            editor.undo();
            assert_eq!(bytes(&editor, MAIN), *earlier, "seed {seed}");
        }
        for later in &versions[1..] {
            editor.redo();
            assert_eq!(bytes(&editor, MAIN), *later, "seed {seed}");
        }
    }
}
