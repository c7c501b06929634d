use broodling_sim::game::{Ability, Facing, Stat};
use broodling_sim::{Num, Outcome};

use crate::play::{EARN, Run, game, on_floor, play, try_play, with_x};

/// The hero walks into an item that does these things, and then the inputs follow.
fn after(actions: &str, inputs: &str) -> Run {
    with_x(
        &format!("type: 'item', onCollide: {{ do: [{actions}, 'remove'] }}"),
        "@X",
        &format!("6 right; {inputs}"),
    )
}

fn modify(payload: &str) -> String {
    format!("{{ action: 'modify', payload: {{ {payload} }} }}")
}

fn fires(condition: &str, inputs: &str) -> i64 {
    let keys = format!(
        "variables: {{ open: true, keys: 3 }}, triggers: {{ when: {condition}, {EARN} }}, objects: {{ walker: {{ action: 'idle', lifetime: 1 }} }}"
    );
    on_floor(&keys, "@         E", inputs).coins()
}

#[test]
fn damage_and_heal_keep_within_the_maximum() {
    assert_eq!(after("'damage'", "").health("hero"), 90);
    assert_eq!(after("'damage', { action: 'heal', payload: 4 }", "").health("hero"), 94);
    assert_eq!(
        after("'damage', 'damage', 'heal', { action: 'heal', payload: 50 }", "").health("hero"),
        100
    );
}

#[test]
fn mercy_stops_damage_but_not_kill() {
    let merciful = |action: &str, ticks: u32| {
        let keys = format!(
            "legend: {{ X: 'x' }}, objects: {{ hero: {{ mercy: 1 }}, x: {{ type: 'hitbox', onCollide: {{ every: 0, do: [{action}] }} }} }}"
        );
        on_floor(&keys, "@X", &format!("4 right; {ticks} -"))
    };
    assert_eq!([59, 60].map(|ticks| merciful("'damage'", ticks).health("hero")), [90, 80]);
    assert_eq!(merciful("'damage', 'kill'", 0).world.outcome(), Outcome::Lost);
}

#[test]
fn hurt_death_and_kill_rules_know_the_far_side_and_remove_skips_them() {
    let add =
        |amount: u32| format!("action: 'add', payload: {{ variable: 'coins', amount: {amount} }}");
    let stomp = |action: &str| {
        let walker = format!(
            "action: 'idle', onCollide: {action}, onHurt: {{ with: 'hero', {} }}, onDeath: [{{ with: 'player', {} }}, {{ with: 'item', {} }}]",
            add(1),
            add(10),
            add(1000)
        );
        let keys = format!(
            "objects: {{ hero: {{ onKill: {{ with: 'enemy', {} }} }}, walker: {{ {walker} }} }}",
            add(100)
        );
        play(&keys, &["@", "E", "#"], "30 -").coins()
    };
    assert_eq!(stomp("{ action: 'decrement_self', payload: 20 }"), 111);
    assert_eq!(stomp("{ action: 'kill', target: 'self' }"), 110);
    assert_eq!(stomp("'remove'"), 0);
}

#[test]
fn with_no_other_its_actions_are_passed_over() {
    let end = with_x(
        &format!(
            "type: 'enemy', onTime: {{ delay: 0.1, action: 'decrement_self', payload: 100 }}, onDeath: {{ do: ['kill', {{ {EARN} }}] }}"
        ),
        "@ X",
        "20 -",
    );
    assert_eq!((end.coins(), end.health("hero")), (1, 100));
}

#[test]
fn a_delay_outlasts_its_object_and_remembers_where_it_was() {
    let keys = "type: 'item', onCollide: [{ delay: 1, action: 'spawn', payload: { object: 'goal', x: 100, y: -8 } }, 'remove']";
    assert_eq!(with_x(keys, "@X", "6 right; 59 -").count("goal"), 0);
    assert_eq!(with_x(keys, "@X", "6 right; 60 -").at("goal"), (120, 0));
}

