//! Editors on the game that has every key, and on the built-in games.

use std::fs;
use std::path::Path;

use broodling_editor::Editor;

use crate::support::{MAIN, as_saved, editor_with};

pub(crate) const BUILT_IN: [&str; 4] = ["meadow", "trail", "wick", "fullstop"];

pub(crate) fn every_key(dice: &mut fastrand::Rng) -> Editor {
    let main = include_str!("../../../content/tests/fixtures/every-key.json");
    let main = main.replace(r#""font": "font.woff2", "#, "");
    let sheet = bitmap::Bitmap::filled(40, 20, [9, 9, 9, 255]).to_png().unwrap();
    let level = b"@ F\n###".to_vec();
    editor_with(&[(MAIN, as_saved(&main, dice)), ("sheet.png", sheet), ("level.txt", level)])
}

/// `name` is a folder of `games`.
pub(crate) fn built_in(name: &str) -> Editor {
    fn gather(folder: &Path, prefix: &str, files: &mut Vec<(String, Vec<u8>)>) {
        for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
            let path = format!("{prefix}{}", entry.file_name().to_str().unwrap());
            match fs::read(entry.path()) {
                Ok(bytes) => files.push((path, bytes)),
                Err(_) => gather(&entry.path(), &format!("{path}/"), files),
            }
        }
    }
    let mut files = Vec::new();
    gather(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../games").join(name), "", &mut files);
    Editor::new(name, files.into_iter().collect())
}
