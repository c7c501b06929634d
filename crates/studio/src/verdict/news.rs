//! What the page is told as a game is judged.

use playtester::Report;
use prover::{Finding, GameJudgement, Region, Trap, Verdict};
use serde::Serialize;
use sim::Game;

/// So many items that are out of reach are told of.
const MOST_ITEMS: usize = 200;

type Point = [f64; 2];

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) enum VerdictNews {
    Level(LevelVerdict),
    Playtest(LevelPlaytest),
    /// The place of any level in the list, and how it stands.
    Badge(usize, Standing),
    Game(GameVerdict),
}

#[derive(Serialize, Clone, Copy)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) enum Standing {
    Beatable,
    Impossible,
    Unknown,
    Room,
    /// It has no win by itself, but the whole game's run completes it.
    WonInGame,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LevelVerdict {
    standing: Standing,
    sentence: String,
    /// The proof.
    inputs: Option<String>,
    /// For each player.
    routes: Vec<Vec<Point>>,
    /// Without a win, where a player may get to: each box's left, top, right and bottom.
    reached: Vec<[f64; 4]>,
    remarks: Vec<Remark>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LevelPlaytest {
    /// From 0 to 10, and what that is in words.
    difficulty: Option<(f64, &'static str)>,
    remarks: Vec<Remark>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct GameVerdict {
    standing: Standing,
    sentence: String,
    inputs: Option<String>,
    /// The level and the place in it that the sentence names.
    end: Option<(usize, Point)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Remark {
    kind: RemarkKind,
    sentence: String,
    at: Option<Point>,
    /// A run that shows it.
    inputs: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
enum RemarkKind {
    End,
    Trap,
    PossibleTrap,
    HardPlace,
    OutOfReach,
    Items,
}

impl VerdictNews {
    pub(super) fn level(finding: &Finding, game: &Game) -> Self {
        let (judgement, is_stuck) = (&finding.judgement, finding.needs.is_none());
        let own = match (&judgement.verdict, is_stuck) {
            (Verdict::Impossible(_), false) => {
                "impossible by itself, but won in the whole game".into()
            }
            (Verdict::Unknown(_), false) => "unknown by itself".into(),
            (verdict, _) => verdict.to_string(),
        };
        let remark = finding.remark(game).map_or(String::new(), |remark| format!("; {remark}"));
        let subject = match judgement.verdict {
            Verdict::Unknown(_) => "The verdict",
            _ => "This level",
        };
        let end = judgement.end.filter(|_| is_stuck).map(|at| {
            let place = prover::place_name(&game[finding.level].ground, at);
            Remark::at(RemarkKind::End, at, format!("The way ends at {place}."))
        });
        let items = finding.unreachable.iter().take(MOST_ITEMS).map(|item| {
            let Region { left, top, right, bottom } = item.area;
            let sentence = format!("The {} at {} is out of reach.", item.object, item.place);
            Remark::at(
                RemarkKind::OutOfReach,
                [left.midpoint(right), top.midpoint(bottom)],
                sentence,
            )
        });
        let reached = judgement.reached.iter().filter(|_| is_stuck);
        Self::Level(LevelVerdict {
            standing: Standing::of_level(finding),
            sentence: format!("{subject} is {own}{remark}."),
            inputs: inputs_of(&judgement.verdict),
            routes: finding.proof().map_or(Vec::new(), |proof| proof.routes.clone()),
            reached: reached.map(|it| [it.left, it.top, it.right, it.bottom]).collect(),
            remarks: end.into_iter().chain(items).collect(),
        })
    }

    pub(super) fn playtest(report: &Report, game: &Game) -> Self {
        let hard = report.hard_places(game).into_iter();
        let hard = hard.map(|(at, sentence)| Remark::at(RemarkKind::HardPlace, at, sentence));
        let items = report.line_of_items().map(|sentence| {
            let inputs = Some(report.items.inputs.clone());
            Remark { kind: RemarkKind::Items, sentence, at: None, inputs }
        });
        Self::Playtest(LevelPlaytest {
            difficulty: report.played().map(|grade| (grade.difficulty, grade.in_words())),
            remarks: report
                .traps
                .traps
                .iter()
                .map(Remark::of_trap)
                .chain(hard)
                .chain(items)
                .collect(),
        })
    }

    pub(super) fn badge(finding: &Finding) -> Self {
        Self::Badge(finding.level.index(), Standing::of_level(finding))
    }

    pub(super) fn game(whole: &GameJudgement) -> Self {
        Self::Game(GameVerdict {
            standing: Standing::of(&whole.verdict),
            sentence: whole.line(),
            inputs: inputs_of(&whole.verdict),
            end: whole.end.map(|(level, at)| (level.index(), at)),
        })
    }
}

impl Standing {
    fn of(verdict: &Verdict) -> Self {
        match verdict {
            Verdict::Beatable(_) => Self::Beatable,
            Verdict::Impossible(_) => Self::Impossible,
            Verdict::Unknown(_) => Self::Unknown,
            Verdict::Room => Self::Room,
        }
    }

    fn of_level(finding: &Finding) -> Self {
        if finding.needs.is_some() { Self::WonInGame } else { Self::of(&finding.judgement.verdict) }
    }
}

impl Remark {
    fn at(kind: RemarkKind, at: Point, sentence: String) -> Self {
        Self { kind, sentence, at: Some(at), inputs: None }
    }

    fn of_trap(trap: &Trap) -> Self {
        let kind = if trap.is_certain { RemarkKind::Trap } else { RemarkKind::PossibleTrap };
        let sentence = trap.lines().iter().map(|line| line.trim()).collect::<Vec<_>>().join(" ");
        Self { inputs: Some(trap.inputs.clone()), ..Self::at(kind, trap.centre, sentence) }
    }
}

fn inputs_of(verdict: &Verdict) -> Option<String> {
    if let Verdict::Beatable(proof) = verdict { Some(proof.inputs.clone()) } else { None }
}
