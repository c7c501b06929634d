//! Rules, actions, conditions, triggers and dialogs.

use sim::game::*;

use crate::support::{first_action, first_rule, fixed, game, num, object, refuses, with_rule};

const COINS: VariableId = VariableId(0);
/// The first group after the two that the built-in rules name.
const WALKERS: GroupId = GroupId(2);
const HERO: ObjectId = ObjectId(0);
const SHOT: ObjectId = ObjectId(5);

#[test]
fn each_action_has_its_default_payload_and_target() {
    use Target::{Other, Own};
    for (name, action, target) in [
        ("damage", Action::Damage(fixed(10)), Other),
        ("decrement_self", Action::Damage(fixed(10)), Own),
        ("heal", Action::Heal(None), Other),
        ("kill", Action::Kill, Other),
        ("remove", Action::Remove, Own),
        ("jump", Action::Jump(None), Own),
        ("stop", Action::Stop, Own),
        ("turn", Action::Turn, Own),
        ("fall", Action::Fall, Own),
        ("shoot", Action::Shoot(SHOT, Aim::default()), Own),
        ("collect", Action::Collect(None), Own),
        ("become", Action::Become { object: None, facing: None, keep: false }, Own),
        ("control", Action::Control, Own),
        ("checkpoint", Action::Checkpoint, Own),
        ("add", Action::Add(COINS, fixed(1)), Own),
        ("next_level", Action::NextLevel, Own),
        ("restart_level", Action::RestartLevel, Own),
        ("win", Action::Win, Own),
        ("lose", Action::Lose, Own),
    ] {
        let game = game(&with_rule(&format!("'{name}'")));
        assert_eq!(
            first_rule(&game).steps,
            [Step { condition: None, action: Pick::Fixed(action), target }],
            "{name}"
        );
    }
}

#[test]
fn payloads_are_read_in_their_long_and_short_forms() {
    use Target::{Other, Own};
    let dash = |allowed, seconds| Action::Allow { ability: Ability::Dash, allowed, seconds };
    let spawn = |x, facing| {
        Action::Spawn(Spawn {
            object: HERO,
            x: fixed(x),
            y: fixed(0),
            ahead: None,
            facing,
            attach: false,
        })
    };
    let modify = |stat, change, seconds| Action::Modify { stat, change, seconds };
    for (name, payload, action, target) in [
        ("damage", "'coins'", Action::Damage(Expr::Variable(COINS)), Other),
        ("heal", "'all'", Action::Heal(None), Other),
        ("heal", "0", Action::Heal(Some(fixed(0))), Other),
        ("jump", "'100'", Action::Jump(Some(fixed(100))), Own),
        ("kill", "''", Action::Kill, Other),
        ("push", "{y: -5}", Action::Push { x: fixed(0), y: fixed(-5), away: None }, Other),
        ("push", "[1, 2]", Action::Push { x: fixed(1), y: fixed(2), away: None }, Other),
        ("teleport", "{x: 3}", Action::Teleport { x: Some(fixed(3)), y: None }, Other),
        ("spawn", "'hero'", spawn(0, None), Own),
        ("spawn", "{object: 'hero', x: 4, facing: 'left'}", spawn(4, Some(Facing::Left)), Own),
        (
            "modify",
            "{stat: 'jump height', to: 1}",
            modify(Stat::JumpHeight, Change::To(fixed(1)), None),
            Other,
        ),
        (
            "modify",
            "{stat: 'size', times: 2, seconds: 3}",
            modify(Stat::Size, Change::Times(fixed(2)), Some(fixed(3))),
            Other,
        ),
        ("grant", "'dash'", dash(true, None), Other),
        ("revoke", "{ability: 'dash', seconds: 2}", dash(false, Some(fixed(2))), Other),
        ("collect", "'hero'", Action::Collect(Some(HERO)), Own),
        ("become", "{keep: true}", Action::Become { object: None, facing: None, keep: true }, Own),
        ("add", "{variable: 'coins', amount: -2}", Action::Add(COINS, fixed(-2)), Own),
        ("set", "{variable: 'coins', value: false}", Action::Set(COINS, fixed(0)), Own),
        ("goto_level", "1", Action::GotoLevel { level: LevelId(0), at: None }, Own),
    ] {
        let game = game(&with_rule(&format!("{{action: '{name}', payload: {payload}}}")));
        assert_eq!(
            (first_action(&game), first_rule(&game).steps[0].target),
            (&action, target),
            "{name}"
        );
    }
}