#[test]
fn timed_rules_fire_after_their_delay_then_at_each_interval_testing_each_time() {
    let coins = |rule: &str| {
        with_x(&format!("type: 'item', onTime: {{ {rule}, {EARN} }}"), "@ X", "120 -").coins()
    };
    assert_eq!(coins("every: 0.5"), 4);
    assert_eq!(coins("delay: 0.1, every: 1"), 2);
    assert_eq!(coins("delay: 1"), 1);
    assert_eq!(coins("every: 0.5, if: { time: 1.2 }"), 2);
}

#[test]
fn a_condition_is_tested_once_before_the_actions() {
    let keys = format!(
        "type: 'item', onCollide: {{ if: {{ variable: 'coins', atMost: 0 }}, do: [{{ {EARN} }}, {{ {EARN} }}] }}"
    );
    assert_eq!(with_x(&keys, "@X", "9 right").coins(), 2);
}

#[test]
fn a_push_cannot_be_steered_for_a_quarter_of_a_second() {
    let push = "{ action: 'push', payload: { x: 300, y: 0 } }";
    assert_eq!(after(push, "15 left").hero().velocity()[0], Num::whole(300));
    assert_eq!(after(push, "21 left").hero().velocity()[0], Num::whole(-120));
}

#[test]
fn a_rules_jump_is_always_the_full_height() {
    assert_eq!(after("{ action: 'jump', target: 'other' }", "1 jump; 60 -").highest(), -54);
}

#[test]
fn teleport_turn_and_stop() {
    assert_eq!(
        after("{ action: 'teleport', payload: { x: 200, y: -30 } }", "").at("hero"),
        (200, -30)
    );
    let walker = |action: &str| {
        with_x(
            &format!("extends: 'walker', onTime: {{ delay: 0.5, action: '{action}' }}"),
            "@     X",
            "59 -",
        )
    };
    assert_eq!(
        (walker("turn").at("x").0, walker("turn").all("x")[0].facing()),
        (99, Facing::Right)
    );
    assert_eq!(walker("stop").at("x").0, 79);
}

#[test]
fn stop_in_a_touch_cancels_only_the_motion_into_that_side() {
    let wall = "type: 'hitbox', onCollide: { every: 0, action: 'stop', target: 'other' }";
    assert_eq!(with_x(wall, "@ X", "60 right").at("hero").0, 21);
    assert_eq!(with_x(wall, "@ X", "60 right; 60 left").at("hero").0, 0);
}

#[test]
fn modifiers_apply_in_order_and_each_ends_by_itself() {
    let both = format!(
        "{}, {}",
        modify("stat: 'speed', plus: 30, seconds: 1"),
        modify("stat: 'speed', times: 2")
    );
    assert_eq!(
        [59, 60].map(|ticks| after(&both, &format!("{ticks} -")).hero().stat(Stat::Speed).round()),
        [300, 240]
    );
}

#[test]
fn modifiers_change_damage_health_and_gravity() {
    assert_eq!(
        after(&format!("{}, 'damage'", modify("stat: 'damageTaken', times: 0.5")), "")
            .health("hero"),
        95
    );
    assert_eq!(
        after(&format!("{}, 'heal'", modify("stat: 'health', plus: 50, seconds: 1")), "")
            .health("hero"),
        150
    );
    assert_eq!(
        after(&format!("{}, 'heal'", modify("stat: 'health', plus: 50, seconds: 1")), "70 -")
            .health("hero"),
        100
    );
    assert_eq!(after(&modify("stat: 'gravity', times: 0.25"), "90 jump").highest(), -54);
    let strong = format!(
        "triggers: {{ when: {{ time: 0 }}, do: {} }}, objects: {{ walker: {{ health: 90, action: 'idle' }} }}",
        modify("stat: 'damageDealt', times: 3")
    );
    assert_eq!(play(&strong, &["@", "E", "#"], "20 -").health("walker"), 30);
}

