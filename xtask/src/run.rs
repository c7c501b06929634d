//! The one command that runs the product on a fresh machine.

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::process::Command;

use anyhow::Result;

use crate::shell::{self, command};
use crate::{setup, tools};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    words: Vec<OsString>,
}

pub(crate) fn run(Args { words }: &Args) -> Result<()> {
    if setup::wasm_rust().is_none() {
        eprintln!("This build will have no studio and no `export`. For those, {}.", setup::ADVICE);
    }
    shell::run(&mut command("cargo build --locked --release"))?;
    let mut product =
        Command::new(tools::target().join("release/broodling").with_extension(EXE_EXTENSION));
    product.args(words);
    // In its own place, so that Ctrl-C reaches it alone, and it can save before the prompt is back.
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(&mut product).into());
    #[cfg(not(unix))]
    std::process::exit(product.status()?.code().unwrap_or(1));
}
