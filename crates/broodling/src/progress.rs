//! The file that Continue and the player's own keys are kept in, one for each game.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use content::Source;
use serde::{Deserialize, Serialize};
use stage::Progress;

use crate::{builtin, files};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(default)]
    format: u32,
    /// For people who look in the folder.
    #[serde(default)]
    game: String,
    #[serde(flatten)]
    progress: Progress,
}

pub(crate) struct ProgressFile {
    path: PathBuf,
    game: String,
}

/// A game is played even where its progress can't be kept.
pub(crate) fn open(source: &Source, game_files: &[PathBuf]) -> (Option<ProgressFile>, Progress) {
    let game = match source {
        Source::Embedded { name, .. } => Some(format!("{}{name}", builtin::PREFIX)),
        _ => game_files.first().map(|main| main.display().to_string()),
    };
    let folders = directories::ProjectDirs::from("", "", "broodling");
    let file =
        folders.zip(game).map(|(folders, game)| ProgressFile::new(folders.data_local_dir(), &game));
    match file.as_ref().map(ProgressFile::load).transpose() {
        Ok(progress) => (file, progress.unwrap_or_default()),
        Err(error) => {
            warn(&error);
            (None, Progress::default())
        }
    }
}

pub(crate) fn warn(error: &anyhow::Error) {
    eprintln!("warning: progress isn't kept: {}", text::printable(&format!("{error:#}")));
}

impl ProgressFile {
    /// `game` is `builtin:NAME`, or the full path of the game's file.
    fn new(data_folder: &Path, game: &str) -> Self {
        // FNV-1a, since the name must be the same in every release.
        let hash = game.bytes().fold(0xCBF2_9CE4_8422_2325_u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3)
        });
        let path = data_folder.join("progress").join(format!("{hash:016x}.json"));
        Self { path, game: game.to_owned() }
    }

    /// A damaged file is set aside. After an error, don't save: that would lose what is there.
    fn load(&self) -> anyhow::Result<Progress> {
        let bytes = match std::fs::read(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Progress::default()),
            read => read.with_context(|| format!("can't read {}", self.path.display()))?,
        };
        let text = text::decode(&bytes).unwrap_or_default();
        let json: serde_json::Value = serde_json::from_str(&text).unwrap_or_default();
        if json["format"].as_u64().is_some_and(|format| format > FORMAT.into()) {
            bail!("{} is from a newer Broodling", self.path.display());
        }
        if let Ok(stored) = Stored::deserialize(json) {
            return Ok(stored.progress);
        }
        std::fs::rename(&self.path, self.path.with_extension("damaged")).with_context(|| {
            format!("{} is damaged, and can't be set aside", self.path.display())
        })?;
        Ok(Progress::default())
    }

    pub(crate) fn save(&self, progress: Progress) -> anyhow::Result<()> {
        let stored = Stored { format: FORMAT, game: self.game.clone(), progress };
        let write = || -> anyhow::Result<()> {
            let folder = self.path.parent().context("it has no folder")?;
            std::fs::create_dir_all(folder)?;
            let mut file = tempfile::NamedTempFile::new_in(folder)?;
            writeln!(file, "{}", serde_json::to_string_pretty(&stored)?)?;
            file.persist(&self.path)?;
            Ok(())
        };
        write().with_context(|| files::cant_write(&self.path))
    }
}

#[cfg(test)]
mod tests {
    use stage::ChosenKey;

    use super::*;

    const FROZEN: &str = r#"{"format": 1, "game": "builtin:a", "level": "caves",
        "keys": [{"player": 1, "control": "jump", "key": "w"}]}"#;

    fn holding(folder: &Path, text: &str) -> ProgressFile {
        std::fs::create_dir_all(folder.join("progress")).unwrap();
        std::fs::write(folder.join("progress/5f21ee14507ad83d.json"), text).unwrap();
        ProgressFile::new(folder, "builtin:a")
    }

    #[test]
    fn a_file_of_format_1_opens_whole_and_saves_the_same() {
        let folder = tempfile::tempdir().unwrap();
        let file = holding(folder.path(), &format!("\u{FEFF}{}", FROZEN.replace('\n', "\r\n")));
        let key = ChosenKey { player: 1, control: "jump".into(), key: "w".into() };
        let progress = Progress { level: Some("caves".into()), keys: vec![key] };
        assert_eq!(file.load().unwrap(), progress);
        file.save(progress).unwrap();
        let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
        assert_eq!(json(&std::fs::read_to_string(&file.path).unwrap()), json(FROZEN));
    }

    #[test]
    fn a_newer_file_is_left_alone_and_a_damaged_one_is_set_aside() {
        let folder = tempfile::tempdir().unwrap();
        let newer = holding(folder.path(), r#"{"format": 2, "level": []}"#);
        assert!(newer.load().unwrap_err().to_string().contains("newer") && newer.path.exists());
        let damaged = holding(folder.path(), &FROZEN[..30]);
        assert_eq!(damaged.load().unwrap(), Progress::default());
        assert_eq!(
            std::fs::read_to_string(damaged.path.with_extension("damaged")).unwrap(),
            FROZEN[..30]
        );
    }
}
