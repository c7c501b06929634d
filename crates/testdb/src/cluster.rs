//! A PostgreSQL server.

use std::env::consts::EXE_EXTENSION;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

use crate::process::{at_home, free_port, output, write_private};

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
        let cluster = Self { programs: programs.into(), home, port: free_port() };
        let options = ["-D", "data", "-U", "pound", "-A", "trust", "-E", "UTF8", "--no-locale"];
        output(cluster.program("initdb").args(options).arg("--no-sync"));
        let settings = format!(
            "port = {}\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = '{}'\n",
            cluster.port,
            if cfg!(unix) { cluster.socket_folder().display().to_string() } else { String::new() }
        );
        fs::write(cluster.home.path().join("data/postgresql.conf"), settings).expect("settings");
        cluster.start();
        cluster
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    pub fn socket_folder(&self) -> &Path {
        self.home.path()
    }

    /// Writes a file of the server's, such as `pg_hba.conf`, for its next start.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        write_private(&self.home.path().join("data"), name, bytes.as_ref());
    }

    pub fn restart(&self) {
        let options = ["restart", "-D", "data", "-l", "log", "-m", "fast", "-t", "300"];
        output(self.program("pg_ctl").args(options));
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
        self.sql(&self.url("postgres"), &format!("CREATE DATABASE {name}"));
        self.url(name)
    }

    pub fn url(&self, database: &str) -> String {
        format!("postgres://pound@127.0.0.1:{}/{database}", self.port)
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
        at_home(&self.programs.join(name), self.home.path())
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        let _ = self.stopper().output();
    }
}
