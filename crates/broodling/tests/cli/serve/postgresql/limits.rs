//! A database that is there, but doesn't allow everything.

use std::thread;

use serde_json::json;

use crate::desk::Ran;
use crate::serve::harness::{self, Client, Database, until};

/// More writers at once than the pound has connections. All must be served.
pub(super) fn crowd(server: &Client) {
    let before = server.ids("").len();
    thread::scope(|scope| {
        for _ in 0..20 {
            scope
                .spawn(|| (0..5).for_each(|_| drop(server.store(json!({"name": "Bean"})).is(201))));
        }
    });
    assert_eq!(server.ids("").len(), before + 100);
}

/// The same database, for a new role with no rights yet.
fn as_role<'a>(database: &Database<'a>, role: &str) -> Database<'a> {
    database
        .execute(&format!("CREATE ROLE {role} LOGIN; REVOKE CREATE ON SCHEMA public FROM public"));
    let location = database.location.replace("pound@", &format!("{role}@"));
    Database { location, cluster: database.cluster, ..Database::sqlite() }
}

fn grant(database: &Database, role: &str) {
    let rights = "SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public";
    database.execute(&format!("GRANT {rights} TO {role}"));
}

#[test]
fn what_a_database_refuses_is_worked_around_or_named() {
    let Some(cluster) = harness::postgres() else { return };
    a_role_needs_rights_to_the_tables_alone(&Database::postgres(&cluster, "rights"));
    a_limit_of_connections_is_shared_out(&Database::postgres(&cluster, "few"));
    let latin = "CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0";
    cluster.sql(&cluster.url("postgres"), latin);
    let (location, cluster) = (cluster.url("latin"), Some(&cluster));
    text_that_cannot_be_stored_is_the_requests_fault(&Database {
        location,
        cluster,
        ..Database::sqlite()
    });
}

fn a_role_needs_rights_to_the_tables_alone(owners: &Database) {
    let database = as_role(owners, "servant");
    let too_soon = Ran::of(database.command(&[]), "");
    assert!(too_soon.err.contains("start it once as their owner"), "{}", too_soon.err);

    let owner = owners.serve(&[]);
    grant(owners, "servant");
    let server = database.serve(&[]);
    server.store(json!({"_id": 1, "name": "Posted"})).is(201);
    crowd(&server);
    owner.store(json!({"name": "Owned"})).is(201);
    let egg = &server.get("/eggs").is(200)[0];
    server.post(&format!("/eggs/{}/adopt", egg["id"]), json!({"name": "Pip"})).is(201);

    owners.execute("REVOKE UPDATE ON pets FROM servant");
    let refusal = server.act("/fabagotchi/1/wake").is(503);
    assert_eq!(refusal["detail"], "the pound's role in the database lacks a right");
}

fn a_limit_of_connections_is_shared_out(owners: &Database) {
    const FULL: &str = "the database has reached its limit of connections";
    let database = as_role(owners, "frugal");
    drop(owners.serve(&[]));
    grant(owners, "frugal");
    owners.execute("ALTER ROLE frugal CONNECTION LIMIT 2");
    let server = database.serve(&[]);
    crowd(&server);

    owners.execute("ALTER ROLE frugal CONNECTION LIMIT 0");
    owners
        .execute("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = 'frugal'");
    until(|| server.get("/health").body["detail"] == FULL);
    owners.execute("ALTER ROLE frugal CONNECTION LIMIT 1");
    crowd(&server);
}

fn text_that_cannot_be_stored_is_the_requests_fault(database: &Database) {
    let server = database.serve(&[]);
    server.store(json!({"name": "Zoé"})).is(201);
    server.store(json!({"name": "豆"})).is_problem(422, "name");
    server.store(json!({"_id": 1, "name": "豆"})).is_problem(422, "name");
    server.post("/eggs", json!({"key": "豆"})).is_problem(422, "key");
    let adopt = format!("/eggs/{}/adopt", server.get("/eggs").is(200)[0]["id"]);
    server.post(&adopt, json!({"name": "豆"})).is_problem(422, "name");
    server.post(&adopt, json!({"name": "Pip"})).is(201);
    assert_eq!(server.pet(1)["name"], "Zoé");
}
