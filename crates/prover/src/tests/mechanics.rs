//! An author's own mechanics: the search uses each, and the bound still rules out what it can.

use super::*;

fn hero(keys: &str) -> String {
    format!("objects: {{hero: {{{keys}}}}}")
}

/// The goal is on a cliff, and `near` stands between it and the start.
fn cliff(tiles: usize, near: &str) -> Vec<String> {
    let mut rows = vec![format!("{:>16}", "F ")];
    rows.extend(vec![format!("{:>16}", "###"); tiles - 1]);
    rows.extend([format!(" @ {near:10}###"), "#".repeat(16)]);
    rows
}

fn gap(tiles: usize) -> [String; 2] {
    [" @      ", "########"]
        .map(|bank| format!("{bank}{}{}", " ".repeat(tiles), bank.replace('@', "F")))
}

#[test]
fn what_gives_height_gets_up_a_low_cliff_but_not_a_high_one() {
    let spring =
        "legend: {s: 's'}, objects: {s: {type: 'item', onCollide: {set: {'other.vy': -450}}}}";
    let pushed = "legend: {s: 's'}, objects: {s: {type: 'obstacle', pushable: true, height: 32}}";
    for (low, near, keys) in [
        (6, "", hero("airJumps: 1")),
        (5, "", hero("actions: ['move', 'jump', 'dash'], dash: {directions: 8}")),
        (5, "", hero("jumpHeight: '56 + 40 * held.up'")),
        (5, "", hero("onButton: {button: 'up', if: 'self.grounded', set: {'self.vy': -450}}")),
        (5, "", hero("states: {a: {onButton: {button: 'down', state: 'b'}}, b: {jumpHeight: 90}}")),
        (5, "       s", spring.to_owned()),
        (5, " s", pushed.to_owned()),
    ] {
        assert_is_not_ruled_out(&cliff(low, near), &keys);
        if !keys.contains("pushable") {
            impossible(&cliff(14, near), &keys, "");
        }
    }
}

#[test]
fn what_gives_length_crosses_a_gap_but_climbs_no_cliff() {
    for (tiles, keys) in [
        (8, "actions: ['move', 'jump', 'run']"),
        (12, "actions: ['move', 'jump', 'glide']"),
        (8, "fallGravity: 0.2"),
        (9, "actions: ['move', 'jump', 'dash'], dash: {speed: 600}"),
        (12, "onTime: {every: 0, if: 'held.jump', set: {'self.vy': 'min(self.vy, 20)'}}"),
    ] {
        assert_is_not_ruled_out(&gap(tiles), &hero(keys));
        impossible(&cliff(6, ""), &hero(keys), "");
    }
}

#[test]
fn a_ground_pound_gives_neither_height_nor_length() {
    for pound in ["set: {'self.vy': 400}", "action: 'push', target: 'self', payload: {y: 400}"] {
        let keys = hero(&format!("onTime: {{every: 0, if: 'held.down', {pound}}}"));
        impossible(&cliff(6, ""), &keys, "");
        impossible(&gap(14), &keys, "");
    }
}

#[test]
fn a_wall_that_only_a_dash_breaks_stops_a_hero_with_no_dash() {
    let rows = ["########", " @  B F ", "########"];
    let keys = |more| {
        format!(
            "legend: {{B: 'brick'}}, objects: {{hero: {{actions: ['move', '{more}']}},
            brick: {{type: 'obstacle', onCollide: {{every: 0, if: 'other.dashing', action: 'remove'}}}}}}"
        )
    };
    assert_is_not_ruled_out(&rows, &keys("dash"));
    impossible(&rows, &keys("jump"), "");
}

#[test]
fn water_and_wind_lift_only_where_they_are() {
    for fluid in ["{liquid: true}", "{drift: {y: -400}}"] {
        let keys = format!("legend: {{w: {fluid}}}");
        let mut rows = cliff(9, "");
        rows[1..10].iter_mut().for_each(|row| row.replace_range(11..13, "ww"));
        assert_is_not_ruled_out(&rows, &keys);
        impossible(&cliff(14, "ww"), &keys, "");
    }
}

#[test]
fn a_door_opens_by_a_script_if_its_expression_can_ever_hold() {
    let rows = ["##########", " @ o o D F", "##########"];
    let keys = |price| {
        format!(
            "legend: {{D: 'door'}}, scripts: {{open: ['lock', {{wait: 1}}, 'remove']}},
            objects: {{door: {{type: 'obstacle', onCollide: {{if: 'coins * 5 >= {price}', call: 'open'}}}}}}"
        )
    };
    assert_is_not_ruled_out(&rows, &keys(10));
    impossible(&rows, &keys(11), "");
}

#[test]
fn a_tile_that_kills_is_a_wall() {
    let rows = ["##########", " @  xx  F ", "##########"];
    assert_is_not_ruled_out(&rows, "legend: {x: {tile: 'empty', damage: 10}}");
    impossible(&rows, "legend: {x: {tile: 'empty', damage: 100}}", "");
}

#[test]
fn a_character_that_returns_does_so_in_its_first_state() {
    let keys = hero(
        "returns: 0, states: {new: {onEnter: {add: {coins: 1}, state: 'old'}}, old: {}},
        onTime: {every: 0, if: 'coins > 1', action: 'win'}",
    );
    let mut world = sim::World::new(
        game(&["@ ", "# "], &format!("party: ['walker'], {keys}")),
        &Default::default(),
    );
    world.step(sim::Command::Tick(Default::default())).unwrap();
    assert_eq!(crate::bound::find(&world, &Default::default()).and_then(|it| it.obstacle), None);
}

#[test]
fn a_mild_tile_shields_from_a_deadly_one() {
    let rows = ["##########", "/@tttx  F ", "##########"];
    let keys = "legend: {t: {tile: 'empty', damage: 1}, x: {tile: 'empty', damage: 100}}";
    assert_is_not_ruled_out(&rows, keys);
}
