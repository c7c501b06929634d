//! Levels that can be won only with a move that few games have.

use std::sync::Arc;

use sim::game::LevelId;

use crate::{Prover, Verdict};

/// The inputs of a win. `rest` is more top-level keys.
#[track_caller]
fn win(rows: &[&str], rest: &str) -> String {
    let game = content::from_json(&format!("{{levels: [{{rows: {rows:?}}}], {rest}}}")).unwrap();
    match Prover::new(Arc::new(game), 2_000_000).judge(LevelId(0), None).verdict {
        Verdict::Beatable(proof) => proof.inputs,
        other => panic!("{other:?}"),
    }
}

#[test]
fn doors_that_each_open_to_another_of_the_games_buttons() {
    let door = |button| {
        format!(
            "{button}: {{type: 'obstacle', onCollide: {{button: '{button}', action: 'remove'}}}}"
        )
    };
    let rest = format!(
        "buttons: ['dig', 'knock', 'wave'], legend: {{d: 'dig', k: 'knock', r: 'run'}}, objects: {{{}}}",
        ["dig", "knock", "run"].map(door).join(", ")
    );
    let wall = "#".repeat(30);
    let inputs = win(&[&wall, "@     d       k       r      F", &wall], &rest);
    // A press that the win doesn't need is tidied away.
    for (button, presses) in [("dig", 1), ("knock", 1), ("wave", 0)] {
        let holds: Vec<bool> = inputs.lines().map(|line| line.contains(button)).collect();
        assert_eq!(holds.windows(2).filter(|it| *it == [false, true]).count(), presses, "{inputs}");
    }
}
