use std::fs;
use std::path::{Path, PathBuf};

use broodling_saves::{Cause, Save, SaveFile};
use creature::Rules;
use tempfile::TempDir;

use crate::FROZEN;

const FOREIGN: &str = r#"{"name": "Bo", "collection": []}"#;

fn folder_with(text: &str) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("save.json");
    fs::write(&path, text).unwrap();
    (folder, path)
}

fn open(path: &Path) -> (SaveFile, Save) {
    let mut file = SaveFile::open(path).unwrap();
    let save = file.load(&Rules::default(), 0).unwrap().unwrap();
    (file, save)
}

fn listing(folder: &TempDir) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn another_programs_file_is_kept_once_and_ours_is_not() {
    let (folder, path) = folder_with(FOREIGN);
    for _ in 0..2 {
        let (mut file, save) = open(&path);
        file.write(&save).unwrap();
        file.write(&save).unwrap();
    }
    assert_eq!(listing(&folder), ["save.json", "save.original.json"]);
    assert_eq!(fs::read_to_string(folder.path().join("save.original.json")).unwrap(), FOREIGN);
}

#[test]
fn a_game_set_aside_never_replaces_an_earlier_one() {
    let (folder, path) = folder_with(FROZEN);
    for _ in 0..2 {
        let (mut file, save) = open(&path);
        file.set_aside();
        file.write(&save).unwrap();
    }
    assert_eq!(listing(&folder), ["save.json", "save.old-2.json", "save.old.json"]);
    assert_eq!(fs::read_to_string(folder.path().join("save.old.json")).unwrap(), FROZEN);
}

#[test]
fn what_another_program_wrote_meanwhile_is_not_written_over() {
    let (_folder, path) = folder_with(FROZEN);
    let (mut file, save) = open(&path);
    fs::write(&path, FOREIGN).unwrap();
    assert!(matches!(file.write(&save).unwrap_err().cause, Cause::Changed));
    assert_eq!(fs::read_to_string(&path).unwrap(), FOREIGN);
}

#[cfg(unix)]
#[test]
fn a_link_shares_the_lock_and_stays_a_link_to_a_private_file() {
    use std::os::unix::fs::PermissionsExt;
    let (folder, path) = folder_with(FROZEN);
    let link = folder.path().join("link.json");
    std::os::unix::fs::symlink(&path, &link).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
    let (mut file, save) = open(&link);
    assert!(matches!(SaveFile::open(&path).err().unwrap().cause, Cause::InUse));
    file.write(&save).unwrap();
    assert!(link.is_symlink());
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}
