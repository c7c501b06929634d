//! What is asked for in the tick of a win or a loss.

use broodling_sim::Outcome::{self, Lost, Playing, Won};
use serde_json::{Value, json};

use crate::play::{EARN, Run, game, try_play};

fn try_ending(actions: &str, inputs: &str) -> Result<Run, String> {
    let responses = format!(
        "{{ again: {{ text: '', action: 'restart_level' }}, pay: {{ text: '', {EARN} }}, quit: {{ text: '', action: 'lose' }} }}"
    );
    let last = format!(
        "onCollide: {{ do: [{actions}, {{ action: 'trigger_dialog', payload: 'last' }}] }}"
    );
    let keys = format!(
        "creatures: true, dialogs: [{{ id: 'last', text: '?', responses: {responses} }}],
        legend: {{ X: 'x' }}, objects: {{ x: {{ type: 'hitbox', {last} }} }}"
    );
    try_play(&game(&keys, &["@ X ", "####"]), &format!("30 right; {inputs}"))
        .map_err(|it| it.to_string())
}

fn ending(actions: &str, inputs: &str) -> (Outcome, Value, bool) {
    let end = try_ending(actions, inputs).unwrap();
    (end.world.outcome(), end.state("/dialog"), end.world.is_over())
}

#[test]
fn the_outcome_is_settled_at_once_and_the_dialog_is_still_shown() {
    for (action, outcome) in
        [("'win'", Won), ("'next_level'", Won), ("'lose'", Lost), ("'kill'", Lost)]
    {
        assert_eq!(ending(action, "9 right"), (outcome, json!("last"), false));
        assert_eq!(ending(action, "answer pay; 9 right"), (outcome, json!(null), true));
        assert_eq!(try_ending(action, "answer pay").unwrap().coins(), 1);
    }
}

#[test]
fn a_response_can_undo_a_loss_but_not_a_win() {
    assert_eq!(ending("'kill'", "answer again; 2 -"), (Playing, json!(null), false));
    assert_eq!(try_ending("'kill'", "answer again; 2 -").unwrap().at("hero"), (2, 2));
    for response in ["again", "quit"] {
        assert_eq!(ending("'win'", &format!("answer {response}")), (Won, json!(null), true));
    }
}

#[test]
fn no_fight_begins_after_the_end() {
    assert_eq!(ending("'encounter', 'win'", ""), (Won, json!("last"), false));
    assert_eq!(ending("'encounter', 'lose'", "answer pay"), (Lost, json!(null), true));
}

#[test]
fn lines_after_a_win_are_no_error() {
    for line in ["answer other", "answer", "set nothing 1"] {
        assert_eq!(ending("'win'", line), (Won, json!("last"), false));
    }
    assert!(try_ending("'lose'", "answer other").is_err());
}
