use serde_json::json;

use crate::play::{EARN, Run, game, try_play};

fn try_talk(dialogs: &str, opened: &str, inputs: &str) -> Result<Run, String> {
    let keys = format!(
        "dialogs: [{dialogs}], triggers: {{ when: {{ time: 0 }}, action: 'trigger_dialog', payload: {opened} }}"
    );
    try_play(&game(&keys, &["@ o   ", "######"]), inputs).map_err(|error| error.to_string())
}

fn talk(dialogs: &str, opened: &str, inputs: &str) -> Run {
    try_talk(dialogs, opened, inputs).unwrap()
}

#[test]
fn the_world_stands_still_and_button_lines_are_passed_over() {
    let end = talk("{ dialogID: 1, dialog: 'Hi' }", "1", "30 right; 30 right; answer; 2 -");
    assert_eq!((end.world.tick(), end.coins(), end.state("/dialog")), (3, 0, json!(null)));
}

#[test]
fn plain_responses_are_numbered_and_a_dialog_waits_only_once() {
    let dialogs =
        "{ dialogID: 'a', dialog: '?', responses: ['Yes', 'No'] }, { dialogID: 'b', dialog: '!' }";
    let end = talk(dialogs, "['a', 'b', 'a', 'b']", "1 -; answer 2; answer");
    assert_eq!((end.state("/answers"), end.state("/dialog")), (json!({"a": "2"}), json!(null)));
}

#[test]
fn a_shop_refuses_what_cannot_be_paid_for_and_can_then_be_closed() {
    let shop = format!(
        "{{ dialogID: 1, dialog: '?', responses: {{ buy: {{ text: 'Buy', if: {{ variable: 'coins', atLeast: 1 }}, {EARN} }} }} }}"
    );
    assert_eq!(talk(&shop, "1", "1 -").world.prompt().unwrap().choosable, [false]);
    assert!(
        try_talk(&shop, "1", "1 -; answer buy")
            .err()
            .unwrap()
            .starts_with("line 2: \"buy\" can't be chosen")
    );
    assert_eq!(talk(&shop, "1", "1 -; answer").state("/dialog"), json!(null));
}

#[test]
fn an_answer_that_cannot_be_given_names_its_line() {
    let dialog = "{ dialogID: 1, dialog: '?', responses: { yes: 'Yes' } }";
    for (inputs, start) in [
        ("answer yes", "line 1: no dialog is open"),
        ("1 -; answer", "line 2: dialog \"1\" needs an answer; choose from: yes"),
        ("1 -; 1 -; answer yep", "line 3: no response of dialog \"1\" is called \"yep\""),
    ] {
        let error = try_talk(dialog, "1", inputs).err().unwrap();
        assert!(error.starts_with(start), "{error}");
    }
}

#[test]
fn an_assumed_answer_holds_until_the_dialog_is_asked() {
    let dialogs =
        "{ dialogID: 1, dialog: '?', responses: { yes: 'Y', no: 'N' }, chosenResponse: 'no' },
        { dialogID: 2, dialog: '!', dependsOn: { dialogID: 1, dialogResponse: 'no' } }";
    assert_eq!(talk(dialogs, "2", "1 -").state("/dialog"), "2");
    assert_eq!(talk(dialogs, "[1, 2]", "1 -; answer yes").state("/dialog"), json!(null));
}

#[test]
fn a_response_can_reopen_its_dialog_or_win_at_once() {
    let dialog = format!(
        "{{ dialogID: 1, dialog: '?', responses: {{ more: {{ text: 'More', do: [{{ {EARN} }}, {{ action: 'trigger_dialog', payload: 1 }}] }}, end: {{ text: 'End', action: 'win' }} }} }}"
    );
    let end = talk(&dialog, "1", "1 -; answer more; answer more; answer end");
    assert_eq!((end.coins(), end.state("/outcome"), end.world.tick()), (2, json!("won"), 1));
}
