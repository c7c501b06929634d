//! All that a playtest finds out about a level.

use std::collections::{BTreeMap, BTreeSet};

use prover::{Finding, GameJudgement, Items, Proof, Prover, TrapSearch, Verdict, items_of, pause};
use sim::game::{LevelId, PlacementId};
use sim::{Happening, Start};

use crate::{Grade, grade, grade_along};

pub struct Report {
    pub finding: Finding,
    /// `None` if no way through it is known, and it isn't known to have none.
    pub grade: Option<Grade>,
    pub traps: TrapSearch,
    /// Without a way through it, the inputs are empty.
    pub items: Items,
    /// The grade and the items are those of the whole game's run, since it has no win of its own.
    pub is_from_whole_game: bool,
}

/// Playtests a level by itself. `earlier` is an inputs text to try first.
pub async fn playtest(prover: &Prover, level: LevelId, earlier: Option<&str>) -> Report {
    playtest_examined(prover, prover.examine(level, earlier).await).await
}

/// The same for a level whose verdict is already known.
pub async fn playtest_examined(prover: &Prover, finding: Finding) -> Report {
    let level = finding.level;
    let (grade, items) = match &finding.judgement.verdict {
        Verdict::Beatable(proof) => {
            (Some(grade(prover, level, proof).await), prover.collect(level, proof).await)
        }
        verdict => {
            let world = prover.world(&Start { level: Some(level), ..Start::default() });
            let items =
                Items { placed: items_of(&world).len(), collected: 0, inputs: String::new() };
            let grade = match verdict {
                Verdict::Impossible(_) => Some(Grade::impossible(finding.judgement.end)),
                Verdict::Room => grade_across(prover, level).await,
                Verdict::Beatable(_) | Verdict::Unknown(_) => None,
            };
            (grade, items)
        }
    };
    let traps = prover.traps(level, finding.proof()).await;
    Report { finding, grade, traps, items, is_from_whole_game: false }
}

/// It stands unless the whole game's run comes through the room.
async fn grade_across(prover: &Prover, room: LevelId) -> Option<Grade> {
    grade_along(prover, &[room], &prover.way_across(room).await?).await.remove(&room)
}

/// Judges the whole game, and adds to the reports of all its levels what only a run through it shows.
pub async fn playtest_game(prover: &Prover, reports: Vec<Report>) -> (Vec<Report>, GameJudgement) {
    let (mut findings, (mut traps, rest)): (Vec<_>, (Vec<_>, Vec<_>)) =
        reports.into_iter().map(|it| (it.finding, (it.traps, (it.grade, it.items)))).unzip();
    let game = prover.judge_game(&mut findings, None).await;
    if let Verdict::Beatable(run) = &game.verdict {
        prover.traps_across(run, &mut traps).await;
    }
    let report = |((finding, traps), (grade, items))| Report {
        finding,
        grade,
        traps,
        items,
        is_from_whole_game: false,
    };
    let mut reports: Vec<Report> = findings.into_iter().zip(traps).zip(rest).map(report).collect();
    if let Verdict::Beatable(run) = &game.verdict {
        fill_in_from(prover, run, &mut reports).await;
    }
    (reports, game)
}

/// For the levels that have no win of their own.
async fn fill_in_from(prover: &Prover, run: &Proof, reports: &mut [Report]) {
    let unproved = reports.iter().filter(|it| it.finding.proof().is_none());
    let levels = Vec::from_iter(unproved.map(|it| it.finding.level));
    if levels.is_empty() {
        return;
    }
    let mut grades = grade_along(prover, &levels, run).await;
    let taken = items_taken(prover, run).await;
    for report in reports {
        if let Some(grade) = grades.remove(&report.finding.level) {
            (report.grade, report.is_from_whole_game) = (Some(grade), true);
            let collected = taken.get(&report.finding.level).map_or(0, BTreeSet::len);
            report.items.collected = collected.min(report.items.placed);
            report.items.inputs.clone_from(&run.inputs);
        }
    }
}

async fn items_taken(prover: &Prover, run: &Proof) -> BTreeMap<LevelId, BTreeSet<PlacementId>> {
    let (mut world, mut taken) = (prover.world(&run.start), BTreeMap::<_, BTreeSet<_>>::new());
    let mut present = items_of(&world);
    for commands in run.commands.chunks(4096) {
        for command in commands {
            if world.step(*command).is_ok_and(|events| !events.is_empty()) {
                let now = items_of(&world);
                if world.events().iter().all(|it| it.what != Happening::LevelEntered) {
                    taken.entry(world.level()).or_default().extend(present.difference(&now));
                }
                present = now;
            }
        }
        pause().await;
    }
    taken
}
