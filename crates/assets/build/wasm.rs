//! Builds a crate as WebAssembly, if there is a toolchain for that.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use super::embed;
use super::toolchain::{self, TARGET};

/// Of what the outer cargo was told, the inner one needs only how to get crates and share cores.
const KEPT_VARIABLES: [&str; 5] =
    ["CARGO_HOME", "CARGO_HTTP_", "CARGO_MAKEFLAGS", "CARGO_NET_", "CARGO_REGISTR"];

/// `part` names the crate, its profile and its table. Where it can't be built the table is empty,
/// and `command`, which needs it, says so.
pub(crate) fn embed(part: &str, command: &str) -> io::Result<()> {
    if embed::skipped(part) {
        return embed::write_table(part, &[]);
    }
    // rustup notes here each target that it adds.
    let components = toolchain::usual_root().map(|root| root.join("lib/rustlib/components"));
    if let Some(list) = components.filter(|list| list.exists()) {
        println!("cargo::rerun-if-changed={}", list.display());
    }
    let built = toolchain::find().map(|root| build(part, &root)).transpose();
    let built = built.unwrap_or_else(|error| {
        let warning = format!("`broodling {command}` will have no {part}: {error}");
        warning.lines().for_each(|line| println!("cargo::warning={line}"));
        None
    });
    embed::write_table(part, built.map(|path| (format!("{part}.wasm"), path)).as_slice())
}

fn build(part: &str, root: &Path) -> io::Result<PathBuf> {
    embed::source("Cargo.lock");
    let target = embed::shared_dir("wasm");
    let _turn = embed::wait_for_turn(&target, part)?;

    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["build", "--package", &format!("broodling-{part}"), "--profile", part]);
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
    let built = target.join(TARGET).join(part).join(format!("broodling_{part}.wasm"));
    watch_sources(&fs::read_to_string(built.with_extension("d"))?);
    let copy = embed::out_dir().join(format!("{part}.wasm"));
    fs::copy(built, &copy)?;
    Ok(copy)
}

/// `rule` is cargo's list of the files that it read, for `make`: `OUTPUT: a b\ c`.
fn watch_sources(rule: &str) {
    for path in rule.replace("\\ ", "\0").trim_end().split(' ').skip(1) {
        println!("cargo::rerun-if-changed={}", path.replace('\0', " "));
    }
}
