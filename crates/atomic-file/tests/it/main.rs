mod output;
#[cfg(unix)]
mod unix;

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::{fs, thread};

use broodling_atomic_file::{Draft, create, create_all, write};
use tempfile::TempDir;

fn folder_with_old_file() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    fs::write(&path, "old").unwrap();
    (folder, path)
}

fn count_files(folder: &TempDir) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn a_file_is_made_or_replaced_and_no_draft_is_left() {
    let (folder, old) = folder_with_old_file();
    for path in [old, folder.path().join("n".repeat(255))] {
        write(&path, b"new").unwrap();
        assert_eq!(fs::read(path).unwrap(), b"new");
    }
    assert_eq!(count_files(&folder), 2);
}

#[test]
fn a_failure_half_way_leaves_the_old_file_alone() {
    let (folder, path) = folder_with_old_file();
    let failed = Draft::new(folder.path().join("draft"), None).unwrap().commit(&path, |out| {
        out.write_all(&vec![0; 1 << 20])?;
        Err(io::Error::from(ErrorKind::StorageFull))
    });
    assert_eq!(failed.unwrap_err().kind(), ErrorKind::StorageFull);
    assert_eq!((fs::read(path).unwrap(), count_files(&folder)), (b"old".to_vec(), 1));
}

#[test]
fn writers_at_once_never_mix_their_bytes() {
    let (folder, path) = folder_with_old_file();
    thread::scope(|scope| {
        for byte in 0..4 {
            let path = &path;
            scope.spawn(move || {
                for _ in 0..5 {
                    write(path, &vec![byte; 300_000]).unwrap();
                    let read = fs::read(path).unwrap();
                    assert!(read == vec![read[0]; 300_000]);
                }
            });
        }
    });
    assert_eq!(count_files(&folder), 1);
}

#[test]
fn creating_replaces_nothing() {
    let (folder, path) = folder_with_old_file();
    assert_eq!(create(&path, b"new").unwrap_err().kind(), ErrorKind::AlreadyExists);
    assert_eq!(fs::read(path).unwrap(), b"old");
    create(&folder.path().join("other"), b"new").unwrap();
    assert_eq!(fs::read(folder.path().join("other")).unwrap(), b"new");
    assert_eq!(count_files(&folder), 2);
}

#[test]
fn a_failure_among_new_files_takes_back_all_that_was_made_and_nothing_else() {
    let (folder, old) = folder_with_old_file();
    let too_long = "n".repeat(300);
    let files = ["a", "art/b", &too_long].map(|name| (name.to_owned(), b"new".to_vec()));
    for target in ["", "new/game", "new/.", "new/../other"] {
        let error = create_all(&folder.path().join(target), &files).unwrap_err();
        assert!(error.to_string().contains(&too_long), "{error}");
        assert_eq!((fs::read(&old).unwrap(), count_files(&folder)), (b"old".to_vec(), 1));
    }
}
