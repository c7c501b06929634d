//! The files of a new game's folder.

use crate::report::Report;
use crate::source::{MAIN_FILE, Opened};
use crate::{Problems, Source, json, read, schema};

const SCHEMA_FILE: &str = "game.schema.json";
/// What goes along with a copy although no game names it, since its art may need the credit.
const NOTICES: [&str; 4] = ["readme", "license", "licence", "credits"];

/// Each file of a folder with a small game in it, or a copy of `from`, by its path there.
/// The game points editors at the schema beside it.
pub fn starter_files(from: Option<&Source>) -> Result<Vec<(String, Vec<u8>)>, Problems> {
    let starter = Source::Text(include_str!("../assets/starter.json").to_owned());
    let mut report = Report::default();
    let files = from.unwrap_or(&starter).open(&mut report).and_then(|mut opened| {
        read::game(&mut opened, &mut report).filter(|_| report.error_count() == 0)?;
        copy(&mut opened, &mut report)
    });
    files.ok_or_else(|| Problems(report.finish()))
}

fn copy(opened: &mut Opened, report: &mut Report) -> Option<Vec<(String, Vec<u8>)>> {
    let is_notice =
        |name: &String| NOTICES.iter().any(|notice| name.to_lowercase().starts_with(notice));
    let mut paths: Vec<String> = opened.folder.names().into_iter().filter(is_notice).collect();
    paths.extend(opened.folder.asked().filter(|path| *path != opened.file_name).map(str::to_owned));
    paths.sort();
    paths.dedup();
    // What can't be read is a map's missing image, which is only a warning.
    let mut files: Vec<_> = paths
        .iter()
        .filter_map(|path| opened.folder.read(path).ok())
        .map(|found| (found.path, found.bytes))
        .collect();

    let mut text = report.text(opened.main).to_string();
    let document = json::parse(opened.main, report)?;
    let pointer = format!("\"{SCHEMA_FILE}\"");
    match document.root().members().find(|(key, _)| key.name() == "$schema") {
        Some((_, old)) => {
            text.replace_range(old.span().start as usize..old.span().end as usize, &pointer)
        }
        None => text.insert_str(
            document.root().span().start as usize + 1,
            &format!("\n  \"$schema\": {pointer},"),
        ),
    }
    files.push((SCHEMA_FILE.to_owned(), schema().into()));
    files.push((MAIN_FILE.to_owned(), text.into()));
    Some(files)
}
