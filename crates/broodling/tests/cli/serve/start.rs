//! Starting and stopping.

use std::process::Command;

use serde_json::json;

use super::harness::{Database, assert_has};
use crate::desk::BINARY;

#[track_caller]
fn assert_refused(command: &mut Command, status: i32, cause: &str) -> String {
    let output = command.output().unwrap();
    let complaint = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(status), "{complaint}");
    assert!(complaint.contains(cause), "{complaint}");
    complaint
}

pub(super) fn a_version_1_database_opens_whole(database: &Database) {
    database.execute(match database.cluster {
        Some(_) => include_str!("../../fixtures/pound/version-1-postgres.sql"),
        None => include_str!("../../fixtures/pound/version-1-sqlite.sql"),
    });
    database.execute(include_str!("../../fixtures/pound/version-1-rows.sql"));
    let server = database.serve(&[]);
    let whole = json!({"_id": 7, "name": "Zoé", "age": 61, "hunger": 12, "alive": true,
        "stage": "adult", "happiness": 4, "mess": 3, "sick": true, "awake": false, "care": 66,
        "deathChance": 0.028, "revision": 9, "looks": 12345, "mood": "asleep", "form": "sturdy"});
    assert_has(&server.pet(7), whole);
    assert_has(&server.pet(8), json!({"age": 3, "hunger": 3, "alive": true, "awake": false}));
    assert_has(&server.pet(9), json!({"age": 22, "hunger": 20, "alive": false}));
    assert_eq!(server.post("/eggs", json!({"key": "found-1"})).is(200)["id"], 100);
    server.post("/eggs/101/adopt", json!({"name": "Late"})).is_problem(409, "id");
}

pub(super) fn a_newer_database_is_refused(database: &Database) {
    drop(database.serve(&[]));
    database.execute(match database.cluster {
        Some(_) => "INSERT INTO pound_migrations VALUES (999)",
        None => "PRAGMA user_version = 999",
    });
    assert_refused(&mut database.command(&[]), 1, "written by a newer Broodling");
}

#[test]
fn a_file_of_another_kind_is_named_and_left_untouched() {
    let (notes, foreign) = (Database::sqlite(), Database::sqlite());
    std::fs::write(&notes.location, "my homework\n".repeat(100)).unwrap();
    foreign.execute("CREATE TABLE pets (name)");
    for (database, cause) in [(notes, "not a database"), (foreign, "another program's database")] {
        let before = std::fs::read(&database.location).unwrap();
        assert!(assert_refused(&mut database.command(&[]), 1, cause).contains("pound.db"));
        assert_eq!(std::fs::read(&database.location).unwrap(), before);
    }
}

#[test]
fn a_wrong_call_or_a_busy_port_says_what_to_do() {
    let database = Database::sqlite();
    for seconds in ["0", "NaN", "soon"] {
        assert_refused(&mut database.command(&["--pet-seconds", seconds]), 2, "such as 30");
    }
    let rules = database.rules(r#"{"care": {"messEvery": 0}}"#);
    assert_refused(&mut database.command(&["--rules", &rules]), 1, "care.messEvery");

    let first = database.serve(&[]);
    let port = first.url.rsplit(':').next().unwrap();
    let mut second = Command::new(BINARY);
    assert_refused(second.args(["serve", "--db", &database.location, "--port", port]), 1, "--port");
}

#[cfg(unix)]
#[test]
fn a_stop_finishes_the_request_in_hand_and_the_log_has_it() {
    use std::io::{Read, Write, read_to_string};
    use std::net::TcpStream;
    use std::process::Stdio;

    use super::harness::{Server, until};

    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(BINARY);
    command.args(["serve", "--port", "0"]).env("HOME", home.path()).env_remove("XDG_DATA_HOME");
    let mut server = Server::start(command.stderr(Stdio::piped()));
    let address = server.url.trim_start_matches("http://").to_owned();
    let mut socket = TcpStream::connect(&address).unwrap();
    let headers = "Content-Type: application/json\r\nContent-Length: 15\r\nExpect: 100-continue";
    write!(socket, "POST /fabagotchi HTTP/1.1\r\nHost: {address}\r\n{headers}\r\n\r\n").unwrap();
    socket.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();

    let signal = format!("kill -TERM {}", server.process.id());
    assert!(Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    until(|| TcpStream::connect(&address).is_err());
    socket.write_all(br#"{"name":"Bean"}"#).unwrap();
    assert!(read_to_string(socket).unwrap().starts_with("HTTP/1.1 201"));
    let log = read_to_string(server.process.stderr.take().unwrap()).unwrap();
    assert!(log.contains(r#"POST "/fabagotchi" 201"#), "{log}");
    assert!(server.process.wait().unwrap().success());
    assert_eq!(Server::start(&mut command).pet(1)["name"], "Bean", "it is in the data folder");
}

#[test]
fn the_manuals_rules_file_takes_effect() {
    let manual = include_str!("../../../../../docs/reference/pound.md");
    let rules = manual.split('`').find(|code| code.starts_with(r#"{"care""#)).unwrap();
    let database = Database::sqlite();
    let server = database.serve(&["--rules", &database.rules(rules)]);
    assert_eq!(server.get("/settings").is(200)["fatalHunger"], 30);
}
