//! Scripts and steps that are refused on loading.

use crate::support::{game, refuses, with_rule};

fn call(script: &str) -> String {
    format!("{{action: 'call', payload: '{script}'}}")
}

#[test]
fn a_cycle_of_calls_without_a_wait_is_an_error_that_names_it() {
    let (a, b) = (call("a"), call("b"));
    refuses(&format!("scripts: {{»a: ['add', {a}]}}"), "\"a\" → \"a\"");
    refuses(&format!("scripts: {{»a: [{b}], b: [{a}, {{wait: 1}}]}}"), "\"a\" → \"b\" → \"a\"");
    refuses(
        &format!("scripts: {{»a: [{{if: 'coins', do: ['add'], else: [{a}]}}]}}"),
        "\"a\" → \"a\"",
    );
}

#[test]
fn a_wait_in_one_branch_does_not_excuse_a_cycle_in_the_other() {
    let a = call("a");
    refuses(
        &format!("scripts: {{»a: [{{if: 'coins', do: [{{wait: 1}}], else: [{a}]}}]}}"),
        "never end",
    );
}

#[test]
fn a_cycle_may_wait_or_move_in_any_script_of_it_and_one_script_may_be_called_twice() {
    let (a, b) = (call("a"), call("b"));
    for scripts in [
        format!("a: [{b}], b: [{{wait: 1}}, {a}]"),
        format!("a: [{b}, {a}], b: [{{wait: 1}}]"),
        format!("a: [{b}], b: [{{action: 'move', payload: [9, 0]}}, {a}]"),
        format!("a: [{b}, {b}], b: ['add']"),
    ] {
        let rules = game(&format!("scripts: {{{scripts}}}")).rules;
        assert_eq!(rules.iter().filter(|it| it.label.starts_with("script ")).count(), 2);
    }
}

#[test]
fn a_call_of_nothing_is_an_error_with_the_nearest_name() {
    let rule = with_rule("{action: 'call', payload: »'intor'}");
    refuses(&format!("scripts: {{intro: ['add']}}, {rule}"), "did you mean \"intro\"");
}

#[test]
fn a_game_has_at_most_a_thousand_scripts() {
    let scripts: String = (0..1000).map(|n| format!("s{n}: [], ")).collect();
    refuses(&format!("scripts: {{{scripts}»more: []}}"), "the limit is 1000");
}

#[test]
fn a_step_that_makes_no_sense_is_an_error() {
    refuses(&with_rule("{action: 'win', else: »['lose']}"), "needs an \"if\"");
    refuses(&with_rule("{do: [{wait: 1, action: »'win'}]}"), "a step of its own");
    refuses(&with_rule("{do: [{wait: »-1}]}"), "0");
    refuses(&with_rule("{do: [»'move']}"), "needs a \"payload\"");
}
