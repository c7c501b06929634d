//! What a person or another program adds to a save, or writes in another way.

use serde_json::{Value, json};

use crate::{FROZEN, parse, written};

const MOVES: &str = "/PokemiltonMaster/pokemilton™Collection/0/broodling/moves";

/// The frozen save, with every part that it lacks.
fn full_save() -> Value {
    let mut save: Value = serde_json::from_str(FROZEN).unwrap();
    save["broodling"]["weather"] = json!(["rain", 4]);
    save["broodling"]["ties"] = json!({
        "pets": [{"pet": 7, "looks": 8, "creature": 2}],
        "memorials": [{"name": "20", "level": 2, "looks": 9, "day": 1}],
        "eggs": ["12"],
        "trail": "2",
    });
    save
}

fn change_all(value: &mut Value, change: &mut impl FnMut(&str, &mut Value)) {
    let inner: Vec<(&str, &mut Value)> = match value {
        Value::Array(entries) => entries.iter_mut().map(|entry| ("", entry)).collect(),
        Value::Object(entries) => entries.iter_mut().map(|(key, it)| (key.as_str(), it)).collect(),
        _ => return,
    };
    for (key, value) in inner {
        change_all(value, change);
        change(key, value);
    }
}

#[test]
fn every_object_keeps_its_unknown_keys() {
    let (mut edited, mut count) = (full_save(), 0);
    change_all(&mut edited, &mut |key, value| {
        // The keys of `items` are the ids of items, so none is unknown.
        if value.is_object() && key != "items" {
            count += 1;
            value["note"] = json!({"number": count});
        }
    });
    assert!(count > 20);
    assert_eq!(written(&parse(&edited.to_string()).unwrap()), edited);
}

#[test]
fn an_unknown_key_follows_its_move_and_outlasts_its_neighbours() {
    let mut edited = full_save();
    edited.pointer_mut(MOVES).unwrap()[0]["note"] = json!("first");
    edited.pointer_mut(MOVES).unwrap()[1]["note"] = json!("second");
    edited["broodling"]["ties"] = json!({"eggs": ["a"], "note": 1});
    let mut save = parse(&edited.to_string()).unwrap();
    let moves = &mut save.campaign.master.collection[0].moves;
    moves.swap(0, 1);
    (moves[0].uses, moves[1].id) = (5, "tangle".into());
    save.campaign.links_mut().eggs.clear();
    let again = written(&save);
    let wanted =
        json!([{"id": "undertow", "uses": 5, "note": "second"}, {"id": "tangle", "uses": 0}]);
    assert_eq!(again.pointer(MOVES), Some(&wanted));
    let ties = &again["broodling"]["ties"];
    assert_eq!((&ties["note"], &ties["eggs"]), (&json!(1), &json!([])));
}

#[test]
fn an_unknown_number_keeps_every_digit() {
    for number in ["12345678901234567890123", "0.12345678901234567890", "1.10", "1E400", "-0"] {
        let extra = format!(r#""note": {number}, "quote\"{number}": "{number}","#);
        let anchors = [r#""format""#, r#""POKEBALLS""#, r#""coins""#, r#""uses""#, r#""chance""#];
        let edit = |text: String, anchor| text.replacen(anchor, &format!("{extra}{anchor}"), 1);
        let text = anchors.into_iter().fold(FROZEN.to_owned(), edit);
        let text = text.replace(r#""logs": ["#, &format!(r#""logs": [{number}, [{number}],"#));
        let (save, mut bytes) = (parse(&text).unwrap(), Vec::new());
        assert_eq!(save.campaign.log[..2], [number.to_owned(), format!("[{number}]")]);
        save.write_json(&mut bytes).unwrap();
        let again = String::from_utf8(bytes).unwrap();
        for kept in [format!(r#""note": {number},"#), format!(r#"\"{number}": "{number}""#)] {
            assert_eq!(again.matches(&kept).count(), anchors.len(), "{kept}");
        }
    }
}

#[test]
fn any_number_may_be_in_quotes_or_have_a_point() {
    for form in ["\"#\"", "#.0", "#.00", "#e0", "\" #.0 \""] {
        let mut edited = full_save();
        change_all(&mut edited, &mut |_, value| {
            if value.is_number() {
                *value =
                    format!("<{}>", form.replace('"', "~").replace('#', &value.to_string())).into();
            }
        });
        let text = edited.to_string().replace("\"<", "").replace(">\"", "").replace('~', "\"");
        assert_eq!(parse(&text), parse(&full_save().to_string()), "{form}");
        assert_eq!(written(&parse(&text).unwrap()), full_save(), "{form}");
    }
}
