//! The benchmarks, each beside its peers where those are at hand.

mod load;
mod pound;

use std::path::PathBuf;

use anyhow::Result;

use crate::shell::{self, command, root};
use crate::tools;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Measure this binary, and build none
    #[arg(long)]
    binary: Option<PathBuf>,
    /// The folder whose `run` script starts the peers [default: ../shared/peers, if it is there]
    #[arg(long)]
    peers: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let binary = match args.binary {
        Some(binary) => binary,
        None => {
            shell::run(&mut command("cargo build --locked --release"))?;
            tools::target().join("release/broodling")
        }
    };
    let usual_peers = Some(root().join("../shared/peers")).filter(|folder| folder.exists());
    let peers = args.peers.or(usual_peers);
    pound::run(&binary, peers.as_deref())
}
