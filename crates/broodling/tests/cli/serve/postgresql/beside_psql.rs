//! Gives the same settings, variables and home folder to `psql` and to the pound, on one server.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use testdb::Cluster;

use crate::desk::{Desk, at_home};
use crate::serve::harness;

/// It stands in the tables as SECRET.
const PASSWORD: &str = "hunter2";
/// What each role must do to log in.
const ACCESS: &str = "local all all trust
    host all pound,open 127.0.0.1/32 trust
    host all ada 127.0.0.1/32 scram-sha-256
    host all clear 127.0.0.1/32 password
    hostssl all only_tls 127.0.0.1/32 trust
    hostnossl all only_plain 127.0.0.1/32 trust\n";
const ROLES: &str = "CREATE ROLE open SUPERUSER LOGIN; CREATE ROLE holder SUPERUSER LOGIN;
    CREATE ROLE ada SUPERUSER LOGIN PASSWORD 'hunter2';
    CREATE ROLE clear SUPERUSER LOGIN PASSWORD 'hunter2';
    CREATE ROLE only_tls SUPERUSER LOGIN; CREATE ROLE only_plain SUPERUSER LOGIN";
/// Tells of the sessions in `pg_stat_activity` that a condition after it picks.
const SESSIONS: &str = "SELECT concat_ws(' ', usename, version, client_dn, \
    CASE WHEN client_addr IS NULL THEN 'socket' END, \
    nullif(nullif(application_name, 'psql'), 'broodling')) \
    FROM pg_stat_activity JOIN pg_stat_ssl USING (pid) WHERE datname = 'pets' AND";

/// What comes of some settings.
#[derive(Clone, Copy)]
pub(super) enum Outcome {
    /// Both get this session: its role, TLS version, certificate, `socket` and application.
    Both(&'static str),
    /// Neither gets one, and the pound says this.
    Neither(&'static str),
    /// The same for the pound alone, where it differs on purpose or `psql` would be slow.
    PoundGets(&'static str),
    PoundSays(&'static str),
}

pub(super) struct Bench {
    pub(super) cluster: Cluster,
    /// The folder that both run in.
    pub(super) desk: Desk,
}

impl Bench {
    pub(super) fn start() -> Option<Self> {
        let cluster = harness::postgres()?;
        cluster.sql(&cluster.database("pets"), ROLES);
        cluster.write("pg_hba.conf", ACCESS);
        cluster.restart();
        // The smallest game is the quickest to start with.
        let game = [("game.json", "{levels: {file: 'one.txt'}}"), ("one.txt", "@F")];
        Some(Self { cluster, desk: Desk::with(&game) })
    }

    /// Turns TLS on, with the desk's `root.crt` as the authority for clients.
    pub(super) fn show(&self, certificates: &[&str], key: &str) {
        let chain: String = certificates.iter().map(|name| self.desk.read(name)).collect();
        self.cluster.write("server.crt", chain);
        self.cluster.write("server.key", self.desk.read(key));
        self.cluster.write("root.crt", self.desk.read("root.crt"));
        self.cluster.write("postgresql.auto.conf", "ssl = on\nssl_ca_file = 'root.crt'\n");
        self.cluster.write("pg_hba.conf", format!("{ACCESS}hostssl all holder 127.0.0.1/32 cert"));
        self.cluster.restart();
    }

    pub(super) fn write(&self, name: &str, text: &str, mode: u32) {
        self.desk.write(name, self.fill(text));
        fs::set_permissions(self.desk.path(name), PermissionsExt::from_mode(mode)).unwrap();
    }

    fn fill(&self, text: &str) -> String {
        let socket = self.cluster.socket_folder().to_str().unwrap();
        (text.replace("<port>", &self.cluster.port().to_string()))
            .replace("<socket>", socket)
            .replace("SECRET", PASSWORD)
    }

    /// A case is `VARIABLE=VALUE; …; SETTINGS`. What it leaves unsaid leads to our server.
    pub(super) fn check(&self, cases: &[(&str, Outcome)]) {
        let mut faults = Vec::new();
        for (case, outcome) in cases {
            let filled = self.fill(case);
            let mut parts: Vec<_> = filled.split("; ").collect();
            let settings = parts.pop().unwrap();
            let ours = self.pound(&parts, settings);
            let theirs = || self.psql(&parts, settings);
            let gets = |found: &Result<String, _>, session| found.as_deref() == Ok(session);
            let says = |words| ours.as_ref().is_err_and(|said| said.contains(words));
            let is_right = match *outcome {
                Outcome::Both(session) => gets(&ours, session) && gets(&theirs(), session),
                Outcome::Neither(words) => says(words) && theirs().is_err(),
                Outcome::PoundGets(session) => gets(&ours, session),
                Outcome::PoundSays(words) => says(words),
            };
            if !is_right {
                faults.push(format!("{case}\n  pound: {ours:?}\n  psql: {:?}", theirs()));
            }
        }
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }

    /// For settings that came with a version of PostgreSQL. An older `psql` is not asked.
    pub(super) fn check_since(&self, version: u32, cases: &[(&str, Outcome)]) {
        let is_known = self.version() >= version;
        for &(case, outcome) in cases {
            let outcome = match outcome {
                Outcome::Both(session) if !is_known => Outcome::PoundGets(session),
                Outcome::Neither(words) if !is_known => Outcome::PoundSays(words),
                outcome => outcome,
            };
            self.check(&[(case, outcome)]);
        }
    }

    pub(super) fn version(&self) -> u32 {
        let number = self.cluster.sql(&self.cluster.url("postgres"), "SHOW server_version_num");
        number.parse::<u32>().unwrap() / 10_000
    }

    fn set_up<'a>(&self, command: &'a mut Command, variables: &[&str]) -> &'a mut Command {
        at_home(command, &self.desk.path("")).stdin(Stdio::null());
        command.env("PGHOST", "127.0.0.1").env("PGPORT", self.cluster.port().to_string());
        command.env("PGDATABASE", "pets").env("PGUSER", "open");
        command.envs(variables.iter().map(|variable| variable.split_once('=').unwrap()))
    }

    fn psql(&self, variables: &[&str], settings: &str) -> Result<String, String> {
        let mut command = Command::new(testdb::find().unwrap().join("psql"));
        let query = format!("{SESSIONS} pid = pg_backend_pid()");
        command.args(["-XAtqw", "-d", settings, "-c", &query]);
        let output = self.set_up(&mut command, variables).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        if output.status.success() { Ok(out.trim().to_owned()) } else { Err(err) }
    }

    fn pound(&self, variables: &[&str], settings: &str) -> Result<String, String> {
        let mut command = self.desk.command("serve game.json --port 0 --db");
        self.set_up(command.arg(settings), variables).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut server = command.spawn().unwrap();
        let is_listening = BufReader::new(server.stdout.take().unwrap()).lines().next().is_some();
        // Earlier cases' sessions may not have ended yet.
        let newest = format!("{SESSIONS} TRUE ORDER BY backend_start DESC LIMIT 1");
        let observer = self.cluster.url("postgres") + "?sslmode=disable";
        let session = is_listening.then(|| self.cluster.sql(&observer, &newest));
        server.kill().unwrap();
        let said = String::from_utf8(server.wait_with_output().unwrap().stderr).unwrap();
        assert!(!said.contains(PASSWORD), "{said}");
        session.ok_or(said)
    }
}
