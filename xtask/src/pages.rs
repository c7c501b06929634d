//! The lints, the browser tests and the benchmark of `web/`.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::shell::{self, root};
use crate::tools::{self, Skipped};

pub(crate) fn check(binary: &Path, has_wasm: bool, skipped: &mut Skipped) -> Result<()> {
    let loss = "the pages' lints and tests: install Node.js 20.19 or newer";
    let Some(npm) = skipped.unless(tools::npm(), loss)? else { return Ok(()) };
    let npm = installed(&npm)?;
    shell::run(&mut npm(&["run", "lint"]))?;

    let loss = "the browser tests: install Chromium, or name it in BROODLING_CHROMIUM";
    let Some(chromium) = skipped.unless(tools::chromium(), loss)? else { return Ok(()) };
    let mut tests = npm(&["test"]);
    if !has_wasm {
        tests.env("BROODLING_SKIP", "player,studio");
    }
    shell::run(tests.env("BROODLING_BINARY", binary).env("BROODLING_CHROMIUM", chromium))
}

pub(crate) fn bench(binary: &Path) -> Result<()> {
    let npm = tools::npm().context("the studio's benchmark needs Node.js")?;
    let chromium = tools::chromium().context("the studio's benchmark needs Chromium")?;
    let mut bench = installed(&npm)?(&["run", "bench"]);
    bench.env("BROODLING_BINARY", std::path::absolute(binary)?).env("BROODLING_CHROMIUM", chromium);
    shell::run(&mut bench)
}

/// Installs the packages, and returns a maker of npm's commands.
fn installed(npm: &Path) -> Result<impl Fn(&[&str]) -> Command> {
    let npm = move |words: &[&str]| {
        let mut command = Command::new(npm);
        command.args(words).current_dir(root().join("web"));
        command
    };
    shell::run(&mut npm(&["ci", "--include=dev", "--no-audit", "--no-fund"]))?;
    Ok(npm)
}
