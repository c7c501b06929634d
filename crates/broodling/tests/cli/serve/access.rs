use serde_json::json;

use super::harness::{Client, Database, assert_has};

fn new_keeper(server: &Client) -> Client {
    let token = server.act("/keepers").is(201)["token"].as_str().unwrap().to_owned();
    server.with("Authorization", &format!("Bearer {token}"))
}

pub(super) fn keepers_write_only_to_their_own_pets(database: &Database) {
    let server = database.serve(&["--keepers"]);
    let (ada, ben) = (new_keeper(&server), new_keeper(&server));
    ada.store(json!({"name": "Bean", "age": 99, "hunger": 5, "alive": false})).is(201);
    ada.store(json!({"_id": 1, "name": "Pip", "age": 99})).is(200);
    assert_has(&server.pet(1), json!({"name": "Pip", "age": 0, "hunger": 0, "alive": true}));

    let forger = server.with("Authorization", "Bearer guess");
    for path in ["/fabagotchi", "/fabagotchi/1/feed", "/eggs", "/eggs/1/adopt"] {
        for stranger in [&*server, &forger] {
            stranger.post(path, json!({"name": "X"})).is_problem(401, "Authorization");
        }
    }
    ben.act("/fabagotchi/1/feed").is_problem(403, "Authorization");
    ben.store(json!({"_id": 1, "name": "Mine"})).is_problem(403, "Authorization");
    ben.post("/eggs/1/adopt", json!({"name": "Mine"})).is(201);
    ben.act("/fabagotchi/2/feed").is(200);
    assert_eq!([&ada, &ben, &*server].map(|who| who.ids("mine=true")), [vec![1], vec![2], vec![]]);
}

#[test]
fn a_token_is_a_cookie_too_and_is_stored_only_as_a_hash() {
    let database = Database::sqlite();
    let server = database.serve(&["--keepers"]);
    let answer = server.act("/keepers");
    let (cookie, flags) = answer.headers["set-cookie"].to_str().unwrap().split_once(';').unwrap();
    assert!(flags.contains("HttpOnly"));
    server.with("Cookie", &format!("other=1; {cookie}")).store(json!({"name": "Bean"})).is(201);

    let token = answer.body["token"].as_str().unwrap();
    for file in std::fs::read_dir(database.folder.path()).unwrap() {
        let bytes = std::fs::read(file.unwrap().path()).unwrap();
        assert!(!String::from_utf8_lossy(&bytes).contains(token));
    }
}

#[test]
fn keepers_and_their_writes_are_rate_limited() {
    let database = Database::sqlite();
    let limit = json!({"burst": 2, "perMinute": 1});
    let rules = json!({"care": {"keeperWrites": limit, "newKeepers": limit}}).to_string();
    let server = database.serve(&["--keepers", "--rules", &database.rules(&rules)]);
    let (ada, ben) = (new_keeper(&server), new_keeper(&server));
    server.act("/keepers").is_problem(429, "");
    let answers = [&ada, &ada, &ada, &ben].map(|keeper| keeper.store(json!({"name": "Bean"})));
    assert_eq!(answers.each_ref().map(|answer| answer.status), [201, 201, 429, 201]);
    assert!(answers[2].headers.contains_key("retry-after"));
    assert_eq!(ada.ids("").len(), 3, "reading goes on");
}

#[test]
fn another_sites_page_cannot_reach_the_pets() {
    let database = Database::sqlite();
    let server = database.serve(&["--allow-origin", "http://localhost:5173/"]);
    let pet = || json!({"name": "Bean"});
    server.with("Host", "rebound.example").get("/fabagotchi").is_problem(403, "Host");
    let foreign = server.with("Origin", "http://other.example");
    foreign.store(pet()).is_problem(403, "Origin");
    assert!(!foreign.get("/eggs").headers.contains_key("access-control-allow-origin"));
    assert!(server.ids("").is_empty());
    server.with("Origin", &server.url).store(pet()).is(201);

    let friend = server.with("Origin", "http://localhost:5173");
    let asking = friend.with("Access-Control-Request-Method", "POST");
    let preflight = asking.send("OPTIONS", "/fabagotchi", b"").unwrap();
    for (answer, status) in [(preflight, 200), (friend.store(pet()), 201)] {
        answer.is(status);
        assert_eq!(answer.headers["access-control-allow-origin"], "http://localhost:5173");
    }
}

#[test]
fn any_host_but_loopback_turns_keepers_on() {
    let database = Database::sqlite();
    let server = database.serve(&["--host", "0.0.0.0"]);
    let mut client = server.clone();
    client.url = server.url.replace("0.0.0.0", "127.0.0.1");
    client.store(json!({"name": "Bean"})).is_problem(401, "Authorization");
    new_keeper(&client.with("Host", "class.example")).store(json!({"name": "Bean"})).is(201);
}
