//! A PgBouncer in transaction mode.

use std::env;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};

use tempfile::TempDir;

use crate::Cluster;
use crate::process::{at_home, free_port, write_private};

/// Names the program, where the search fails.
const VARIABLE: &str = "BROODLING_PGBOUNCER";

pub fn find_pgbouncer() -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    // Debian's is off the path of all but root.
    let folders = env::split_paths(&path).chain(["/usr/sbin".into()]);
    let usual = folders.map(|at| at.join("pgbouncer").with_extension(env::consts::EXE_EXTENSION));
    env::var_os(VARIABLE).map(PathBuf::from).into_iter().chain(usual).find(|path| path.is_file())
}

/// A pooler for all of a cluster's databases, on a free loopback port, until this is dropped.
pub struct Bouncer {
    process: Child,
    port: u16,
    _home: TempDir,
}

impl Bouncer {
    /// It hands out a few sessions in rotation, so that a client seldom meets the same one twice.
    /// `settings` are more lines for its file.
    pub fn start(program: &Path, cluster: &Cluster, settings: &str) -> Self {
        let (home, port) = (tempfile::tempdir().expect("a temporary folder"), free_port());
        let mut command = at_home(program, home.path());
        let settings = format!(
            "[databases]\n* = host=127.0.0.1 port={}\n\
             [pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n\
             auth_type = trust\nauth_file = users\npool_mode = transaction\n\
             default_pool_size = 4\nserver_round_robin = 1\nserver_login_retry = 0.1\n{settings}\n",
            cluster.port()
        );
        write_private(home.path(), "pgbouncer.ini", settings.as_bytes());
        write_private(home.path(), "users", b"\"pound\" \"\"\n");
        command.arg("pgbouncer.ini").stdout(Stdio::null()).stderr(Stdio::piped());
        let mut process = command.spawn().expect("PgBouncer can be run");
        let log = BufReader::new(process.stderr.take().expect("it was piped"));
        let bouncer = Self { process, port, _home: home };

        let (mut lines, mut told) = (log.lines().map_while(Result::ok), String::new());
        while !told.contains("process up") {
            told += &lines.next().unwrap_or_else(|| panic!("PgBouncer ended: {told}"));
        }
        // A log that nobody read would stop it.
        std::thread::spawn(|| lines.count());
        bouncer
    }

    pub fn url(&self, database: &str) -> String {
        format!("postgres://pound@127.0.0.1:{}/{database}", self.port)
    }
}

impl Drop for Bouncer {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
