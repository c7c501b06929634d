use broodling_sim::game::Stat;
use broodling_sim::{Num, Outcome};

use crate::play::{Run, on_floor, play};

const CAST: &str = "legend: { A: 'ally', B: 'bat', K: 'flag', G: 'giant' }, objects: {
    ally: { type: 'character', health: 60, onCollide: 'collect' },
    giant: { type: 'character', width: 12, height: 30 },
    flag: { type: 'hitbox', onCollide: 'checkpoint' },
    bat: { type: 'enemy', health: 20, onCollide: { location: 'top', action: 'decrement_self', payload: 20 } },";

fn with_cast(keys: &str, objects: &str, rows: &[&str], inputs: &str) -> Run {
    play(&format!("{CAST} {objects} }}, {keys}"), rows, inputs)
}

#[test]
fn players_take_heroes_in_reading_order_then_copies_of_the_first() {
    let end = with_cast("players: 3", "", &["G   @", "#@  #", "#####"], "");
    assert_eq!([0, 1, 2].map(|player| end.state(&format!("/players/{player}/x"))), [66, 18, 66]);
    assert_eq!(with_cast("", "", &[" ", "G", "#"], "").party(), ["giant"]);
}

#[test]
fn switching_keeps_the_spot_the_speed_and_each_ones_own_state() {
    let boost = "triggers: { when: { time: 0 }, do: ['damage', { action: 'modify', payload: { stat: 'jumpHeight', to: 9 } }] }";
    let rows = ["@         ", "##########"];
    let end = with_cast(&format!("party: 'giant', {boost}"), "", &rows, "20 right; 1 right switch");
    assert_eq!(
        (end.party(), end.at("giant"), end.health("giant")),
        (vec!["giant", "hero"], (39, -14), 100)
    );
    assert_eq!(end.hero().stat(Stat::JumpHeight), Num::whole(56));
    let back =
        with_cast(&format!("party: 'giant', {boost}"), "", &rows, "1 -; 1 switch; 1 -; 1 switch");
    assert_eq!((back.health("hero"), back.hero().stat(Stat::JumpHeight)), (90, Num::whole(9)));
}

#[test]
fn a_switch_needs_room_and_permission() {
    assert_eq!(
        with_cast("party: 'giant'", "", &["#", "@", "#"], "1 switch").party(),
        ["hero", "giant"]
    );
    assert_eq!(
        with_cast("party: 'ally', switching: false", "", &["@", "#"], "1 switch").party(),
        ["hero", "ally"]
    );
}

#[test]
fn switching_gives_no_fresh_double_jump() {
    let keys = "party: 'hero', objects: { hero: { actions: ['jump', 'double_jump'] } }";
    assert_eq!(on_floor(keys, "@", "21 jump; 1 -; 21 jump; 1 switch; 30 jump").highest(), -110);
}

#[test]
fn the_next_life_appears_in_the_same_tick_at_the_start_or_the_checkpoint() {
    let dies = "party: 'ally', triggers: { when: { time: 1 }, action: 'kill' }";
    let end = with_cast(dies, "", &["@         ", "##########"], "60 right");
    assert_eq!((end.party(), end.at("ally")), (vec!["ally"], (2, 2)));
    assert!(end.hero().has_mercy());
    assert_eq!(with_cast(dies, "", &["@  K      ", "##########"], "60 right").at("ally"), (50, 2));
}

#[test]
fn the_next_life_appears_on_a_standing_friend_and_the_game_is_lost_only_when_all_are_out() {
    let rows = ["@   @   ", "#  #####"];
    let end = with_cast("players: 2, party: 'ally'", "", &rows, "12 right | -; 40 -");
    assert_eq!(end.at("ally"), (66, 2));
    let one_out = with_cast("players: 2", "", &rows, "12 right | -; 40 -");
    assert_eq!(
        (one_out.world.outcome(), one_out.state("/players/0/object").is_null()),
        (Outcome::Playing, true)
    );
    assert_eq!(
        with_cast("players: 2", "", &rows, "12 right | -; 40 -; 17 - | left; 40 -").world.outcome(),
        Outcome::Lost
    );
}

#[test]
fn a_killer_becomes_its_victims_again_and_again_and_can_keep_the_old_self() {
    let rows = ["@", "B", "=", " ", "E", "#"];
    let keeps = "walker: { action: 'idle' }, hero: { onCollide: [], onKill: { action: 'become', payload: { keep: true } } }";
    assert_eq!(
        with_cast("", keeps, &rows, "40 -; 2 down jump; 60 -").party(),
        ["walker", "hero", "bat"]
    );
}

#[test]
fn a_become_that_does_not_fit_waits() {
    let keys = "triggers: { when: { time: 0 }, action: 'become', payload: { object: 'giant' } }";
    let rows = ["##    ", "@     ", "######"];
    assert_eq!(with_cast(keys, "", &rows, "30 -").party(), ["hero"]);
    assert_eq!(with_cast(keys, "", &rows, "30 right").party(), ["giant"]);
}

#[test]
fn a_become_in_on_death_lives_on() {
    let objects =
        "hero: { health: 25, onDeath: { action: 'become', payload: { object: 'ally' } } }";
    let end = with_cast("", objects, &["@", "^", "#"], "20 -");
    assert_eq!((end.party(), end.world.outcome()), (vec!["ally"], Outcome::Playing));
}

#[test]
fn control_leaves_the_old_character_to_its_own_action_and_does_not_flip_back() {
    let keys = "legend: { X: 'x' }, objects: { hero: { action: 'patrol', facing: 'right', onCollide: 'control' }, x: { type: 'enemy', onCollide: 'control' } }";
    let end = on_floor(keys, "@ X", "15 right; 45 -");
    assert_eq!(end.party(), ["x"]);
    assert!(end.at("hero").0 > 100);
}

#[test]
fn a_response_can_sell_a_life_without_removing_the_buyer() {
    let keys = "triggers: { when: { time: 0 }, action: 'collect', payload: 'ally' }";
    assert_eq!(with_cast(keys, "", &["@", "#"], "1 -").party(), ["hero", "ally"]);
}

#[test]
fn a_character_that_is_kept_by_its_own_clock_can_be_played_again() {
    let keys = "objects: { frog: { type: 'character' }, hero: {
        onTime: { every: 0.1, action: 'become', payload: { object: 'frog', keep: true } } } }";
    assert_eq!(crate::play::on_floor(keys, "@", "8 -; 3 switch").party(), ["hero", "frog"]);
}
