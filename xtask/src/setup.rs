//! Gets a toolchain for WebAssembly, which `broodling edit` and `broodling export` need.

#[path = "../../crates/assets/build/toolchain.rs"]
pub(crate) mod toolchain;

use std::fs::File;
use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Context, Result};

use self::toolchain::{CONDA_RUST, TARGET};
use crate::shell::{command, root};
use crate::tools::succeeds;

pub(crate) const ADVICE: &str = "install rustup (https://rustup.rs) or micromamba, \
    and run `cargo xtask setup`";

pub(crate) fn run() -> Result<()> {
    let found = wasm_rust().with_context(|| format!("no Rust for WebAssembly: {ADVICE}"))?;
    rebuild_next_time();
    eprintln!("The Rust in {} has {TARGET}.", found.display());
    eprintln!("The next `cargo build` embeds the studio, and the player for `broodling export`.");
    Ok(())
}

/// Finds a Rust that has the target, or installs one.
pub(crate) fn wasm_rust() -> Option<PathBuf> {
    toolchain::find().or_else(|| from_rustup().or_else(from_conda).inspect(|_| rebuild_next_time()))
}

fn from_rustup() -> Option<PathBuf> {
    succeeds(&mut command(&format!("rustup target add {TARGET}")));
    toolchain::find()
}

fn from_conda() -> Option<PathBuf> {
    let folder = toolchain::conda_folder()?;
    let packages = format!("rust={CONDA_RUST} rust-std-{TARGET}={CONDA_RUST}");
    ["micromamba", "mamba", "conda"].iter().find_map(|installer| {
        let create = format!("{installer} create -y -q --override-channels -c conda-forge");
        succeeds(command(&format!("{create} {packages} -p")).arg(&folder));
        toolchain::find()
    })
}

/// Cargo can't watch for a folder that is not there yet, so the build script is marked as changed.
fn rebuild_next_time() {
    let script = File::options().append(true).open(root().join("crates/assets/build/main.rs"));
    if let Err(error) = script.and_then(|script| script.set_modified(SystemTime::now())) {
        eprintln!("Run `cargo clean -p broodling-assets` before the next build ({error}).");
    }
}
