//! The one test command.

use std::env::consts::EXE_EXTENSION;

use anyhow::Result;

use crate::shell::{self, command};
use crate::tools::{self, Skipped};
use crate::{pages, python, setup, wasm};

pub(crate) fn run() -> Result<()> {
    shell::run(&mut command("cargo fmt --all --check"))?;
    shell::run(&mut command("cargo clippy --locked --workspace --all-targets -- -D warnings"))?;
    let mut skipped = Skipped::default();
    python::lint(&mut skipped)?;
    let loss = format!("the tests of exported games and of the studio: {}", setup::ADVICE);
    let has_wasm = skipped.unless(setup::wasm_rust(), &loss)?.is_some();
    wasm::check()?;
    let loss = "the tests on PostgreSQL: install it, or name its bin folder in BROODLING_POSTGRES";
    let postgres = skipped.unless(tools::postgres(), loss)?;
    let loss = "the tests through PgBouncer: install it, or name it in BROODLING_PGBOUNCER";
    skipped.unless(tools::pgbouncer(), loss)?;
    skipped.unless(tools::openssl(), "the tests of certificates: install the openssl command")?;
    shell::run(&mut command("cargo test --locked --workspace"))?;

    // The tests above have built it.
    let binary = tools::target().join("debug/broodling").with_extension(EXE_EXTENSION);
    pages::check(&binary, has_wasm, &mut skipped)?;
    python::fuzz_api(&binary, postgres.as_deref(), &mut skipped)?;
    skipped.report();
    Ok(())
}
