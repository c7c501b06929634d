//! Mistakes in expressions: each is an error on loading, at its own column.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;
use sim::game::{Action, Expr};

use crate::support::{first_action, fixed, game, problems_in, refuses, with_rule};

fn with_condition(expression: &str) -> String {
    format!(
        "variables: {{score: 0}}, objects: {{bat: {{variables: {{wings: 2}}}}, \
         it: {{variables: {{ammo: 1}}, states: {{angry: {{}}}}, onTime: {{if: \"{expression}\", action: 'win'}}}}}}"
    )
}

#[test]
fn an_unknown_name_is_marked_with_the_nearest_spelling() {
    for (expression, nearest) in [
        ("1 + »scroe", "score"),
        ("2 < »totalTim", "totalTime"),
        ("1 + »flor(score)", "floor"),
        ("1 + »slef.x", "self"),
        ("self.»helth", "health"),
        ("self.»amo", "ammo"),
        ("count(»walkr)", "walker"),
        ("distance(self, »walkr)", "walker"),
        ("can(»glyde)", "glide"),
        ("held.»jupm", "jump"),
        ("self.state == »'angyr'", "angry"),
        ("1 + »ammo", "self.ammo"),
    ] {
        refuses(&with_condition(expression), &format!("did you mean \"{nearest}\""));
    }
}

#[test]
fn a_slip_of_grammar_is_marked_where_it_is() {
    for (expression, message) in [
        ("score + »* 2", "needs a number or a name"),
        ("score +»", "ends where"),
        ("score »2", "needs a sign"),
        ("2 * »(score + 1", "never closed"),
        ("score»)", "closes nothing"),
        ("score »= 1", "write \"==\""),
        ("score »&& 1", "write \"and\""),
        ("1 < score »< 3", "can't be chained"),
        ("1 + »clamp(score, 1)", "is written like"),
        ("score + »1e99", "too large"),
        ("score + »'angry'", "a word in quotes"),
        ("»self.state + 1", "a state is a word"),
    ] {
        refuses(&with_condition(expression), message);
    }
}

#[test]
fn escapes_and_wide_letters_before_a_mistake_do_not_shift_its_column() {
    for expression in [
        r#"self.state == \"angry\" and »scroe"#,
        r"1\t+\n\u0032 \/ »scroe",
        "2 × 3 ≤ »scroe",
        r"2 \u00d7 »\u0073croe",
    ] {
        refuses(&with_condition(expression), "did you mean \"score\"");
    }
}

#[test]
fn a_variable_of_another_kind_of_object_is_an_error() {
    refuses(&with_condition("self.»wings"), "\"it\" has no variable \"wings\"");
    refuses(&with_condition("bat.»ammo"), "\"bat\" has no variable \"ammo\"");
    refuses(&with_condition("bat.state == »'angry'"), "\"bat\" has no state \"angry\"");
}

#[test]
fn an_expression_has_at_most_a_thousand_characters() {
    let longest = format!("score{}", " × 1 ".repeat(199));
    assert_eq!(game(&with_condition(&longest)).formulas.len(), 1);
    refuses(&with_condition(&format!("{longest}»+1")), "the limit is 1000 characters");
}

#[test]
fn an_expression_nests_at_most_sixty_four_deep() {
    for (opening, closing) in [("(", ")"), ("abs(", ")"), ("-", ""), ("not ", "")] {
        let nested = |inner: &str| format!("{}{inner}{}", opening.repeat(64), closing.repeat(64));
        assert_eq!(game(&with_condition(&nested("score + 1"))).formulas.len(), 1, "{opening}");
        refuses(&with_condition(&nested("»(score)")), "the limit is 64");
    }
}

