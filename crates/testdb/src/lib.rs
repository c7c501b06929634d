//! A throwaway PostgreSQL for tests and benchmarks. Whatever goes wrong here is a panic.

use std::env::consts::EXE_EXTENSION;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

/// Names the folder that holds `initdb`, `pg_ctl` and `psql`, where the search fails.
const FOLDER_VARIABLE: &str = "BROODLING_POSTGRES";

/// The folder of PostgreSQL's server programs.
pub fn find() -> Option<PathBuf> {
    let named = env::var_os(FOLDER_VARIABLE).map(PathBuf::from);
    let path = env::var_os("PATH").unwrap_or_default();
    // Debian keeps them off the path.
    let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    let debian = versions.map(|version| version.path().join("bin"));
    let mut folders = named.into_iter().chain(env::split_paths(&path)).chain(debian);
    let has = |folder: &Path, name| folder.join(name).with_extension(EXE_EXTENSION).exists();
    folders.find(|folder| ["initdb", "pg_ctl", "psql"].into_iter().all(|name| has(folder, name)))
}

/// A server on a free loopback port, which is stopped and deleted when this is dropped.
pub struct Cluster {
    programs: PathBuf,
    home: TempDir,
    port: u16,
}

impl Cluster {
    pub fn create(programs: &Path) -> Self {
        let home = tempfile::tempdir().expect("a temporary folder");
        let free = TcpListener::bind("127.0.0.1:0").and_then(|socket| socket.local_addr());
        let cluster = Self { programs: programs.into(), home, port: free.expect("a port").port() };
        let options = ["-D", "data", "-U", "pound", "-A", "trust", "-E", "UTF8", "--no-locale"];
        output(cluster.program("initdb").args(options).arg("--no-sync"));
        let settings = format!(
            "port = {}\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''\n",
            cluster.port
        );
        fs::write(cluster.home.path().join("data/postgresql.conf"), settings).expect("settings");
        cluster.start();
        cluster
    }

    pub fn start(&self) {
        output(self.program("pg_ctl").args(["start", "-D", "data", "-l", "log", "-t", "300"]));
    }

    /// Stops at once, as a crash would.
    pub fn crash(&self) {
        output(&mut self.stopper());
    }

    /// Makes an empty database, and gives its URL.
    pub fn database(&self, name: &str) -> String {
        let url = |name| format!("postgres://pound@127.0.0.1:{}/{name}", self.port);
        self.sql(&url("postgres"), &format!("CREATE DATABASE {name}"));
        url(name)
    }

    /// Runs statements, and gives the rows of the last.
    pub fn sql(&self, url: &str, statements: &str) -> String {
        output(self.program("psql").args(["-XAtq", "-d", url, "-c", statements]))
    }

    fn stopper(&self) -> Command {
        let mut command = self.program("pg_ctl");
        command.args(["stop", "-D", "data", "-m", "immediate", "-t", "300"]);
        command
    }

    fn program(&self, name: &str) -> Command {
        let mut command = Command::new(self.programs.join(name));
        command.current_dir(self.home.path()).env("HOME", self.home.path()).env("LC_ALL", "C");
        #[cfg(unix)]
        give_up_root(&mut command, self.home.path());
        command
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        let _ = self.stopper().output();
    }
}

/// PostgreSQL refuses to run as root, which is what a container's user often is.
#[cfg(unix)]
fn give_up_root(command: &mut Command, home: &Path) {
    use std::os::unix::fs::{MetadataExt, chown};
    use std::os::unix::process::CommandExt;

    const NOBODY: u32 = 65534;
    if matches!(home.metadata().expect("the cluster's folder").uid(), 0 | NOBODY) {
        chown(home, Some(NOBODY), Some(NOBODY)).expect("root can give a folder away");
        command.uid(NOBODY).gid(NOBODY);
    }
}

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}
