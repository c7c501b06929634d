//! Builds `web/` with npm, on a copy, so that the source folder may be read-only.

use std::path::Path;
use std::process::Command;
use std::{fs, io};

use super::embed::{self, File};

const LOCK_FILE: &str = "package-lock.json";
const TOP_FILES: [&str; 6] =
    ["index.html", "studio.html", "package.json", LOCK_FILE, "tsconfig.json", "vite.config.ts"];

/// Writes the table `pages`. Where they can't be built it is empty, and `serve` says so.
pub(crate) fn embed() -> io::Result<()> {
    if embed::skipped("pages") {
        return embed::write_table("pages", &[]);
    }
    let files = build(&embed::shared_dir("web")).unwrap_or_else(|error| {
        let warning = format!("`broodling serve` and `edit` will have no web pages: {error}");
        warning.lines().for_each(|line| println!("cargo::warning={line}"));
        Vec::new()
    });
    embed::write_table("pages", &files)
}

fn build(copy: &Path) -> io::Result<Vec<File>> {
    let _turn = embed::wait_for_turn(copy, "pages")?;
    copy_sources(copy)?;
    install_packages(copy)?;
    npm(copy, &["run", "build"])?;
    embed::copy_into(&embed::out_dir().join("pages"), embed::files_under(&copy.join("dist"))?)
}

fn copy_sources(copy: &Path) -> io::Result<()> {
    embed::copy_into(&copy.join("src"), embed::files_under(&embed::source("web/src"))?)?;
    for name in TOP_FILES {
        fs::write(copy.join(name), fs::read(embed::source(&format!("web/{name}")))?)?;
    }
    Ok(())
}

fn install_packages(copy: &Path) -> io::Result<()> {
    let wanted = fs::read(copy.join(LOCK_FILE))?;
    let stamp = copy.join("node_modules/.installed-from");
    if fs::read(&stamp).is_ok_and(|installed| installed == wanted) {
        return Ok(());
    }
    npm(copy, &["ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"])?;
    fs::write(stamp, wanted)
}

fn npm(folder: &Path, arguments: &[&str]) -> io::Result<()> {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let output = Command::new(program)
        .args(arguments)
        .env("NODE_ENV", "production")
        .current_dir(folder)
        .output()
        .map_err(|error| io::Error::other(format!("npm (from Node.js) can't be run: {error}")))?;
    if output.status.success() {
        return Ok(());
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    Err(io::Error::other(format!("`npm {}` failed:\n{complaint}", arguments.join(" "))))
}
