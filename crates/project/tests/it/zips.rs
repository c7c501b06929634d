//! What only a zip can get wrong.

use broodling_project::{FILE_BYTES, FileError, OpenError, Origin, TOTAL_BYTES, ZipError};

use crate::{zip_origin, zipped};

const GAME: (&str, &[u8]) = ("game.json", b"{}");

#[track_caller]
fn refusal(bytes: Vec<u8>) -> ZipError {
    match zip_origin(bytes).open().map(drop) {
        Err(OpenError::Zip { cause, .. }) => cause,
        other => panic!("{other:?}"),
    }
}

/// A zip whose list says that its last file unpacks to `size`.
fn claiming(size: u64) -> Vec<u8> {
    let mut bytes = zipped(&[GAME, ("big", &[0; 5000])]);
    let entry = bytes.windows(4).rposition(|start| start == b"PK\x01\x02").unwrap();
    bytes[entry + 24..][..4].copy_from_slice(&(size as u32).to_le_bytes());
    bytes
}

#[test]
fn a_path_that_could_lead_out_refuses_the_whole_zip() {
    for path in ["../a", "art/../a", r"art\..\..\a", "art/..", "/etc/a", r"C:\a"] {
        assert_eq!(refusal(zipped(&[GAME, (path, b"")])), ZipError::LeadsOut(path.to_owned()));
    }
    assert!(zip_origin(zipped(&[GAME, ("wait..txt", b"")])).open().is_ok());
}

#[test]
fn a_zip_that_unpacks_past_the_limit_is_refused_from_its_list() {
    assert_eq!(refusal(claiming(TOTAL_BYTES)), ZipError::TooLarge);
}

#[test]
fn a_file_is_unpacked_only_when_it_is_read_and_no_further_than_it_claims() {
    let read = |size| zip_origin(claiming(size)).open().unwrap().project.read("", "big");
    assert_eq!(read(5000).unwrap().bytes.len(), 5000);
    assert_eq!(read(FILE_BYTES + 1), Err(FileError::TooLarge));
    for size in [10, 6000] {
        assert!(matches!(read(size), Err(FileError::Unreadable(_))));
    }
}

#[test]
fn a_zipped_folder_is_looked_into() {
    let files = [("cave/game.json", &b"{}"[..]), (r"cave\art\a", b"a"), ("__MACOSX/cave/._a", b"")];
    let mut opened = zip_origin(zipped(&files)).open().unwrap();
    assert_eq!(opened.name, "cave");
    assert_eq!(opened.project.read("", "art/a").unwrap().bytes, b"a");
    assert_eq!(opened.project.shown("art/a"), "quest.zip/cave/art/a");
}

#[test]
fn a_zip_on_a_disk_is_the_one_file_that_the_game_is_made_of() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, zipped(&[GAME])).unwrap();
    let origin = Origin::Path(file.path().to_owned());
    let opened = origin.open().unwrap();
    assert_eq!(opened.main.bytes, GAME.1);
    let files = origin.disk_files(Some((&opened.project, &opened.main.path)));
    assert_eq!(files, [file.path().canonicalize().unwrap()]);
}

#[test]
fn a_damaged_zip_is_refused_or_gives_the_true_bytes() {
    let whole = zipped(&[GAME]);
    assert!(matches!(refusal(whole[..whole.len() / 2].to_vec()), ZipError::Damaged(_)));
    for at in 0..whole.len() {
        let mut changed = whole.clone();
        changed[at] ^= 0x55;
        if let Ok(opened) = zip_origin(changed).open() {
            assert_eq!(opened.main.bytes, GAME.1);
        }
    }
}
