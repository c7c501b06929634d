//! Which files are text, what they say, and typing in them.

use content::syntax::quoted;
use serde::{Deserialize, Serialize};

use super::TextRange;
use super::units::Units;
use crate::names::{FONTS, MAPS, RECORDINGS, ROWS, has_extension};
use crate::{Draft, Result};

const JSON: &[&str] = &["json", "tmj", "tsj", "tj", "world", "ldtk", "ldtkl"];
const PARTS_OF_MAPS: &[&str] = &["tsx", "tsj", "tx", "tj", "ldtkl"];

#[derive(Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TextFileName {
    pub path: String,
    /// The heading to list it under.
    pub group: &'static str,
}

/// The main file, and then the other text files that the game has used.
pub fn text_files(draft: &Draft, (): ()) -> Result<Vec<TextFileName>> {
    const GROUPS: [&str; 5] = ["Game", "Levels", "Tunes", "Maps", "Other files"];
    let (main, files) = (draft.main_file()?, draft.files());
    let group_of = |path: &str| match path {
        _ if path == main => Some(0),
        _ if has_extension(path, ROWS) => Some(1),
        _ if has_extension(path, &["tune"]) => Some(2),
        _ if has_extension(path, &["json"]) => Some(4),
        _ if has_extension(path, MAPS) || has_extension(path, PARTS_OF_MAPS) => Some(3),
        _ if has_extension(path, RECORDINGS) || has_extension(path, FONTS) => None,
        _ if has_extension(path, &content::syntax::IMAGE_EXTENSIONS) => None,
        _ => Some(4),
    };
    let fetched = files.paths().filter(|path| files.get(path).is_some());
    let mut found: Vec<_> = fetched.filter_map(|path| Some((group_of(path)?, path))).collect();
    found.sort_unstable();
    let name =
        |(group, path): (usize, &str)| TextFileName { path: path.into(), group: GROUPS[group] };
    Ok(found.into_iter().map(name).collect())
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct OpenFile {
    /// With no byte-order mark, and `\n` for each line end.
    pub text: String,
    pub is_json: bool,
    /// One level of the file's own indentation.
    pub indent: String,
}

/// Why a file can't be opened, or typed in.
pub fn fault(draft: &Draft, file: String) -> Result<Option<String>> {
    Ok(draft.text(&file).err().map(|refusal| refusal.0))
}

pub fn open(draft: &Draft, file: String) -> Result<OpenFile> {
    let text = draft.text(&file)?.text().to_string();
    let keys = text.lines().filter(|line| !line.trim_start().starts_with(['*', '/']));
    let indent = keys.filter(|line| !line.trim().is_empty()).find_map(|line| {
        let blank = line.chars().next().filter(|it| matches!(it, ' ' | '\t'))?;
        Some(line[..line.len() - line.trim_start_matches(blank).len()].to_owned())
    });
    let indent = indent.unwrap_or("  ".into());
    Ok(OpenFile { text, is_json: has_extension(&file, JSON), indent })
}

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Typing {
    pub file: String,
    /// Ranges of the text as it is now, in order, and what goes in the place of each.
    pub changes: Vec<(TextRange, String)>,
}

/// Says whether the file now reads just as it was typed. It may not: a byte-order mark at its start
/// is no part of its text, and a lone `\r` and a `\n` that come together are one line end.
pub fn type_text(draft: &mut Draft, Typing { file, changes }: Typing) -> Result<bool> {
    if changes.iter().any(|(_, text)| text.contains('\0')) {
        return Err(format!("{} is text, so it can't hold a zero byte.", quoted(&file)).into());
    }
    let old = draft.text(&file)?;
    let (mut units, mut splices) = (Units::of(old.text()), Vec::new());
    let mut expected = old.text().len();
    for (TextRange { from, to }, text) in changes {
        let range = units.bytes_at(from)?..units.bytes_at(to)?;
        expected = (expected + text.len()).saturating_sub(range.len());
        splices.push((range, text));
    }
    draft.splice(&file, splices)?;
    Ok(draft.text(&file)?.text().len() == expected)
}
