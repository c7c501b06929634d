//! Finding the programs that tests need, installing them where that needs no password.

use std::env;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};

use crate::shell::{self, command, root};

/// The checks that could not run here.
#[derive(Default)]
pub(crate) struct Skipped(Vec<String>);

impl Skipped {
    /// Passes on the tool, or notes what is lost without it. In CI that is a failure.
    pub(crate) fn unless<T>(&mut self, tool: Option<T>, loss: &str) -> Result<Option<T>> {
        if tool.is_none() {
            ensure!(!is_ci(), "CI can't skip {loss}");
            self.0.push(loss.to_owned());
        }
        Ok(tool)
    }

    pub(crate) fn report(&self) {
        self.0.iter().for_each(|loss| eprintln!("SKIPPED {loss}"));
    }
}

fn is_ci() -> bool {
    env::var("CI").is_ok_and(|value| value == "true")
}

pub(crate) fn target() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

fn on_path(names: &[&str]) -> Option<PathBuf> {
    let folders: Vec<_> = env::split_paths(&env::var_os("PATH")?).collect();
    let mut paths = names.iter().flat_map(|name| folders.iter().map(move |at| at.join(name)));
    paths.find(|path| path.is_file())
}

pub(crate) fn succeeds(command: &mut Command) -> bool {
    shell::run(command.stdin(Stdio::null())).inspect_err(|error| eprintln!("{error:#}")).is_ok()
}

/// Installs a Debian package, as root or through a `sudo` that asks nothing.
fn install(package: &str) -> Option<()> {
    on_path(&["apt-get"])?;
    let is_root = command("id -u").output().is_ok_and(|id| id.stdout == b"0\n");
    let sudo = if is_root { "" } else { "sudo -n" };
    let apt = |words: &str| {
        let apt = "env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300";
        succeeds(&mut command(&format!("{sudo} {apt} {words}")))
    };
    apt("update");
    apt(&format!("install -y --no-install-recommends {package}")).then_some(())
}

/// The folder of PostgreSQL's server programs.
pub(crate) fn postgres() -> Option<PathBuf> {
    testdb::find().or_else(|| install("postgresql").and_then(|()| testdb::find()))
}

pub(crate) fn pgbouncer() -> Option<PathBuf> {
    testdb::find_pgbouncer()
        .or_else(|| install("pgbouncer").and_then(|()| testdb::find_pgbouncer()))
}

pub(crate) fn openssl() -> Option<PathBuf> {
    on_path(&["openssl"]).or_else(|| install("openssl").and_then(|()| on_path(&["openssl"])))
}

pub(crate) fn chromium() -> Option<PathBuf> {
    let find = || {
        let mac = PathBuf::from("/Applications/Google Chrome.app/Contents/MacOS/Google Chrome");
        let named = env::var_os("BROODLING_CHROMIUM").map(PathBuf::from);
        named
            .or_else(|| on_path(&["chromium", "chromium-browser", "google-chrome"]))
            .or_else(|| mac.exists().then_some(mac))
    };
    find().or_else(|| install("chromium").and_then(|()| find()))
}

pub(crate) fn npm() -> Option<PathBuf> {
    on_path(&[if cfg!(windows) { "npm.cmd" } else { "npm" }])
}

/// A program from PyPI, in an environment of its own under `target/`.
pub(crate) fn python_tool(name: &str, version: &str) -> Option<PathBuf> {
    let home = target().join(format!("tools/{name}-{version}"));
    let programs = home.join(if cfg!(windows) { "Scripts" } else { "bin" });
    let tool = programs.join(name).with_extension(env::consts::EXE_EXTENSION);
    let install = || {
        let python = on_path(&["python3", "python.exe"])?;
        let pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"];
        let wanted = format!("{name}=={version}");
        let is_ready = succeeds(Command::new(python).args(["-m", "venv"]).arg(&home))
            && succeeds(Command::new(programs.join("python")).args(pip).arg(wanted));
        is_ready.then(|| tool.clone())
    };
    if tool.exists() { Some(tool) } else { install() }
}
