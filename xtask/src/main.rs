//! The project's chores: `cargo xtask CHORE`.

mod bench;
mod dist;
mod pages;
mod python;
mod run;
mod served;
mod setup;
mod shell;
mod test;
mod tools;
mod wasm;

use clap::Parser;

#[derive(Parser)]
enum Chore {
    /// Set up what the build needs, build, and run `broodling` with the words that follow
    #[command(disable_help_flag = true)]
    Run(run::Args),
    /// Get the WebAssembly toolchain that `broodling edit` and `broodling export` need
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
        Chore::Run(args) => run::run(&args),
        Chore::Setup => setup::run(),
        Chore::Test => test::run(),
        Chore::Bench(args) => bench::run(args),
        Chore::Dist => dist::run(),
    }
}
