//! Which placement each thing came from.

use crate::play::{Run, on_floor, play_game, with_x};

/// For each thing with this id, the object and the column of its placement.
fn origins<'a>(run: &'a Run, id: &str) -> Vec<Option<(&'a str, i64)>> {
    let game = run.world.game();
    let placements = run.all(id).into_iter().map(|thing| thing.placement());
    placements
        .map(|id| id.map(|id| &game[run.world.level()][id]))
        .map(|it| it.map(|it| (game[it.object].id.as_str(), it.x.round() / 16)))
        .collect()
}

#[test]
fn a_placement_outlasts_the_removal_of_others() {
    let run = on_floor("", "@o       o  o", "30 right");
    assert_eq!(origins(&run, "coin"), [Some(("coin", 9)), Some(("coin", 12))]);
}

#[test]
fn a_placement_outlasts_become_and_what_is_spawned_has_none() {
    let steps = "{ action: 'spawn', payload: 'coin' }, { action: 'become', payload: 'coin' }";
    let run = with_x(&format!("type: 'item', onTime: {{ do: [{steps}] }}"), "@    X", "5 -");
    assert_eq!(origins(&run, "coin"), [Some(("x", 5)), None]);
}

#[test]
fn a_restart_gives_each_thing_its_placement_again() {
    let keys = "type: 'hitbox', onCollide: { button: 'up', action: 'restart_level' }";
    let row = "@oXXXXX  o";
    assert_eq!(origins(&with_x(keys, row, "30 right"), "coin"), [Some(("coin", 9))]);
    let restarted = with_x(keys, row, "30 right; 1 up");
    assert_eq!(origins(&restarted, "coin"), [Some(("coin", 1)), Some(("coin", 9))]);
}

#[test]
fn what_returns_has_the_placement_and_what_was_collected_gives_it_up() {
    let keys = "type: 'character', returns: 1, onCollide: 'collect'";
    let run = with_x(keys, "@XX", "60 right; 60 -");
    assert_eq!(origins(&run, "x"), [Some(("x", 1)), Some(("x", 2))]);
    let spares: Vec<_> = run.world.party(0).skip(1).map(|spare| spare.placement()).collect();
    assert_eq!(spares, [None, None]);
}

#[test]
fn a_carried_hero_stands_in_for_the_placed_one_and_a_copy_for_none() {
    let game = "{ levels: [{ rows: ['@F', '##'] }, { rows: ['o  @     ', '#########'] }] }";
    let run = play_game(game, "players 2; 20 right | right");
    assert_eq!(origins(&run, "hero"), [Some(("hero", 3)), None]);
}
