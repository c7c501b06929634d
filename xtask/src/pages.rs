//! The lints and the browser tests of `web/`.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::shell::{self, root};
use crate::tools::{self, Skipped};

pub(crate) fn check(binary: &Path, has_wasm: bool, skipped: &mut Skipped) -> Result<()> {
    let loss = "the pages' lints and tests: install Node.js 20.19 or newer";
    let Some(npm) = skipped.unless(tools::npm(), loss)? else { return Ok(()) };
    let npm = |words: &[&str]| {
        let mut command = Command::new(&npm);
        command.args(words).current_dir(root().join("web"));
        command
    };
    shell::run(&mut npm(&["ci", "--include=dev", "--no-audit", "--no-fund"]))?;
    shell::run(&mut npm(&["run", "lint"]))?;

    let loss = "the browser tests: install Chromium, or name it in BROODLING_CHROMIUM";
    let Some(chromium) = skipped.unless(tools::chromium(), loss)? else { return Ok(()) };
    let mut tests = npm(&["test"]);
    if !has_wasm {
        tests.env("BROODLING_SKIP", "player,studio");
    }
    shell::run(tests.env("BROODLING_BINARY", binary).env("BROODLING_CHROMIUM", chromium))
}
