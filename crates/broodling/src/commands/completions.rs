use std::io::Write;
use std::process::ExitCode;

use clap::CommandFactory;

use crate::output::unless_closed;

/// Print completions for a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(broodling completions bash)
  broodling completions fish > ~/.config/fish/completions/broodling.fish")]
pub(crate) struct Args {
    shell: clap_complete::Shell,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::Cli::command(), "broodling", &mut script);
        unless_closed(std::io::stdout().write_all(&script))?;
        Ok(ExitCode::SUCCESS)
    }
}
