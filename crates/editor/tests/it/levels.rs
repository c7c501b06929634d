//! The list of levels, and the exits that join them.

use std::collections::BTreeSet;

use broodling_editor::levels::{
    AddRoom, JoinRooms, MoveLevel, MoveRoom, RoomSide, add_level, add_room, copy_level, join_rooms,
    move_level, move_room, part_room, world_map,
};
use broodling_editor::references::delete;
use broodling_editor::{Draft, Editor, Result, path};
use sim::Game;
use sim::game::{Action, LevelId};

use crate::support::{MAIN, as_saved, bytes, editor, editor_with, game, text};
use crate::whole_games::{BUILT_IN, built_in};

const NUMBERED: &str = r#"// Every level but one goes by its place.
{
  "levels": [
    // The first.
    { "name": "A", "rows": ["@ F", "🧱##"], "exits": { "right": 2 } },
    { "name": "B", "file": "b.txt", "exits": { "left": 1, "down": [{ "level": 4, "offset": 16 }] } },
    { "name": "C", "id": "shop", "side": true, "rows": ["@F"] }, // A shop.
    {
      "name": "D",
      "rows": ["@ F"]
    },
    { "name": "E", "rows": ["@  F"] }
  ],
  "legend": { "🧱": "solid" },
  "objects": {
    "coin": { "locations": [{ "x": 1 }, { "x": 2, "level": [2, "4"] }, { "x": 3, "level": [] }, { "x": 4, "level": "shop" }] },
    "door": { "locations": { "x": 5 }, "onCollide": [
      { "action": "goto_level", "payload": 5 }, { "action": "goto_level", "payload": { "level": 1 } }
    ] }
  },
  "dialogs": [{ "id": "hi", "text": "Hi", "level": 4 }, { "text": "Ho", "level": [1, 5] }],
  "triggers": [{ "id": "t", "level": 2, "when": { "time": 9 }, "action": "lose" }]
}
"#;

/// All that a game says about its levels, each with the names of those that it is about.
fn facts(game: &Game) -> BTreeSet<(Vec<String>, String)> {
    let mut facts = BTreeSet::new();
    let mut add = |levels: &[LevelId], fact: String| {
        let names = levels.iter().map(|it| game[*it].name.clone().unwrap_or_default());
        facts.insert((names.collect(), fact));
    };
    for (place, level) in game.levels.iter().enumerate() {
        let id = LevelId::new(place);
        add(&[id], format!("is {} {:?}", level.id, level.ground));
        level
            .placements
            .iter()
            .for_each(|it| add(&[id], format!("has {} {}", game[it.object].id, it.x)));
        level
            .exits
            .iter()
            .for_each(|it| add(&[id, it.level], format!("{:?} {}", it.side, it.offset)));
    }
    for dialog in &game.dialogs {
        assert!(!dialog.levels.is_empty());
        dialog.levels.iter().for_each(|it| add(&[*it], format!("says {}", dialog.id)));
    }
    for trigger in &game.triggers {
        assert!(!trigger.levels.is_empty());
        trigger.levels.iter().for_each(|it| add(&[*it], "triggers".into()));
    }
    for action in game.actions() {
        if let Action::GotoLevel { level, .. } = action {
            add(&[*level], "is gone to".into());
        }
    }
    facts
}

