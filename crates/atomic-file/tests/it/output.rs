use std::fs;
use std::path::Path;

use broodling_atomic_file::{Kind, Output, OutputError};

use crate::{count_files, folder_with_old_file};

const NOTE: Kind = Kind { description: "a note", recognises: |bytes| bytes.starts_with(b"note") };

fn note(path: &Path) -> Output {
    Output::new(path, NOTE, false)
}

fn is_in_the_way(outcome: Result<(), OutputError>) -> bool {
    matches!(outcome, Err(OutputError::InTheWay { .. }))
}

#[test]
fn the_check_makes_no_file_and_fails_where_a_write_does() {
    let (folder, path) = folder_with_old_file();
    note(&folder.path().join("new")).check().unwrap();
    for wrong in [folder.path().to_owned(), folder.path().join("missing/file"), path.join("file")] {
        let output = Output::new(&wrong, NOTE, true);
        assert!(output.check().is_err() && output.write(b"note").is_err(), "{wrong:?}");
    }
    assert_eq!((fs::read(path).unwrap(), count_files(&folder)), (b"old".to_vec(), 1));
}

#[test]
fn an_empty_file_is_replaced_but_not_one_that_came_after_the_check() {
    let (_folder, path) = folder_with_old_file();
    fs::write(&path, "").unwrap();
    note(&path).write(b"note").unwrap();
    note(&path).check().unwrap();
    fs::write(&path, "mine").unwrap();
    assert!(is_in_the_way(note(&path).write(b"note")));
    assert_eq!(fs::read(path).unwrap(), b"mine");
}

#[cfg(unix)]
#[test]
fn a_link_is_judged_by_the_file_behind_it() {
    let (folder, path) = folder_with_old_file();
    let link = folder.path().join("link");
    std::os::unix::fs::symlink("file", &link).unwrap();
    assert!(is_in_the_way(note(&link).check()));
    Output::new(&link, NOTE, true).write(b"note 1").unwrap();
    note(&link).write(b"note 2").unwrap();
    assert!(link.is_symlink() && fs::read(path).unwrap() == b"note 2");
}

#[cfg(unix)]
#[test]
fn the_check_does_not_open_a_pipe() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    // With no reader, opening it would block.
    note(&pipe).check().unwrap();
    assert!(note(&pipe).is_stream());
}
