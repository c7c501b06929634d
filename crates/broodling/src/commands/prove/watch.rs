//! `--watch`: the proofs, played in the terminal.

use std::sync::Arc;

use anyhow::Result;
use prover::Verdict;
use sim::{Game, Inputs};
use stage::{Options, Stage};

use super::Finding;
use crate::play::Player;

/// Quitting one proof skips the rest.
pub(super) fn play(game: &Arc<Game>, findings: &[Finding]) -> Result<()> {
    for finding in findings {
        let Verdict::Beatable(proof) = &finding.judgement.verdict else { continue };
        let inputs = Inputs::parse(&proof.inputs)?;
        let options = Options {
            start: inputs.start(game)?,
            replay: Some(inputs),
            can_quit: true,
            ..Options::default()
        };
        let mut stage = Stage::new(Arc::clone(game), options);
        Player {
            stage: &mut stage,
            progress: None,
            // A proof is of the game as it was, so no file is watched.
            reloader: None,
            on_ending: &|_| {},
            save: None,
            stops_after_a_level: true,
        }
        .play()?;
        if stage.world().completed().next().is_none() {
            break;
        }
    }
    Ok(())
}
