use serde_json::json;

use super::harness::Database;

pub(super) fn a_bad_request_names_its_field(database: &Database) {
    let server = database.serve(&[]);
    let long_name = json!({"name": "é".repeat(65)}).to_string();
    let huge = json!({"name": "A", "padding": "x".repeat(3_000_000)}).to_string();
    for (body, status, field) in [
        ("{}", 422, "name"),
        (r#"{"_id": 5, "age": 1}"#, 422, "name"),
        (&long_name, 422, "name"),
        (r#"{"name": " "}"#, 422, "name"),
        (r#"{"name": 7}"#, 422, "name"),
        (r#"{"name": "a\u0000b"}"#, 422, "name"),
        (r#"{"name": "\ud800"}"#, 422, "name"),
        (r#"{"name": "A", "age": -1}"#, 422, "age"),
        (r#"{"name": "A", "age": 1.5}"#, 422, "age"),
        (r#"{"name": "A", "age": "1"}"#, 422, "age"),
        (r#"{"name": "A", "age": 1e999}"#, 422, "age"),
        (r#"{"name": "A", "hunger": -1}"#, 422, "hunger"),
        (r#"{"name": "A", "hunger": 0.5}"#, 422, "hunger"),
        (r#"{"name": "A", "hunger": null}"#, 422, "hunger"),
        (r#"{"name": "A", "alive": 1}"#, 422, "alive"),
        (r#"{"name": "A", "_id": "1"}"#, 422, "_id"),
        (r#"{"name": "A", "_id": 9007199254740993}"#, 422, "_id"),
        (r#"{"name": "A", "revision": []}"#, 422, "revision"),
        (r#"["A"]"#, 422, "body"),
        (r#"{"name": "#, 400, "body"),
        ("", 400, "body"),
        (&huge, 413, "body"),
    ] {
        server
            .json()
            .send("POST", "/fabagotchi", body.as_bytes())
            .unwrap()
            .is_problem(status, field);
    }
    for client in [server.with("Content-Type", "text/plain"), server.clone()] {
        let answer = client.send("POST", "/fabagotchi", br#"{"name": "A"}"#).unwrap();
        answer.is_problem(415, "Content-Type");
    }
    for (path, status, field) in [
        ("/fabagotchi/5", 404, "id"),
        ("/fabagotchi/five", 400, "id"),
        ("/fabagotchi?limit=-1", 400, "limit"),
        ("/fabagotchi?after=x", 400, "after"),
        ("/fabagotchi?alive=maybe", 400, "alive"),
        ("/sprite.svg?looks=1&mood=odd", 400, "mood"),
        ("/nowhere", 404, "path"),
        ("/fabagotchi/5/feed", 405, ""),
    ] {
        server.get(path).is_problem(status, field);
    }
    server.act("/fabagotchi/5/feed").is_problem(404, "id");
    server.post("/eggs/99/adopt", json!({"name": "A"})).is_problem(404, "id");
    assert!(server.ids("").is_empty(), "nothing was stored");
}

#[test]
fn bodies_at_the_limits_and_in_other_encodings_are_taken() {
    let database = Database::sqlite();
    let server = database.serve(&[]);
    let name = "🥚".repeat(64);
    let body = json!({"name": name}).to_string();
    let send = |bytes: &[u8]| server.json().send("POST", "/fabagotchi", bytes).unwrap();
    let padded = |length: usize| format!("{body}{}", " ".repeat(length - body.len())).into_bytes();
    send(&padded(65_537)).is_problem(413, "body");
    let marked = format!("\u{FEFF}{body}\r\n");
    let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [padded(65_536), marked.into_bytes(), utf16] {
        assert_eq!(server.pet(send(&bytes).is(201)["_id"].as_i64().unwrap())["name"], name);
    }
}
