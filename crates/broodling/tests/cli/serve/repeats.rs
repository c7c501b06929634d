//! Writes that are sent again with an idempotency key.

use serde_json::json;

use super::harness::{Client, Database, assert_has, postgres};

const KEY: &str = "Idempotency-Key";

fn load_version_1(database: &Database) {
    database.execute(match database.cluster {
        Some(_) => include_str!("../../fixtures/pound/version-1-postgres.sql"),
        None => include_str!("../../fixtures/pound/version-1-sqlite.sql"),
    });
    database.execute(include_str!("../../fixtures/pound/version-1-rows.sql"));
}

fn feed(client: &Client, key: &str, id: i64) -> serde_json::Value {
    client.with(KEY, key).act(&format!("/fabagotchi/{id}/feed")).is(200)["hunger"].clone()
}

pub(super) fn a_write_with_a_key_is_done_once(database: &Database) {
    // The second time is after a kill.
    for _ in 0..2 {
        let server = database.serve(&[]);
        let made = server.with(KEY, "make").store(json!({"name": "Bean", "hunger": 9}));
        assert_eq!(made.is(201), json!({"_id": 1, "revision": 1}));
        let renamed =
            server.with(KEY, "name").store(json!({"_id": 1, "revision": 1, "name": "Pip"}));
        assert_eq!(renamed.is(200), json!({"_id": 1, "revision": 2}));
        let adopted = server.with(KEY, "adopt").post("/eggs/1/adopt", json!({"name": "Egg"}));
        assert_eq!(adopted.is(201), json!({"_id": 2}));
        server.with(KEY, "wake").act("/fabagotchi/1/wake").is(200);
        server.act("/fabagotchi/1/sleep").is(200);
        feed(&server, "first", 1);
        feed(&server, "second", 1);
        assert_has(&server.pet(1), json!({"name": "Pip", "hunger": 7, "revision": 6}));
        assert_eq!(server.ids(""), [1, 2]);
    }
    let server = database.serve(&[]);
    for path in ["/fabagotchi/1/play", "/fabagotchi/2/feed", "/fabagotchi", "/eggs/2/adopt"] {
        server.with(KEY, "first").post(path, json!({"name": "X"})).is_problem(422, KEY);
    }
    server.with(KEY, &"k".repeat(256)).act("/fabagotchi/1/feed").is_problem(400, KEY);
    server.with(KEY, "refused").act("/fabagotchi/9/feed").is_problem(404, "id");
    assert_eq!(feed(&server, "refused", 1), 6, "a refusal spends no key");
}

pub(super) fn each_keeper_has_their_own_keys(database: &Database) {
    let server = database.serve(&["--keepers"]);
    for id in [1, 2] {
        let keeper = super::keepers::bearer(&server, &super::keepers::enrol(&server).token);
        assert_eq!(keeper.with(KEY, "1").store(json!({"name": "Bean"})).is(201)["_id"], id);
    }
}

pub(super) fn keys_are_kept_for_a_day(database: &Database) {
    let server = database.serve(&[]);
    server.store(json!({"name": "Bean", "hunger": 9})).is(201);
    for (key, hours) in [("old", 2), ("recent", 23)] {
        feed(&server, key, 1);
        let micros = hours * 3_600_000_000_i64;
        database.execute(&format!("UPDATE receipts SET made_at = made_at - {micros}"));
    }
    let server = database.serve(&[]);
    assert_eq!(["new", "recent", "old"].map(|key| feed(&server, key, 1)), [6, 6, 5]);
}

pub(super) fn a_version_1_database_takes_keys(database: &Database) {
    load_version_1(database);
    let server = database.serve(&[]);
    assert_eq!(["a", "a", "b"].map(|key| feed(&server, key, 7)), [11, 11, 10]);
}

#[test]
fn a_role_that_could_change_version_1_pets_can_use_keys() {
    let Some(cluster) = postgres() else { return };
    let database = Database::postgres(&cluster, "pound");
    load_version_1(&database);
    database.execute(
        r#"CREATE ROLE "Pet Server"; CREATE ROLE onlooker; GRANT SELECT ON pets TO onlooker;
        GRANT SELECT, INSERT, UPDATE ON pets TO "Pet Server""#,
    );
    drop(database.serve(&[]));
    let rights = |role| {
        database.count(&format!(
            "unnest(ARRAY['SELECT', 'INSERT', 'DELETE']) AS wanted
            WHERE has_table_privilege('{role}', 'receipts', wanted)"
        ))
    };
    assert_eq!(["Pet Server", "onlooker"].map(rights), [3, 0]);
}
