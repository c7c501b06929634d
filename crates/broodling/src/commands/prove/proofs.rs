//! The folder in which `--proofs` keeps winning inputs.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use prover::{Prover, Verdict};
use sim::Game;

use super::Finding;
use crate::files::cant_write;

/// No level's file has two dots in its name.
const WHOLE_GAME: &str = "whole.game.inputs";
const LONGEST_NAME: usize = 120;

pub(super) struct ProofFolder(PathBuf);

/// A level's id can be any text, so all but plain characters are written as `%` and their bytes.
fn file_name(id: &str) -> String {
    let escape = |letter: char| match letter {
        '_' | '-' => letter.to_string(),
        _ if letter.is_alphanumeric() => letter.to_string(),
        _ => letter.to_string().bytes().map(|byte| format!("%{byte:02X}")).collect(),
    };
    let mut name: String = id.chars().map(escape).collect();
    if name.len() > LONGEST_NAME {
        let digest =
            id.bytes().fold(0u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
        name = format!("{}~{digest:08x}", &name[..name.floor_char_boundary(LONGEST_NAME)]);
    }
    name + ".inputs"
}

impl ProofFolder {
    pub(super) fn open(path: &Path) -> Result<Self> {
        std::fs::create_dir_all(path)
            .with_context(|| format!("can't make the folder {}", path.display()))?;
        Ok(Self(path.to_owned()))
    }

    /// A file that can't be read is no worse than none: the level is searched again.
    fn read(&self, name: &str) -> Option<String> {
        text::decode(&content::read_limited(&self.0.join(name)).ok()?).ok()
    }

    fn write(&self, name: &str, inputs: &str) -> Result<()> {
        let path = self.0.join(name);
        if self.read(name).as_deref() == Some(inputs) {
            return Ok(());
        }
        std::fs::write(&path, inputs).with_context(|| cant_write(&path))
    }

    pub(super) fn earlier(&self, id: &str) -> Option<String> {
        self.read(&file_name(id))
    }

    pub(super) fn keep_levels(&self, game: &Game, findings: &[Finding]) -> Result<()> {
        for finding in findings {
            if let Verdict::Beatable(proof) = &finding.judgement.verdict {
                self.write(&file_name(&game[finding.level].id), &proof.inputs)?;
            }
        }
        Ok(())
    }

    pub(super) fn keep_whole_game(&self, prover: &Prover) -> Result<()> {
        match prover.play_through(self.read(WHOLE_GAME).as_deref()) {
            Some(proof) => self.write(WHOLE_GAME, &proof.inputs)?,
            None => eprintln!(
                "note: no single run through all the levels was found, so {WHOLE_GAME} isn't written"
            ),
        }
        Ok(())
    }
}
