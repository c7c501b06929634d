//! A report in words and as JSON.

use prover::{Verdict, place_name};
use serde_json::{Value, json};
use sim::Game;
use text::printable;

use crate::{Cause, Grade, HardPlace, Report};

/// A level's lines name this many of its hardest places.
pub(crate) const PLACES_NAMED: usize = 3;

impl Cause {
    /// Its name in JSON, and what it is called in a sentence.
    pub(crate) fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Jump => ("jump", "a jump"),
            Self::Landing => ("landing", "a narrow landing"),
            Self::Steering => ("steering", "tricky steering"),
            Self::Damage => ("damage", "a hit that is hard to avoid"),
            Self::Foe => ("enemy", "an enemy"),
            Self::SuddenFoe => ("suddenEnemy", "an enemy with little warning"),
            Self::CrampedFoe => ("crampedEnemy", "an enemy with little room to dodge"),
            Self::Group => ("group", "a group of enemies"),
            Self::Blocked => ("blocked", "no way on"),
        }
    }
}

impl Grade {
    /// What its figure means, in a word or two.
    pub fn in_words(&self) -> &'static str {
        match self.difficulty {
            ..1.0 => "hardly any challenge",
            ..3.0 => "easy",
            ..5.0 => "medium",
            ..7.0 => "hard",
            ..9.0 => "very hard",
            _ => "for experts",
        }
    }
}

impl HardPlace {
    pub(crate) fn percent(&self) -> String {
        format!("{:.0}%", (100.0 * self.share).max(1.0))
    }
}

pub(crate) fn ticks(count: u32) -> String {
    format!("{count} tick{}", if count == 1 { "" } else { "s" })
}

impl Report {
    pub fn json(&self, game: &Game) -> Value {
        let Grade { hardest, tight_jumps, .. } = self.grade.clone().unwrap_or_default();
        let pixels = |at: f64| at.round() as i64;
        let hardest = hardest.iter().map(|it| {
            // Rounded down, so that the shares never add up to more than 1.
            let share = (it.share * 1000.0 + 1e-6).floor() / 1000.0;
            json!({ "x": pixels(it.x), "y": pixels(it.y), "share": share, "cause": it.cause.words().0 })
        });
        let tight_jumps = tight_jumps
            .iter()
            .map(|it| json!({ "x": pixels(it.x), "y": pixels(it.y), "ticks": it.ticks }));
        let inputs = Some(&self.items.inputs).filter(|it| !it.is_empty());
        let mut items = json!({ "placed": self.items.placed, "collected": self.items.collected, "inputs": inputs });
        if self.is_from_whole_game {
            items["wholeGame"] = true.into();
        }
        let mut finding = self.finding.json(game);
        json!({
            "id": finding["id"].take(),
            "verdict": finding["verdict"].take(),
            "reason": finding["reason"].take(),
            "difficulty": self.grade.as_ref().map(|it| it.difficulty),
            "hardest": Value::from_iter(hardest),
            "tightJumps": Value::from_iter(tight_jumps),
            "traps": self.traps.json(),
            "items": items,
        })
    }

    /// The grade, if it is of a way through the level.
    pub fn played(&self) -> Option<&Grade> {
        self.grade.as_ref().filter(|it| it.failures.is_finite())
    }

    /// Its first line, without a full stop, and the reason why it has no grade.
    pub(crate) fn heading(&self, game: &Game) -> (String, Option<String>) {
        let (state, reason) = match (self.played(), &self.finding.judgement.verdict) {
            (Some(it), _) => {
                (format!("difficulty {:.1} of 10 ({})", it.difficulty, it.in_words()), None)
            }
            (None, Verdict::Impossible(reason)) => ("impossible".to_owned(), Some(reason.clone())),
            (None, Verdict::Unknown(reason)) => {
                ("not graded, since no way to win it was found".to_owned(), Some(reason.clone()))
            }
            (None, Verdict::Room | Verdict::Beatable(_)) => {
                let usual = "no way through this room was found";
                ("not graded".to_owned(), self.finding.remark(game).or(Some(usual.to_owned())))
            }
        };
        (format!("Level {}: {state}", game[self.finding.level].id), reason)
    }

    /// The places where the model player fails most, each with a sentence.
    pub fn hard_places(&self, game: &Game) -> Vec<([f64; 2], String)> {
        let Some(grade) = self.played() else { return Vec::new() };
        let place = |x, y| place_name(&game[self.finding.level].ground, [x, y]);
        let hardest = grade.hardest.iter().take(PLACES_NAMED).map(|it| {
            let (share, cause) = (it.percent(), it.cause.words().1);
            (
                [it.x, it.y],
                format!("{share} of the failures are at {}: {cause}.", place(it.x, it.y)),
            )
        });
        let tight = grade.tight_jumps.iter().map(|it| {
            let (place, window) = (place(it.x, it.y), ticks(it.ticks));
            ([it.x, it.y], format!("The jump at {place} works only within a window of {window}."))
        });
        hardest.chain(tight).collect()
    }

    pub fn lines(&self, game: &Game) -> String {
        let (heading, reason) = self.heading(game);
        let mut lines = Vec::from_iter(self.hard_places(game).into_iter().map(|(_, line)| line));
        lines.extend(self.traps.lines());
        lines.extend(self.line_of_items());
        let heading =
            reason.map_or(format!("{heading}."), |reason| format!("{heading}: {reason}."));
        lines.iter().fold(printable(&heading), |all, line| all + "\n  " + &printable(line))
    }

    pub fn line_of_items(&self) -> Option<String> {
        let (placed, collected) = (self.items.placed, self.items.collected);
        let count = match placed {
            _ if placed == 0 || self.items.inputs.is_empty() => return None,
            1 if collected == 1 => "its one item".to_owned(),
            _ if collected == 2 && placed == 2 => "both items".to_owned(),
            _ if collected == placed => format!("all {placed} items"),
            1 => "0 of 1 item".to_owned(),
            _ => format!("{collected} of {placed} items"),
        };
        let run =
            if self.is_from_whole_game { "The whole game's run" } else { "The best run found" };
        let beyond = match self.finding.unreachable.len() {
            0 => String::new(),
            1 => " 1 is out of reach.".to_owned(),
            more => format!(" {more} are out of reach."),
        };
        Some(format!("{run} collects {count}.{beyond}"))
    }
}

/// What the traps of all the levels come to, and how the grades are to be taken.
pub fn summary(reports: &[Report]) -> String {
    let traps = || reports.iter().flat_map(|it| &it.traps.traps);
    let (certain, fatal) =
        (traps().filter(|it| it.is_certain).count(), traps().filter(|it| it.is_fatal()).count());
    let counted = |count: usize, kind: &str| {
        (count > 0)
            .then(|| format!("{count} {}", kind.replace("(s)", if count == 1 { "" } else { "s" })))
    };
    let kinds = [
        counted(fatal, "trap(s) with no escape"),
        counted(certain - fatal, "trap(s) that only losing a life gets out of"),
        counted(traps().count() - certain, "possible trap(s)"),
    ];
    let found = match Vec::from_iter(kinds.into_iter().flatten()) {
        _ if reports.iter().all(|it| it.traps.places == 0) => "No trap was looked for.".to_owned(),
        none if none.is_empty() => {
            "No trap was found, which doesn't show that there is none.".to_owned()
        }
        some => format!("Found {}.", some.join(", and ")),
    };
    match reports.iter().any(|it| it.played().is_some()) {
        true => format!("{found} A difficulty is an estimate by a model player."),
        false => found,
    }
}
