//! Judging, which the worker's instance does in slices that an edit can cut short.

mod news;

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use editor::{Editor, Result};
use prover::{DEFAULT_BUDGET, Finding, Job, Judgement, Prover, UnreachableItem, Verdict, pause};
use serde::{Deserialize, Serialize};
use sim::game::LevelId;

use self::news::VerdictNews;
use crate::Studio;
use crate::calls::Calls;
use crate::game_files::attached_files;

/// A level gets so many slices to be won afresh, before its last proof is tried. A fresh proof is
/// the one that `check` and `playtest` would show, and has no jump over a gap that is now gone.
const FRESH_SLICES: usize = 3;

#[derive(Default)]
pub(crate) struct Judging {
    work: Option<Rc<Work>>,
    job: Option<Job<'static, ()>>,
    /// Outlives the editions.
    proofs: Rc<RefCell<LastProofs>>,
}

#[derive(Default)]
struct LastProofs {
    /// By their level's id.
    of_levels: HashMap<String, String>,
    /// The ids of those that were not won afresh in time, and so are not tried afresh again.
    slow_levels: HashSet<String>,
    of_game: Option<String>,
}

/// The judging of one edition, which goes on from where it was when another level is opened.
struct Work {
    prover: Prover,
    known: RefCell<HashMap<LevelId, (Judgement, Vec<UnreachableItem>)>>,
    proofs: Rc<RefCell<LastProofs>>,
    news: RefCell<Vec<VerdictNews>>,
}

pub(crate) fn add_calls(calls: &mut Calls) {
    calls.bytes("judge", judge);
    calls.json("judgeOn", judge_on);
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct GameToJudge {
    name: String,
    /// Each path, and how many of the attached bytes are its own.
    files: Vec<(String, usize)>,
    /// The place of the level to begin with. The rest of the game follows.
    level: usize,
}

fn judge(Studio { judging, .. }: &mut Studio, asked: GameToJudge, bytes: &[u8]) -> Result<Vec<u8>> {
    judging.job = None;
    let mut editor = Editor::new(&asked.name, attached_files(&asked.files, bytes)?);
    editor.reading();
    let edition = editor.edition()?;
    let level = edition.level(asked.level)?;
    let work = judging.work.take().filter(|it| *it.prover.game() == edition.game);
    let work = work.unwrap_or_else(|| {
        let prover = Prover::new(Arc::clone(&edition.game), DEFAULT_BUDGET);
        let (known, news) = Default::default();
        Rc::new(Work { prover, known, proofs: judging.proofs.clone(), news })
    });
    judging.work = Some(work.clone());
    judging.job = Some(Job::new(async move { work.run(level).await }));
    Ok(Vec::new())
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct JudgingSlice {
    news: Vec<VerdictNews>,
    is_done: bool,
}

fn judge_on(Studio { judging, .. }: &mut Studio, (): ()) -> Result<JudgingSlice> {
    judging.job.take_if(|job| job.slice().is_some());
    let news = judging.work.as_ref().map(|work| work.news.take()).unwrap_or_default();
    Ok(JudgingSlice { news, is_done: judging.job.is_none() })
}

impl Work {
    async fn run(&self, level: LevelId) {
        let (prover, game) = (&self.prover, self.prover.game());
        let finding = self.examine(level, FRESH_SLICES).await;
        self.tell(VerdictNews::level(&finding, game)).await;
        if matches!(finding.judgement.verdict, Verdict::Beatable(_) | Verdict::Room) {
            let report = playtester::playtest_examined(prover, finding).await;
            self.tell(VerdictNews::playtest(&report, game)).await;
        }
        let mut findings = Vec::new();
        for other in (0..game.levels.len()).map(LevelId::new) {
            let finding = self.examine(other, 0).await;
            self.tell(VerdictNews::badge(&finding)).await;
            findings.push(finding);
        }
        let earlier = self.proofs.borrow().of_game.clone();
        let whole = prover.judge_game(&mut findings, earlier.as_deref()).await;
        if let Verdict::Beatable(proof) = &whole.verdict {
            self.proofs.borrow_mut().of_game = Some(proof.inputs.clone());
        }
        // The whole game's run has more to say of a level that has no win of its own.
        for finding in findings.iter().filter(|it| it.remark(game).is_some()) {
            let is_shown = finding.level == level;
            self.news.borrow_mut().extend(is_shown.then(|| VerdictNews::level(finding, game)));
            self.tell(VerdictNews::badge(finding)).await;
        }
        self.tell(VerdictNews::game(&whole)).await;
    }

    async fn examine(&self, level: LevelId, fresh_slices: usize) -> Finding {
        if let Some((judgement, unreachable)) = self.known.borrow().get(&level).cloned() {
            return Finding { level, judgement, unreachable, needs: None, is_out_of_reach: false };
        }
        let id = &self.prover.game()[level].id;
        let earlier = self.proofs.borrow().of_levels.get(id).cloned();
        let mut fresh = Job::new(self.prover.examine(level, None));
        let is_worth_it = earlier.is_some() && !self.proofs.borrow().slow_levels.contains(id);
        let tries = if is_worth_it { fresh_slices } else { 0 };
        let found = (0..tries).find_map(|_| fresh.slice());
        if tries > 0 && found.is_none() {
            self.proofs.borrow_mut().slow_levels.insert(id.clone());
        }
        let finding = match found {
            Some(finding) => finding,
            None => self.prover.examine(level, earlier.as_deref()).await,
        };
        let proof = finding.proof().map(|proof| (id.clone(), proof.inputs.clone()));
        self.proofs.borrow_mut().of_levels.extend(proof);
        let known = (finding.judgement.clone(), finding.unreachable.clone());
        self.known.borrow_mut().insert(level, known);
        finding
    }

    /// Ends the slice, so that the page hears at once.
    async fn tell(&self, news: VerdictNews) {
        self.news.borrow_mut().push(news);
        pause().await;
    }
}
