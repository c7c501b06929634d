use serde_json::{Value, json};

use super::harness::{Database, assert_has, until};

pub(super) fn a_pet_is_stored_changed_and_posted_back(database: &Database) {
    let server = database.serve(&[]);
    assert_eq!(server.get("/fabagotchi").is(200), json!([]));
    let name = "Zoé'); DROP TABLE pets; -- 🥚";
    let made = server.store(json!({"name": name}));
    assert_eq!(made.is(201), json!({"_id": 1, "revision": 1}));
    assert_eq!(made.headers["location"], "/fabagotchi/1");
    let fresh = json!({"name": name, "age": 0, "hunger": 0, "alive": true, "stage": "egg",
        "awake": false, "sick": false, "mess": 0, "deathChance": 0.0});
    assert_has(&server.pet(1), fresh);

    let changed = server.store(json!({"_id": 1, "age": 30.0, "hunger": 15}));
    assert_eq!(changed.is(200), json!({"_id": 1, "revision": 2}));
    let mut pet = server.pet(1);
    assert_has(&pet, json!({"name": name, "stage": "teen", "deathChance": 0.125}));
    assert_eq!(server.store(pet.clone()).is(200)["revision"], 3);
    server.store(pet.clone()).is_problem(409, "revision");
    pet["revision"] = json!(3);
    assert_eq!(server.pet(1), pet);
}

pub(super) fn new_ids_never_collide_with_posted_ones(database: &Database) {
    let server = database.serve(&[]);
    let mut stored = 0;
    for posted in [1, 3, 1_700_000_000_000, pound::MAX_ID - 1, pound::MAX_ID, 0] {
        let status = server.store(json!({"_id": posted, "name": "Posted"})).status;
        let id = server.store(json!({"_id": null, "name": "New"})).is(201)["_id"].as_i64();
        assert!(id.is_some_and(|id| id <= pound::MAX_ID));
        assert_eq!(server.pet(posted)["name"], "Posted");
        stored += if status == 201 { 2 } else { 1 };
    }
    assert_eq!(server.ids("").len(), stored);
}

pub(super) fn time_passes_only_while_a_pet_is_awake(database: &Database) {
    let rules = database.rules(
        r#"{"care": {"safeHunger": 999, "fatalHunger": 1000,
        "miseryRiskPercent": 0, "sicknessRiskPercent": 0}}"#,
    );
    let server = database.serve(&["--pet-seconds", "0.1", "--rules", &rules]);
    let age = |id| server.pet(id)["age"].as_i64().unwrap();
    for id in [1, 2] {
        server.store(json!({"_id": id, "name": "Bean"})).is(201);
        server.act(&format!("/fabagotchi/{id}/wake")).is(200);
    }
    until(|| age(1) >= 2);
    assert_has(&server.act("/fabagotchi/1/wake").is(200), json!({"awake": true, "revision": 2}));
    let asleep = server.act("/fabagotchi/1/sleep").is(200);
    assert_has(&asleep, json!({"awake": false, "revision": 3, "hunger": asleep["age"]}));
    let later = age(2) + 3;
    until(|| age(2) >= later);
    assert_eq!(server.pet(1), asleep);
}

pub(super) fn each_care_mends_its_need(database: &Database) {
    let server = database.serve(&[]);
    server.store(json!({"name": "Bean", "hunger": 1})).is(201);
    database.execute("UPDATE pets SET happiness = 0, mess = 4, sick = TRUE");
    assert_eq!(server.pet(1)["deathChance"], 0.04);
    for (care, effect) in [
        ("feed", json!({"hunger": 0})),
        ("feed", json!({"hunger": 0})),
        ("play", json!({"happiness": 3, "deathChance": 0.02})),
        ("clean", json!({"mess": 0, "sick": true})),
        ("medicine", json!({"sick": false, "deathChance": 0.0, "revision": 6})),
    ] {
        assert_has(&server.act(&format!("/fabagotchi/1/{care}")).is(200), effect);
    }
}

