//! What braces in a text stand for.

use sim::game::TextPart;

use crate::support::{game, refuses, warnings};

fn with_hud(text: &str) -> String {
    format!("variables: {{score: 0, time: 9}}, hud: [\"{text}\"]")
}

fn parts(text: &str) -> Vec<TextPart> {
    game(&with_hud(text)).hud.unwrap().remove(0).text.0
}

#[test]
fn a_placeholder_keeps_its_meaning() {
    use TextPart::{Health, PlayerHealth, PlayerLives, Variable};
    let parts = parts("{score}{time}{walker.health}{player.health}{player2.lives}");
    assert!(
        matches!(parts[..], [Variable(_), Variable(_), Health(_), PlayerHealth(0), PlayerLives(1)]),
        "{parts:?}"
    );
}

#[test]
fn braces_that_parse_and_read_a_name_are_an_expression() {
    let parts = parts("{score * 2}{walker.health + 0}{ totalTime }{count(coin)}");
    assert!(
        matches!(
            parts[..],
            [
                TextPart::Formula(_),
                TextPart::Formula(_),
                TextPart::Formula(_),
                TextPart::Formula(_)
            ]
        ),
        "{parts:?}"
    );
}

#[test]
fn other_braces_stay_text() {
    let text = "{1 + 2} {7} {} {so it goes} {score +} {:-)} {score";
    assert_eq!(parts(text), [TextPart::Plain(text.into())]);
}

#[test]
fn a_mistaken_name_in_braces_is_an_error_at_its_own_column() {
    refuses(&with_hud("You have {»scroe}"), "did you mean \"score\"");
    refuses(&with_hud(r#"\"é\"\t{score} {player.»helth}"#), "did you mean \"health\"");
}

#[test]
fn a_likely_expression_that_stays_text_is_warned_of() {
    let warnings = warnings(&with_hud("{score + tiem}"));
    let is_it = |it: &String| it.contains("as it is written") && it.contains("mean \"time\"");
    assert!(warnings.iter().any(is_it), "{warnings:?}");
}

#[test]
fn random_is_refused_in_a_text() {
    refuses(&with_hud("A {score + »random(1, 6)}"), "only works in a rule");
}

#[test]
fn a_bar_takes_two_expressions() {
    let parts = parts("{bar(score, 10)}{ bar (min(score, 3), max(time, 1)) }");
    assert!(matches!(parts[..], [TextPart::Bar { .. }, TextPart::Bar { .. }]), "{parts:?}");
    refuses(&with_hud("{bar(»score)}"), "the most that it can be");
    refuses(&with_hud("{bar(»score, 1, 2)}"), "the most that it can be");
    refuses(&with_hud("é {bar(score, »tiem)}"), "did you mean \"time\"");
    refuses(&with_hud("{bar(»random(1, 6), 6)}"), "only works in a rule");
}
