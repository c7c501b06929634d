//! `once` across `restart_level`.

use broodling_sim::Outcome;
use serde_json::json;

use crate::play::{EARN, Run, play, play_game};

const TRAP: &str =
    "legend: { R: 'trap' }, objects: { trap: { type: 'hitbox', onCollide: 'restart_level' } }";

/// The rule's turn comes after 20 ticks, and the restart after 60.
fn once(rule: &str, keys: &str, inputs: &str) -> Run {
    let trigger = format!("triggers: {{ when: {{ progress: 20 }}, once: true, {rule} }}");
    play(&format!("{TRAP}, {trigger}, {keys}"), &["@       R   ", "############"], inputs)
}

#[test]
fn a_trigger_gives_again_what_the_restart_took_back() {
    assert_eq!(once(EARN, "", "66 right").coins(), 0);
    assert_eq!(once(EARN, "", "110 right").coins(), 1);
}

#[test]
fn so_does_a_response_and_the_trigger_that_leads_to_it() {
    let gift = format!(
        "dialogs: [{{ id: 'gift', text: '?', responses: [{{ text: '', once: true, {EARN} }}] }}]"
    );
    let opens = "action: 'trigger_dialog', payload: 'gift'";
    assert_eq!(once(opens, &gift, "30 right; answer 1; 99 right; answer 1").coins(), 1);
}

#[test]
fn a_trigger_that_only_tells_a_story_stays_spent() {
    let story = "dialogs: [{ id: 'story', text: 'Hello' }]";
    let end =
        once("action: 'trigger_dialog', payload: 'story'", story, "30 right; answer; 99 right");
    assert_eq!(end.state("/dialog"), json!(null));
}

#[test]
fn a_trigger_that_restarts_does_so_once() {
    let trigger = format!(
        "triggers: {{ when: {{ progress: 30 }}, once: true, do: [{{ {EARN} }}, 'restart_level'] }}"
    );
    assert_eq!(
        play(&trigger, &["@      F", "########"], "120 right").world.outcome(),
        Outcome::Won
    );
}

#[test]
fn a_trigger_that_fired_in_an_earlier_level_stays_spent() {
    let trigger = format!("triggers: {{ when: {{ time: 0 }}, once: true, {EARN} }}");
    let levels = "levels: [{ rows: ['@F', '##'] }, { rows: ['@  R', '####'] }]";
    assert_eq!(play_game(&format!("{{ {TRAP}, {trigger}, {levels} }}"), "90 right").coins(), 1);
}
