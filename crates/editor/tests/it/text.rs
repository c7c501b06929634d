//! Typing in a file, and the places in its text of selections and problems.

use broodling_editor::text::*;
use broodling_editor::{Editor, path};

use crate::support::{MAIN, as_saved, bytes, editor, editor_with, text};

const GAME: &str = r##"// 🦇
{
  "legend": { "🦇": "walker" },
  "music": "a.tune",
  "levels": [
    { "rows": ["@🦇 F",
      "#\\##"] },
    { "file": "b.txt" },
    { "file": "./b.txt" }
  ]
}
"##;

fn game_with(main: &str, level: &str, tune: &str) -> Editor {
    let mut editor =
        editor_with(&[(MAIN, main), ("b.txt", level), ("a.tune", tune), ("c.png", "")]);
    editor.reading();
    editor
}

const LEVEL: &str = "@ F\r\n###\r\n";
const TUNE: &str = "voice a sine\na: c4";

fn range_in(text: &str, part: &str) -> TextRange {
    let from = text[..text.find(part).unwrap()].encode_utf16().count();
    TextRange { from, to: from + part.encode_utf16().count() }
}

fn typed(
    editor: &mut Editor,
    from: usize,
    to: usize,
    text: &str,
) -> broodling_editor::Result<bool> {
    let typing = Typing { file: MAIN.into(), changes: vec![(TextRange { from, to }, text.into())] };
    editor.edit("Typing", None, |draft| type_text(draft, typing))
}

#[test]
fn any_typing_reads_as_typed_keeps_the_files_form_and_undoes_to_the_same_bytes() {
    for seed in 0..12 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let saved = as_saved(GAME, &mut dice);
        let mut editor = editor_with(&[(MAIN, &saved)]);
        let mut model: Vec<char> = text(&editor).chars().collect();
        for _ in 0..8 {
            let start = dice.usize(6..=model.len());
            let end = model.len().min(start + dice.usize(..4));
            let piece = ["x", "\n", "🥚", "é\t", "\u{7}", ""][dice.usize(..6)];
            let [from, to] =
                [start, end].map(|at| model[..at].iter().map(|it| it.len_utf16()).sum());
            assert_eq!(typed(&mut editor, from, to, piece), Ok(true));
            model.splice(start..end, piece.chars());
            assert_eq!(text(&editor), String::from_iter(&model));
        }
        let now = bytes(&editor, MAIN);
        assert_eq!(now[..4], saved[..4]);
        assert!([b'\r', b'\n'].iter().all(|end| now.contains(end) == saved.contains(end)));
        (0..8).for_each(|_| editor.undo());
        assert_eq!(bytes(&editor, MAIN), saved);
    }
}

#[test]
fn typing_that_a_file_cannot_hold_is_refused_or_owned_up_to() {
    let mut editor = editor("🦇\rb\nc");
    assert!(typed(&mut editor, 1, 1, "x").is_err(), "the middle of a character");
    assert!(typed(&mut editor, 7, 7, "x").is_err(), "past the end");
    assert!(typed(&mut editor, 0, 0, "\0").unwrap_err().0.contains("zero byte"));
    assert_eq!(text(&editor), "🦇\nb\nc");
    assert_eq!(typed(&mut editor, 3, 4, ""), Ok(false));
    assert_eq!(typed(&mut editor, 0, 0, "\u{FEFF}"), Ok(false));
}

#[test]
fn a_file_that_is_not_text_says_so_and_is_left_alone() {
    let mut editor = editor_with(&[(MAIN, b"{\0}\0")]);
    assert!(fault(&editor.draft(), MAIN.into()).unwrap().unwrap().contains("zero bytes"));
    assert!(typed(&mut editor, 0, 0, "x").is_err());
    assert_eq!(bytes(&editor, MAIN), b"{\0}\0");
    assert_eq!(place_of_problem(&mut editor, 0, 0).unwrap().in_text.file, MAIN);
}

#[test]
fn the_text_files_are_listed_and_open_with_their_own_indentation() {
    let draft = game_with("/*\n * Hello\n */\n{\n\t\"id\": 1\n}", LEVEL, TUNE).draft();
    let files = text_files(&draft, ()).unwrap();
    let listed: Vec<_> = files.iter().map(|it| (it.group, &*it.path)).collect();
    assert_eq!(listed, [("Game", MAIN), ("Levels", "b.txt"), ("Tunes", "a.tune")]);
    assert_eq!(open(&draft, MAIN.into()).unwrap().indent, "\t");
    assert_eq!(open(&draft, "b.txt".into()).unwrap().text, "@ F\n###\n");
}

#[test]
fn a_selection_goes_to_the_text_and_comes_back_the_same() {
    let draft = game_with(GAME, LEVEL, TUNE).draft();
    let cells = |level: usize, [column, row, columns, rows]: [usize; 4]| Selected {
        path: path!["levels", level],
        level: Some(level),
        cells: Some(Cells { column, row, columns, rows }),
    };
    let music = Selected { path: path!["music"], level: None, cells: None };
    for (selected, file, text, parts) in [
        (cells(0, [1, 0, 2, 2]), MAIN, GAME, &["🦇 ", "\\\\#"][..]),
        (cells(0, [3, 0, 1, 1]), MAIN, GAME, &["F"]),
        (cells(2, [0, 1, 3, 1]), "b.txt", "@ F\n###\n", &["###"]),
        (music, MAIN, GAME, &["\"music\": \"a.tune\""]),
    ] {
        let ranges: Vec<_> = parts.iter().map(|part| range_in(text, part)).collect();
        let whole = vec![TextRange { from: ranges[0].from, to: ranges[ranges.len() - 1].to }];
        let place = |ranges| TextPlace { file: file.into(), ranges };
        assert_eq!(written_at(&draft, selected.clone()), Ok(Some(place(ranges))));
        assert_eq!(selected_at(&draft, (place(whole), 2)), Ok(Some(selected)));
    }
    let built_in = Selected { path: path!["objects", "coin"], level: None, cells: None };
    assert_eq!(written_at(&draft, built_in), Ok(None));
}

#[test]
fn a_problem_leads_to_its_field_or_its_cell_unless_only_the_text_can_mend_it() {
    let at = |path, level, cell: Option<[usize; 2]>| {
        let cells = cell.map(|[column, row]| Cells { column, row, columns: 1, rows: 1 });
        Some(Selected { path, level, cells })
    };
    for (file, old, new, marked, selected) in [
        (MAIN, "\"walker\"", "\"walkr\"", "\"walkr\"", at(path!["legend", "🦇"], None, None)),
        (MAIN, "🦇 F", "🦇?F", "?", at(path!["levels", 0], Some(0), Some([2, 0]))),
        (MAIN, "\"walker\"", "walker", "walker", None),
        ("b.txt", "###", "#?#", "?", at(path!["levels", 1], Some(1), Some([1, 1]))),
        ("a.tune", "sine", "?", "", None),
    ] {
        let mut editor = game_with(GAME, LEVEL, TUNE);
        let broken = open(&editor.draft(), file.into()).unwrap().text.replace(old, new);
        editor.edit("Break", None, |draft| draft.write(file, broken.as_bytes())).unwrap();
        let place = place_of_problem(&mut editor, 0, 0).unwrap();
        assert_eq!((&*place.in_text.file, place.selected), (file, selected), "{new}");
        assert_eq!(problem_marks(&mut editor, file).unwrap()[0].range, place.in_text.ranges[0]);
        assert!(marked.is_empty() || place.in_text.ranges == [range_in(&broken, marked)], "{new}");
    }
}
