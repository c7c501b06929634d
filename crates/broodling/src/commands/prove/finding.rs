//! What was found out about one level, in words and as JSON.

use prover::{Judgement, Stranded, Verdict};
use serde_json::{Value, json};
use sim::game::LevelId;
use sim::{Game, TICKS_PER_SECOND};
use text::printable;

use crate::output::counted;

/// A level's line names this many of the items that are out of reach.
const ITEMS_NAMED: usize = 8;

pub(super) struct Finding {
    pub(super) level: LevelId,
    pub(super) judgement: Judgement,
    pub(super) stranded: Vec<Stranded>,
}

impl Finding {
    pub(super) fn json(&self, game: &Game) -> Value {
        let (verdict, inputs, reason) = match &self.judgement.verdict {
            Verdict::Beatable(proof) => ("beatable", Some(&proof.inputs), None),
            Verdict::Impossible(reason) => ("impossible", None, Some(reason)),
            Verdict::Unknown(reason) => ("unknown", None, Some(reason)),
        };
        let stranded = self.stranded.iter();
        let unreachable: Value = stranded
            .map(|it| json!({ "object": it.object, "x": it.area.left, "y": it.area.top }))
            .collect();
        json!({
            "id": game[self.level].id,
            "verdict": verdict,
            "inputs": inputs,
            "reason": reason,
            "states": self.judgement.states,
            "unreachable": unreachable,
        })
    }

    pub(super) fn lines(&self, game: &Game) -> String {
        let verdict = match &self.judgement.verdict {
            Verdict::Beatable(proof) => {
                format!(
                    "beatable, in {:.1} s of play",
                    proof.ticks as f64 / f64::from(TICKS_PER_SECOND)
                )
            }
            Verdict::Impossible(reason) => format!("impossible: {reason}"),
            Verdict::Unknown(reason) => format!("unknown: {reason}"),
        };
        let mut lines = vec![format!("Level {}: {verdict}.", game[self.level].id)];
        let named = self.stranded.iter().take(ITEMS_NAMED);
        lines.extend(named.map(|it| format!("  out of reach: {} at {}", it.object, it.place)));
        if let Some(more @ 1..) = self.stranded.len().checked_sub(ITEMS_NAMED) {
            lines.push(format!("  out of reach: {}", counted(more, "more item")));
        }
        lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n")
    }
}
