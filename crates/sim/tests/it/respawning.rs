//! Endless lives, deaths that restart a level, and checkpoints in other levels.

use broodling_sim::game::Ability;
use broodling_sim::{Entry, Num, Outcome};
use serde_json::json;

use crate::play::{Run, on_floor, play_game};

const THINGS: &str = "variables: { deaths: 0 }, lasting: 'deaths',
    legend: { X: 'trap', C: 'flag', G: 'gift', D: 'door' },
    objects: {
        hero: { onDeath: { add: { 'deaths': 1 } } },
        trap: { type: 'item', onCollide: 'kill' },
        flag: { type: 'item', onCollide: 'checkpoint' },
        door: { type: 'item', onCollide: { action: 'goto_level', payload: LAST } },
        gift: { type: 'item', onCollide: { do: ['remove', { action: 'damage', payload: 30 },
            { action: 'grant', payload: 'dash' }, { action: 'grant', payload: { ability: 'glide', seconds: 60 } }] } },
    }";

fn alone(keys: &str, row: &str, inputs: &str) -> Run {
    on_floor(&format!("{THINGS}, {keys}").replace("LAST", "1"), row, inputs)
}

/// Three levels in a row, of which `last` may have more keys.
fn in_rooms(keys: &str, [first, middle, last]: [&str; 3], more: &str, inputs: &str) -> Run {
    let room = |id, row: &str, rest| {
        format!("{{ id: '{id}', rows: ['{row}', '{}'], {rest} }}", "#".repeat(row.len()))
    };
    let levels = [
        room("first", first, "exits: { right: 'middle' }"),
        room("middle", middle, "exits: { left: 'first', right: 'last' }"),
        room("last", last, more),
    ];
    play_game(
        &format!("{{ {THINGS}, levels: [{}], {keys} }}", levels.join(","))
            .replace("LAST", "'last'"),
        inputs,
    )
}

#[test]
fn the_last_character_returns_whole_with_what_lasts() {
    let end = alone(
        "lives: 'endless', party: ['hero']",
        "@ X G X",
        "14 right; 9 -; 14 right; 9 -; 14 right; 9 -",
    );
    assert_eq!((end.party().len(), end.variable("deaths")), (1, Num::whole(3)));
    let end = alone("lives: 'endless'", "@ G X", "30 right; 9 -");
    assert_eq!((end.health("hero"), end.at("hero").0 < 16), (100, true));
    assert!(end.hero().can(Ability::Dash) && !end.hero().can(Ability::Glide));
}

#[test]
fn a_death_that_restarts_still_costs_a_life() {
    let (keys, try_once) = ("respawn: 'restart', party: ['hero', 'hero']", "30 right; 20 -;");
    for tries in 1..=2 {
        let end = alone(keys, "@ o X", &try_once.repeat(tries));
        assert_eq!((end.party().len(), end.coins(), end.count("coin")), (3 - tries, 0, 1));
        assert_eq!(
            (end.variable("deaths"), end.world.entry()),
            (Num::whole(tries as i64), Entry::Respawn)
        );
    }
    assert_eq!(alone(keys, "@ o X", &try_once.repeat(3)).world.outcome(), Outcome::Lost);
}

#[test]
fn a_restart_takes_back_what_was_gained_but_not_the_checkpoint() {
    let end = alone("respawn: 'restart', lives: 'endless'", "@ G C   X", "62 right; 9 -");
    assert_eq!((end.variable("deaths"), end.count("gift")), (Num::ONE, 1));
    assert!(!end.hero().can(Ability::Dash) && (60..80).contains(&end.at("hero").0));
}

#[test]
fn a_checkpoint_holds_two_rooms_on_and_in_a_side_level() {
    let end =
        in_rooms("lives: 'endless', persistent: true", ["@oC ", "o.", ".X"], "", "54 right; 9 -");
    assert_eq!((end.state("/level"), end.world.entry()), (json!("first"), Entry::Checkpoint));
    assert_eq!((end.coins(), end.count("coin")), (2, 0));
    for (more, level) in [("side: true", "first"), ("", "last")] {
        let end = in_rooms("party: ['hero']", ["@CD", "..", "@  X"], more, "38 right; 9 -");
        assert_eq!((end.state("/level"), end.party().len()), (json!(level), 1));
    }
}

#[test]
fn without_one_a_room_begins_where_it_was_entered() {
    let end = in_rooms("lives: 'endless'", ["@.", "...X", ".."], "", "38 right; 9 -");
    assert_eq!((end.state("/level"), end.variable("deaths")), (json!("middle"), Num::ONE));
    assert!(end.at("hero").0 < 12);
}

#[test]
fn one_who_falls_straight_onto_harm_goes_back_to_the_room_above() {
    let levels = "[{ id: 'top', rows: ['@.', '#.'], exits: { bottom: 'pit' } }, { id: 'pit', rows: ['..', '..', '.X', '##'] }]";
    let end = play_game(
        &format!("{{ {THINGS}, lives: 'endless', levels: {levels} }}").replace("LAST", "'top'"),
        "20 right; 200 -",
    );
    assert_eq!((end.state("/level"), end.variable("deaths")), (json!("top"), Num::ONE));
}

#[test]
fn one_players_death_leaves_the_other_in_the_room() {
    let end = in_rooms(
        "lives: 'endless', players: 2",
        ["@C@", "....X", ".."],
        "",
        "12 right | -; 60 - | right",
    );
    assert_eq!((end.state("/level"), end.count("hero")), (json!("middle"), 2));
    assert!(end.variable("deaths") > Num::ZERO);
}