pub(super) fn the_dead_stay_dead(database: &Database) {
    let server = database.serve(&["--pet-seconds", "0.001"]);
    server.store(json!({"name": "Bean"})).is(201);
    server.store(json!({"name": "Sleeper"})).is(201);
    server.act("/fabagotchi/1/wake").is(200);
    until(|| server.ids("alive=true") == [2]);
    assert_eq!(server.ids("alive=false"), [1]);
    assert_eq!(database.count("pets WHERE NOT alive"), 1, "the read stores the death");

    let dead = server.pet(1);
    assert!((11..=20).contains(&dead["hunger"].as_i64().unwrap()), "{dead}");
    for action in ["wake", "sleep", "feed", "play", "clean", "medicine"] {
        server.act(&format!("/fabagotchi/1/{action}")).is_problem(409, "alive");
    }
    server.store(json!({"_id": 1, "alive": true})).is_problem(409, "alive");
    server.store(json!({"_id": 1, "name": "Other"})).is_problem(409, "alive");
    server.store(dead.clone()).is(200);
    assert_eq!(database.serve(&[]).pet(1), dead);
}

pub(super) fn a_listing_is_whole_and_can_be_narrowed(database: &Database) {
    let server = database.serve(&[]);
    database.execute(
        "WITH RECURSIVE ids(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids WHERE id < 1500)
         INSERT INTO pets SELECT id, 'Many', id, NULL, 1, id, id % 3 > 0, 0, 0, 0, 0, FALSE, 0, 0,
             1, 0, 0, 0, CASE WHEN id % 3 = 0 THEN 0 END FROM ids",
    );
    assert!(server.ids("").into_iter().eq(1..=1500));
    assert!(server.ids("after=100&limit=1001").into_iter().eq(101..=1101));
    assert!(server.ids("alive=false").into_iter().eq((3..=1500).step_by(3)));
    assert_eq!(server.ids("alive=true&after=1&limit=3"), [2, 4, 5]);
    assert!(server.ids("newest=true&before=1400&after=7").into_iter().eq((8..1400).rev()));
    assert_eq!(server.ids("newest=true&alive=true&limit=3"), [1499, 1498, 1496]);
    assert!(server.ids("limit=0").is_empty() && server.ids("after=1500").is_empty());
}

pub(super) fn an_egg_becomes_a_pet_and_is_replaced(database: &Database) {
    let server = database.serve(&[]);
    let eggs = || server.get("/eggs").is(200).as_array().unwrap().clone();
    let egg = eggs()[0].clone();
    let adopt = |body: Value| server.post(&format!("/eggs/{}/adopt", egg["id"]), body);
    adopt(json!({})).is_problem(422, "name");
    assert_eq!(adopt(json!({"name": "Bean"})).is(201), json!({"_id": 1}));
    assert_has(&server.pet(1), json!({"name": "Bean", "stage": "egg", "looks": egg["looks"]}));
    adopt(json!({"name": "Late"})).is_problem(409, "id");
    assert!(eggs().len() == 6 && !eggs().contains(&egg));

    let picture = server.get(&format!("/sprite.svg?looks={}", egg["looks"]));
    assert!(picture.is(200).as_str().unwrap().contains("<path fill="));
}

pub(super) fn a_found_egg_arrives_once(database: &Database) {
    let server = database.serve(&[]);
    let deliver = || server.post("/eggs", json!({"key": "save-1/egg-1", "looks": 42}));
    let delivered = deliver().is(201);
    assert_eq!(deliver().is(200), delivered);
    assert_has(&server.get("/eggs").is(200)[6], json!({"looks": 42, "found": true}));
    server.post(&format!("/eggs/{}/adopt", delivered["id"]), json!({"name": "Found"})).is(201);
    assert_eq!(deliver().is(200), delivered);
    assert_eq!(server.get("/eggs").is(200).as_array().unwrap().len(), 6);
}

pub(super) fn a_name_must_show_and_can_be_changed(database: &Database) {
    let server = database.serve(&[]);
    server.store(json!({"name": "Bean"})).is(201);
    for name in ["\u{200B}", "\u{3164}", " \u{2800}\u{FE0F}"] {
        server.store(json!({"name": name})).is_problem(422, "name");
        server.store(json!({"_id": 1, "name": name})).is_problem(422, "name");
        server.post("/eggs/1/adopt", json!({"name": name})).is_problem(422, "name");
    }
    server.post("/eggs/1/adopt", json!({"name": "The egg was not spent"})).is(201);

    database.execute("UPDATE pets SET name = '\u{200B}'");
    server.store(server.pet(1)).is(200);
    server.store(json!({"_id": 1, "name": "Pip"})).is(200);
    assert_eq!(server.pet(1)["name"], "Pip");
}
