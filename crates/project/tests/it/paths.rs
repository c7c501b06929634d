//! One path means the same on a disk, in memory and in a zip.

use std::fs;

use broodling_project::{FileError, Origin, Project};
use tempfile::TempDir;

use crate::{zip_origin, zipped};

const FILES: [(&str, &[u8]); 5] = [
    ("game.json", b"{}"),
    ("art.txt", b"beside"),
    ("art/Hero.png", b"hero"),
    ("art/caf\u{E9}.png", b"cafe"),
    ("maps/deep/a.tmx", b"map"),
];

/// The files in `quest`, beside one that a game must not reach.
fn disk() -> TempDir {
    let outer = tempfile::tempdir().unwrap();
    for (path, bytes) in FILES {
        let path = outer.path().join("quest").join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    fs::write(outer.path().join("secret.txt"), "secret").unwrap();
    outer
}

fn in_each_store(check: impl Fn(&mut Project)) {
    let outer = disk();
    let (name, files) = ("quest".to_owned(), FILES.into_iter().collect());
    let memory = Origin::Memory { shown_as: name.clone(), name, files };
    for origin in [Origin::Path(outer.path().join("quest")), memory, zip_origin(zipped(&FILES))] {
        let mut opened = origin.open().unwrap();
        assert_eq!((opened.name.as_str(), &opened.main.bytes[..]), ("quest", &b"{}"[..]));
        check(&mut opened.project);
    }
}

#[test]
fn a_path_is_found_however_another_system_spelt_it() {
    in_each_store(|project| {
        for (from, written, bytes) in [
            ("", "art/Hero.png", b"hero"),
            ("", r" .\ART//hero.PNG ", b"hero"),
            ("", "maps/../art/CAFE\u{301}.png", b"cafe"),
            ("maps/deep/a.tmx", r"..\..\art\hero.png", b"hero"),
            ("art/set.tsx", "hero.png", b"hero"),
        ] {
            assert_eq!(project.read(from, written).unwrap().bytes, bytes, "{written}");
        }
    });
}

#[test]
fn no_path_leads_out() {
    in_each_store(|project| {
        for (from, written, error) in [
            ("", "../secret.txt", FileError::LeadsOut),
            ("", "../quest/art.txt", FileError::LeadsOut),
            ("", r"art\..\..\secret.txt", FileError::LeadsOut),
            ("maps/deep/a.tmx", "../../../secret.txt", FileError::LeadsOut),
            ("maps/deep/a.tmx", "/art.txt", FileError::Absolute),
            ("", r"C:\secret.txt", FileError::Absolute),
            ("", "art/Hero.png:stream", FileError::Absolute),
            ("", "~/secret.txt", FileError::Absolute),
            ("", "https://example.invalid/a.png", FileError::Url),
            ("", "art\new.png", FileError::ControlCharacter),
            ("", "art/..", FileError::NoName),
            ("", "art", FileError::Folder),
        ] {
            assert_eq!(project.read(from, written), Err(error), "{written}");
        }
    });
}

#[test]
fn a_missing_file_is_noted_and_its_neighbours_can_be_listed() {
    in_each_store(|project| {
        let missing = FileError::Missing { folder: "maps".into(), name: "dep".into() };
        assert_eq!(project.find("", "maps/dep/a.tmx"), Err(missing));
        assert_eq!(project.names_searched("maps").collect::<Vec<_>>(), ["deep"]);
        assert_eq!(project.asked().collect::<Vec<_>>(), ["game.json", "maps/dep/a.tmx"]);
        assert_eq!(project.names().collect::<Vec<_>>(), ["art", "art.txt", "game.json", "maps"]);
    });
}

#[test]
fn a_map_that_is_being_imported_may_reach_above_its_folder() {
    let outer = disk();
    let mut project = Project::unconfined(&outer.path().join("quest/maps")).unwrap();
    assert_eq!(project.read("deep/a.tmx", "../../../SECRET.txt").unwrap().bytes, b"secret");
    let absolute = outer.path().join("secret.txt").display().to_string();
    assert_eq!(project.read("", &absolute), Err(FileError::Absolute));
}

#[cfg(unix)]
#[test]
fn a_link_that_leads_out_is_refused_under_any_spelling() {
    let outer = disk();
    std::os::unix::fs::symlink("..", outer.path().join("quest/up")).unwrap();
    let mut project = Project::on_disk(&outer.path().join("quest")).unwrap();
    for written in ["up/secret.txt", "UP/secret.txt", "up/quest/art.txt", "UP/nothing"] {
        assert_eq!(project.read("", written), Err(FileError::LinkLeadsOut), "{written}");
    }
}
