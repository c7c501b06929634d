use broodling_creature::Rules;

#[test]
fn the_defaults_pass_their_own_checks_and_have_depth() {
    let rules = Rules::from_json("{}").unwrap();
    assert_eq!(rules, Rules::default());
    assert!(rules.elements.iter().len() >= 6 && rules.items.iter().len() >= 8);
    assert!(rules.moves.iter().len() >= 24 && rules.events.iter().len() >= 10);
    for (id, element) in rules.elements.iter() {
        let is_beaten =
            rules.elements.iter().any(|(_, other)| other.beats.iter().any(|beaten| beaten == id));
        assert!(is_beaten && !element.beats.is_empty(), "{id}");
    }
}

#[test]
fn an_override_changes_adds_and_removes_and_leaves_the_rest() {
    let text = r#"{"moves": {"ember": {"power": 9}, "zap": null,
        "sneeze": {"name": "Sneeze", "element": "frost", "power": 1, "uses": 2}}}"#;
    let Rules { moves, items, .. } = Rules::from_json(text).unwrap();
    assert_eq!(moves.get("ember").map(|ember| (ember.power, ember.uses)), Some((9, 10)));
    assert!(moves.get("zap").is_none() && moves.get("sneeze").is_some());
    assert_eq!(items, Rules::default().items);
}

#[test]
fn a_mistake_is_named_with_its_place() {
    for (text, message) in [
        ("[]", "the top: a rules file is an object"),
        ("{\n  oops", "line 2, column 3: "),
        (r#"{"format": 2}"#, "format: this is format 2"),
        (r#"{"fihgt": {}}"#, "fihgt: unknown field"),
        (r#"{"moves": {"ember": {"power": "a lot"}}}"#, "moves.ember.power: invalid type"),
        (r#"{"moves": {"ember": {"power": -1}}}"#, "moves.ember.power: -1 is not from 0"),
        (
            r#"{"moves": {"ember": {"element": "wind"}}}"#,
            "moves.ember.element: there is no \"wind\"",
        ),
        (r#"{"moves": {"new": {"name": "New"}}}"#, "moves.new: missing field `element`"),
        (r#"{"creature": {"attackRange": [8, 1]}}"#, "creature.attackRange: a range is"),
        (r#"{"fight": {"leastDamage": 0}}"#, "fight.leastDamage: 0 is not from 1"),
        (r#"{"items": {"ball": null}}"#, "items.ball: every save counts"),
        (r#"{"events": {"theif": null}}"#, "events.theif: there is no such entry to remove"),
        (r#"{"rest": 5}"#, "rest: invalid type: integer `5`, expected an object"),
        (r#"{"names": []}"#, "names: at least one"),
        (r#"{"names": ["a\u001b[2J"]}"#, "names: text must be one line"),
    ] {
        let error = Rules::from_json(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{text}: {error}");
    }
}