#[test]
fn a_rule_that_is_not_whole_is_an_error() {
    refuses(&with_rule("»{with: 'any'}"), "needs \"action\"");
    refuses(&with_rule("{action: »'spawn'}"), "needs a \"payload\"");
    refuses(&with_rule("{action: 'kill', payload: »5}"), "takes no payload");
    refuses(&with_rule("{action: 'spawn', payload: »{x: 1}}"), "needs \"object\"");
    refuses(
        &with_rule("{action: 'modify', payload: »{stat: 'size', to: 1, plus: 1}}"),
        "exactly one",
    );
    refuses(&with_rule("{action: »'win', do: 'lose'}"), "inside that list");
    refuses("triggers: »{action: 'win'}", "needs \"when\"");
    refuses("triggers: {action: 'win', when: »{}}", "tests nothing");
    refuses("triggers: {action: 'win', when: {time: 1, atLeast: »2}}", "only goes with");
}

#[test]
fn a_touch_is_with_a_player_by_default_and_other_events_with_anything() {
    let game =
        game("objects: {it: {onCollide: 'win', onHurt: 'win', onDeath: 'win', onKill: 'win'}}");
    let it = object(&game, "it");
    assert_eq!(first_rule(&game).with, Filter { player: true, ..Filter::default() });
    assert!([&it.on_hurt, &it.on_death, &it.on_kill].iter().all(|rules| game[rules[0]].with.any));
}

#[test]
fn a_touch_rule_has_all_its_keys() {
    let game = game(&with_rule(
        "{with: ['Solid', 'ENEMY', 'tag'], location: ['south', 'west'], every: 0, cooldown: 2, delay: 3, once: true, \
         button: 'up', do: ['kill', {action: 'turn', target: 'player'}]}",
    ));
    let rule = first_rule(&game);
    let members: Vec<_> =
        rule.with.groups.iter().map(|group| game[game[*group].objects[0]].id.as_str()).collect();
    assert_eq!((rule.with.solid, rule.with.player, members), (true, false, vec!["walker", "it"]));
    assert_eq!(
        (&rule.sides[..], rule.button),
        (&[Side::Bottom, Side::Left][..], Some(sim::Button::Up))
    );
    assert_eq!(
        (rule.every, rule.cooldown, rule.delay, rule.once),
        (Some(num(0)), Some(num(2)), Some(num(3)), true)
    );
    assert_eq!(
        rule.steps.iter().map(|step| step.target).collect::<Vec<_>>(),
        [Target::Other, Target::Player]
    );
    assert_eq!(rule.label, "it.onCollide rule 1 (game.json:1:75)");
}

