//! `broodling edit`, over HTTP. `web/tests/studio-files.test.js` has the page's side.

mod access;
mod history;
mod saving;
mod start;

use std::process::Command;

use serde_json::{Value, json};

use crate::desk::Desk;
use crate::serve::harness::{Answer, Client, Server};

/// A game in `game/`, a secret beside it, and a stand-in for the page.
fn desk() -> Desk {
    Desk::with(&[
        ("game/game.json", "old"),
        ("secret.txt", "secret"),
        ("page/studio.html", "<p>The studio"),
        ("page/assets/a.js", ""),
    ])
}

struct Studio {
    _server: Server,
    /// It sends the token.
    page: Client,
    stranger: Client,
    token: String,
}

impl Studio {
    fn start(desk: &Desk, dir: &str) -> Self {
        Self::run(desk, desk.command(&format!("edit {dir} --port 0 --no-open")))
    }

    fn run(desk: &Desk, mut command: Command) -> Self {
        let server = Server::start(command.env("BROODLING_STUDIO_PAGES", desk.path("page")));
        let (url, token) = server.url.split_once("/#").unwrap();
        let mut stranger = Client::clone(&server);
        stranger.url = url.to_owned();
        let page = stranger.with("Authorization", &format!("Bearer {token}"));
        Self { token: token.to_owned(), _server: server, page, stranger }
    }

    /// The head of the answer, and its files end to end.
    #[track_caller]
    fn ask(&self, route: &str, head: Value, files: &[Option<&str>]) -> (Value, String) {
        match call(&self.page, route, head, files).is(200) {
            Value::String(bundle) => {
                let (line, files) = bundle.split_once('\n').unwrap();
                (line.parse::<Value>().unwrap()[0].take(), files.to_owned())
            }
            mut line => (line[0].take(), String::new()),
        }
    }

    /// Each is a path, what it was and what it should be. Gives whether they were written, or why not.
    fn write(&self, changes: &[(&str, Option<&str>, Option<&str>)]) -> Result<bool, String> {
        let paths: Vec<_> = changes.iter().map(|change| change.0).collect();
        let files: Vec<_> = changes.iter().flat_map(|change| [change.1, change.2]).collect();
        let Answer { body, .. } = call(&self.page, "folder/write", json!(paths), &files);
        body[0].as_bool().ok_or_else(|| body.as_str().unwrap().to_owned())
    }

    fn listed(&self, named: &[&str]) -> Value {
        self.ask("folder/list", json!(named), &[]).0
    }
}

fn call(client: &Client, route: &str, head: Value, files: &[Option<&str>]) -> Answer {
    let lengths: Vec<_> = files.iter().map(|file| file.map(str::len)).collect();
    let attached: String = files.iter().flatten().copied().collect();
    let bundle = format!("{}\n{attached}", json!([head, lengths]));
    client.send("POST", &format!("/{route}"), bundle.as_bytes()).unwrap()
}
