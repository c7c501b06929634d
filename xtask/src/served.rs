//! A running server, which is killed when this is dropped.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};

pub(crate) struct Served {
    pub(crate) process: Child,
    /// `HOST:PORT`
    pub(crate) address: String,
}

impl Served {
    /// `broodling serve` as it comes, with its log thrown away.
    pub(crate) fn pound(binary: &Path, database: impl AsRef<OsStr>) -> Result<Self> {
        let mut command = Command::new(binary);
        // The build's folder holds no settings for PostgreSQL.
        testdb::without_postgres_settings(&mut command, &crate::tools::target());
        command.args(["serve", "--port", "0", "--db"]).arg(database);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let output = process.stdout.take().context("no output")?;
        Self::once_listening(process, output, "Listening on http://")
    }

    /// Waits for the line of `output` that gives the address after `prefix`.
    pub(crate) fn once_listening(process: Child, output: impl Read, prefix: &str) -> Result<Self> {
        let mut served = Self { process, address: String::new() };
        let mut lines = BufReader::new(output).lines().map_while(Result::ok);
        let address = lines.find_map(|line| line.strip_prefix(prefix).map(str::to_owned));
        served.address = address.context("the server ended without listening")?;
        Ok(served)
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
