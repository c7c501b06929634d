use broodling_saves::Save;
use creature::Rules;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::{FROZEN, parse, written};

const MALIX: &str = r#"{"name": "Malix", "attackRange": 5, "defenseRange": 3, "healthPool": 21}"#;

fn creature(keys: &str) -> Result<creature::Creature, String> {
    let text =
        format!(r#"{{"collection": [{{"name": "Malix", "attack": 5, "defense": 3, {keys}}}]}}"#);
    Ok(parse(&text)?.campaign.master.collection.remove(0))
}

#[test]
fn the_frozen_save_opens_whole_and_is_still_in_its_fight() {
    let mut save = parse(FROZEN).unwrap();
    save.campaign.resume(&Rules::default());
    assert!(save.campaign.arena().is_some());
    assert_eq!(written(&save), serde_json::from_str::<Value>(FROZEN).unwrap());
}

#[test]
fn every_nesting_and_spelling_gives_the_same_game() {
    for shape in [
        r#"{"PokemiltonMaster": {"name": "Zoé", "pokemilton™Collection": [@], ITEMS}, WORLD}"#,
        r#"{"name": "Zoé", "COLLECTION": [@], ITEMS, WORLD}"#,
        r#"{"me": {"Name": "Zoé", "my_collection": [null, @], "Inventory": {ITEMS}}, "earth": {WORLD}}"#,
        r#"{"me": {"name": "Zoé", "xCollection": [@]}, ITEMS, "date": {"day": 9, "month": 1}, "w": {WORLD}}"#,
        r#"{"me": {"name": "Zoé", "xCollection": [@]}, "inventory": {ITEMS}, WORLD}"#,
        r#"{"state": {"world": {WORLD, "hero": {"name": "Zoé", "xCollection": [@], ITEMS}}}}"#,
        r#"{"master": {"name": "Zoé", ITEMS}, "xCollection": [@], WORLD}"#,
        r#"[{"XMaster": "Zoé", "xCollection": [@], ITEMS, WORLD}]"#,
        r#"{"wild": {"collection": []}, "a": {"name": "Zoé", "stampCollection": [1], "xCollection": [@], ITEMS, WORLD}}"#,
    ] {
        for (items, campaign) in [
            (
                r#""healingItems": 4, "reviveItems": 0, "POKEBALLS": 7"#,
                r#""day": 3, "logs": ["Hi."]"#,
            ),
            (
                r#""HEALING_ITEMS": "4", "ReviveItems": 0.0, "pokéBalls": 7, "maxBalls": 9"#,
                r#""Day": "3", "LOG": ["\u001b[1;32mHi.\u001b[0m"]"#,
            ),
        ] {
            let text = shape.replace('@', MALIX).replace("ITEMS", items).replace("WORLD", campaign);
            let save = parse(&text).unwrap();
            let (campaign, master) = (&save.campaign, &save.campaign.master);
            assert_eq!(
                (&*master.name, campaign.day, &*campaign.log),
                ("Zoé", 3, &["Hi.".to_owned()][..]),
                "{text}"
            );
            assert_eq!(
                ["healing", "revive", "ball"].map(|id| master.count(id)),
                [4, 0, 7],
                "{text}"
            );
            assert_eq!(master.collection.len(), 1, "{text}");
            assert_eq!(
                parse(&written(&save).to_string()).unwrap().campaign,
                save.campaign,
                "{text}"
            );
        }
    }
}

#[test]
fn of_two_healths_the_larger_is_the_maximum() {
    for (keys, health, pool) in [
        (r#""healthPool": 21"#, 21, 21),
        (r#""healthPool": 21, "health": null, "isHealthy": true"#, 21, 21),
        (r#""healthPool": 21, "CURRENT_HEALTH": -3"#, 0, 21),
        (r#""healthPool": -4, "originalHealthPool": 26"#, 0, 26),
        (r#""healthPool": 10.5, "maxHealth": "21""#, 11, 21),
        (r#""healthPool": 5, "health": 500"#, 5, 500),
        (r#""hp": 4, "maxHp": 9"#, 4, 9),
        (r#""healthPool": 30, "health": 12, "healthPotions": 1"#, 12, 30),
        (r#""healthPool": 12, "maxHealth": 30, "healthRegen": 1"#, 12, 30),
    ] {
        let one = creature(keys).unwrap();
        assert_eq!((one.health, one.health_pool), (health, pool), "{keys}");
    }
}

#[test]
fn a_name_gives_the_same_looks_however_its_accents_are_stored() {
    let looks =
        |name: &str| creature(&format!(r#""healthPool": 9, "name": "{name}""#)).unwrap().looks;
    assert_eq!(looks("Zoé"), looks("Zoe\u{301}"));
    assert_ne!(looks("Zoé"), looks("Zoe"));
}

#[test]
fn figures_outside_todays_ranges_are_kept() {
    let one = creature(r#""healthPool": 5000000000, "level": 0, "exp": -7"#).unwrap();
    assert_eq!((one.health_pool, one.level, one.experience), (5_000_000_000, 0, -7));
}

#[test]
fn damage_is_named_with_its_place() {
    for (keys, message) in [
        (r#""level": 1"#, "collection[0].healthPool: this is missing"),
        (r#""healthPool": 9, "health": "lots""#, "collection[0].health: this should be a number"),
        (r#""healthPool": 9, "level": [1]"#, "collection[0].level: this should be a number"),
        (r#""healthPool": 1e300"#, "can be at most"),
        (r#""healthPool": 9, "healthA": 1, "healthB": 2"#, "can't tell the health"),
        (
            r#""healthPool": 9, "broodling": {"looks": "fine"}"#,
            "collection[0].broodling.looks: this should be a number",
        ),
    ] {
        let error = creature(keys).unwrap_err();
        assert!(error.contains("damaged") && error.contains(message), "{keys}: {error}");
    }
    for (text, message) in [
        (" \n", "empty"),
        (&FROZEN[..FROZEN.len() / 2], "cut short"),
        ("{\n,}", "line 2"),
        ("7", "one object"),
        (r#"{"day": 1}"#, "no list of creatures"),
        (r#"{"collection": [], "redBalls": 1, "blueBalls": 2}"#, "redBalls and blueBalls"),
        (
            r#"{"a": {"collection": [1]}, "b": {"collection": [2]}}"#,
            "both a.collection and b.collection",
        ),
        (r#"{"format": 2, "anything": "else"}"#, "newer version (format 2)"),
    ] {
        let error = parse(text).unwrap_err();
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn no_date_stops_a_load_and_a_sure_one_is_kept() {
    let dated = |date: Value| {
        written(&parse(&json!({"savedAt": date, "collection": []}).to_string()).unwrap())
    };
    for date in [json!(1727448801000_i64), json!(1727448801), json!("2024-09-27T16:53:21+02:00")] {
        assert_eq!(dated(date)["saved_on"], "2024-09-27T14:53:21.000Z");
    }
    for date in [json!("01/02/2024"), json!(null), json!(1e99), json!(i64::MAX), json!({"y": 1})] {
        assert_eq!(dated(date.clone())["savedAt"], date);
    }
}

#[test]
fn unknown_keys_stay_with_their_owners() {
    let text = r#"{"mood": [1], "world": {"day": 2, "tide": "low"}, "boss": {"name": "Bo", "hat": true,
        "inventory": {"balls": 1, "rope": 2}, "broodling": {"later": 1}, "collection": [@,
        {"name": "Fera", "attack": 1, "defense": 1, "healthPool": 9, "moves": "none", "id": "x"}]}}"#;
    let mut save = parse(&text.replace('@', MALIX)).unwrap();
    save.campaign.master.collection.remove(0);
    let again = written(&parse(&written(&save).to_string()).unwrap());
    for (pointer, value) in [
        ("/mood", json!([1])),
        ("/world", json!({"tide": "low"})),
        ("/PokemiltonMaster/hat", json!(true)),
        ("/PokemiltonMaster/inventory", json!({"rope": 2})),
        ("/PokemiltonMaster/broodling/later", json!(1)),
        ("/PokemiltonMaster/pokemilton™Collection/0/moves", json!("none")),
        ("/PokemiltonMaster/pokemilton™Collection/0/id", json!("x")),
    ] {
        assert_eq!(again.pointer(pointer), Some(&value), "{pointer}");
    }
    assert_eq!(again.get("boss"), None);
}

#[test]
fn a_creature_pasted_twice_gets_its_own_id() {
    let mut json: Value = serde_json::from_str(FROZEN).unwrap();
    let collection = json["PokemiltonMaster"]["pokemilton™Collection"].as_array_mut().unwrap();
    collection.push(collection[0].clone());
    let team = parse(&json.to_string()).unwrap().campaign.master.collection;
    assert!(team.is_sorted_by(|earlier, later| earlier.id < later.id));
}

#[test]
fn any_encoding_and_line_end_gives_the_same_game() {
    let text =
        format!("{{\r\n\"name\": \"Zoé\",\r\n\"pokemilton™Collection\": [{MALIX}]}}\r\n\r\n");
    let western =
        text.chars().map(|letter| if letter == '™' { 0x99 } else { letter as u8 }).collect();
    let wide = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [western, wide, format!("\u{FEFF}{text}").into_bytes()] {
        assert_eq!(Save::parse(&bytes, &Rules::default(), 0).unwrap(), parse(&text).unwrap());
    }
}

/// Replaces the value that is `countdown` steps into a walk of `value`.
fn replace(value: &mut Value, countdown: &mut usize, with: &Value) {
    *countdown = countdown.wrapping_sub(1);
    match value {
        _ if *countdown == 0 => *value = with.clone(),
        Value::Array(entries) => {
            entries.iter_mut().for_each(|entry| replace(entry, countdown, with))
        }
        Value::Object(entries) => {
            entries.values_mut().for_each(|entry| replace(entry, countdown, with))
        }
        _ => {}
    }
}

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn an_edited_save_is_refused_or_plays_on(mut place in 1..170_usize, edit in 0..9_usize) {
        let largest = creature::LARGEST;
        let edits = json!([null, 0, -1, largest, -largest, "", [], {}, true]);
        let mut json = serde_json::from_str(FROZEN).unwrap();
        replace(&mut json, &mut place, &edits[edit]);
        let (Ok(mut save), rules) = (parse(&json.to_string()), Rules::default()) else { return Ok(()) };
        save.campaign.resume(&rules);
        for _ in 0..12 {
            let choices = save.campaign.menu(&rules).choices;
            let choice = choices.iter().find(|choice| choice.is_open);
            prop_assert!(save.campaign.answer(choice.map_or("Name", |choice| &choice.id), &rules).is_some());
        }
        prop_assert_eq!(parse(&written(&save).to_string()).unwrap().campaign, save.campaign);
    }
}
