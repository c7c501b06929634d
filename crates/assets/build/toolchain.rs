//! Finds a Rust that compiles to WebAssembly. The build script and `cargo xtask setup` share this.

use std::env::{self, consts::EXE_EXTENSION};
use std::path::{Path, PathBuf};
use std::process::Command;

pub(crate) const TARGET: &str = "wasm32-unknown-unknown";
/// The Rust that comes from conda-forge, where rustup can't add the target.
pub(crate) const CONDA_RUST: &str = "1.96.0";

/// Where `cargo xtask setup` puts conda-forge's Rust.
pub(crate) fn conda_folder() -> Option<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "broodling")?;
    Some(folders.data_local_dir().join(format!("wasm-rust-{CONDA_RUST}")))
}

/// The root of the Rust that builds everything else.
pub(crate) fn usual_root() -> Option<PathBuf> {
    let rustc = env::var_os("RUSTC").unwrap_or("rustc".into());
    let output = Command::new(rustc).args(["--print", "sysroot"]).output().ok()?;
    Some(String::from_utf8(output.stdout).ok()?.trim().into())
}

pub(crate) fn program(root: &Path, name: &str) -> PathBuf {
    root.join("bin").join(name).with_extension(EXE_EXTENSION)
}

/// The root of a Rust that has the target: the usual one, else conda-forge's.
pub(crate) fn find() -> Option<PathBuf> {
    // On Windows, conda installs under `Library`.
    let conda = conda_folder().into_iter().flat_map(|folder| [folder.join("Library"), folder]);
    usual_root().into_iter().chain(conda).find(|root| {
        root.join("lib/rustlib").join(TARGET).is_dir() && program(root, "rustc").is_file()
    })
}
