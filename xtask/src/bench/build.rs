//! The clean release build, beside that of another commit.

use std::env::consts::EXE_EXTENSION;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{fs, thread};

use anyhow::{Context, Result};

use super::cpu_time;
use crate::shell::{self, command, root};
use crate::{setup, tools};

struct Build {
    wall_seconds: f64,
    cpu_seconds: f64,
    binary: PathBuf,
}

pub(super) fn run(revision: &str) -> Result<()> {
    if !cfg!(target_os = "linux") {
        println!("SKIPPED the build: its CPU time is read from Linux's /proc");
        return Ok(());
    }
    // Without these a build still succeeds, and would seem quick.
    tools::npm().context("a whole build needs npm")?;
    setup::wasm_rust()
        .with_context(|| format!("a whole build needs the player: {}", setup::ADVICE))?;

    // Outside the project, or cargo would read our `.cargo/config.toml` for the other commit too.
    let other_tree = tempfile::tempdir()?;
    unpack(revision, other_tree.path())?;
    for tree in [root(), other_tree.path()] {
        download_packages(tree)?;
    }
    let kept = tools::target().join("bench-build");
    let ours = build(root(), &kept.join("this-tree"))?;
    let theirs = build(other_tree.path(), &kept.join("against"))?;

    let title = format!("A clean release build on {} cores", thread::available_parallelism()?);
    println!("{title:<40}{:>12}{revision:>12}{:>8}", "this tree", "ratio");
    for (name, ours, theirs) in [
        ("Wall time, s", ours.wall_seconds, theirs.wall_seconds),
        ("CPU time, s", ours.cpu_seconds, theirs.cpu_seconds),
    ] {
        println!("  {name:<38}{ours:>12.0}{theirs:>12.0}{:>8.2}", ours / theirs);
    }
    println!("This tree's binary is {}", ours.binary.display());
    println!("That of {revision} is {}", theirs.binary.display());
    Ok(())
}

fn unpack(revision: &str, tree: &Path) -> Result<()> {
    let archive = tempfile::NamedTempFile::new()?;
    let mut git = command("git archive --format=tar --output");
    shell::run(git.arg(archive.path()).args(["--end-of-options", revision]))
        .with_context(|| format!("git has no commit {revision:?}"))?;
    shell::run(command("tar -x -f").arg(archive.path()).arg("-C").arg(tree))
}

/// Fills cargo's cache and npm's, so that neither build is timed on the network.
fn download_packages(tree: &Path) -> Result<()> {
    shell::run(command("cargo fetch --locked").current_dir(tree))?;
    let scratch = tempfile::tempdir()?;
    for name in ["package.json", "package-lock.json"] {
        fs::copy(tree.join("web").join(name), scratch.path().join(name))?;
    }
    let install = "npm ci --omit=dev --ignore-scripts --no-audit --no-fund --silent";
    shell::run(command(install).current_dir(scratch.path()))
}

/// Builds in a fresh target folder, and keeps only the binary, in `kept`.
fn build(tree: &Path, kept: &Path) -> Result<Build> {
    fs::create_dir_all(kept)?;
    let target = tempfile::tempdir_in(kept)?;
    let mut cargo = command("cargo build --locked --release --target-dir");
    as_a_newcomer(cargo.arg(target.path()).current_dir(tree));

    let (started, cpu_before) = (Instant::now(), cpu_time::of_finished_children()?);
    shell::run(&mut cargo)?;
    let wall_seconds = started.elapsed().as_secs_f64();
    let cpu_seconds = cpu_time::of_finished_children()? - cpu_before;

    let name = Path::new("broodling").with_extension(EXE_EXTENSION);
    let binary = kept.join(&name);
    fs::copy(target.path().join("release").join(name), &binary)?;
    Ok(Build { wall_seconds, cpu_seconds, binary })
}

/// With no part skipped and no compiler cache.
fn as_a_newcomer(cargo: &mut Command) {
    cargo.env_remove("BROODLING_SKIP").env("RUSTC_WRAPPER", "");
    // `cargo xtask` was itself given this tree's `[env]`, which each build must find for itself.
    cargo.env_remove("LIBSQLITE3_FLAGS");
}
