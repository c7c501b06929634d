//! Keepers' cookies and links, and claiming the pets that have no keeper.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

use super::harness::{Answer, Client, Database, Server};
use crate::desk::{Desk, Ran};

pub(super) struct Keeper {
    pub(super) token: String,
    /// `NAME=VALUE`
    cookie: String,
}

pub(super) fn enrol(server: &Client) -> Keeper {
    let answer = server.act("/keepers");
    let token = answer.is(201)["token"].as_str().unwrap().to_owned();
    Keeper { token, cookie: cookies(&answer).remove(0) }
}

pub(super) fn bearer(server: &Client, token: &str) -> Client {
    server.with("Authorization", &format!("Bearer {token}"))
}

fn cookies(answer: &Answer) -> Vec<String> {
    let lines = answer.headers.get_all("set-cookie").iter();
    lines.map(|line| line.to_str().unwrap().split(';').next().unwrap().to_owned()).collect()
}

fn name_of(cookie: &str) -> &str {
    cookie.split('=').next().unwrap()
}

pub(super) fn whoever_runs_the_server_claims_the_pets_without_a_keeper(database: &Database) {
    database.serve(&[]).store(json!({"name": "Earlier"})).is(201);
    let mut server = Server::start(database.command(&["--keepers"]).stderr(Stdio::piped()));
    let mut told =
        BufReader::new(server.process.stderr.take().unwrap()).lines().map(Result::unwrap);
    let link = format!("{}/#claim=", server.url);
    let code = told.find_map(|line| line.strip_prefix(&link).map(str::to_owned)).unwrap();

    let [owner, visitor] = [(); 2].map(|()| bearer(&server, &enrol(&server).token));
    visitor.store(json!({"name": "Later"})).is(201);
    visitor.post("/keepers/claim", json!({"code": "0"})).is_problem(403, "code");
    owner.act("/fabagotchi/1/feed").is_problem(403, "Authorization");
    assert_eq!(owner.post("/keepers/claim", json!({"code": code})).is(200), json!({"pets": 1}));
    owner.act("/fabagotchi/1/feed").is(200);
    assert_eq!([&owner, &visitor].map(|keeper| keeper.ids("mine=true")), [[1], [2]]);
}

pub(super) fn a_link_replaces_a_browsers_keeper_and_may_bring_its_pets(database: &Database) {
    let server = database.serve(&["--keepers"]);
    let [laptop, phone] = [(); 2].map(|()| enrol(&server));
    let pets_of = |keeper: &Keeper| bearer(&server, &keeper.token).ids("mine=true");
    for keeper in [&laptop, &phone] {
        bearer(&server, &keeper.token).store(json!({"name": "Bean"})).is(201);
    }
    let browser = server.with("Cookie", &format!("broodling_keeper_0=other; {}", phone.cookie));
    assert_eq!(browser.act("/keepers/me").is(200)["token"], phone.token);
    bearer(&browser, "guess").act("/keepers/me?bring=true").is_problem(401, "Authorization");

    let linked = bearer(&browser, &laptop.token);
    let removal = format!("{}=", name_of(&phone.cookie));
    assert_eq!(cookies(&linked.act("/keepers/me")), [removal, laptop.cookie.clone()]);
    assert_eq!([&laptop, &phone].map(pets_of), [[1], [2]]);
    linked.act("/keepers/me?bring=true").is(200);
    assert_eq!([&laptop, &phone].map(pets_of), [vec![1, 2], vec![]]);
}

#[test]
fn two_pounds_on_one_host_each_find_and_renew_their_own_cookie() {
    let databases = [Database::sqlite(), Database::sqlite()];
    let servers = databases.each_ref().map(|database| database.serve(&["--keepers"]));
    let keepers = servers.each_ref().map(|server| enrol(server));
    assert_ne!(name_of(&keepers[0].cookie), name_of(&keepers[1].cookie));
    let both = format!("{}; {}", keepers[0].cookie, keepers[1].cookie);
    for (server, keeper) in servers.iter().zip(&keepers) {
        server.with("Cookie", &both).store(json!({"name": "Bean"})).is(201);
        for cookie in [both.clone(), format!("broodling_keeper={}", keeper.token)] {
            let page = server.with("Cookie", &cookie).with("Referer", "https://pets.example/");
            let listing = page.get("/fabagotchi?mine=true");
            assert_eq!(listing.is(200)[0]["name"], "Bean");
            let renewal = listing.headers["set-cookie"].to_str().unwrap();
            assert!(renewal.starts_with(&format!("{}; Max-Age=34560000;", keeper.cookie)));
            assert!(renewal.ends_with("; Secure"), "{renewal}");
        }
    }
}

#[test]
fn any_origin_but_loopback_turns_keepers_on() {
    let database = Database::sqlite();
    for (origin, status) in [("https://pets.example", 401), ("http://localhost:5173", 201)] {
        let server = database.serve(&["--allow-origin", origin]);
        server.with("Origin", origin).store(json!({"name": "Bean"})).is(status);
    }
}

#[test]
fn tame_takes_a_keepers_link() {
    let database = Database::sqlite();
    let server = database.serve(&["--keepers"]);
    let [ada, ben] = [(); 2].map(|()| enrol(&server).token);
    bearer(&server, &ada).store(json!({"name": "Bean"})).is(201);
    bearer(&server, &ben).store(json!({"name": "Pip"})).is(201);
    database.execute("UPDATE pets SET age = 5");

    let link = |token| format!("{}/#keeper={token}", server.url);
    for (pound, variable) in [(link(&ada), ben.clone()), (server.url.clone(), link(&ada))] {
        let desk = Desk::with(&[]);
        let mut command = desk.command(&format!("tame --seed 1 --pound {pound}"));
        command.env("BROODLING_KEEPER", variable);
        let told = Ran::of(command, "Ada\n1\npound\n").out;
        assert!(told.contains(") Bean") && !told.contains(") Pip"), "{told}");
    }
}