#[test]
fn a_growth_keeps_its_spot_and_waits_until_it_fits() {
    let keys =
        format!("triggers: {{ when: {{ time: 0 }}, do: {} }}", modify("stat: 'size', times: 2"));
    let rows = ["###     ", " @      ", "########"];
    assert_eq!(play(&keys, &rows, "30 -").hero().rect().height, Num::whole(14));
    let grown = play(&keys, &rows, "40 right").hero().rect();
    assert_eq!([grown.width, grown.height, grown.y], [24, 28, 4].map(Num::whole));
}

#[test]
fn abilities_are_granted_and_revoked_for_a_time() {
    let dash = "{ action: 'grant', payload: { ability: 'dash', seconds: 1 } }";
    assert_eq!(
        [30, 70].map(|ticks| after(dash, &format!("{ticks} -")).hero().can(Ability::Dash)),
        [true, false]
    );
    assert_eq!(after("{ action: 'revoke', payload: 'jump' }", "30 jump").highest(), 2);
}

#[test]
fn a_target_can_be_all_of_a_group() {
    let keys = "legend: { X: 'x' }, objects: { x: { type: 'item', onCollide: { action: 'kill', target: 'walker' } } }";
    assert_eq!(on_floor(keys, "@X     E  E  E", "9 right").count("walker"), 0);
}

#[test]
fn each_kind_of_condition_holds_when_it_should() {
    for (condition, coins) in [
        ("{ time: 2 }", 1),
        ("{ time: 2.1 }", 0),
        ("{ object: 'hero' }", 1),
        ("{ object: 'walker' }", 0),
        ("{ variable: 'keys', atLeast: 3, atMost: 3 }", 1),
        ("{ variable: 'open', is: false }", 0),
        ("{ count: 'walker', is: 1 }", 1),
        ("{ gone: 'walker' }", 1),
        ("{ gone: 'goal' }", 0),
        ("{ health: 100, of: 'walker' }", 1),
        ("{ not: { time: 1 } }", 1),
        ("[{ gone: 'walker' }, { not: { time: 0.5 } }]", 0),
        ("{ any: [{ time: 9 }, { gone: 'walker' }] }", 1),
    ] {
        assert_eq!(fires(condition, "120 -"), coins, "{condition}");
    }
}

#[test]
fn chance_follows_the_seed_and_its_percentage() {
    let coins = |seed: u32| {
        with_x(
            &format!("type: 'item', onTime: {{ every: 0, if: {{ chance: 25 }}, {EARN} }}"),
            "@ X",
            &format!("seed {seed}; 4000 -"),
        )
        .coins()
    };
    assert!((900..1100).contains(&coins(1)));
    assert_eq!(coins(1), coins(1));
    assert_ne!(coins(1), coins(2));
}

#[test]
fn a_trigger_fires_on_each_turning_for_each_player_and_at_its_interval() {
    assert_eq!(fires("{ progress: 10 }", "50 right; 50 left; 50 right"), 2);
    let two = |rule: &str| {
        on_floor(&format!("players: 2, triggers: {{ {rule}, {EARN} }}"), "@", "100 right | right")
            .coins()
    };
    assert_eq!(two("when: { progress: 10 }"), 2);
    assert_eq!(two("when: { progress: 10 }, once: true"), 1);
    assert_eq!(two("when: { time: 1 }"), 1);
    assert_eq!(two("when: { time: 1 }, every: 0.25"), 3);
}

#[test]
fn rules_that_set_each_other_off_for_ever_are_named() {
    let keys =
        "objects: { hero: { onHurt: [{ action: 'heal', target: 'self' }, 'decrement_self'] } }";
    let error = try_play(&game(keys, &["@", "^", "#"]), "30 -").err().unwrap().to_string();
    assert!(error.contains("without end") && error.contains("hero.onHurt"), "{error}");
}

#[test]
fn breeding_past_the_limit_of_live_objects_is_refused() {
    let keys = "legend: { X: 'x' }, objects: { x: { type: 'item', onTime: { every: 0, action: 'spawn', payload: { object: 'x' } } } }";
    let error = try_play(&game(keys, &["@ X", "###"]), "30 -").err().unwrap().to_string();
    assert!(error.contains("200000 live objects"), "{error}");
}