#[test]
fn everything_means_the_same_level_after_any_change_to_the_list() {
    for seed in 0..6 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let saved = [(MAIN, NUMBERED), ("b.txt", "@ F\n###\n")]
            .map(|(path, it)| (path, as_saved(it, &mut dice)));
        let mut editor = editor_with(&saved);
        let start = editor.files().clone();
        for _ in 0..3 {
            let before = game(&mut editor);
            let [from, to] = [(); 2].map(|()| dice.usize(..before.levels.len()));
            let name = before.levels[from].name.clone().unwrap_or_default();
            let kind = dice.usize(..5);
            let change = |draft: &mut Draft| match kind {
                0 => delete(draft, path!["levels", from]).map(|()| None),
                1 => copy_level(draft, from).map(Some),
                2 => add_level(draft, from).map(Some),
                _ => move_level(draft, MoveLevel { from, to }).map(|()| None),
            };
            let new = editor.edit("", None, change).unwrap();
            if let Some(new) = new {
                let name = serde_json::json!(format!("new {}", dice.u32(..)));
                editor
                    .edit("", None, |draft| draft.set(&path!["levels", new, "name"], name))
                    .unwrap();
            }
            let after = game(&mut editor);
            let (mut expected, mut found) = (facts(&before), facts(&after));
            expected.retain(|(names, _)| kind != 0 || !names.contains(&name));
            let added = Vec::from_iter(new.and_then(|new| after.levels[new].name.clone()));
            let is_kept =
                |fact: &str| ["has", "says", "triggers"].iter().any(|it| fact.starts_with(it));
            let own = expected
                .iter()
                .filter(|(names, fact)| kind == 1 && *names == [&*name] && is_kept(fact));
            assert!(own.clone().all(|(_, fact)| found.contains(&(added.clone(), fact.clone()))));
            found.retain(|(names, _)| *names != added);
            assert_eq!(found, expected, "seed {seed}\n{}", text(&editor));
            assert!(kind < 3 || after.levels[to].name == before.levels[from].name);
        }
        (0..6).for_each(|_| editor.undo());
        assert_eq!(*editor.files(), start);
    }
}

#[test]
fn reordering_writes_out_only_what_depended_on_the_order() {
    let main = "{ levels: [{ rows: '@F' }, { rows: 'F' }, { rows: '@ F' }], objects: { coin: { locations: { x: 1 } } } }";
    let mut editor = editor(main);
    editor.edit("", None, |draft| move_level(draft, MoveLevel { from: 0, to: 1 })).unwrap();
    assert!(
        text(&editor).contains("[{ id: 2, rows: 'F' }, { id: 1, rows: '@F' }, { rows: '@ F' }]")
    );
    assert!(text(&editor).contains("level: 1,"));
    assert!(editor.take_notices()[0].contains("no hero"));
}

#[test]
fn a_new_level_plays_in_any_legend_and_lives_where_its_neighbours_do() {
    let main =
        "{ themes: { odd: { legend: { '#': 'coin', F: 'spikes', '@': 'coin', P: 'hero' } } },
  levels: [{ id: 'a', theme: 'odd', file: 'rooms/a.txt' }] }";
    let mut editor =
        editor_with(&[(MAIN, main), ("rooms/a.txt", "P..F"), ("rooms/LEVEL_2.txt", "")]);
    editor.edit("", None, |draft| add_level(draft, 0)).unwrap();
    let game = game(&mut editor);
    let placed = game.levels[1].placements.iter().map(|it| &*game[it.object].id);
    assert_eq!(Vec::from_iter(placed), ["hero", "goal"]);
    assert!(
        bytes(&editor, "rooms/level_2_2.txt")
            .ends_with(b"..P..............F..\n####################\n####################\n")
    );
}

#[test]
#[ignore = "takes seconds"]
fn each_built_in_game_takes_a_level_and_a_room_with_no_warning() {
    for name in BUILT_IN {
        let mut editor = built_in(name);
        let level = editor.edit("", None, |draft| add_level(draft, 1)).unwrap();
        editor
            .edit("", None, |draft| add_room(draft, AddRoom { level, side: RoomSide::Left }))
            .unwrap();
        assert_eq!(editor.reading().problems, [], "{name}");
    }
}

fn exits(editor: &mut Editor) -> Vec<String> {
    let game = game(editor);
    let of = |level: &sim::game::Level| -> Vec<_> {
        let line = |it: &sim::game::LevelExit| {
            format!("{} {:?} {} {}", level.id, it.side, game[it.level].id, it.offset)
        };
        level.exits.iter().map(line).collect()
    };
    game.levels.iter().flat_map(of).collect()
}

/// Drags a level until its corner is at a point from the corner of the first level.
fn drag(editor: &mut Editor, level: usize, to: [f64; 2]) -> Result<Vec<usize>> {
    editor.edit("", None, |draft| {
        let rooms = world_map(draft, ())?.rooms;
        let by = [0, 1].map(|axis| rooms[0].area[axis] + to[axis] - rooms[level].area[axis]);
        move_room(draft, MoveRoom { level, by, reach: 10.0, with_joined: false })
    })
}

