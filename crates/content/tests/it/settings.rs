//! Variables, settings and cameras.

use sim::game::{Action, Behaviour, CameraMode, Condition, Expr, Pick, VariableId};

use crate::support::{first_action, first_rule, fixed, game, num, object, refuses, with_rule};

const SETTING: VariableId = VariableId(1);

#[test]
fn variables_add_to_coins() {
    let game = game("variables: {open: 'true', score: '2.5', coins: 3}");
    let shown: Vec<_> =
        game.variables.iter().map(|it| format!("{}={}", it.name, it.show(it.start))).collect();
    assert_eq!(shown, ["coins=3", "open=true", "score=2.5"]);
}

#[test]
fn a_camera_without_a_mode_has_one_from_its_other_keys() {
    use CameraMode::{Fixed, Follow, Scroll};
    for (keys, mode) in [
        ("camera: {followPlayer: true, speed: 5}", Follow),
        ("cameraConfig: {followPlayer: false, speed: 5}", Scroll),
        ("cameraConfiguration: {followPlayer: false}", Fixed),
        ("camera: {mode: 'fixed', followPlayer: true}", Fixed),
        ("camera: 'scroll'", Scroll),
        ("cameraConfig: {followPlayer: false}, cameraConfiguration: {speed: 5}", Scroll),
        ("cameraConfiguration: {speed: 5}, cameraConfig: {followPlayer: true, speed: 5}", Follow),
        ("camera: null, cameraConfig: {mode: null}, cameraConfiguration: 'fixed'", Fixed),
        ("levels: [{rows: '@', cameraConfig: {x: 5}, camera: 'fixed'}]", Fixed),
        ("camera: {x: 5}", Follow),
    ] {
        let game = game(keys);
        assert_eq!(game[game.levels[0].camera].mode, Pick::Fixed(mode), "{keys}");
    }
}

#[test]
fn a_setting_without_a_default_starts_at_that_of_the_first_key_that_uses_it() {
    for (setting, users, start) in [
        ("'number'", "camera: {speed: 'runtime.s'}, objects: {hero: {speed: 'runtime.s'}}", "40"),
        ("'number'", "objects: {hero: {speed: 'runtime.s'}}, camera: {speed: 'runtime.s'}", "120"),
        ("'number'", "tileSize: 32, physics: {gravity: 'runtime.s'}", "1800"),
        ("'number'", "objects: {hero: {jumpHeight: 'runtime.s'}}", "56"),
        ("'number'", "objects: {hero: {gravity: 'runtime.s'}}", "1"),
        ("'number'", "objects: {it: {action: {name: 'chase', range: 'runtime.s'}}}", "96"),
        ("'number'", "objects: {it: {onHurt: {action: 'damage', payload: 'runtime.s'}}}", "10"),
        ("{max: 30}", "camera: {speed: 'runtime.s'}", "30"),
        ("{default: 7}", "camera: {speed: 'runtime.s'}", "7"),
        ("{min: 2}", "", "2"),
        (
            "'boolean'",
            "objects: {it: {action: {name: 'patrol', turnAtLedges: 'runtime.s'}}}",
            "true",
        ),
        ("'boolean'", "camera: {followPlayer: 'runtime.s'}", "true"),
        ("{choices: ['fixed', 'follow']}", "camera: {mode: 'runtime.s'}", "follow"),
        ("{choices: [20, 40]}", "camera: {speed: 'runtime.s'}", "40"),
        ("{choices: [20, 50]}", "camera: {speed: 'runtime.s'}", "20"),
    ] {
        let game = game(&format!("runtimeConfiguration: {{s: {setting}}}, {users}"));
        assert_eq!(game[SETTING].show(game[SETTING].start), start, "{users}");
    }
}

#[test]
fn a_choice_stands_for_a_word_or_an_id() {
    let game = game(
        "runtimeConfiguration: {ammo: {type: 'choice', choices: ['coin', 'shot'], label: 'Ammo'}}, \
         objects: {it: {speed: 'runtime.ammo', action: {name: 'shooter', object: 'runtime.ammo'}, onCollide: {action: 'spawn', payload: {object: 'runtime.ammo'}}}}",
    );
    let Behaviour::Shooter { object: fired, .. } = &game[object(&game, "it").conduct][0] else {
        panic!()
    };
    assert_eq!(
        [0, 1].map(|value| game[*fired.get(&[num(0), num(value)])].id.as_str()),
        ["coin", "shot"]
    );
    assert_eq!(first_rule(&game).steps[0].action.options().count(), 2);
    assert_eq!(object(&game, "it").speed, Expr::Variable(SETTING));
    assert_eq!(game[SETTING].setting.as_ref().unwrap().label, "Ammo");
}

#[test]
fn set_and_conditions_reach_a_setting_by_its_words() {
    let rule = with_rule(
        "{if: {variable: 'runtime.pace', is: 'Fast'}, action: 'set', payload: {variable: 'runtime.pace', value: 'slow'}}",
    );
    let game =
        game(&format!("runtimeConfiguration: {{pace: {{choices: ['slow', 'fast']}}}}, {rule}"));
    assert_eq!(first_action(&game), &Action::Set(SETTING, fixed(0)));
    assert!(
        matches!(first_rule(&game).condition, Some(Condition::Variable(SETTING, bounds)) if bounds.is == Some(fixed(1)))
    );
}

#[test]
fn a_setting_that_cannot_hold_is_an_error() {
    let setting = |keys: &str| format!("runtimeConfiguration: {{pace: {keys}}}");
    refuses(&setting("»'numbr'"), "did you mean \"number\"?");
    refuses(&setting("»{min: 2, max: 1}"), "is more than");
    refuses(&setting("{min: 2, default: »1}"), "at least 2");
    refuses(&setting("»'choice'"), "needs \"choices\"");
    refuses(&setting("{choices: ['slow'], default: »'slo'}"), "did you mean \"slow\"?");
    refuses(&setting("{type: 'boolean', max: »1}"), "has no \"max\"");
    refuses(
        &(setting("'number'") + ", camera: {speed: '»runtime.pase'}"),
        "did you mean \"runtime.pace\"?",
    );
    refuses(
        &(setting("'number'") + ", camera: {mode: »'runtime.pace'}"),
        "only a setting of the type",
    );
    refuses(&(setting("'boolean'") + ", switching: »'runtime.pace'"), "can't stand for");
    refuses(
        &(setting("'number'") + ", objects: {it: {width: »'runtime.pace'}}"),
        "must be a number",
    );
    refuses(
        &(setting("{choices: ['follow', 'fixd']}") + ", camera: {mode: »'runtime.pace'}"),
        "\"fixd\"",
    );
}
