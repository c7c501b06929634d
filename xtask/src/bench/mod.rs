//! The benchmarks, each beside its peers where those are at hand.

mod build;
mod cpu_time;
mod load;
mod plot;
mod pound;
mod simulation;

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::shell::{self, command, root};
use crate::{pages, tools};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// What to measure [default: all but the build]
    parts: Vec<Part>,
    /// Measure this binary's pound and studio, and build none
    #[arg(long)]
    binary: Option<PathBuf>,
    /// The folder whose `run` script starts the peers [default: ../shared/peers, if it is there]
    #[arg(long)]
    peers: Option<PathBuf>,
    /// The commit whose build is timed beside this tree's
    #[arg(long, value_name = "REV", required_if_eq("parts", "build"))]
    against: Option<String>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    /// Crowds, a heap and a usual level, beside Phaser, rapier2d and a hand-written loop
    Simulation,
    /// The pound's API, beside Express
    Pound,
    /// Painting, playing and judging in the studio, beside an idle page
    Studio,
    /// Loading, maps, proofs, play, rooms and duels, which have no peer
    Rest,
    /// Clean release builds of this tree and of another commit, which take many minutes
    Build,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let wants_build = args.parts.contains(&Part::Build);
    ensure!(wants_build || args.against.is_none(), "--against is for `bench build`");
    let wants = |part| args.parts.is_empty() || args.parts.contains(&part);
    let usual_peers = Some(root().join("../shared/peers")).filter(|folder| folder.exists());
    let peers = args.peers.clone().or(usual_peers);
    if wants(Part::Simulation) {
        simulation::run(peers.as_deref())?;
    }
    if args.binary.is_none() && (wants(Part::Pound) || wants(Part::Studio)) {
        shell::run(&mut command("cargo build --locked --release"))?;
    }
    let binary = args.binary.clone().unwrap_or(tools::target().join("release/broodling"));
    if wants(Part::Pound) {
        pound::run(&binary, peers.as_deref())?;
    }
    if wants(Part::Studio) {
        pages::bench(&binary)?;
    }
    if wants(Part::Rest) {
        shell::run(&mut command(
            "cargo bench --locked --workspace --exclude broodling-sim --bench *",
        ))?;
    }
    args.against.as_deref().map_or(Ok(()), build::run)
}
