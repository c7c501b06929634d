//! Placing, moving and shaping things.

use broodling_editor::things::{
    self, AddThing, MoveThing, Movement, MovementChange, NudgeThing, Reshape, ResizeThing, Thing,
    ThingId,
};
use broodling_editor::{Draft, Editor, Result};
use sim::game::LevelId;

use crate::support::{MAIN, as_saved, bytes, edited, editor, editor_with, game, text};

pub(crate) fn in_rows(level: usize, column: usize, row: usize) -> ThingId {
    ThingId::Rows { level, cell: [column, row] }
}

pub(crate) fn located(level: usize, object: &str, index: usize) -> ThingId {
    ThingId::Locations { level, object: object.to_owned(), index }
}

fn moved(thing: ThingId, by: [f64; 2], snaps: bool) -> impl FnOnce(&mut Draft) -> Result<ThingId> {
    move |draft| things::move_thing(draft, MoveThing { thing, by, snaps })
}

fn with_rows(rows: &str) -> String {
    format!(
        r#"{{ "legend": {{ "~": {{ "liquid": true }} }}, "levels": [{{ "rows": [{rows}] }}] }}"#
    )
}

#[test]
fn a_thing_in_the_rows_stays_there_and_covers_nothing() {
    let before = with_rows(r#""@o..F", "HH###""#);
    let after = |by| edited(&before, moved(in_rows(0, 1, 0), by, true));
    assert_eq!(after([30.0, 3.0]), with_rows(r#""@..oF", "HH###""#));
    assert_eq!(after([16.0, 16.0]), with_rows(r#""@.o.F", "HH###""#));
    assert_eq!(after([900.0, 0.0]), with_rows(r#""@..oF", "HH###""#));
    assert_eq!(after([-16.0, 0.0]), before);
}

#[test]
fn a_nudge_steps_over_what_is_in_the_way() {
    let nudged = |way| {
        let wish = NudgeThing { thing: in_rows(0, 0, 0), way, snaps: true };
        edited(&with_rows(r#""o@#.F""#), |draft| things::nudge(draft, wish))
    };
    assert_eq!(nudged([1, 0]), with_rows(r#"".@#oF""#));
    assert_eq!(nudged([-1, 0]), with_rows(r#""o@#.F""#));
}

#[test]
fn water_is_neither_lost_nor_left_with_a_hole() {
    let pool = with_rows(r#""@....F", ".#~o~~#", ".######""#);
    let swum = edited(&pool, moved(in_rows(0, 3, 1), [16.0, 0.0], true));
    assert_eq!(swum, with_rows(r#""@....F", ".#~~o~#", ".######""#));
    let drop = edited(&with_rows(r#""@o.~.F""#), moved(in_rows(0, 1, 0), [32.0, 0.0], true));
    assert!(drop.contains("@..~.F") && drop.contains(r#"{ "x": 52, "y": 8 }"#), "{drop}");
}

#[test]
fn off_the_grid_it_becomes_a_location_of_its_own_level() {
    let before = r#"{ "levels": [{ "rows": ["@F"] }, { "rows": ["@o.F"] }, { "id": "07", "rows": ["@oF"] }] }"#;
    let second = edited(before, moved(in_rows(1, 1, 0), [3.0, -2.0], false));
    assert!(second.contains(r#"{ "x": 23, "y": 6, "level": 2 }"#) && second.contains("@..F"));
    let third = edited(before, |draft| things::flip(draft, in_rows(2, 1, 0)));
    assert!(third.contains(r#""level": "07", "facing": "right""#), "{third}");
}

#[test]
fn adding_and_removing_leaves_no_empty_object_behind() {
    let before = r#"{ "objects": { "gem": { "id": "jewel" } }, "levels": [{ "rows": ["@..F"] }] }"#;
    for (name, object) in [("coin", "coin"), ("jewel", "gem")] {
        let mut editor = editor(before);
        let wish = AddThing { level: 0, object: name.to_owned(), at: [20.0, 3.0], snaps: true };
        for _twice in 0..2 {
            let id = editor.edit("Add", None, |draft| things::add(draft, wish.clone()));
            assert_eq!(id.unwrap(), located(0, object, 0));
        }
        editor.edit("Remove", None, |draft| things::remove(draft, located(0, object, 0))).unwrap();
        assert_eq!(text(&editor), before);
    }
}

#[test]
fn placing_the_hero_off_the_grid_moves_it() {
    let mut editor = editor(&with_rows(r#""@...F""#));
    for x in [20.0, 40.0] {
        let wish = AddThing { level: 0, object: "hero".to_owned(), at: [x, 8.0], snaps: false };
        let id = editor.edit("Add", None, |draft| things::add(draft, wish));
        assert_eq!(id.unwrap(), located(0, "hero", 0));
        assert_eq!(game(&mut editor).levels[0].placements.len(), 2);
    }
}

#[test]
fn a_location_in_several_levels_leaves_or_is_copied_in_only_one() {
    let with = |locations: &str| {
        format!(
            r#"{{ "objects": {{ "coin": {{ "locations": [{locations}] }} }},
"levels": [{{ "rows": ["@...F"] }}, {{ "id": "cave", "rows": ["@...F"] }}] }}"#
        )
    };
    let (before, id) = (with(r#"{ "x": 20, "level": [1, "cave"] }"#), located(1, "coin", 0));
    let removed = edited(&before, |draft| things::remove(draft, id.clone()));
    assert_eq!(removed, with(r#"{ "x": 20, "level": [1] }"#));
    let own = edited(&before, |draft| things::give_own_settings(draft, id.clone()));
    let two = |first: &str, second: &str| with(&format!("\n  {first},\n  {second}\n"));
    assert_eq!(own, two(r#"{ "x": 20, "level": [1] }"#, r#"{ "x": 20, "level": "cave" }"#));
    let copied = edited(&before, |draft| things::duplicate(draft, id.clone()));
    assert_eq!(
        copied,
        two(r#"{ "x": 20, "level": [1, "cave"] }"#, r#"{ "x": 36, "level": "cave" }"#)
    );
}

#[test]
fn a_game_with_errors_is_not_edited_by_an_older_ones_places() {
    let mut editor = editor(&with_rows(r#""@o.F""#));
    game(&mut editor);
    editor
        .edit("Break", None, |draft| draft.write(MAIN, with_rows(r#""@?oF""#).as_bytes()))
        .unwrap();
    let refusal = editor.edit("Move", None, moved(in_rows(0, 1, 0), [16.0, 0.0], true));
    assert_eq!(refusal.unwrap_err().0, "The game has errors. Mend those first.");
}

const MOVERS: &str = r#"{
  "variables": { "far": 40 },
  "legend": { "L": "lift", "B": "bat", "D": "dog", "S": "saw" },
  "objects": {
    "base": { "type": "platform", "action": ["idle", { "name": "path", "points": [[32, 0]] }] },
    "lift": { "extends": "base" },
    "bat": { "type": "enemy", "action": "chase" },
    "dog": { "states": { "calm": { "action": "orbit" }, "cross": { "action": "flee" } } },
    "saw": { "action": { "name": "path", "points": { "x": "far", "y": 0 } } }
  },
  "levels": [{ "rows": ["@LLBDSEE F"] }]
}"#;

fn reshaped(
    column: usize,
    behaviour: Option<usize>,
    change: MovementChange,
) -> Result<(Editor, ThingId)> {
    let mut editor = editor(MOVERS);
    let wish = Reshape { thing: in_rows(0, column, 0), behaviour, change };
    let id = editor.edit("Reshape", None, |draft| things::reshape(draft, wish))?;
    game(&mut editor);
    Ok((editor, id))
}

fn movements((editor, id): &(Editor, ThingId)) -> Vec<Movement> {
    things::movements(Thing::find(editor.edition().unwrap(), id).unwrap())
}

fn path(behaviour: usize, points: &[[f64; 2]]) -> Movement {
    Movement::Path { behaviour, points: points.iter().copied().map(Some).collect(), loops: false }
}

#[test]
fn an_inherited_path_changes_for_one_thing_alone() {
    let to = [48.0, -16.0];
    let one = reshaped(1, Some(0), MovementChange::MovePoint { point: 0, to }).unwrap();
    assert_eq!(movements(&one), [path(0, &[to])]);
    assert_eq!(movements(&(one.0, in_rows(0, 2, 0))), [path(0, &[[32.0, 0.0]])]);
    let longer = reshaped(1, Some(0), MovementChange::AddPoint { point: 0, to }).unwrap();
    assert!(text(&longer.0).contains("[[48, -16], [32, 0]]"), "{}", text(&longer.0));
    let none = reshaped(1, Some(0), MovementChange::RemovePoint { point: 0 }).unwrap();
    assert_eq!(movements(&none), []);
    let walker = reshaped(6, None, MovementChange::AddPoint { point: 0, to }).unwrap();
    assert_eq!(movements(&walker), [path(1, &[to])]);
}

#[test]
fn a_reach_is_written_where_only_that_thing_has_it() {
    let radius = 50.0;
    let bat = reshaped(3, Some(0), MovementChange::SetRadius { radius }).unwrap();
    assert_eq!(text(&bat.0), MOVERS.replace(r#""chase""#, r#"{ "name": "chase", "range": 50 }"#));
    let dog = reshaped(4, Some(0), MovementChange::SetRadius { radius }).unwrap();
    assert_eq!(movements(&dog), [Movement::Orbit { behaviour: 0, radius }]);
}

#[test]
fn a_figure_that_is_a_variable_is_never_written_over() {
    let to = |to| reshaped(5, Some(0), MovementChange::MovePoint { point: 0, to });
    assert!(text(&to([40.0, 8.0]).unwrap().0).contains(r#"{ "x": "far", "y": 8 }"#));
    assert!(to([16.0, 0.0]).err().unwrap().0.contains("variable"));
}

const MIXED: &str = r#"// Things.
{
  "legend": { "🦇": "bat", "v": "hanging" },
  "objects": {
    // A lone location.
    "bat": { "type": "enemy", "locations": { "X": 40, "y": 3.5 } },
    "hanging": { "extends": "spikes", "points": "down" },
    "zone": {
      "type": "hitbox",
      "locations": [
        // Wide.
        { "x": 0, "y": 0, "width": 40, "level": 2 }
      ]
    }
  },
  "levels": [
    { "rows": ["  v       ", "  🦇   H", "@  o   H F", " #########"] },
    { "file": "two.txt" }
  ]
}
"#;

/// Each thing's level, object and box, in order.
fn all_things(editor: &mut Editor) -> Vec<(ThingId, String)> {
    game(editor);
    let edition = editor.edition().unwrap();
    let things = (0..2).flat_map(|level| Thing::all_in(edition, LevelId::new(level)));
    let about = |it: Thing| {
        format!("{:?} {} {:?} {:?}", it.level, it.object().id, it.area(), it.placement().facing)
    };
    things.map(|it| (it.id(), about(it))).collect()
}

#[test]
fn any_edit_changes_one_thing_and_no_tile_and_undoes_to_the_same_bytes() {
    for seed in 0..3 {
        let dice = &mut fastrand::Rng::with_seed(seed);
        let files = [(MAIN, MIXED), ("two.txt", "......\n@ E  F\n######\n")]
            .map(|(path, text)| (path, as_saved(text, dice)));
        let mut editor = editor_with(&files);
        let grounds = |editor: &mut Editor| {
            game(editor).levels.into_iter().map(|it| it.ground).collect::<Vec<_>>()
        };
        let tiles = grounds(&mut editor);
        for turn in 0..14 {
            let before = all_things(&mut editor);
            let (thing, old) = before[dice.usize(..before.len())].clone();
            let by = [dice.i32(-40..40), dice.i32(-30..30)].map(f64::from);
            let wish = MoveThing { thing: thing.clone(), by, snaps: dice.bool() };
            let mut area = Thing::find(editor.edition().unwrap(), &thing).unwrap().area();
            let landing = things::area_of(&things::landing(&editor.draft(), wish.clone()).unwrap());
            let id = editor.edit("Edit", None, |draft| match turn % 7 {
                0 | 1 => {
                    area = landing;
                    things::move_thing(draft, wish).map(Some)
                }
                2 => things::flip(draft, thing).map(Some),
                3 => things::duplicate(draft, thing).map(Some),
                4 => things::give_own_settings(draft, thing).map(Some),
                5 => {
                    area = [area[0] - 2.0, area[1], 33.0, area[3]];
                    things::resize(draft, ResizeThing { thing, area }).map(Some)
                }
                _ => things::remove(draft, thing).map(|()| None),
            });
            let (id, after) = (id.unwrap(), all_things(&mut editor));
            let mut others: Vec<_> =
                after.iter().filter(|it| Some(&it.0) != id.as_ref()).map(|it| &it.1).collect();
            let mut expected: Vec<_> = before.iter().map(|it| &it.1).collect();
            if turn % 7 != 3 {
                expected.remove(expected.iter().position(|it| **it == old).unwrap());
                let now = id.map(|id| Thing::find(editor.edition().unwrap(), &id).unwrap().area());
                assert_eq!(now.unwrap_or(area), area, "seed {seed}, turn {turn}");
            }
            others.sort();
            expected.sort();
            assert_eq!(others, expected, "seed {seed}, turn {turn}\n{}", text(&editor));
            assert_eq!(grounds(&mut editor), tiles, "seed {seed}, turn {turn}");
        }
        assert_eq!(text(&editor).matches("// ").count(), 3);
        (0..14).for_each(|_| editor.undo());
        files.iter().for_each(|(path, saved)| assert_eq!(bytes(&editor, path), *saved));
    }
}
