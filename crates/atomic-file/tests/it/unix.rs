use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;
use std::thread;

use broodling_atomic_file::write;

use crate::{count_files, folder_with_old_file};

#[test]
fn a_reader_of_the_old_file_sees_all_of_it() {
    let (_folder, path) = folder_with_old_file();
    let reader = File::open(&path).unwrap();
    write(&path, b"new").unwrap();
    assert_eq!(io::read_to_string(reader).unwrap(), "old");
}

#[test]
fn a_link_stays_a_link_to_a_private_file() {
    let (folder, path) = folder_with_old_file();
    fs::set_permissions(&path, Permissions::from_mode(0o600)).unwrap();
    for (link, target) in [("link", "file"), ("dangling", "missing")] {
        let link = folder.path().join(link);
        symlink(target, &link).unwrap();
        write(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(folder.path().join(target)).unwrap(), b"new");
    }
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_loop_of_links_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("link");
    symlink("link", &link).unwrap();
    assert!(write(&link, b"new").is_err() && link.is_symlink());
}

#[test]
fn a_named_pipe_is_written_to() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    thread::scope(|scope| {
        let reader = scope.spawn(|| fs::read(&pipe).unwrap());
        write(&pipe, b"new").unwrap();
        assert_eq!(reader.join().unwrap(), b"new");
    });
    assert!(!pipe.is_file() && count_files(&folder) == 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_behind_a_descriptor_is_written_in_place() {
    use std::os::fd::AsRawFd;
    let (folder, path) = folder_with_old_file();
    let held = File::open(&path).unwrap();
    let stdout = folder.path().join("stdout");
    symlink(format!("/dev/fd/{}", held.as_raw_fd()), &stdout).unwrap();
    write(&stdout, b"new").unwrap();
    assert_eq!(io::read_to_string(held).unwrap(), "new");
}
