//! Where the loader's problems are: in the text, and in the other views.

use std::ops::Range;

use content::Problem;
use content::syntax::Document;
use serde::Serialize;

use super::selection::selected_by;
use super::units::Units;
use super::{Selected, TextPlace, TextRange};
use crate::{Editor, Result};

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ProblemMark {
    pub range: TextRange,
    /// Its place among all of the game's problems.
    pub problem: usize,
}

/// The problems of one file, in reading order.
pub fn problem_marks(editor: &mut Editor, file: &str) -> Result<Vec<ProblemMark>> {
    let text = editor.draft().text(file)?;
    let problems = editor.reading().problems.iter().enumerate();
    let mut found: Vec<_> = problems.filter(|(_, it)| it.file == file).collect();
    found.sort_by_key(|(_, it)| it.range.start);
    let mut units = Units::of(text.text());
    let mark = |(problem, it)| ProblemMark { range: units.range(marked(text.text(), it)), problem };
    Ok(found.into_iter().map(mark).collect())
}

/// A problem with a whole level would underline pages, so only its beginning is marked.
fn marked(text: &str, problem: &Problem) -> Range<usize> {
    const LONGEST: usize = 200;
    let Range { start, end } = problem.range;
    let [start, end] =
        [start, end.clamp(start, start + LONGEST)].map(|at| text.floor_char_boundary(at));
    start..text[start..end].find('\n').map_or(end, |length| start + length)
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ProblemPlace {
    pub in_text: TextPlace,
    /// Its field or its cell. `None` if it can only be mended in the text.
    pub selected: Option<Selected>,
}

/// Of the problem at this place in the list. `current` is the current level.
pub fn place_of_problem(editor: &mut Editor, place: usize, current: usize) -> Result<ProblemPlace> {
    let problem = editor.reading().problems.get(place).ok_or("That problem has gone.")?.clone();
    let draft = editor.draft();
    let (main, is_known) = (draft.main_file()?, draft.files().get(&problem.file).is_some());
    let file = if is_known { problem.file.clone() } else { main.clone() };
    let Some(text) = draft.text(&file).ok().filter(|_| is_known) else {
        return Ok(ProblemPlace {
            in_text: TextPlace { file, ranges: Vec::new() },
            selected: None,
        });
    };
    let is_it =
        |fault: &Problem| (&fault.range, &fault.message) == (&problem.range, &problem.message);
    let is_syntax = file == main && Document::faults(text.text().clone()).iter().any(is_it);
    let bytes = marked(text.text(), &problem);
    let selected = selected_by(&draft, &file, bytes.start..bytes.start, current).ok().flatten();
    // No cell can be shown until the game has loaded once.
    let is_in_rows = |it: &Selected| {
        file != main || it.level.is_some() && it.path.len() > 3 && it.path[2] == "rows".into()
    };
    let selected = selected.filter(|it| !is_syntax && (it.cells.is_some() || !is_in_rows(it)));
    let ranges = vec![Units::of(text.text()).range(bytes)];
    Ok(ProblemPlace { in_text: TextPlace { file, ranges }, selected })
}
