//! What must hold of the crates in an exported game.

use anyhow::{Result, ensure};

use crate::setup::toolchain::TARGET;
use crate::shell::command;

/// An exported game reads no files, and each of these would only make it larger.
const NOT_IN_THE_PLAYER: [&str; 3] = ["broodling-content", "chardetng", "encoding_rs"];

pub(crate) fn check() -> Result<()> {
    let mut tree = command("cargo tree --locked --package broodling-player --edges normal");
    let tree = tree.args(["--prefix", "none", "--target", TARGET]).output()?;
    ensure!(tree.status.success(), "{}", String::from_utf8_lossy(&tree.stderr));
    for line in String::from_utf8_lossy(&tree.stdout).lines() {
        let name = line.split(' ').next().unwrap_or(line);
        ensure!(!NOT_IN_THE_PLAYER.contains(&name), "the exported page's player links {name}");
    }
    Ok(())
}
