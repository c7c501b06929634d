use broodling_sim::{Command, Num};

use crate::play::{EARN, begin, game, on_floor, play, with_x};

fn zone(rule: &str) -> String {
    format!("type: 'hitbox', onCollide: {{ {rule}, {EARN} }}")
}

#[test]
fn a_rule_fires_as_a_touch_begins_and_then_at_its_interval() {
    for (rule, coins) in [("with: 'player'", 1), ("every: 0.5", 2), ("every: 0", 57)] {
        assert_eq!(with_x(&zone(rule), "@X", "5 right; 55 -").coins(), coins, "{rule}");
    }
}

#[test]
fn once_is_for_each_object_and_cooldown_for_all_that_share_the_rule() {
    let there_and_back = "60 right; 60 left";
    assert_eq!(with_x(&zone("once: false"), "@ X X", there_and_back).coins(), 4);
    assert_eq!(with_x(&zone("once: true"), "@ X X", there_and_back).coins(), 2);
    assert_eq!(with_x(&zone("cooldown: 5"), "@ X X", there_and_back).coins(), 1);
}

#[test]
fn the_side_is_where_they_met_for_as_long_as_they_touch() {
    assert!(with_x(&zone("location: 'west', every: 0"), "@ X", "60 right").coins() >= 13);
    assert_eq!(
        with_x(&zone("location: ['east', 'top', 'bottom'], every: 0"), "@ X", "60 right").coins(),
        0
    );
}

#[test]
fn at_a_corner_top_wins() {
    let dart = "type: 'enemy', gravity: 0, speed: 85, action: { name: 'path', points: [{ x: 40, y: 40 }] }";
    let keys = format!(
        "objects: {{ dart: {{ {dart}, locations: {{ x: 20, y: 0 }} }}, x: {{ {}, locations: {{ x: 42, y: 22 }} }} }}",
        zone("with: 'dart', location: 'top'")
    );
    assert_eq!(play(&keys, &["@     ", "#", " ", " "], "30 -").coins(), 1);
}

#[test]
fn with_takes_a_type_a_tag_an_id_or_any() {
    for (with, coins) in [
        ("'enemy'", 1),
        ("'bug'", 1),
        ("'walker'", 1),
        ("'any'", 1),
        ("['item', 'player']", 0),
        ("'solid'", 0),
    ] {
        let keys = format!(
            "legend: {{ X: 'x' }}, objects: {{ walker: {{ tags: 'bug' }}, x: {{ {} }} }}",
            zone(&format!("with: {with}"))
        );
        assert_eq!(on_floor(&keys, "@    X E", "60 -").coins(), coins, "{with}");
    }
}

#[test]
fn the_tiles_on_one_side_are_one_touch() {
    let keys = format!("objects: {{ hero: {{ onCollide: {{ with: 'solid', {EARN} }} }} }}");
    assert_eq!(on_floor(&keys, "@      ", "40 right").coins(), 1);
    assert_eq!(on_floor(&keys, "@   #  ", "40 right").coins(), 2);
}

#[test]
fn a_decoration_touches_nothing() {
    let keys = format!(
        "legend: {{ X: 'x' }}, objects: {{ x: {{}}, hero: {{ onCollide: {{ with: 'x', {EARN} }} }} }}"
    );
    assert_eq!(on_floor(&keys, "@ X", "40 right").coins(), 0);
}

#[test]
fn a_button_rule_fires_on_each_press_while_touching() {
    assert_eq!(with_x(&zone("button: 'up'"), "@ X", "1 up; 15 right; 20 up; 1 -; 1 up").coins(), 2);
}

#[test]
fn a_coin_counts_once_for_two_players_and_both_see_it() {
    let keys =
        "players: 2, objects: { hero: { onCollide: { with: 'coin', action: 'decrement_self' } } }";
    let end = on_floor(keys, "@ o", "30 right | right");
    assert_eq!(end.coins(), 1);
    assert_eq!([end.state("/players/0/health"), end.state("/players/1/health")], [90, 90]);
}

#[test]
fn both_sides_of_a_deadly_touch_get_their_turn() {
    let keys = "party: 'hero', objects: { hero: { health: 25, onCollide: { with: 'enemy', action: 'kill' } } }";
    let end = on_floor(keys, "@ E", "20 right");
    assert_eq!((end.count("walker"), end.party().len()), (0, 1));
}