#[test]
fn conditions_are_read() {
    let walkers = WALKERS;
    let bounds = |at_least, is| Bounds { at_least, at_most: None, is };
    let time = || Condition::Time(fixed(1));
    for (written, expected) in [
        ("{progress: 50}", Condition::Progress(fixed(50))),
        ("{health: 30}", Condition::Health { at_most: fixed(30), of: Target::Player }),
        (
            "{health: 30, of: 'walker'}",
            Condition::Health { at_most: fixed(30), of: Target::Group(walkers) },
        ),
        (
            "{object: 'walker', of: 'other'}",
            Condition::Object { group: walkers, of: Target::Other },
        ),
        ("{variable: 'coins', is: true}", Condition::Variable(COINS, bounds(None, Some(fixed(1))))),
        ("'coins'", Condition::Variable(COINS, bounds(None, None))),
        ("{count: 'walker', atLeast: 3}", Condition::Count(walkers, bounds(Some(fixed(3)), None))),
        ("{gone: 'walker'}", Condition::Gone(walkers)),
        (
            "{dialogID: '1', dialogResponse: 2}",
            Condition::Answered { dialog: DialogId(0), response: 1 },
        ),
        ("[{time: 1}, {chance: 25}]", Condition::All(vec![time(), Condition::Chance(fixed(25))])),
        (
            "{not: {any: [{time: 1}, [{time: 1}]]}}",
            Condition::Not(Box::new(Condition::Any(vec![time(), time()]))),
        ),
    ] {
        let game = game(&format!(
            "dialogs: {{responses: ['A', 'B']}}, triggers: {{when: {written}, level: 1, action: 'win'}}"
        ));
        assert_eq!(
            (&game.triggers[0].when, &game.triggers[0].levels[..]),
            (&expected, &[LevelId(0)][..])
        );
    }
}

#[test]
fn responses_keep_their_order_and_a_plain_list_is_numbered() {
    let game = game(
        "dialogs: [{dialogID: 'shop', dialog: ['Buy?', 'Now!'], level: 1, chosenResponse: 1, dependsOn: {time: 1}, \
         responses: {z: 'No', 1: {text: 'Yes', if: 'coins', action: 'win'}}}, {dialog: 'Well?', responses: ['A', 'B']}]",
    );
    let ids = |place: usize| {
        game.dialogs[place]
            .responses
            .iter()
            .map(|response| response.id.as_str())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        (ids(0), ids(1), game.dialogs[1].id.as_str()),
        (vec!["z", "1"], vec!["1", "2"], "2")
    );
    let shop = &game.dialogs[0];
    assert_eq!((shop.assumed, shop.responses[0].rule), (Some(1), None));
    assert_eq!(shop.text.0, [TextPart::Plain("Buy?\nNow!".into())]);
    assert!(shop.depends_on.is_some() && game[shop.responses[1].rule.unwrap()].condition.is_some());
}

#[test]
fn a_text_shows_variables_and_bars_and_other_braces_stay() {
    let game =
        game("hud: '{ coins }/{walker.health}{player2.lives}{player.health} {{coins}} {a b} :-{'");
    let expected = [
        TextPart::Variable(COINS),
        TextPart::Plain("/".into()),
        TextPart::Health(WALKERS),
        TextPart::PlayerLives(1),
        TextPart::PlayerHealth(0),
        TextPart::Plain(" {coins} {a b} :-{".into()),
    ];
    assert_eq!(game.hud.unwrap()[0].text.0, expected);
}

#[test]
fn an_action_written_as_a_key_equals_its_long_form_and_they_keep_their_order() {
    let steps = |rule: &str| {
        let object =
            format!("variables: {{ n: 0 }}, states: {{ a: {{}}, b: {{}} }}, onCollide: {rule}");
        first_rule(&game(&format!("objects: {{ it: {{ {object} }} }}"))).steps.clone()
    };
    let long = "{ do: [{ action: 'state', payload: 'b' },
        { action: 'set', payload: { variable: 'self.vy', value: 400 } },
        { action: 'set', payload: { variable: 'coins', value: 2 } },
        { action: 'add', payload: { variable: 'self.n', amount: 'coins' } }] }";
    assert_eq!(
        steps("{ state: 'b', set: { 'self.vy': 400, coins: 2 }, add: { 'self.n': 'coins' } }"),
        steps(long)
    );
    refuses(&with_rule("{ add: { »'cions': 1 } }"), "did you mean \"coins\"");
    refuses(&with_rule("{ action: 'win', add: »{ coins: 1 } }"), "can't stand beside \"action\"");
}
