//! The one test command.

use anyhow::Result;

use crate::shell::{self, command};

pub(crate) fn run() -> Result<()> {
    shell::run(&mut command("cargo fmt --all --check"))?;
    shell::run(&mut command("cargo clippy --locked --workspace --all-targets -- -D warnings"))?;
    shell::run(&mut command("cargo test --locked --workspace"))
}
