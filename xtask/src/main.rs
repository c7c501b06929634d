//! The project's chores: `cargo xtask CHORE`.

mod shell;
mod test;

use clap::Parser;

#[derive(Parser)]
enum Chore {
    /// Run every lint and test, setting up what they need
    Test,
}

fn main() -> anyhow::Result<()> {
    match Chore::parse() {
        Chore::Test => test::run(),
    }
}
