//! Who may ask, and for which files.

use std::os::unix::fs::symlink;

use serde_json::json;

use super::{Studio, call, desk};

#[test]
fn without_the_token_or_from_another_site_only_the_page_is_served() {
    let desk = desk();
    let studio = Studio::start(&desk, "game");
    assert!(studio.page.url.starts_with("http://127.0.0.1:") && studio.token.len() == 32);
    let wrong = |token: &str| studio.stranger.with("Authorization", &format!("Bearer {token}"));
    let refused = [
        (studio.stranger.clone(), 401),
        (wrong(""), 401),
        (wrong(&studio.token[..31]), 401),
        (wrong(&Studio::start(&desk, "game").token), 401),
        (studio.page.with("Host", "other.example"), 403),
        (studio.page.with("Origin", "http://other.example"), 403),
        (studio.page.with("Origin", "http://127.0.0.1:1"), 403),
        (studio.page.with("Origin", "null"), 403),
    ];
    let routes = "folder/about folder/list folder/read folder/write \
        history/list history/read history/picture history/keep";
    for (client, status) in &refused {
        for route in routes.split(' ') {
            call(client, route, json!(["game.json"]), &[Some("old"), Some("new")]).is(*status);
        }
        client.get("/folder/changes").is(*status);
        client.get("/game.json").is(*status);
    }
    assert_eq!(desk.read("game/game.json"), "old");

    let page = studio.stranger.get("/");
    assert_eq!(page.is(200), "<p>The studio");
    let policy = page.headers["content-security-policy"].to_str().unwrap();
    assert!(policy.contains("frame-ancestors 'none'"));
    studio.stranger.get("/assets/a.js").is(200);
    studio.stranger.get("/assets/..%2F..%2Fsecret.txt").is(404);
    studio.page.get("/game.json").is(404);
    let file = call(&studio.page, "folder/read", json!(["game.json"]), &[]);
    assert_eq!(file.headers["content-type"], "application/octet-stream");
    assert_eq!(file.headers["content-security-policy"], "default-src 'none'; sandbox");
}

#[test]
fn no_path_or_link_leads_out_and_nothing_hidden_is_written() {
    let desk = desk();
    desk.write("game/.git/config", "secret");
    desk.write("game/.art/a.txt", "art");
    for (link, target) in [
        ("game/out.txt", "../secret.txt"),
        ("game/up", ".."),
        ("game/broken.txt", "../made.txt"),
        ("game/git", ".git"),
        ("game/art", ".art"),
        ("back.json", "game/game.json"),
    ] {
        symlink(target, desk.path(link)).unwrap();
    }
    let studio = Studio::start(&desk, "game");
    let absolute = desk.path("secret.txt");
    let paths = "../secret.txt a/../../secret.txt ..\\secret.txt out.txt up/secret.txt up/made.txt \
        up/new/made.txt broken.txt .git/config git/config .git/hooks/new C:/a ~/a a\0b . ./game.json";
    for path in paths.split(' ').chain([absolute.to_str().unwrap(), ""]) {
        let (heads, files) = studio.ask("folder/read", json!([path]), &[]);
        assert!(heads[0]["refusal"].is_string() && files.is_empty(), "{path}: {heads}");
        for (before, after) in
            [(Some("secret"), Some("x")), (None, Some("x")), (Some("secret"), None)]
        {
            assert!(studio.write(&[(path, before, after)]).is_err(), "{path}");
        }
        let note = json!({ "label": "", "isGood": true, "isLandmark": false });
        studio.ask("history/keep", json!({ "note": note, "paths": [path] }), &[None, None]);
    }
    for version in studio.ask("history/list", json!(null), &[]).0.as_array().unwrap() {
        assert_eq!(studio.ask("history/read", version["time"].clone(), &[]).1, "");
    }
    assert!(studio.write(&[("up/back.json", Some("old"), None)]).is_err());
    for (path, before) in [(".art/a.txt", Some("art")), ("art/a.txt", Some("art")), (".new", None)]
    {
        assert!(studio.write(&[(path, before, Some("x"))]).unwrap_err().contains("hidden"));
    }
    assert_eq!(desk.read("secret.txt") + &desk.read("game/.git/config"), "secretsecret");
    assert!(!desk.path("made.txt").exists() && !desk.path("new").exists());
    assert_eq!(desk.read("back.json"), "old");
    let refusal = &studio.listed(&["out.txt"])["refusals"]["out.txt"];
    assert_eq!(refusal, "is a link that leads out of the game's folder");
}

#[test]
fn a_malformed_request_is_refused() {
    let desk = desk();
    let studio = Studio::start(&desk, "game");
    for body in
        ["", "[]\n", "[[\"a\"],[null,9]]\nshort", "[[\"a\"],[1]]\na", "[[\"a\"],[0,0]]\nmore"]
    {
        studio.page.send("POST", "/folder/write", body.as_bytes()).unwrap().is(400);
    }
}
