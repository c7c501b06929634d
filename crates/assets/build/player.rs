//! Builds `crates/player` as WebAssembly, if there is a toolchain for it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use super::embed;
use super::toolchain::{self, TARGET};

/// Of what the outer cargo was told, the inner one needs only how to get crates and share cores.
const KEPT_VARIABLES: [&str; 5] =
    ["CARGO_HOME", "CARGO_HTTP_", "CARGO_MAKEFLAGS", "CARGO_NET_", "CARGO_REGISTR"];

/// Writes the table `player`. Where it can't be built it is empty, and `export` says so.
pub(crate) fn embed() -> io::Result<()> {
    if embed::skipped("player") {
        return embed::write_table("player", &[]);
    }
    // rustup notes here each target that it adds.
    let components = toolchain::usual_root().map(|root| root.join("lib/rustlib/components"));
    if let Some(list) = components.filter(|list| list.exists()) {
        println!("cargo::rerun-if-changed={}", list.display());
    }
    let built = toolchain::find().map(|root| build(&root)).transpose().unwrap_or_else(|error| {
        let warning = format!("`broodling export` will have no player: {error}");
        warning.lines().for_each(|line| println!("cargo::warning={line}"));
        None
    });
    embed::write_table("player", built.map(|path| ("player.wasm".to_owned(), path)).as_slice())
}

fn build(root: &Path) -> io::Result<PathBuf> {
    embed::source("Cargo.lock");
    // Above the build script's own folder, so that `check`, `test` and `build` share one.
    let out = embed::out_dir();
    let target = out.ancestors().nth(3).unwrap_or(&out).join("wasm-player");

    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["build", "--package", "broodling-player", "--profile", "player"]);
    cargo.args(["--locked", "--target", TARGET, "--target-dir"]).arg(&target);
    cargo.arg("--manifest-path").arg(embed::source("Cargo.toml"));
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        let is_outer = ["CARGO_", "RUSTC", "RUSTFLAGS"].iter().any(|it| text.starts_with(it));
        if is_outer && !KEPT_VARIABLES.iter().any(|kept| text.starts_with(kept)) {
            cargo.env_remove(&name);
        }
    }
    // conda-forge's Rust links build scripts with a C compiler of its own.
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths(env::split_paths(&path).chain([root.join("bin")]));
    cargo.env("PATH", path.map_err(io::Error::other)?);
    let output = cargo.env("RUSTC", toolchain::program(root, "rustc")).output()?;
    if !output.status.success() {
        // The mend could be in any of them.
        embed::source("crates");
        return Err(io::Error::other(String::from_utf8_lossy(&output.stderr)));
    }
    let player = target.join(TARGET).join("player/broodling_player.wasm");
    watch_sources(&fs::read_to_string(player.with_extension("d"))?);
    Ok(player)
}

/// `rule` is cargo's list of the files that it read, for `make`: `OUTPUT: a b\ c`.
fn watch_sources(rule: &str) {
    for path in rule.replace("\\ ", "\0").trim_end().split(' ').skip(1) {
        println!("cargo::rerun-if-changed={}", path.replace('\0', " "));
    }
}
