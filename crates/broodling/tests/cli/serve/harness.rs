use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;
use testdb::Cluster;
use ureq::http::{HeaderMap, Request};

use crate::desk::{BINARY, skip};

const PATIENCE: Duration = Duration::from_secs(120);

/// Where PostgreSQL is missing, its tests are skipped, except in CI.
pub(crate) fn postgres() -> Option<Cluster> {
    let programs = testdb::find();
    if programs.is_none() {
        skip("PostgreSQL is not installed");
    }
    programs.map(|programs| Cluster::create(&programs))
}

pub(crate) struct Database<'a> {
    pub(crate) location: String,
    pub(crate) cluster: Option<&'a Cluster>,
    pub(crate) folder: TempDir,
}

impl<'a> Database<'a> {
    pub(crate) fn sqlite() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let location = folder.path().join("pound.db").to_str().unwrap().to_owned();
        Self { location, cluster: None, folder }
    }

    pub(crate) fn postgres(cluster: &'a Cluster, name: &str) -> Self {
        Self { location: cluster.database(name), cluster: Some(cluster), ..Self::sqlite() }
    }

    pub(crate) fn execute(&self, statements: &str) {
        match self.cluster {
            Some(cluster) => drop(cluster.sql(&self.location, statements)),
            None => self.file().execute_batch(statements).unwrap(),
        }
    }

    pub(crate) fn count(&self, rows: &str) -> i64 {
        let query = format!("SELECT count(*) FROM {rows}");
        match self.cluster {
            Some(cluster) => cluster.sql(&self.location, &query).parse().unwrap(),
            None => self.file().query_row(&query, [], |row| row.get(0)).unwrap(),
        }
    }

    pub(crate) fn file(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(&self.location).unwrap()
    }

    pub(crate) fn command(&self, flags: &[&str]) -> Command {
        let mut command = Command::new(BINARY);
        testdb::without_postgres_settings(&mut command, self.folder.path());
        command.args(["serve", "--port", "0", "--db", &self.location]).args(flags);
        command
    }

    /// Unless the flags say otherwise, no interval passes during a test.
    pub(crate) fn serve(&self, flags: &[&str]) -> Server {
        let mut command = self.command(flags);
        if !flags.contains(&"--pet-seconds") {
            command.args(["--pet-seconds", "100000"]);
        }
        Server::start(command.stderr(Stdio::null()))
    }

    pub(crate) fn rules(&self, text: &str) -> String {
        let path = self.folder.path().join("rules.json");
        std::fs::write(&path, text).unwrap();
        path.to_str().unwrap().to_owned()
    }
}

pub(crate) struct Server {
    pub(crate) process: Child,
    client: Client,
}

impl Server {
    pub(crate) fn start(command: &mut Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let url = line.trim_end().strip_prefix("Listening on ").expect(&line).to_owned();
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        let agent = config.timeout_global(Some(PATIENCE)).build().into();
        Self { process, client: Client { url, agent, headers: Vec::new() } }
    }
}

impl std::ops::Deref for Server {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[derive(Clone)]
pub(crate) struct Client {
    pub(crate) url: String,
    agent: ureq::Agent,
    headers: Vec<(&'static str, String)>,
}

impl Client {
    pub(crate) fn with(&self, name: &'static str, value: &str) -> Self {
        let mut client = self.clone();
        client.headers.push((name, value.to_owned()));
        client
    }

    pub(crate) fn get(&self, path: &str) -> Answer {
        self.send("GET", path, b"").unwrap()
    }

    /// A POST without a body.
    pub(crate) fn act(&self, path: &str) -> Answer {
        self.send("POST", path, b"").unwrap()
    }

    pub(crate) fn post(&self, path: &str, body: Value) -> Answer {
        self.json().send("POST", path, body.to_string().as_bytes()).unwrap()
    }

    pub(crate) fn store(&self, pet: Value) -> Answer {
        self.post("/fabagotchi", pet)
    }

    pub(crate) fn pet(&self, id: i64) -> Value {
        self.get(&format!("/fabagotchi/{id}")).is(200)
    }

    pub(crate) fn ids(&self, query: &str) -> Vec<i64> {
        let pets = self.get(&format!("/fabagotchi?{query}")).is(200);
        pets.as_array().unwrap().iter().map(|pet| pet["_id"].as_i64().unwrap()).collect()
    }

    pub(crate) fn json(&self) -> Self {
        self.with("Content-Type", "application/json")
    }

    pub(crate) fn send(
        &self,
        method: &str,
        path: &str,
        body: &[u8],
    ) -> Result<Answer, ureq::Error> {
        let mut request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        for (name, value) in &self.headers {
            request = request.header(*name, value);
        }
        let (head, mut body) = self.agent.run(request.body(body)?)?.into_parts();
        let text = body.read_to_string()?;
        let body = serde_json::from_str(&text).unwrap_or(Value::String(text));
        Ok(Answer { status: head.status.as_u16(), headers: head.headers, body })
    }
}

pub(crate) struct Answer {
    pub(crate) status: u16,
    pub(crate) headers: HeaderMap,
    pub(crate) body: Value,
}

impl Answer {
    #[track_caller]
    pub(crate) fn is(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.body);
        self.body.clone()
    }

    #[track_caller]
    pub(crate) fn is_problem(&self, status: u16, field: &str) {
        let problem = self.is(status);
        assert_eq!(self.headers["content-type"], "application/problem+json");
        assert_eq!(problem["status"], status);
        assert_eq!(problem["field"].as_str().unwrap_or_default(), field, "{problem}");
    }
}

#[track_caller]
pub(crate) fn assert_has(actual: &Value, expected: Value) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&actual[key], value, "{key} of {actual}");
    }
}

#[track_caller]
pub(crate) fn until(mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !condition() {
        assert!(Instant::now() < deadline, "it never came true");
        std::thread::sleep(Duration::from_millis(10));
    }
}
