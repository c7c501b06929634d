//! What wakes a pet, for how long, and what the clock can do to it.

use serde_json::json;

use super::harness::{Database, assert_has};

/// Moves every stored moment back, which to a pet is the same as the clock going forward.
fn move_clock(database: &Database, seconds: i64) {
    let micros = seconds * 1_000_000;
    database.execute(&format!(
        "UPDATE pets SET since = since - ({micros}), dies_at = dies_at - ({micros}),
            awake_until = CASE awake_until WHEN 0 THEN 0 ELSE awake_until - ({micros}) END"
    ));
}

pub(super) fn only_a_visit_or_a_wake_wakes_a_pet(database: &Database) {
    let server = database.serve(&["--pet-seconds", "10"]);
    let act = |action| server.act(&format!("/fabagotchi/1/{action}")).is(200);
    assert_has(&server.get("/settings").is(200), json!({"visitSeconds": 30.0, "awakeSeconds": 90}));
    server.store(json!({"name": "Bean"})).is(201);
    assert_has(&act("stay"), json!({"awake": false, "revision": 1}));
    assert_has(&act("visit"), json!({"awake": true, "revision": 2}));
    assert_has(&act("stay"), json!({"awake": true, "revision": 2}));
    move_clock(database, 3600);
    assert_has(&act("stay"), json!({"awake": false, "age": 3}));

    act("visit");
    act("sleep");
    assert_eq!(act("stay")["awake"], false);

    server.store(json!({"name": "Pip"})).is(201);
    server.act("/fabagotchi/2/wake").is(200);
    move_clock(database, 3600);
    assert_has(&server.pet(2), json!({"awake": false, "age": 9}));
}

pub(super) fn a_clock_set_back_makes_no_pet_younger(database: &Database) {
    let serve = || database.serve(&["--pet-seconds", "30"]);
    let server = serve();
    for id in [1, 2] {
        server.store(json!({"name": "Bean"})).is(201);
        server.act(&format!("/fabagotchi/{id}/wake")).is(200);
    }
    move_clock(database, 100);
    let told = [server.pet(1), server.get("/fabagotchi?after=1").is(200)[0].clone()];
    assert!(told.iter().all(|pet| pet["age"] == 3 && pet["awake"] == false), "{told:?}");
    drop(server);
    move_clock(database, -100);
    assert_eq!(serve().get("/fabagotchi").is(200), json!(told));
}

#[test]
fn a_pet_that_has_aged_is_shown_though_nothing_can_be_written() {
    let database = Database::sqlite();
    let server = database.serve(&["--pet-seconds", "30"]);
    server.store(json!({"name": "Bean"})).is(201);
    server.act("/fabagotchi/1/wake").is(200);
    move_clock(&database, 100);
    database.execute(
        "CREATE TRIGGER full BEFORE UPDATE ON pets BEGIN SELECT RAISE(ABORT, 'full'); END",
    );
    assert_eq!(server.pet(1)["age"], 3);
}
