//! The calls that open a game, say how it stands, and go through its history.

use editor::{Editor, Files, Gesture, Result, values};
use serde::{Deserialize, Serialize};

use crate::Studio;
use crate::calls::Calls;

/// The files as the page last heard of them.
#[derive(Default)]
pub(crate) struct Told(Files);

pub(crate) fn add_calls(calls: &mut Calls) {
    calls.json("open", open);
    calls.json("list", |studio, paths: Vec<String>| {
        studio.editor.list(&paths);
        Ok(())
    });
    calls.bytes("supply", supply);
    calls.bytes("put", put);
    calls.bytes("recall", recall);
    calls.bytes("file", |studio, path: String, _| {
        Ok(studio.editor.files().get(&path).ok_or("There is no such file.")?.to_vec())
    });
    calls.json("changes", changes);
    calls.json("status", status);
    calls.json("history", |studio, step| {
        match step {
            HistoryStep::Undo => studio.editor.undo(),
            HistoryStep::Redo => studio.editor.redo(),
            HistoryStep::Cancel(gesture) => studio.editor.cancel(gesture),
        }
        Ok(())
    });
    calls.edit("set", "Change", values::set);
    calls.edit("remove", "Remove", values::remove);
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
enum HistoryStep {
    Undo,
    Redo,
    Cancel(Gesture),
}

/// Takes the folder's name, and forgets any other game.
fn open(studio: &mut Studio, name: String) -> Result<()> {
    *studio = Studio { editor: Editor::new(&name, Files::default()), ..Studio::default() };
    Ok(())
}

fn supply(studio: &mut Studio, path: String, bytes: &[u8]) -> Result<Vec<u8>> {
    if studio.editor.files().is_only_listed(&path) {
        studio.editor.supply(&path, bytes.into());
        studio.files.0.set(&path, studio.editor.files().get(&path).cloned());
    }
    Ok(Vec::new())
}

/// Whole files that take the place of the game's, as one step.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Put {
    label: String,
    /// Each path and how many of the attached bytes are its own, or `null` if the file is gone.
    files: Vec<(String, Option<usize>)>,
}

fn put(studio: &mut Studio, Put { label, files }: Put, mut bytes: &[u8]) -> Result<Vec<u8>> {
    studio.editor.edit(&label, None, |draft| {
        files.iter().try_for_each(|(path, length)| match length {
            Some(length) => {
                draft.write(path, bytes.split_off(..*length).ok_or("Bytes are missing.")?)
            }
            None => draft.delete(path),
        })
    })?;
    Ok(Vec::new())
}

/// Takes the files of an earlier version.
fn recall(studio: &mut Studio, lengths: Vec<(String, usize)>, bytes: &[u8]) -> Result<Vec<u8>> {
    studio.editor.recall(&attached_files(&lengths, bytes)?);
    Ok(Vec::new())
}

/// `lengths` has each path, and how many of the attached bytes are its own.
pub(crate) fn attached_files(lengths: &[(String, usize)], mut bytes: &[u8]) -> Result<Files> {
    let files = lengths.iter().map(|(path, length)| Some((path, bytes.split_off(..*length)?)));
    Ok(files.collect::<Option<_>>().ok_or("Bytes are missing.")?)
}

/// What has happened to the files since the page last asked.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Changes {
    written: Vec<String>,
    deleted: Vec<String>,
    notices: Vec<String>,
    /// What the next undo and the next redo are called.
    undo: Option<String>,
    redo: Option<String>,
}

fn changes(Studio { editor, files: Told(told), .. }: &mut Studio, (): ()) -> Result<Changes> {
    let now = editor.files();
    let (written, deleted) =
        told.differing(now).map(str::to_owned).partition(|it| now.get(it).is_some());
    told.clone_from(now);
    let [undo, redo] = editor.step_labels().map(|label| label.map(str::to_owned));
    Ok(Changes { written, deleted, notices: editor.take_notices(), undo, redo })
}

/// What the loader makes of the files.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Status {
    has_main_file: bool,
    /// The files that the game names, and those of them that the page has yet to supply.
    asked: Vec<String>,
    wanted: Vec<String>,
    problems: Vec<Problem>,
    /// Whether `game` is what the files now say, and not an earlier version.
    is_good: bool,
    game: Option<GameSummary>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Problem {
    is_error: bool,
    file: String,
    line: usize,
    column: usize,
    message: String,
}

/// The last version that loaded with no error.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct GameSummary {
    edition: u32,
    /// It changes only when the sprites or their pictures do.
    art_edition: u32,
    title: String,
    levels: Vec<LevelSummary>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct LevelSummary {
    id: String,
    name: Option<String>,
    columns: u32,
    rows: u32,
    cell_size: u32,
}

fn status(Studio { editor, pictures, .. }: &mut Studio, (): ()) -> Result<Status> {
    let has_main_file = editor.draft().main_file().is_ok();
    let reading = editor.reading();
    let problem = |it: &content::Problem| Problem {
        is_error: it.is_error(),
        file: it.file.clone(),
        line: it.line,
        column: it.column,
        message: it.message.clone(),
    };
    let status = Status {
        has_main_file,
        asked: reading.asked.clone(),
        wanted: reading.wanted.clone(),
        problems: reading.problems.iter().map(problem).collect(),
        is_good: reading.is_good,
        game: None,
    };
    let level = |level: &sim::game::Level| LevelSummary {
        id: level.id.clone(),
        name: level.name.clone(),
        columns: level.ground.columns,
        rows: level.ground.rows,
        cell_size: level.ground.cell_size,
    };
    let game = editor.edition().ok().map(|edition| GameSummary {
        edition: edition.number,
        art_edition: pictures.art_edition(edition),
        title: edition.game.title.clone(),
        levels: edition.game.levels.iter().map(level).collect(),
    });
    Ok(Status { game, ..status })
}
