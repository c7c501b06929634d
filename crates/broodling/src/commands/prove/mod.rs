//! `check --prove`: a verdict for each level.

mod finding;
mod picture;
mod proofs;
mod watch;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use prover::{DEFAULT_BUDGET, Prover, Verdict};
use rayon::prelude::*;
use serde_json::Value;
use sim::Game;
use sim::game::LevelId;

use self::finding::Finding;
use self::proofs::ProofFolder;
use crate::output::print_line;
use crate::{screenshot, start_args};

const SOME_UNKNOWN: u8 = 3;

#[derive(clap::Args)]
#[group(id = "proving")]
#[command(next_help_heading = "Proving")]
pub(super) struct Args {
    /// Find inputs that beat each level, or show why there are none
    #[arg(long)]
    pub(super) prove: bool,
    /// Prove only this level
    #[arg(long, value_name = "ID", requires = "prove")]
    level: Option<String>,
    /// The most steps of the simulation to spend on a level
    #[arg(long, value_name = "N", requires = "prove", default_value_t = DEFAULT_BUDGET)]
    budget: u64,
    /// Keep the winning inputs in this folder, and try them first next time
    #[arg(long, value_name = "DIR", requires = "prove")]
    proofs: Option<PathBuf>,
    /// Draw each level with its route, or with what can be reached
    #[arg(long, value_name = "FILE.png", requires = "prove")]
    picture: Option<PathBuf>,
    /// Watch the proofs being played, one after another
    #[arg(long, requires = "prove", conflicts_with = "json")]
    watch: bool,
}

impl Args {
    /// `report` is the JSON that `check` has so far, if JSON was asked for.
    pub(super) fn run(
        &self,
        game: Game,
        files: &[PathBuf],
        report: Option<Value>,
    ) -> Result<ExitCode> {
        if self.watch && !terminal::is_interactive() {
            eprintln!("error: --watch needs a terminal; --picture shows a route without one");
            return Ok(ExitCode::from(2));
        }
        let levels = match &self.level {
            Some(id) => vec![start_args::level_named(&game, id)?],
            None => (0..game.levels.len()).map(LevelId::new).collect(),
        };
        if let Some(path) = &self.picture {
            screenshot::check_path(path, files.iter())?;
        }
        let folder = self.proofs.as_deref().map(ProofFolder::open).transpose()?;
        let game = Arc::new(game);
        let prover = Prover::new(Arc::clone(&game), self.budget);
        let findings = judge_all(&prover, &game, &levels, folder.as_ref(), report.is_none())?;

        let count = |is_it: fn(&Verdict) -> bool| {
            findings.iter().filter(|it| is_it(&it.judgement.verdict)).count()
        };
        let beatable = count(|verdict| matches!(verdict, Verdict::Beatable(_)));
        let impossible = count(|verdict| matches!(verdict, Verdict::Impossible(_)));
        let unknown = findings.len() - beatable - impossible;
        match report {
            Some(mut report) => {
                report["levels"] = findings.iter().map(|finding| finding.json(&game)).collect();
                print_line(report)?;
            }
            None => print_line(summary(beatable, impossible, unknown))?,
        }
        if let Some(folder) = &folder {
            folder.keep_levels(&game, &findings)?;
            if self.level.is_none() && beatable == findings.len() {
                folder.keep_whole_game(&prover)?;
            }
        }
        if let Some(path) = &self.picture {
            picture::save(&game, &findings, path)?;
        }
        if self.watch {
            watch::play(&game, &findings)?;
        }
        Ok(match (impossible, unknown) {
            (0, 0) => ExitCode::SUCCESS,
            (0, _) => ExitCode::from(SOME_UNKNOWN),
            _ => ExitCode::FAILURE,
        })
    }
}

/// Judges the levels on all cores, and prints each one's line in order as it comes.
fn judge_all(
    prover: &Prover,
    game: &Game,
    levels: &[LevelId],
    folder: Option<&ProofFolder>,
    prints: bool,
) -> Result<Vec<Finding>> {
    let style = ProgressStyle::with_template("Proving {bar:30} {pos}/{len} levels, {msg}")?;
    let bar = ProgressBar::new(levels.len() as u64).with_style(style);
    let mut waiting: Vec<Option<Finding>> = levels.iter().map(|_| None).collect();
    let mut findings = Vec::new();
    let (sender, receiver) = mpsc::channel();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            levels.iter().enumerate().par_bridge().for_each(|(place, &level)| {
                let earlier = folder.and_then(|folder| folder.earlier(&game[level].id));
                let judgement = prover.judge(level, earlier.as_deref());
                let _ = sender
                    .send((place, Finding { level, judgement, stranded: prover.stranded(level) }));
            });
        });
        loop {
            match receiver.recv_timeout(Duration::from_millis(100)) {
                Ok((place, finding)) => {
                    waiting[place] = Some(finding);
                    bar.inc(1);
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            bar.set_message(format!("{:.1} million steps", prover.spent() as f64 / 1e6));
            while let Some(finding) = waiting.get_mut(findings.len()).and_then(Option::take) {
                if prints {
                    bar.suspend(|| print_line(finding.lines(game)))?;
                }
                findings.push(finding);
            }
        }
        bar.finish_and_clear();
        Ok(findings)
    })
}

fn summary(beatable: usize, impossible: usize, unknown: usize) -> String {
    let all = beatable + impossible + unknown;
    match (impossible, unknown) {
        (0, 0) if all == 1 => "The level can be beaten.".to_owned(),
        (0, 0) => format!("All {all} levels can be beaten."),
        (_, 0) => format!("{beatable} beatable, {impossible} impossible."),
        _ => format!(
            "{beatable} beatable, {impossible} impossible, {unknown} unknown. A larger --budget searches for longer."
        ),
    }
}
