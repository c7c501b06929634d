//! Editors on small games, and those games saved as people save them.

use broodling_editor::{Draft, Editor, Result};

pub(crate) const MAIN: &str = "game.json";

pub(crate) fn editor(main: &str) -> Editor {
    editor_with(&[(MAIN, main)])
}

pub(crate) fn editor_with(files: &[(&str, impl AsRef<[u8]>)]) -> Editor {
    Editor::new("test", files.iter().map(|(path, bytes)| (path, bytes)).collect())
}

pub(crate) fn bytes(editor: &Editor, path: &str) -> Vec<u8> {
    editor.files().get(path).unwrap().to_vec()
}

pub(crate) fn text(editor: &Editor) -> String {
    encoding::decode(&bytes(editor, MAIN)).unwrap()
}

/// The main file after one edit.
#[track_caller]
pub(crate) fn edited<T>(main: &str, change: impl FnOnce(&mut Draft) -> Result<T>) -> String {
    let mut editor = editor(main);
    editor.edit("Test", None, change).unwrap();
    text(&editor)
}

/// The game that the files now load as.
#[track_caller]
pub(crate) fn game(editor: &mut Editor) -> sim::Game {
    let problems = editor.reading().problems.clone();
    assert!(editor.reading().is_good, "{:?}\n{}", content::Problems(problems), text(editor));
    sim::Game::clone(&editor.edition().unwrap().game)
}

/// A text as one of several programs would save it, with tabs or single quotes if it has none.
pub(crate) fn as_saved(text: &str, dice: &mut fastrand::Rng) -> Vec<u8> {
    let mut text = text.to_owned();
    if dice.bool() {
        let tabbed = |line: &str| {
            let levels = (line.len() - line.trim_start_matches(' ').len()) / 2;
            "\t".repeat(levels) + &line[2 * levels..]
        };
        // The blanks that begin a row in a level's own file are cells.
        if text.contains('{') {
            text = text.split_inclusive('\n').map(tabbed).collect();
        }
    }
    if dice.bool() && !text.contains('\'') && !text.contains("\\\"") {
        text = text.replace('"', "'");
    }
    text = text.replace('\n', ["\n", "\r\n", "\r\n", "\r"][dice.usize(..4)]);
    match dice.usize(..4) {
        0 => format!("\u{FEFF}{text}").into(),
        1 => format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => text.into(),
    }
}