#[test]
fn a_number_or_a_variables_name_in_a_string_means_what_it_always_has() {
    let amount = |payload: &str| {
        let rule = with_rule(&format!("{{action: 'damage', payload: '{payload}'}}"));
        let game = game(&format!("variables: {{'big hit': 1, 'a+b': 2, time: 3}}, {rule}"));
        match *first_action(&game) {
            Action::Damage(Expr::Variable(id)) => Ok(game[id].name.clone()),
            Action::Damage(amount) => Err(amount),
            _ => panic!("{payload} is no damage"),
        }
    };
    assert_eq!(amount("2.5"), Err(fixed(2.5)));
    for name in ["big hit", "a+b", "time"] {
        assert_eq!(amount(name), Ok(name.to_owned()));
    }
}

#[test]
fn a_figure_may_read_only_what_is_cheap_and_steady() {
    refuses("physics: {gravity: '9 * »player.y'}", "can't read an object");
    refuses("camera: {speed: '»player.vx'}", "can't read an object");
    refuses("objects: {it: {speed: '»walker.x'}}", "only \"self\" and \"player\"");
    refuses("objects: {it: {speed: '»other.x'}}", "only \"self\" and \"player\"");
    refuses("objects: {it: {speed: '1 + »random(1, 2)'}}", "only works in a rule");
    let allowed =
        "physics: {gravity: '900 + time'}, objects: {it: {speed: 'self.health + player.x'}}";
    assert_eq!(game(allowed).formulas.len(), 2);
}

#[test]
fn set_takes_only_what_can_be_changed() {
    for name in ["self.x", "self.health", "time", "coins + 1"] {
        let rule = format!("{{action: 'set', payload: {{variable: '{name}', value: 1}}}}");
        let problems = problems_in(&crate::support::whole(&with_rule(&rule)));
        assert_eq!(problems.iter().filter(|it| it.is_error()).count(), 1, "{name}: {problems:?}");
    }
}

const TOKENS: &str = "( ( ) ) , + - * / % == != < <= > >= and or not . ' \" { } = ! 0 1 2.5 1e-3 1e99 e \
    min( clamp( random( count( can( distance( angle( sqrt( self other player it a-b score time \
    self.x self.ammo self.state it.state 'angry' 'left' self.facing held.jump held. input.x runtime. dash \
    é − × “ ” \u{301} \u{200B} 😀 \\";

fn text() -> impl Strategy<Value = String> {
    let token = prop::sample::select(TOKENS.split(' ').collect::<Vec<_>>());
    let soup = (prop::collection::vec(token, 0..9), prop::sample::select(&["", " "][..]));
    prop_oneof![1 => any::<String>(), 3 => soup.prop_map(|(tokens, gap)| tokens.join(gap))]
}

proptest! {
    #![proptest_config(Config { cases: 12, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    /// One game holds many, each on a line of its own, in every kind of place that takes one.
    #[test]
    fn no_text_panics_or_is_blamed_on_another_line(texts in prop::collection::vec(text(), 80)) {
        let object = |(n, text): (usize, &String)| {
            let steps = json!([
                {"action": "damage", "payload": text},
                {"action": "set", "payload": {"variable": text, "value": text}},
            ]);
            let keys = json!({"extends": "it", "speed": text, "onTime": {"if": text, "do": steps}});
            format!("x{n}: {keys},\n")
        };
        let objects: String = texts.iter().enumerate().map(object).collect();
        let hud: String = texts.iter().map(|text| format!("{},\n", json!(format!("{{{text}}}")))).collect();
        let source = format!(
            "{{levels: [{{rows: ['@ F', '###']}}], variables: {{score: 0, 'a-b': 0}}, \
             objects: {{it: {{variables: {{ammo: 1}}, states: {{angry: {{}}}}}},\n{objects}}}, hud: [\n{hud}]}}"
        );
        let lines: Vec<&str> = source.split('\n').collect();
        for problem in problems_in(&source).iter().filter(|it| it.is_error()) {
            prop_assert!(lines[problem.line - 1].ends_with(',') && problem.line > 1, "{problem}");
            prop_assert!(problem.column <= lines[problem.line - 1].chars().count(), "{problem}");
        }
    }
}
