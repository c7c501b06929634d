use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use creature::{DuelTotals, Master, Rules, counted, seeded_duels};
use tame::Duel;

use super::tame::Table;
use crate::creature_args::read_save;
use crate::output::print_line;

/// Fight one save's team against another's, changing neither
#[derive(clap::Args)]
#[command(after_help = "Examples:
  broodling duel ada.json bo.json
  broodling duel ada.json bo.json --auto --count 10000 --seed 1 --json")]
pub(crate) struct Args {
    /// The first player's save
    #[arg(value_name = "A")]
    first: PathBuf,
    /// The second player's save
    #[arg(value_name = "B")]
    second: PathBuf,
    /// Let the teams fight by themselves, with plain attacks
    #[arg(long)]
    auto: bool,
    /// How many automatic duels to fight
    #[arg(long, value_name = "N", default_value_t = 1, requires = "auto")]
    #[arg(value_parser = clap::value_parser!(u64).range(..=1_000_000_000))]
    count: u64,
    /// Print the tally as JSON
    #[arg(long, requires = "auto")]
    json: bool,
    #[command(flatten)]
    table: Table,
}

impl Args {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let (rules, seed) = (self.table.rules.read()?, self.table.seed()?);
        let masters = [master(&self.first, &rules)?, master(&self.second, &rules)?];
        if !self.auto {
            self.table.play(&mut Duel::new(masters, rules, seed))?;
            return Ok(ExitCode::SUCCESS);
        }
        let teams = masters.each_ref().map(|master| &master.collection[..]);
        let tally = seeded_duels(teams, self.count, &rules, seed)?;
        let report =
            if self.json { serde_json::to_string(&tally)? } else { in_words(tally, &masters) };
        print_line(report)?;
        Ok(ExitCode::SUCCESS)
    }
}

fn master(path: &Path, rules: &Rules) -> Result<Master> {
    let master = read_save(path, rules)?.campaign.master;
    ensure!(
        !master.collection.is_empty(),
        "{}: there is no creature to fight with",
        path.display()
    );
    Ok(master)
}

fn in_words(tally: DuelTotals, masters: &[Master; 2]) -> String {
    let mut report = format!(
        "{}, {}",
        counted(tally.duels as i64, "duel"),
        counted(tally.attacks as i64, "attack")
    );
    for (master, wins) in masters.iter().zip(tally.wins) {
        let percent = 100.0 * wins as f64 / tally.duels.max(1) as f64;
        report += &format!("\n{} wins {wins} ({percent:.1}%)", text::printable(&master.name));
    }
    report
}
