//! Any run of painting and resizing changes only what it names, loads as intended, and undoes.

use broodling_editor::Editor;
use broodling_editor::grid::{self, Paint, Resize, Run};
use fastrand::Rng;
use serde_json::json;

use crate::support::{MAIN, as_saved, bytes, editor, editor_with, game};

const LEGEND: &str = r#""legend": { "🥚": "coin", "é": "ladder", "1": "solid", "❤️": "walker" }"#;
const SYMBOLS: [&str; 8] = ["#", "\\", "/", "🥚", "é", "1", "❤️", "="];
const FILE: &str = "cave.txt";

/// Row by row, where `""` is an empty cell.
type Cells = Vec<Vec<&'static str>>;

/// The files of a game whose level has these cells, in one of the forms that a level can take.
fn files(cells: &Cells, dice: &mut Rng) -> [(&'static str, Vec<u8>); 2] {
    let blank = [" ", ".", "-"][dice.usize(..3)];
    let mut row = |cells: &Vec<&str>| {
        let row: String = cells.iter().map(|it| if it.is_empty() { blank } else { it }).collect();
        let row = if dice.bool() { row.replace('é', "e\u{301}") } else { row };
        if dice.bool() { row.trim_end_matches(blank).to_owned() } else { row }
    };
    let rows: Vec<String> = cells.iter().map(&mut row).collect();
    let item = |(place, row): (usize, &String)| format!("        {}, // row {place}\n", json!(row));
    let ground = match dice.usize(..5) {
        0 => format!("\"rows\": {}", json!(rows.join("\n"))),
        1 => format!("\"rows\": {}", json!([rows[..2].join("\n") + "\n", rows[2..].join("\n")])),
        2 => {
            format!("\"rows\": [\n{}      ]", rows.iter().enumerate().map(item).collect::<String>())
        }
        _ => format!("\"file\": \"{FILE}\""),
    };
    let main = format!(
        "// Zoë 🐣\n{{\n  {LEGEND},\n  \"levels\": [\n    {{\n      {ground} /* end */\n    }}\n  ]\n}}\n"
    );
    [(MAIN, as_saved(&main, dice)), (FILE, as_saved(&(rows.join("\n") + "\n"), dice))]
}

fn texts(editor: &Editor) -> String {
    [MAIN, FILE].map(|path| encoding::decode(&bytes(editor, path)).unwrap()).concat()
}

fn resized(cells: &Cells, Resize { left, top, right, bottom, .. }: Resize) -> Cells {
    let at = |row: i32, column: i32| {
        cells.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?)
    };
    let row = |row| {
        (-left..cells[0].len() as i32 + right)
            .map(|column| *at(row, column).unwrap_or(&""))
            .collect()
    };
    (-top..cells.len() as i32 + bottom).map(row).collect()
}

/// Makes one edit, to the game and to its model.
fn edit(editor: &mut Editor, cells: &mut Cells, dice: &mut Rng) {
    let (columns, rows) = (cells[0].len(), cells.len());
    if dice.usize(..3) == 0 {
        let mut gain = |count: usize| dice.i32(-((count as i32 - 1) / 2)..3);
        let [left, right, top, bottom] = [columns, columns, rows, rows].map(&mut gain);
        let growth = Resize { level: 0, left, top, right, bottom };
        editor.edit("Resize", None, |draft| grid::resize(draft, growth)).unwrap();
        *cells = resized(cells, growth);
        return;
    }
    // The far edges are where a level could shrink.
    let mut near_end = |count: usize| if dice.bool() { count - 1 } else { dice.usize(..count) };
    let (column, row) = (near_end(columns), near_end(rows));
    let (length, symbol) = (dice.usize(1..4), dice.choice(SYMBOLS).filter(|_| dice.bool()));
    let before = texts(editor);
    let runs = vec![Run(column, row, length, symbol.map(str::to_owned))];
    editor
        .edit("Paint", None, |draft| grid::paint(draft, Paint { level: 0, from: None, runs }))
        .unwrap();
    cells[row][column..columns.min(column + length)].fill(symbol.unwrap_or(""));
    let after = texts(editor);
    let changed = before.lines().zip(after.lines()).filter(|(old, new)| old != new).count();
    assert!(changed <= 1 && before.lines().count() == after.lines().count(), "{before}\n{after}");
}

#[test]
fn painting_and_resizing_load_as_intended_and_undo_to_the_same_bytes() {
    for seed in 0..12 {
        let dice = &mut Rng::with_seed(seed);
        let mut cell = || dice.choice(SYMBOLS).filter(|_| dice.bool()).unwrap_or("");
        let mut cells: Cells = (0..4).map(|_| (0..6).map(|_| cell()).collect()).collect();
        cells[3][5] = "#";
        let first = files(&cells, dice);
        let mut actual = editor_with(&first);
        let comments = |editor: &Editor| texts(editor).matches("// row").count();
        let first_comments = comments(&actual);
        for _ in 0..5 {
            edit(&mut actual, &mut cells, dice);
        }
        let row =
            |row: &Vec<&str>| row.iter().map(|it| if it.is_empty() { "." } else { it }).collect();
        let rows = json!(cells.iter().map(row).collect::<Vec<String>>());
        let mut intended = editor(&format!(r#"{{{LEGEND}, "levels": [{{"rows": {rows}}}]}}"#));
        let [got, wanted] = [&mut actual, &mut intended].map(|it| game(it).levels.swap_remove(0));
        let written = texts(&actual);
        assert_eq!(
            (got.ground, got.placements),
            (wanted.ground, wanted.placements),
            "{seed}: {written}"
        );
        assert!(written.starts_with("// Zoë 🐣\n") && written.contains("/* end */"));
        assert_eq!(comments(&actual), first_comments, "{seed}: {written}");
        (0..5).for_each(|_| actual.undo());
        assert!(first.iter().all(|(path, first)| bytes(&actual, path) == *first), "{seed}");
    }
}
