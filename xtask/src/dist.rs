//! The release archive: one binary that does everything, with its licence, notices and manual.

use std::env::consts::{ARCH, EXE_EXTENSION, OS};
use std::fs;
use std::io::{self, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::served::Served;
use crate::shell::{self, command, root};
use crate::{setup, tools};

pub(crate) fn run() -> Result<()> {
    tools::npm().context("a release needs the web pages, and building them needs npm")?;
    setup::wasm_rust().with_context(|| {
        format!("a release needs WebAssembly for `edit` and `export`: {}", setup::ADVICE)
    })?;
    shell::run(command("cargo build --locked --release").env_remove("BROODLING_SKIP"))?;

    let name = format!("broodling-{}-{OS}-{ARCH}", env!("CARGO_PKG_VERSION"));
    let staging = tools::target().join("dist");
    let folder = staging.join(&name);
    if staging.exists() {
        fs::remove_dir_all(&staging)?;
    }
    fs::create_dir_all(&folder)?;
    let binary = Path::new("broodling").with_extension(EXE_EXTENSION);
    fs::copy(tools::target().join("release").join(&binary), folder.join(&binary))?;
    check_is_whole(&folder.join(&binary))?;
    for part in ["README.md", "CHANGELOG.md", "LICENSE", "NOTICE", "docs"] {
        copy(&root().join(part), &folder.join(part))
            .with_context(|| format!("can't copy {part}"))?;
    }

    // Every system that we build on has a tar that picks the format from the name.
    let archive = format!("dist/{name}.{}", if cfg!(windows) { "zip" } else { "tar.gz" });
    fs::create_dir_all(root().join("dist"))?;
    shell::run(command(&format!("tar -a -c -f {archive} -C")).arg(&staging).arg(&name))?;
    println!("{archive}");
    Ok(())
}

/// A build only warns when the player, the studio or the pages fail, but a release must have all.
fn check_is_whole(binary: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let mut export = Command::new(binary);
    export.args(["export", "builtin:trail", "-o"]).arg(scratch.path().join("trail.html"));
    shell::run(export.stdout(Stdio::null())).context("this build can't export a game")?;

    let mut edit = Command::new(binary);
    edit.arg("edit").arg(scratch.path().join("game")).args(["--port", "0", "--no-open"]);
    let mut edit = edit.stdout(Stdio::piped()).spawn()?;
    let output = edit.stdout.take().context("no output")?;
    Served::once_listening(edit, output, "Listening on ").context("this build has no studio")?;

    let server = Served::pound(binary, scratch.path().join("pound.db"))?;
    let mut stream = TcpStream::connect(&server.address)?;
    write!(stream, "GET / HTTP/1.0\r\nHost: {}\r\n\r\n", server.address)?;
    let answer = io::read_to_string(stream)?;
    ensure!(answer.contains("<script"), "this build has no web pages; see the warnings above");
    Ok(())
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if !from.is_dir() {
        return fs::copy(from, to).map(drop);
    }
    fs::create_dir_all(to)?;
    fs::read_dir(from)?.try_for_each(|entry| {
        let name = entry?.file_name();
        copy(&from.join(&name), &to.join(&name))
    })
}