#[test]
fn a_fast_shot_hits_the_first_in_its_way_and_ends() {
    let keys = "objects: { hero: { actions: 'shoot', facing: 'left' }, shot: { speed: 60000 }, walker: { action: 'idle' } }";
    let end = on_floor(keys, "E E   @", "1 shoot; 5 -");
    assert_eq!((end.count("walker"), end.at("walker").0, end.count("shot")), (1, 2, 0));
    assert_eq!(on_floor(keys, "E #   @", "1 shoot; 5 -").count("walker"), 1);
}

#[test]
fn shots_spare_their_own_side_and_kill_for_their_shooter() {
    let keys = format!(
        "players: 2, objects: {{ hero: {{ actions: 'shoot', onKill: {{ {EARN} }} }}, walker: {{ action: 'idle' }} }}"
    );
    let end = on_floor(&keys, "@ @  E", "1 shoot; 40 -");
    assert_eq!(
        (end.state("/players/1/health"), end.count("walker"), end.coins()),
        (100.into(), 0, 1)
    );
    let keys = "legend: { X: 'x' }, objects: { x: { type: 'enemy', action: 'shooter' }, walker: { action: 'idle' } }";
    let end = on_floor(keys, "@  E X", "160 -");
    assert_eq!((end.health("walker"), end.health("hero")), (20, 80));
}

#[test]
fn a_crowd_finds_each_overlap_that_trying_every_pair_finds() {
    let locations: Vec<_> = (0..300)
        .map(|n| format!("{{ x: {}, y: {} }}", n * 37 % 500 + 30, n * 11 % 90 - 90))
        .collect();
    let keys = format!(
        "objects: {{ x: {{ {}, locations: [{}] }} }}",
        zone("with: 'x', every: 0"),
        locations.join(",")
    );
    let end = on_floor(&keys, "@", "1 -");
    let corners: Vec<_> =
        end.all("x").iter().map(|it| (it.rect().x.round(), it.rect().y.round())).collect();
    let near = |a: &(i64, i64)| {
        corners.iter().filter(|b| (a.0 - b.0).abs() < 16 && (a.1 - b.1).abs() < 16).count() - 1
    };
    assert_eq!(end.coins(), corners.iter().map(near).sum::<usize>() as i64);
}

#[test]
fn a_moving_crowd_finds_on_every_tick_what_a_fresh_copy_finds() {
    let place = |n: u32| {
        format!(
            "{{ x: {}, y: {}, facing: '{}' }}",
            n * 37 % 3000 + 20,
            n % 3 * 20,
            ["left", "right"][n as usize % 2]
        )
    };
    let keys = format!(
        "triggers: {{ when: {{ time: 1 }}, every: 0.7, action: 'jump', target: 'walker' }},
         objects: {{ walker: {{ onCollide: {{ with: 'enemy', location: 'left', {EARN} }}, locations: [{}] }} }}",
        (0..400).map(place).collect::<Vec<_>>().join(",")
    );
    let (mut world, _) =
        begin(&game(&keys, &["@", " ", " ", " ", &"#######  #".repeat(20), " "]), "");
    for _ in 0..150 {
        let mut fresh = world.clone();
        for world in [&mut world, &mut fresh] {
            world.step(Command::Tick(Default::default())).unwrap();
        }
        assert_eq!(world.hash(), fresh.hash(), "tick {}", world.tick());
    }
    assert!(world.variables()[0] > Num::whole(400));
}

#[test]
fn one_that_stands_on_a_heap_touches_all_of_it_whichever_has_the_rule() {
    let heap = vec!["{ x: 48, y: 0 }"; 50].join(",");
    let rule = |with| format!("onCollide: {{ with: '{with}', {EARN} }}");
    for (of_box, of_imp) in [(rule("imp"), String::new()), (String::new(), rule("box"))] {
        let keys = format!(
            "objects: {{ box: {{ type: 'obstacle', locations: [{heap}], {of_box} }},
                imp: {{ type: 'item', gravity: 1, locations: [{{ x: 50, y: -30 }}], {of_imp} }} }}"
        );
        assert_eq!(on_floor(&keys, "@", "30 -").coins(), 50, "{keys}");
    }
}
