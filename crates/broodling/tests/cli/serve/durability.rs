use std::sync::Mutex;
use std::thread;

use serde_json::json;

use super::harness::{self, Client, Database, until};

/// Stores pets from many threads, lets `disaster` strike, and gives the ids that were answered.
fn under_load(client: &Client, disaster: impl FnOnce()) -> Vec<i64> {
    let (client, answered) = (client.json(), Mutex::new(Vec::new()));
    thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| {
                while let Ok(answer) = client.send("POST", "/fabagotchi", br#"{"name": "Bean"}"#)
                    && answer.status != 503
                {
                    answered.lock().unwrap().push(answer.is(201)["_id"].as_i64().unwrap());
                }
            });
        }
        until(|| answered.lock().unwrap().len() >= 200);
        disaster();
    });
    answered.into_inner().unwrap()
}

fn assert_all_stored(answered: &[i64], client: &Client) {
    let stored = client.ids("");
    let lost: Vec<_> = answered.iter().filter(|id| stored.binary_search(id).is_err()).collect();
    assert!(lost.is_empty(), "{lost:?} were answered and lost");
}

pub(super) fn every_answered_write_survives_a_kill(database: &Database) {
    let mut server = database.serve(&[]);
    let answered = under_load(&server.clone(), || server.process.kill().unwrap());
    assert_all_stored(&answered, &database.serve(&[]));
}

#[test]
fn a_postgresql_crash_gives_503_and_loses_nothing_and_the_server_recovers() {
    let Some(cluster) = harness::postgres() else { return };
    let database = Database::postgres(&cluster, "pound");
    database.execute("ALTER DATABASE pound SET synchronous_commit = off");
    let server = database.serve(&[]);
    let answered = under_load(&server, || cluster.crash());
    for path in ["/health", "/fabagotchi", "/fabagotchi/1", "/eggs"] {
        server.get(path).is_problem(503, "");
    }
    server.act("/fabagotchi/1/feed").is_problem(503, "");

    cluster.start();
    until(|| server.get("/health").status == 200);
    assert_all_stored(&answered, &server);
    server.store(json!({"name": "After"})).is(201);
}

#[test]
fn a_locked_sqlite_file_gives_503_until_it_is_free() {
    let database = Database::sqlite();
    let server = database.serve(&[]);
    let other_program = database.file();
    other_program.execute_batch("BEGIN IMMEDIATE").unwrap();
    server.store(json!({"name": "Bean"})).is_problem(503, "");
    drop(other_program);
    until(|| server.store(json!({"name": "Bean"})).status == 201);
    assert_eq!(server.ids(""), [1]);
}