#[test]
fn rooms_snap_together_by_whole_cells_and_come_apart() {
    let main = "{
  levels: [
    { id: 'a', rows: ['@  ', '   ', '   ', '###'] },
    { id: 'b', rows: ['  F', '###'] },
    { id: 'c', rows: ['#  ', '###'] }
  ]
}";
    let mut editor = editor(main);
    drag(&mut editor, 1, [55.0, 37.0]).unwrap();
    assert_eq!(exits(&mut editor), ["a Right b 32", "b Left a -32"]);
    assert!(drag(&mut editor, 2, [24.0, 24.0]).unwrap_err().0.contains("overlap"));
    assert_eq!(drag(&mut editor, 2, [44.0, 3.0]).unwrap(), [0, 1]);
    assert_eq!(
        exits(&mut editor),
        ["a Right b 32", "a Right c 0", "b Left a -32", "b Top c 0", "c Left a 0", "c Bottom b 0"]
    );
    let seams = world_map(&editor.draft(), ()).unwrap().seams;
    assert_eq!(Vec::from_iter(seams.iter().map(|it| it.is_blocked)), [false, true, true]);
    assert!(editor.take_notices()[0].contains("wall"));
    drag(&mut editor, 1, [48.0, 48.0]).unwrap();
    assert_eq!(exits(&mut editor), ["a Right b 48", "a Right c 0", "b Left a -48", "c Left a 0"]);
    drag(&mut editor, 1, [0.0, 500.0]).unwrap();
    editor.edit("", None, |draft| part_room(draft, 2)).unwrap();
    assert_eq!(text(&editor), main);
}

#[test]
fn an_exit_that_leads_one_way_stays_so_and_a_joined_group_comes_along() {
    let mut editor = editor(
        "{ levels: [{ rows: '@ ', exits: { down: 2 } }, { rows: '  ' }, { rows: '  ', exits: { up: 4 } }, { rows: ' F' }] }",
    );
    drag(&mut editor, 1, [16.0, 16.0]).unwrap();
    assert_eq!(exits(&mut editor), ["1 Bottom 2 16", "3 Top 4 0"]);
    let join = JoinRooms { level: 0, side: RoomSide::Left, other: 2 };
    editor.edit("", None, |draft| join_rooms(draft, join)).unwrap();
    assert_eq!(exits(&mut editor), ["1 Left 3 0", "1 Bottom 2 16", "3 Right 1 0", "3 Top 4 0"]);
}

#[test]
fn a_new_room_is_open_to_a_walled_one_on_every_side() {
    let rows =
        format!("['{0}', {1} '#@       F#', '{0}']", "#".repeat(11), "'#         #', ".repeat(5));
    for side in [RoomSide::Left, RoomSide::Right, RoomSide::Top, RoomSide::Bottom] {
        let mut editor = editor(&format!("{{ levels: [{{ rows: {rows} }}, {{ rows: '@F' }}] }}"));
        editor.edit("", None, |draft| add_room(draft, AddRoom { level: 0, side })).unwrap();
        assert!(game(&mut editor).levels[2].is_side);
        assert_eq!(editor.reading().problems, []);
        let seams = world_map(&editor.draft(), ()).unwrap().seams;
        let seams = seams.iter().map(|it| (it.side, it.is_blocked, it.is_one_way));
        assert_eq!(Vec::from_iter(seams), [(side, false, false)], "{}", text(&editor));
    }
}

#[test]
fn a_door_is_an_arrow_from_where_it_stands_to_where_it_leads() {
    let mut editor = editor(
        "{ legend: { D: 'door' }, levels: [{ rows: '@ D' }, { rows: ' F' }],
           objects: { door: { width: 16, height: 16, onCollide: { action: 'trigger_dialog', payload: 1 } } },
           dialogs: { text: 'Go?', responses: [{ text: 'Yes', action: 'goto_level', payload: { level: 2, at: 'goal' } }] } }",
    );
    editor.reading();
    let map = world_map(&editor.draft(), ()).unwrap();
    let [x, y, ..] = map.rooms[1].area;
    assert_eq!(
        Vec::from_iter(map.arrows.iter().map(|it| it.ends)),
        [[[40.0, 8.0], [x + 24.0, y + 8.0]]]
    );
}
