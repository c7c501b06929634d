//! Automatic duels on one core, and a step with its save in a very long game.

use std::fs::File;
use std::io::Write;
use std::time::{Duration, Instant};

use broodling_tame::{Playable, Session};
use cpu_time::ProcessTime;
use creature::{Campaign, Chance, Creature, CreatureSpec, Rules, auto_duels};
use saves::{Save, SaveFile};

const PAIRS: u64 = 1_000;
const DUELS_A_PAIR: u64 = 5_000;
const LOG_LINES: usize = 100_000;
const STEPS: usize = 60;

type Outcome = Result<(), Box<dyn std::error::Error>>;

fn main() -> Outcome {
    let rules = Rules::default();
    duels(&rules)?;
    steps(rules)
}

/// Level 1 has the longest fights, since later attacks outgrow health.
fn duels(rules: &Rules) -> Outcome {
    let dice = &mut Chance::new(1);
    let (start, mut attacks) = (ProcessTime::now(), 0);
    for _ in 0..PAIRS {
        let [first, second] =
            [(); 2].map(|()| [Creature::roll(CreatureSpec::default(), &[], rules, dice)]);
        attacks += auto_duels([&first, &second], DUELS_A_PAIR, rules, dice)?.attacks;
    }
    let count = (PAIRS * DUELS_A_PAIR) as f64;
    let rate = count / start.elapsed().as_secs_f64();
    println!(
        "duels: {rate:.0} a second of CPU time, at {:.1} attacks each",
        attacks as f64 / count
    );
    Ok(())
}

fn steps(rules: Rules) -> Outcome {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let path = folder.path().join("save.json");
    let mut campaign = Campaign::new(1, &rules);
    campaign.answer("Ada", &rules);
    campaign.answer("creature:1", &rules);
    let line =
        |number| format!("Day {}: Malix uses Ember! Fera takes 4 damage (9/21).", number / 9);
    campaign.log = (0..LOG_LINES).map(line).collect();
    SaveFile::open(&path)?.write(&Save::new(campaign))?;
    let bytes = std::fs::read(&path)?;

    let mut session = Session::open(&path, rules, 1)?;
    session.answer("yes");
    let (mut steps, mut bare_writes, mut cpu) = (Vec::new(), Vec::new(), Duration::ZERO);
    for _ in 0..STEPS {
        let menu = session.menu();
        let answer = if menu.offers("explore") { "explore" } else { &menu.choices[0].id };
        let (start, cpu_start) = (Instant::now(), ProcessTime::now());
        assert!(session.answer(answer).notices.is_empty(), "the save failed");
        steps.push(start.elapsed());
        cpu += cpu_start.elapsed();

        let start = Instant::now();
        let mut file = File::create(folder.path().join("bare"))?;
        file.write_all(&bytes)?;
        file.sync_all()?;
        bare_writes.push(start.elapsed());
    }
    steps.sort();
    bare_writes.sort();
    println!(
        "a step and its save at {LOG_LINES} log lines ({:.1} MB): median {:.1?}, slowest {:.1?}, \
         CPU {:.1?}; writing and syncing those bytes alone: median {:.1?}",
        bytes.len() as f64 / 1e6,
        steps[STEPS / 2],
        steps[STEPS - 1],
        cpu / STEPS as u32,
        bare_writes[STEPS / 2],
    );
    Ok(())
}
