//! The simulation beside its peers.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::plot::{self, Series};
use crate::shell::command;
use crate::tools;

const CROWD: u32 = 10_000;
const SIZES: [u32; 4] = [100, 1_000, CROWD, 100_000];
const PEERS: [(&str, &str); 3] =
    [("phaser", "Phaser Arcade"), ("rapier", "rapier2d"), ("limit", "hand-written loop")];
/// Quick runs are repeated and the best counts, since a busy machine only ever adds time.
const ROUNDS: usize = 3;

struct Figures(Value);

impl Figures {
    fn of(command: &mut Command, rounds: usize) -> Result<Self> {
        let mut once = || -> Result<Self> {
            let output = command
                .stderr(Stdio::inherit())
                .output()
                .with_context(|| format!("can't start {command:?}"))?;
            ensure!(output.status.success(), "{command:?} failed ({})", output.status);
            Ok(Self(serde_json::from_slice(&output.stdout)?))
        };
        let runs = (0..rounds).map(|_| once()).collect::<Result<Vec<_>>>()?;
        runs.into_iter().min_by(|a, b| a.micros().total_cmp(&b.micros())).context("no runs")
    }

    fn get(&self, key: &str) -> f64 {
        self.0[key].as_f64().unwrap_or(f64::NAN)
    }

    fn micros(&self) -> f64 {
        self.get("usPerStep")
    }
}

fn ours(workload: &str) -> Result<Figures> {
    let bench = "cargo bench --quiet --locked --package broodling-sim --bench speed --";
    Figures::of(&mut command(&format!("{bench} {workload}")), ROUNDS)
}

pub(super) fn run(peers: Option<&Path>) -> Result<()> {
    let crowds =
        SIZES.into_iter().map(|size| ours(&format!("crowd {size}"))).collect::<Result<Vec<_>>>()?;
    let [.., crowd, huge] = &crowds[..] else { unreachable!("there are four sizes") };
    let points = SIZES.into_iter().zip(&crowds).map(|(size, figures)| (size, figures.micros()));
    let mut series = vec![Series { name: "Broodling", points: points.collect() }];
    println!(
        "\nA tick of {CROWD} walkers: {:.0} µs, {} overlaps in all",
        crowd.micros(),
        crowd.get("overlaps")
    );
    let moods = ours(&format!("moods {CROWD}"))?.micros();
    for (peer, name) in PEERS {
        let Some(folder) = peers else { break };
        let is_quick = peer == "limit";
        let mut points = Vec::new();
        for size in SIZES.into_iter().filter(|size| is_quick || *size <= CROWD) {
            let mut run = Command::new("bash");
            run.arg(folder.join("run")).args([peer, &size.to_string()]);
            let theirs = Figures::of(&mut run, if is_quick { ROUNDS } else { 1 })?;
            if size == CROWD {
                let (cost, overlaps) = (
                    theirs.micros() / crowd.micros(),
                    crowd.get("overlaps") / theirs.get("overlaps"),
                );
                println!(
                    "  {name}: {:.0} µs, {cost:.2}× our cost; we find {overlaps:.3}× its overlaps",
                    theirs.micros()
                );
                println!(
                    "    With a state and an expression each, we cost {:.2}× that",
                    moods / theirs.micros()
                );
            }
            points.push((size, theirs.micros()));
        }
        series.push(Series { name, points });
    }
    let (growth, megabytes) = (huge.micros() / crowd.micros(), huge.get("residentMb"));
    println!(
        "Ten times the walkers: {:.0} µs, {growth:.1}× the cost, in {megabytes:.0} MB",
        huge.micros()
    );

    let brawl = ours(&format!("brawl {CROWD}"))?.micros();
    println!("The crowd in a brawl: {brawl:.0} µs, {:.1}× the cost", brawl / crowd.micros());

    println!(
        "The crowd with states and expressions: {moods:.0} µs, {:.1}× the cost",
        moods / crowd.micros()
    );
    let seekers = ours(&format!("seekers {CROWD}"))?.micros();
    let growth = seekers / ours(&format!("seekers {}", CROWD / 10))?.micros();
    println!("The crowd seeking its nearest: {seekers:.0} µs, {growth:.1}× a tenth of it");

    for (workload, what) in [("heap", "walkers and coins"), ("crates", "falling crates")] {
        let heap = ours(&format!("{workload} {CROWD}"))?.micros();
        let growth = heap / ours(&format!("{workload} {}", CROWD / 10))?.micros();
        println!(
            "A heap of {CROWD} {what}: {heap:.0} µs, {growth:.1}× a tenth of it (100× if pairs cost)"
        );
    }
    let usual = ours("usual")?;
    println!(
        "Copy, step and hash a level of {} objects: {:.2} µs",
        usual.get("objects"),
        usual.micros()
    );

    let picture = tools::target().join("crowd.svg");
    std::fs::write(&picture, plot::svg(&series))?;
    println!("Cost against crowd size: {}", picture.display());
    Ok(())
}
