//! The locations that go along with selected cells.

use broodling_editor::things::{Area, Group, members_in, move_group, paste_group, remove_group};
use broodling_editor::{Draft, Editor, Result};

use crate::support::{MAIN, as_saved, bytes, editor, editor_with, game, text};

const GAME: &str = r#"{
  "objects": {
    "lift": {
      "type": "platform", "width": 32, "height": 8,
      "locations": [
        { "x": 16, "y": 8, "facing": "left", "action": "patrol" }, // the slow one
        { "x": 96, "y": 8 },
        { "y": 24, "level": [1, "cave"] }
      ]
    },
    "zone": { "type": "hitbox", "locations": { "x": 0, "y": 0, "width": 128, "height": 48 } },
    "coin": { "locations": { "x": 36, "y": 20 } }
  },
  "levels": [
    { "rows": ["........", "........", "@......F"] },
    { "id": "cave", "rows": ["........", "........", "@......F"] }
  ]
}
"#;
const CORNER: Area = [0.0, 0.0, 48.0, 32.0];

/// What is in an area of the first level, on its way to a level.
fn taken(editor: &mut Editor, area: Area, level: usize, by: [f64; 2]) -> Group {
    game(editor);
    let found = members_in(editor.edition().unwrap(), 0, area).unwrap();
    let mut members: Vec<_> = found.into_iter().map(|(_, member)| member).collect();
    for member in &mut members {
        member.area[0] += by[0];
        member.area[1] += by[1];
    }
    Group { level, members }
}

fn apply(editor: &mut Editor, edit: fn(&mut Draft, Group) -> Result<()>, group: Group) {
    editor.edit("Test", None, |draft| edit(draft, group)).unwrap();
}

/// The corners of an object's things in a level.
fn corners(editor: &mut Editor, level: usize, id: &str) -> Vec<[i64; 2]> {
    let game = game(editor);
    let own = game.levels[level].placements.iter().filter(|it| game[it.object].id == id);
    let mut all: Vec<_> = own.map(|it| [it.x.round(), it.y.round()]).collect();
    all.sort_unstable();
    all
}

#[test]
fn they_move_and_go_in_this_level_alone_however_the_file_is_saved() {
    for seed in 0..4 {
        let before = as_saved(GAME, &mut fastrand::Rng::with_seed(seed));
        let editor = &mut editor_with(&[(MAIN, &before)]);
        let group = taken(editor, CORNER, 0, [16.0, 16.0]);
        apply(editor, move_group, group);
        assert_eq!(corners(editor, 0, "lift"), [[16, 40], [32, 24], [96, 8]]);
        assert_eq!(corners(editor, 0, "coin"), [[52, 36]]);
        assert_eq!(corners(editor, 0, "zone"), [[0, 0]]);
        assert_eq!(corners(editor, 1, "lift"), [[0, 24]]);
        assert!(text(editor).contains("}, // the slow one"));
        editor.undo();

        let group = taken(editor, CORNER, 0, [0.0; 2]);
        apply(editor, remove_group, group);
        assert_eq!(corners(editor, 0, "lift"), [[96, 8]]);
        assert_eq!(corners(editor, 1, "lift"), [[0, 24]]);
        assert!(!text(editor).contains("coin"), "{}", text(editor));
        editor.undo();
        assert_eq!(bytes(editor, MAIN), before);
    }
}

#[test]
fn what_was_cut_is_pasted_with_its_settings_once_and_only_inside_the_level() {
    let editor = &mut editor(GAME);
    let group = taken(editor, CORNER, 1, [96.0, 0.0]);
    apply(editor, remove_group, Group { level: 0, ..group.clone() });
    for _twice in 0..2 {
        apply(editor, paste_group, group.clone());
    }
    assert_eq!(corners(editor, 1, "lift"), [[0, 24], [96, 24], [112, 8]]);
    assert!(corners(editor, 1, "coin").is_empty());
    let copy = r#"{ "x": 112, "y": 8, "level": "cave", "facing": "left", "action": "patrol" }"#;
    assert!(text(editor).contains(copy), "{}", text(editor));
}

#[test]
fn many_are_pasted_in_order_and_the_hero_stays_single() {
    let coins: Vec<_> = (0..40).map(|x| format!(r#"{{ "x": {x} }}"#)).collect();
    let editor = &mut editor(&format!(
        r#"{{ "objects": {{ "coin": {{ "locations": [{}] }}, "hero": {{ "locations": {{ "x": 2 }} }} }},
"levels": [{{ "rows": ["....", "...F"] }}, {{ "rows": ["....", "@..F"] }}] }}"#,
        coins.join(", ")
    ));
    for level in 0..2 {
        let group = taken(editor, [0.0, 0.0, 64.0, 16.0], level, [0.0, 3.0]);
        apply(editor, paste_group, group);
        assert_eq!(corners(editor, level, "coin").len(), 80);
        assert_eq!(corners(editor, level, "hero"), [[2, 3 + 3 * level as i64]]);
    }
    let place = |x: usize| text(editor).find(&format!(r#""x": {x}, "y": 3, "level": 1"#)).unwrap();
    assert!((3..40).map(place).is_sorted());
}
