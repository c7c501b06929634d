//! Reading and painting a level's cells, however they are written.

use broodling_editor::grid::{self, Grid, Paint, Run};
use broodling_editor::{Draft, Editor, Result};

use crate::support::{MAIN, bytes, edited, editor, editor_with, game, text};

/// A cell and its new character, where `""` erases.
fn paint(
    level: usize,
    cells: &[(usize, usize, &str)],
) -> impl FnOnce(&mut Draft) -> Result<()> + use<> {
    let run = |&(column, row, symbol): &(usize, usize, &str)| {
        Run(column, row, 1, Some(symbol.to_owned()).filter(|it| !it.is_empty()))
    };
    let runs = cells.iter().map(run).collect();
    move |draft| grid::paint(draft, Paint { level, from: None, runs })
}

/// `rows`, as it is written after some painting.
#[track_caller]
fn painted(legend: &str, rows: &str, cells: &[(usize, usize, &str)]) -> String {
    let start = format!(r#"{{"legend": {{{legend}}}, "levels": [{{"rows": "#);
    let mut editor = editor(&format!("{start}{rows}}}]}}"));
    editor.edit("Paint", None, paint(0, cells)).unwrap();
    game(&mut editor);
    text(&editor).strip_prefix(&start).unwrap().strip_suffix("}]}").unwrap().to_owned()
}

fn file(editor: &Editor) -> String {
    String::from_utf8(bytes(editor, "a.txt")).unwrap()
}

#[track_caller]
fn painted_file(legend: &str, rows: &str, cells: &[(usize, usize, &str)]) -> String {
    let main = format!(r#"{{"legend": {{{legend}}}, "levels": [{{"file": "./A.txt"}}]}}"#);
    let mut editor = editor_with(&[(MAIN, &*main), ("a.txt", rows)]);
    let size = |editor: &mut Editor| {
        let ground = &game(editor).levels[0].ground;
        (ground.columns, ground.rows)
    };
    let before = size(&mut editor);
    editor.edit("Paint", None, paint(0, cells)).unwrap();
    assert_eq!(size(&mut editor), before);
    file(&editor)
}

#[test]
fn every_form_of_rows_is_painted_in_place() {
    assert_eq!(painted("", r#""@ F""#, &[(1, 0, "\\")]), r#""@\\F""#);
    assert_eq!(painted("", r#""@ F\r\n==\n""#, &[(2, 1, "H")]), r#""@ F\r\n==H\n""#);
    assert_eq!(painted("", r#"["@\n F", "/\\=="]"#, &[(2, 2, "o")]), r#"["@\n F", "/\\o="]"#);
    assert_eq!(painted("", r#"["\u0040 \u0046"]"#, &[(1, 0, "o")]), r#"["\u0040o\u0046"]"#);
    assert_eq!(painted(r#""'": "coin""#, "['@ F']", &[(1, 0, "'")]), r"['@\'F']");
    assert_eq!(painted(r#""1": "solid""#, r#"["@ F", 111]"#, &[(0, 1, "=")]), r#"["@ F", "=11"]"#);
}

#[test]
fn a_cell_is_what_looks_like_one_character() {
    let legend = r#""❤️": "coin", "é": "solid", "👩‍🚀": "walker""#;
    let rows = "[\"\u{200B}@❤️e\u{301}\\ud83d\\udc69\u{200D}🚀 F\"]";
    assert_eq!(painted(legend, rows, &[(4, 0, "❤")]), rows.replace(' ', "❤️"));
    assert_eq!(painted(legend, rows, &[(2, 0, "")]), rows.replace("e\u{301}", " "));
    assert_eq!(painted(legend, rows, &[(1, 0, "o"), (3, 0, "o")]), "[\"\u{200B}@oe\u{301}o F\"]");

    let mut flags = editor(r#"{"legend": {"🇦": "coin"}, "levels": [{"rows": ["@🇦 F"]}]}"#);
    let refusal = flags.edit("Paint", None, paint(0, &[(2, 0, "🇦")])).unwrap_err();
    assert!(refusal.0.starts_with("In row 1, column 2, \"🇦\" would join"), "{refusal}");
}

#[test]
fn blanks_are_the_levels_own() {
    assert_eq!(
        painted("", r#"["", "@.o. F"]"#, &[(2, 1, ""), (2, 0, "=")]),
        r#"["..=", "@... F"]"#
    );
    assert_eq!(painted("", r#"["", "@.. F"]"#, &[(3, 1, ""), (2, 0, "")]), r#"["", "@.. F"]"#);
    let redefined = r#"" ": "solid", ".": "coin""#;
    assert_eq!(
        painted(redefined, r#"["", "@ .F"]"#, &[(1, 1, ""), (1, 0, " ")]),
        r#"["- ", "@-.F"]"#
    );

    let none =
        r#"{"legend": {" ": "coin", ".": "coin", "-": "coin"}, "levels": [{"rows": ["@.F"]}]}"#;
    let given = edited(none, paint(0, &[(1, 0, "")]));
    assert!(
        given.contains(r#"["@_F"], "legend": {"#) && given.contains(r#""_": "empty""#),
        "{given}"
    );
}

#[test]
fn a_file_keeps_its_size_and_its_unseen_blanks() {
    assert_eq!(painted_file("", "@    F\r\n##\r\n", &[(5, 0, "")]), "@    .\r\n##\r\n");
    assert_eq!(painted_file("", "@   F\n  #\n\n", &[(2, 1, "")]), "@   F\n  .\n\n");
    assert_eq!(painted_file("", "@ \t  \n  F =", &[(3, 0, "\\")]), "@  \\ \n  F =");
    assert_eq!(painted_file(r#"" ": "solid""#, "@..F\n    ", &[(3, 1, "")]), "@..F\n   .");
}

#[test]
fn a_file_that_two_levels_share_stays_good_in_both() {
    let main = r#"{"levels": [{"file": "a.txt", "legend": {"$": "coin"}}, {"file": "a.txt", "legend": {" ": "ladder"}}]}"#;
    let mut editor = editor_with(&[(MAIN, main), ("a.txt", "@  oF\n#####\n")]);
    editor.edit("Paint", None, paint(0, &[(1, 0, "$"), (3, 0, "")])).unwrap();
    assert_eq!(file(&editor), "@$ .F\n#####\n");
    assert_eq!(game(&mut editor).levels[1].placements.len(), 3);
}

#[test]
fn a_single_players_hero_moves() {
    assert_eq!(painted("", r#"["@   F"]"#, &[(1, 0, "@"), (2, 0, "@")]), r#"["  @ F"]"#);
    assert_eq!(painted("", r#"["@@  F"]"#, &[(2, 0, "@")]), r#"["@@@ F"]"#);
    let two = r#"{"players": 2, "levels": [{"rows": ["@  F"]}]}"#;
    assert_eq!(edited(two, paint(0, &[(1, 0, "@")])), two.replace("@ ", "@@"));
    let located =
        r#"{"objects": {"hero": {"locations": [{"x": 0}]}}, "levels": [{"rows": ["   F"]}]}"#;
    let moved = located.replace(r#"{"x": 0}"#, "").replace("  F", "@ F");
    assert_eq!(edited(located, paint(0, &[(1, 0, "@")])), moved);
}

#[test]
fn pasted_cells_keep_their_meaning_in_another_legend() {
    let mut editor = editor(
        r##"{"levels": [
          {"rows": ["@$xi#F"], "legend": {"$": "coin", "x": "spikes", "i": {"grip": 0.1}}},
          {"rows": ["@    F"], "legend": {"x": "ladder", "i": "walker", "#": {"image": "builtin:stone"}}}
        ]}"##,
    );
    let runs =
        ["$", "x", "i", "#"].into_iter().zip(1..).map(|(it, at)| Run(at, 0, 1, Some(it.into())));
    let paste = Paint { level: 1, from: Some(0), runs: runs.collect() };
    editor.edit("Paste", None, |draft| grid::paint(draft, paste)).unwrap();
    let [first, second] = &game(&mut editor).levels[..] else { panic!() };
    assert_eq!((&first.ground, &first.placements), (&second.ground, &second.placements));
    assert_eq!(editor.take_notices().len(), 1, "only the ice is new: {}", text(&editor));
}

#[test]
fn a_flip_turns_slopes_and_belts() {
    let legend = r#""u": {"tile": "slope_up", "gentle": true}, "d": {"tile": "slope_down", "gentle": true},
        ">": {"drift": [60, 0]}, "<": {"drift": [-60, 0]}"#;
    let mut editor =
        editor(&format!(r#"{{"legend": {{{legend}}}, "levels": [{{"rows": "@F"}}]}}"#));
    game(&mut editor);
    let (images, edition) =
        (grid::mirror_images(&editor.draft(), 0).unwrap(), editor.edition().unwrap());
    let legend = &edition.outline.legends[0];
    let image = |text: &str| &*legend[images[grid::find_symbol(legend, text).unwrap()]].text;
    assert_eq!(["/", "\\", "u", ">", "#", "@"].map(image), ["\\", "/", "d", "<", "#", "@"]);
}

#[test]
fn cells_and_places_in_the_text_lead_to_each_other() {
    let main = r#"{"legend": {"🥚": "coin"}, "levels": [{"rows": ["@\\🥚\nF", "\u0023#"]}]}"#;
    let mut editor = editor(main);
    game(&mut editor);
    let grid = Grid::of(&editor.draft(), 0).unwrap();
    for (cell, written) in [([1, 0], r"\\"), ([2, 0], "🥚"), ([0, 1], "F"), ([0, 2], r"\u0023")] {
        let range = grid.range_of(cell).unwrap();
        assert_eq!((&main[range.clone()], grid.cell_at(range.start)), (written, Some(cell)));
    }
    let lacking = grid.range_of([2, 2]).unwrap();
    assert_eq!((lacking.len(), grid.cell_at(lacking.start)), (0, Some([1, 2])));
    assert_eq!(
        (grid.range_of([3, 0]), grid.cell_at(3), grid.cell_at(main.len() - 2)),
        (None, None, None)
    );
}

#[test]
fn a_character_that_the_legend_lacks_is_refused() {
    let mut editor = editor(r#"{"levels": [{"rows": ["@ F"]}]}"#);
    let refusal = editor.edit("Paint", None, paint(0, &[(1, 0, "?")])).unwrap_err();
    assert_eq!(refusal.0, "The legend has no \"?\".");
}
