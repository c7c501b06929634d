//! Two servers on one database.

use std::sync::Barrier;
use std::thread;

use serde_json::json;

use super::harness::{Client, Database, Server, assert_has};

const RACERS: usize = 12;

/// They start together too, so that they race to create the database.
fn two_servers(database: &Database) -> [Server; 2] {
    let start = || database.serve(&[]);
    thread::scope(|scope| [scope.spawn(start), scope.spawn(start)].map(|one| one.join().unwrap()))
}

/// The racers' statuses, sorted.
fn race(servers: &[Server; 2], run: impl Fn(&Client) -> u16 + Sync) -> Vec<u16> {
    let (start, run) = (&Barrier::new(RACERS), &run);
    let mut statuses: Vec<u16> = thread::scope(|scope| {
        let racers = servers.iter().cycle().take(RACERS).map(|server| {
            scope.spawn(move || {
                start.wait();
                run(server)
            })
        });
        racers.collect::<Vec<_>>().into_iter().map(|racer| racer.join().unwrap()).collect()
    });
    statuses.sort();
    statuses
}

fn one_wins(winner: u16, losers: u16) -> Vec<u16> {
    let mut statuses = vec![losers; RACERS];
    statuses[0] = winner;
    statuses.sort();
    statuses
}

pub(super) fn racing_feeds_all_count(database: &Database) {
    let servers = two_servers(database);
    servers[0].store(json!({"name": "Bean", "hunger": 100})).is(201);
    for _ in 0..5 {
        assert_eq!(race(&servers, |server| server.act("/fabagotchi/1/feed").status), [200; RACERS]);
    }
    for server in &servers {
        assert_has(&server.pet(1), json!({"hunger": 40, "revision": 61}));
    }
}

pub(super) fn one_adopter_wins(database: &Database) {
    let servers = two_servers(database);
    for egg in 1..=4 {
        let path = format!("/eggs/{egg}/adopt");
        let statuses = race(&servers, |server| server.post(&path, json!({"name": "Mine"})).status);
        assert_eq!(statuses, one_wins(201, 409));
    }
    assert_eq!(servers[0].ids("").len(), 4);
    assert_eq!(servers[1].get("/eggs").is(200).as_array().unwrap().len(), 6);
}

pub(super) fn one_of_racing_posts_wins(database: &Database) {
    let servers = two_servers(database);
    let post = |pet: serde_json::Value| race(&servers, |server| server.store(pet.clone()).status);
    assert_eq!(post(json!({"_id": 3, "name": "Bean"})), one_wins(201, 200));
    assert_eq!(post(json!({"_id": 3, "name": "Pip", "revision": RACERS})), one_wins(200, 409));
    assert_eq!(post(json!({"name": "New"})), [201; RACERS]);
    assert_eq!(servers[0].ids("").len(), RACERS + 1);
}

pub(super) fn racing_tries_of_one_write_count_once(database: &Database) {
    let servers = two_servers(database);
    let pet = json!({"name": "Bean", "hunger": 9});
    for (path, status) in
        [("/fabagotchi", 201), ("/eggs/1/adopt", 201), ("/fabagotchi/1/feed", 200)]
    {
        let send = |server: &Client| server.with("Idempotency-Key", path).post(path, pet.clone());
        assert_eq!(race(&servers, |server| send(server).status), [status; RACERS]);
    }
    assert_eq!(servers[0].ids(""), [1, 2]);
    assert_eq!(servers[0].pet(1)["hunger"], 8);
}
