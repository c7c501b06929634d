//! Levels outside the order of play.

use broodling_sim::Outcome;
use serde_json::json;

use crate::play::{Run, play_game};

fn with_levels(levels: &str, inputs: &str) -> Run {
    let door = |to| {
        format!("{{ type: 'hitbox', onCollide: {{ action: 'goto_level', payload: '{to}' }} }}")
    };
    let objects = format!("{{ in: {}, out: {} }}", door("shop"), door("end"));
    play_game(
        &format!("{{ legend: {{ I: 'in', O: 'out' }}, objects: {objects}, levels: [{levels}] }}"),
        inputs,
    )
}

#[test]
fn the_game_neither_starts_in_one_nor_waits_for_one_to_be_won() {
    let levels = "{ id: 'shop', side: true, rows: ['@', '#'] }, { id: 'end', rows: ['@F', '##'] }, { side: true, rows: ['@', '#'] }";
    let end = with_levels(levels, "30 right");
    assert_eq!((end.world.outcome(), end.state("/completed")), (Outcome::Won, json!(["end"])));
}

#[test]
fn going_there_and_on_completes_nothing() {
    let levels = "{ rows: ['@I', '##'] }, { id: 'shop', side: true, rows: ['@O', '##'] }, { id: 'end', rows: ['@', '#'] }";
    let end = with_levels(levels, "40 right");
    assert_eq!((end.state("/level"), end.state("/completed")), (json!("end"), json!([])));
}

#[test]
fn its_goal_leads_back_to_where_the_players_left() {
    let levels = "{ id: 'end', rows: ['@    I    ', '##########'] }, { id: 'shop', side: true, rows: ['@F', '##'] }";
    let end = with_levels(levels, "44 right; 30 -");
    assert_eq!((end.state("/level"), end.state("/completed")), (json!("end"), json!([])));
    assert!((64..96).contains(&end.at("hero").0));
}
