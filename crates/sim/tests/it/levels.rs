use broodling_sim::Outcome;
use serde_json::json;

use crate::play::{EARN, Run, on_floor, play_game};

fn two_levels(keys: &str, first: &str, second: &str, inputs: &str) -> Run {
    let level = |row: &str| format!("rows: ['{row}', '############']");
    let assume = "assume: { party: ['ally', 'hero'], variables: { coins: 7 } }";
    let ally = "ally: { type: 'character', onCollide: 'collect' }";
    let levels = format!("levels: [{{ {} }}, {{ {}, {assume} }}]", level(first), level(second));
    play_game(
        &format!("{{ {levels}, legend: {{ A: 'ally', X: 'x' }}, objects: {{ {ally}, {keys} }} }}"),
        inputs,
    )
}

#[test]
fn the_character_in_play_takes_the_heros_place_with_its_health() {
    let end = two_levels("x: {}", "@A ^ F", "   @", "9 right; 1 switch; 31 right");
    assert_eq!((end.state("/level"), end.state("/completed")), (json!("2"), json!(["1"])));
    assert_eq!((end.party(), end.health("ally"), end.count("hero")), (vec!["ally", "hero"], 75, 0));
    assert!((50..62).contains(&end.at("ally").0));
}

#[test]
fn an_object_with_player_is_played_instead_and_replaces_its_namesake() {
    assert_eq!(
        two_levels("x: { type: 'enemy', player: 1 }", "@F", "@ X", "9 right").party(),
        ["x", "hero"]
    );
    assert_eq!(
        two_levels("x: { type: 'enemy', player: 1 }", "XAF", "@ X", "40 right").party(),
        ["x", "ally"]
    );
}

#[test]
fn assume_applies_only_to_a_level_that_is_started_directly() {
    let direct = two_levels("x: {}", "@F", "@", "level 2");
    assert_eq!((direct.party(), direct.coins()), (vec!["ally", "hero"], 7));
    assert_eq!(two_levels("x: {}", "@F", "@", "9 right").coins(), 0);
}

#[test]
fn a_player_who_was_out_is_back_in_the_next_level() {
    let game = "{ players: 2, levels: [{ rows: ['@  F @ ', '#### # '] }, { rows: ['@', '#'] }] }";
    assert_eq!(play_game(game, "20 - | right; 40 -").state("/players/1/party"), json!([]));
    assert_eq!(
        play_game(game, "20 - | right; 40 -; 30 right").state("/players/1/party"),
        json!(["hero"])
    );
}

#[test]
fn going_back_completes_nothing_and_a_door_does_not_bounce_one_straight_back() {
    let door = |level: u32| {
        format!(
            "type: 'hitbox', onCollide: {{ action: 'goto_level', payload: {{ level: {level}, at: 'x' }} }}"
        )
    };
    let game = format!(
        "{{ levels: [{{ rows: ['@  X   ', '#######'] }}, {{ rows: ['@ Y    ', '#######'] }}], legend: {{ X: 'x', Y: 'y' }},
            objects: {{ x: {{ {} }}, y: {{ {} }} }} }}",
        door(2).replace("'x'", "'y'"),
        door(1)
    );
    let back = play_game(&game, "level 2; 12 right; 60 -");
    assert_eq!(
        (back.state("/level"), back.state("/completed"), back.at("hero").0),
        (json!("1"), json!([]), 50)
    );
    assert_eq!(
        play_game(&game, "level 2; 12 right; 20 right; 20 left; 9 -").state("/completed"),
        json!(["1"])
    );
}

#[test]
fn leaving_or_winning_undoes_a_death_in_that_tick() {
    let end = two_levels(
        "x: { type: 'item', onCollide: { do: ['kill', 'next_level'] } }",
        "@X",
        "@",
        "9 right",
    );
    assert_eq!((end.state("/level"), end.health("hero")), (json!("2"), 1));
    let keys = "triggers: { when: { gone: 'walker' }, action: 'win' }, objects: { hero: { health: 25, onCollide: { with: 'enemy', action: 'kill' } } }";
    let end = on_floor(keys, "@ E", "30 right");
    assert_eq!(
        (end.world.outcome(), end.health("hero"), end.state("/completed")),
        (Outcome::Won, 1, json!(["1"]))
    );
}

#[test]
fn lose_ends_the_game_and_nothing_runs_after() {
    let end = on_floor("triggers: { when: { time: 0.5 }, action: 'lose' }", "@", "90 right");
    assert_eq!((end.world.outcome(), end.world.tick()), (Outcome::Lost, 30));
}

#[test]
fn a_restart_keeps_settings() {
    let keys = format!(
        "runtimeConfiguration: {{ pace: {{ type: 'number', default: 1 }} }}, objects: {{ hero: {{ onDeath: 'restart_level' }} }},
         triggers: [{{ when: {{ time: 0.1 }}, once: true, {EARN} }}, {{ when: {{ time: 1 }}, action: 'kill' }}]"
    );
    let end = on_floor(&keys, "@", "30 -; set pace 5; 60 -");
    assert_eq!(
        (end.state("/variables"), end.health("hero")),
        (json!({"coins": 1, "runtime.pace": 5}), 100)
    );
}

#[test]
fn a_level_with_no_character_is_started_at_an_entrance_by_the_one_before_it() {
    let door = |at| {
        format!("onCollide: {{ action: 'goto_level', payload: {{ level: 'cellar', at: '{at}' }} }}")
    };
    let game = format!(
        "{{ legend: {{ A: 'ally', D: 'door', P: 'pipe', b: 'back', v: 'vent' }}, party: ['hero'],
        objects: {{ ally: {{ type: 'character' }}, back: {{}}, vent: {{}},
            door: {{ type: 'item', {} }}, pipe: {{ type: 'item', {} }} }},
        levels: [{{ rows: ['A D P', '#####'] }}, {{ id: 'cellar', rows: ['  b   v', '#######'] }}] }}",
        door("back"),
        door("vent")
    );
    let first = play_game(&game, "level cellar; 1 -");
    assert_eq!((first.party(), first.at("ally")), (vec!["ally", "hero"], (34, 2)));
    assert_eq!(play_game(&game, "level cellar; at vent; 1 -").at("ally"), (98, 2));
    let by_goal = game.replace("A D P", "A D F");
    assert_eq!(play_game(&by_goal, "level cellar").at("ally"), (0, 0));
}
