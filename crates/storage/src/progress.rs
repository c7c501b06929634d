//! The file that Continue and the player's own keys are kept in, one for each game.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use host::{ProgressRecord, StorageError};

use crate::cant;

pub struct ProgressFile {
    path: PathBuf,
    game: String,
}

impl ProgressFile {
    /// `game` is `builtin:NAME`, or the full path of the game's file. `None` without a home folder.
    pub fn in_data_folder(game: &str) -> Option<Self> {
        let folders = directories::ProjectDirs::from("", "", "broodling")?;
        Some(Self::new(folders.data_local_dir(), game))
    }

    fn new(data_folder: &Path, game: &str) -> Self {
        // FNV-1a, since the name must be the same in every release.
        let hash = game.bytes().fold(0xCBF2_9CE4_8422_2325_u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3)
        });
        let path = data_folder.join("progress").join(format!("{hash:016x}.json"));
        Self { path, game: game.to_owned() }
    }

    pub(crate) fn name(&self) -> String {
        self.path.display().to_string()
    }

    /// Bytes that are not text are given as an empty text, which the host takes for damage.
    pub(crate) fn read(&self) -> Result<Option<String>, StorageError> {
        match std::fs::read(&self.path) {
            Ok(bytes) => Ok(Some(encoding::decode(&bytes).unwrap_or_default())),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(cant("read", &self.path, cause)),
        }
    }

    pub(crate) fn write(&self, record: ProgressRecord) -> Result<(), StorageError> {
        let write = || -> io::Result<()> {
            self.path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
            let json = serde_json::to_string_pretty(&record.naming(&self.game))? + "\n";
            atomic_file::write(&self.path, json.as_bytes())
        };
        write().map_err(|cause| cant("write", &self.path, cause))
    }

    pub(crate) fn set_aside(&self) -> Result<(), StorageError> {
        std::fs::rename(&self.path, self.path.with_extension("damaged"))
            .map_err(|cause| cant("set aside the damaged", &self.path, cause))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use host::{Host, Unstored};
    use stage::{Device, Options, Stroke};

    use super::*;
    use crate::FileStorage;

    const FILE: &str = "progress/5f21ee14507ad83d.json";
    const FROZEN: &str = r#"{"format": 1, "game": "builtin:a", "level": "caves",
        "keys": [{"player": 1, "control": "jump", "key": "w"}]}"#;
    const GAME: &str = "{ levels: [{ rows: ['@F', '##'] }, { id: 'caves', rows: ['@', '#'] }] }";

    /// Plays on to the second level with these bytes stored.
    fn play(folder: &Path, stored: &[u8]) -> Result<(), Unstored> {
        std::fs::create_dir_all(folder.join("progress")).unwrap();
        std::fs::write(folder.join(FILE), stored).unwrap();
        let progress = Some(ProgressFile::new(folder, "builtin:a"));
        let mut storage = FileStorage { progress, ..FileStorage::default() };
        let options = Options { skips_title: true, ..Options::default() };
        let mut host = Host::new(Arc::new(content::from_json(GAME).unwrap()), options);
        let loaded = host.load_progress(&mut storage);
        host.stage_mut().key(Device::Keyboard, "right", Stroke::Press);
        (0..30).for_each(|_| host.stage_mut().tick());
        assert_eq!(host.close(&mut storage), []);
        loaded
    }

    #[test]
    fn a_file_of_format_1_opens_whole_and_saves_the_same() {
        let folder = tempfile::tempdir().unwrap();
        let from_windows = format!("\u{FEFF}{}", FROZEN.replace('\n', "\r\n"));
        play(folder.path(), from_windows.as_bytes()).unwrap();
        let frozen: serde_json::Value = FROZEN.parse().unwrap();
        let written = std::fs::read_to_string(folder.path().join(FILE)).unwrap();
        assert_eq!(written, format!("{frozen:#}\n"));
    }

    #[test]
    fn a_newer_file_is_left_alone_and_a_damaged_one_is_set_aside() {
        let folder = tempfile::tempdir().unwrap();
        let (file, newer) = (folder.path().join(FILE), br#"{"format": 2, "level": []}"#);
        let complaint = play(folder.path(), newer).unwrap_err().to_string();
        assert!(complaint.contains("newer") && complaint.contains("5f21ee14507ad83d.json"));
        assert_eq!(std::fs::read(&file).unwrap(), newer);
        for damaged in [&FROZEN.as_bytes()[..30], b"\xFF\xFE\x00"] {
            play(folder.path(), damaged).unwrap();
            assert_eq!(std::fs::read(file.with_extension("damaged")).unwrap(), damaged);
            assert!(std::fs::read_to_string(&file).unwrap().contains("caves"));
        }
    }
}
