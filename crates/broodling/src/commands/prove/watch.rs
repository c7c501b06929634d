//! `--watch`: the proofs, played in the terminal.

use std::sync::Arc;

use anyhow::Result;
use host::Host;
use prover::{Finding, Verdict};
use sim::{Game, Inputs};
use stage::Options;
use storage::FileStorage;
use view::Until;

use crate::hosting;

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
        let mut host = Host::new(Arc::clone(game), options);
        // A proof is of the game as it was, so no file is watched.
        hosting::in_terminal(&mut host, &mut FileStorage::default(), None, Until::NextLevel)?;
        if host.stage().world().completed().next().is_none() {
            break;
        }
    }
    Ok(())
}
