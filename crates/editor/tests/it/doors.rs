//! Leading doors.

use broodling_editor::Editor;
use broodling_editor::things::{self, Arrival, Destination, LeadDoor, Thing, ThingId};
use sim::game::LevelId;

use crate::support::{MAIN, as_saved, bytes, editor, editor_with, game, text};
use crate::things::{in_rows, located};

fn with(objects: &str, more: &str) -> String {
    format!(
        r#"// Doors.
{{
  "legend": {{ "D": "door" }},{more}
  "objects": {{
    {objects}
  }},
  "levels": [
    {{ "rows": [".@D   D  F", ".#########"] }},
    {{ "id": "cave", "rows": [".@D   D  F", ".#########"] }}
  ]
}}
"#
    )
}

fn spot(x: f64) -> Arrival {
    Arrival::Spot { at: [x, 20.0], snaps: true }
}

#[track_caller]
fn lead(editor: &mut Editor, thing: &ThingId, level: usize, arrival: Arrival) -> ThingId {
    let door = (!destinations(editor, thing).is_empty()).then_some(0);
    let wish = LeadDoor { thing: thing.clone(), door, level, arrival };
    editor.edit("Lead", None, |draft| things::lead_door(draft, wish)).unwrap()
}

#[track_caller]
fn destinations(editor: &mut Editor, id: &ThingId) -> Vec<Destination> {
    game(editor);
    let edition = editor.edition().unwrap();
    let thing = Thing::find(edition, id).unwrap();
    things::doors_of(edition, thing.placement().object)
        .iter()
        .map(|it| it.destination(thing))
        .collect()
}

/// The level that it leads to, and the middle of the spot along that.
#[track_caller]
fn leads_to(editor: &mut Editor, id: &ThingId) -> (usize, Option<f64>) {
    let first = destinations(editor, id).remove(0);
    (first.level, first.area.map(|[x, _, width, _]| x + width / 2.0))
}

const DOORS: [&str; 6] = [
    r#""door": { "type": "hitbox", "onCollide": { "action": "teleport", "payload": [1, 2] } }"#,
    r#""door": { "type": "hitbox", "id": "gate", "onCollide": [{ "button": "up", "action": "goto_level", "payload": "cave" }] }"#,
    r#""door": { "extends": "coin", "onCollide": ["inherited", { "do": ["heal", { "action": "teleport", "target": "player", "payload": { "x": 1 } }] }] }"#,
    r#""way": { "type": "item", "onCollide": { "if": "coins", "action": "heal", "else": ["heal", { "action": "goto_level", "payload": 1 }] } },
    "door": { "extends": "way", "onCollide": ["stop", "inherited"] }"#,
    r#""door": { "type": "item", "states": { "shut": {}, "open": { "onCollide": { "action": "teleport", "payload": [1, 2] } } } }"#,
    r#""door": { "type": "item", "onCollide": { "do": { "if": "coins", "do": ["heal", { "action": "teleport", "payload": [1, 2] }] } } }"#,
];

#[test]
fn one_door_of_a_kind_is_led_anywhere_and_the_others_stay_as_they_are() {
    for (seed, door) in (0..).zip(DOORS) {
        let saved = as_saved(&with(door, ""), &mut fastrand::Rng::with_seed(seed));
        let mut editor = editor_with(&[(MAIN, &saved)]);
        let other = destinations(&mut editor, &in_rows(0, 6, 0));
        let rules = |editor: &mut Editor, id: &ThingId| {
            game(editor);
            Thing::find(editor.edition().unwrap(), id).unwrap().object().on_collide.len()
        };
        let mut id = in_rows(0, 2, 0);
        let count = rules(&mut editor, &id);
        for (level, arrival, x) in
            [(0, spot(70.0), Some(72.0)), (1, spot(130.0), Some(136.0)), (1, Arrival::Start, None)]
        {
            id = lead(&mut editor, &id, level, arrival);
            assert_eq!(leads_to(&mut editor, &id), (level, x), "{}", text(&editor));
            assert_eq!((&id, rules(&mut editor, &id)), (&located(0, "door_2", 0), count));
            assert_eq!(destinations(&mut editor, &in_rows(0, 6, 0)), other);
            assert_eq!(editor.reading().problems.clone(), [], "{}", text(&editor));
        }
        assert!(!text(&editor).contains("arrival"), "{}", text(&editor));
        (0..3).for_each(|_| editor.undo());
        assert_eq!(bytes(&editor, MAIN), saved);
    }
}

#[test]
fn the_only_door_of_its_kind_changes_only_its_figures() {
    let before = with(DOORS[0], "").replace(".@D   D  F", ".@       F").replacen(".@  ", ".@D ", 1);
    let mut editor = editor(&before);
    assert_eq!(lead(&mut editor, &in_rows(0, 2, 0), 0, spot(70.0)), in_rows(0, 2, 0));
    assert_eq!(text(&editor), before.replace("[1, 2]", "[66, 2]"));
}

#[test]
fn a_pair_of_doors_lead_to_each_other_and_rules_about_their_kind_still_mean_them() {
    let trigger = r#" "triggers": [{ "when": { "gone": "gate" }, "action": "win" }],"#;
    let mut editor = editor(&with(DOORS[1], trigger));
    let here = lead(&mut editor, &in_rows(0, 2, 0), 1, Arrival::Thing { thing: in_rows(1, 6, 0) });
    assert_eq!(leads_to(&mut editor, &here), (1, Some(104.0)));
    let there =
        lead(&mut editor, &located(1, "door_3", 0), 0, Arrival::Thing { thing: here.clone() });
    assert_eq!(
        (leads_to(&mut editor, &there), &there),
        ((0, Some(40.0)), &located(1, "door_3", 0))
    );
    assert_eq!(leads_to(&mut editor, &here), (1, Some(104.0)));
    let game = game(&mut editor);
    assert_eq!(game.groups.iter().find(|it| it.name == "gate").unwrap().objects.len(), 3);
}

#[test]
fn a_player_is_not_put_on_a_door_that_would_send_them_straight_on() {
    let mut editor = editor(&with(DOORS[0], ""));
    let id = lead(&mut editor, &in_rows(0, 2, 0), 0, Arrival::Thing { thing: in_rows(0, 6, 0) });
    assert_eq!(leads_to(&mut editor, &id), (0, Some(120.0)));
}

#[test]
fn a_script_is_changed_where_it_is_and_the_author_is_told() {
    let script = r#" "scripts": { "go": ["heal", { "action": "teleport", "payload": [1, 2] }] },"#;
    let before = with(r#""door": { "type": "item", "onCollide": { "call": "go" } }"#, script);
    let mut editor = editor(&before);
    lead(&mut editor, &in_rows(0, 2, 0), 0, spot(70.0));
    assert_eq!(text(&editor), before.replace("[1, 2]", "[66, 2]"));
    assert!(editor.take_notices()[0].contains("script"));
}

#[test]
fn a_decoration_that_is_made_a_door_takes_a_player_through() {
    let mut editor = editor(&with(r#""door": {}"#, ""));
    lead(&mut editor, &in_rows(0, 2, 0), 1, spot(70.0));
    let mut world = sim::World::new(game(&mut editor).into(), &sim::Start::default());
    while world.level() == LevelId::new(0) && world.tick() < 60 {
        world
            .step(sim::Command::Tick(
                [sim::Buttons::NONE.with(sim::Button::Right); sim::game::MAX_PLAYERS],
            ))
            .unwrap();
    }
    let arrived = world.party(0).next().unwrap().rect();
    assert_eq!((world.level(), arrived.x), (LevelId::new(1), sim::Num::whole(66)));
}
