//! The file that a game's progress is kept in.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use host::StorageError;

use crate::background::BackgroundWriter;
use crate::cant;

pub struct ProgressFile {
    path: PathBuf,
    /// Where a game with an id had its progress before it had that. It is only read.
    earlier: Option<PathBuf>,
    origin: String,
    writer: BackgroundWriter,
}

impl ProgressFile {
    /// `origin` is `builtin:NAME`, or the full path of the game's file. `None` without a home folder.
    pub fn in_data_folder(origin: &str, id: Option<&str>) -> Option<Self> {
        let folders = directories::ProjectDirs::from("", "", "broodling")?;
        Some(Self::in_folder(folders.data_local_dir(), origin, id))
    }

    pub fn in_folder(data_folder: &Path, origin: &str, id: Option<&str>) -> Self {
        let path_for = |name: &str| {
            data_folder.join("progress").join(format!("{:016x}.json", host::lasting_hash(name)))
        };
        let (path, earlier) = match id {
            Some(id) => (path_for(&format!("id:{id}")), Some(path_for(origin))),
            None => (path_for(origin), None),
        };
        let file = path.clone();
        let writer = BackgroundWriter::new(move |text| {
            let made = file.parent().map_or(Ok(()), std::fs::create_dir_all);
            made.and_then(|()| atomic_file::write(&file, format!("{text}\n").as_bytes()))
                .map_err(|cause| cant("write", &file, cause))
        });
        Self { path, earlier, origin: origin.to_owned(), writer }
    }

    pub(crate) fn name(&self) -> String {
        self.source().display().to_string()
    }

    pub(crate) fn game_name(&self) -> &str {
        &self.origin
    }

    /// Bytes that are not text are given as an empty text, which the host takes for damage.
    pub(crate) fn read(&self) -> Result<Option<String>, StorageError> {
        if let Some(text) = self.writer.unwritten() {
            return Ok(Some(text));
        }
        let source = self.source();
        match std::fs::read(source) {
            Ok(bytes) => Ok(Some(encoding::decode(&bytes).unwrap_or_default().trim_end().into())),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(cant("read", source, cause)),
        }
    }

    pub(crate) fn write(&mut self, text: &str) {
        self.writer.write(text);
    }

    pub(crate) fn write_outcome(&self) -> Option<Result<(), StorageError>> {
        self.writer.outcome()
    }

    pub(crate) fn finish_writing(&mut self) -> Result<(), StorageError> {
        self.writer.finish()
    }

    pub(crate) fn set_aside(&self) -> Result<(), StorageError> {
        let source = self.source();
        std::fs::rename(source, source.with_extension("damaged"))
            .map_err(|cause| cant("set aside the damaged", source, cause))
    }

    fn source(&self) -> &Path {
        let earlier = self.earlier.as_ref().filter(|it| !self.path.exists() && it.exists());
        earlier.unwrap_or(&self.path)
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
    const FILE_BY_ID: &str = "progress/1b2c79f11a93426d.json";
    const GAME: &str = include_str!("../../host/tests/fixtures/keepsake.json");
    const FORMAT_1: &str = include_str!("../../host/tests/fixtures/progress-format-1.json");
    const FORMAT_2: &str = include_str!("../../host/tests/fixtures/progress-format-2.json");

    fn holding(stored: &[u8]) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir_all(folder.path().join("progress")).unwrap();
        std::fs::write(folder.path().join(FILE), stored).unwrap();
        folder
    }

    /// Chooses the title's chosen item, and plays to the cave or else to its bench. Gives the coins.
    fn play(folder: &Path, id: Option<&str>) -> Result<String, Unstored> {
        let progress = Some(ProgressFile::in_folder(folder, "builtin:a", id));
        let mut storage = FileStorage { progress, ..FileStorage::default() };
        let game = Arc::new(content::from_json(GAME).unwrap());
        let mut host = Host::new(game.clone(), Options::default());
        let loaded = host.load_progress(&mut storage);
        let key = if host.stage().progress().level.is_some() { "g" } else { "right" };
        for key in ["enter", key] {
            host.stage_mut().key(Device::Keyboard, key, Stroke::Press);
        }
        (0..90).for_each(|_| host.stage_mut().tick());
        assert_eq!(host.close(&mut storage), []);
        let coins = game.variable_by_full_name("coins").unwrap();
        loaded.map(|()| host.stage().world().variables()[coins.index()].to_string())
    }

    #[test]
    fn a_file_of_either_format_opens_even_as_windows_saves_it() {
        for (frozen, coins) in [(FORMAT_1, "1"), (FORMAT_2, "3")] {
            let folder = holding(format!("\u{FEFF}{}", frozen.replace('\n', "\r\n")).as_bytes());
            assert_eq!(play(folder.path(), None).unwrap(), coins);
            let written = std::fs::read_to_string(folder.path().join(FILE)).unwrap();
            assert!(written.starts_with(r#"{"format":2,"game":"builtin:a","level":"cave""#));
            assert!(written.contains(r#""keys":[{"player":1,"control":"left","key":"g"}]"#));
        }
    }

    #[test]
    fn a_game_that_gains_an_id_takes_its_progress_along_and_no_other_id_gets_that() {
        let folder = holding(FORMAT_2.as_bytes());
        assert_eq!(play(folder.path(), Some("mine")).unwrap(), "3");
        assert_eq!(std::fs::read_to_string(folder.path().join(FILE)).unwrap(), FORMAT_2);
        std::fs::remove_file(folder.path().join(FILE)).unwrap();
        assert!(folder.path().join(FILE_BY_ID).exists());
        assert_eq!(play(folder.path(), Some("yours")).unwrap(), "2");
    }

    #[test]
    fn a_newer_file_is_left_alone_and_a_damaged_one_is_set_aside() {
        let newer = br#"{"format": 3, "level": []}"#;
        let folder = holding(newer);
        let complaint = play(folder.path(), None).unwrap_err().to_string();
        assert!(complaint.contains("newer") && complaint.contains("5f21ee14507ad83d.json"));
        assert_eq!(std::fs::read(folder.path().join(FILE)).unwrap(), newer);
        for damaged in [&FORMAT_2.as_bytes()[..300], b"\xFF\xFE\x00"] {
            let folder = holding(damaged);
            let file = folder.path().join(FILE);
            play(folder.path(), None).unwrap();
            assert_eq!(std::fs::read(file.with_extension("damaged")).unwrap(), damaged);
            assert!(std::fs::read_to_string(&file).unwrap().contains("cave"));
        }
    }
}
