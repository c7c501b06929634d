//! The project's chores: `cargo xtask CHORE`.

mod bench;
mod dist;
mod pages;
mod python;
mod served;
mod setup;
mod shell;
mod test;
mod tools;
mod wasm;

use clap::Parser;

#[derive(Parser)]
enum Chore {
    /// Get a toolchain for the WebAssembly player that `broodling export` needs
    Setup,
    /// Run every lint and test, setting up what they need
    Test,
    /// Measure speed and memory, beside the peers where they are at hand
    Bench(bench::Args),
    /// Pack a release archive for this system into dist/
    Dist,
}

fn main() -> anyhow::Result<()> {
    match Chore::parse() {
        Chore::Setup => setup::run(),
        Chore::Test => test::run(),
        Chore::Bench(args) => bench::run(args),
        Chore::Dist => dist::run(),
    }
}
