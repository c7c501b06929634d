use super::*;

#[test]
fn a_ledge_two_tiles_too_high_with_an_enemy_to_bounce_off() {
    let rows = [
        "              F ",
        "            ####",
        "            ####",
        "            ####",
        "            ####",
        "@  o  E  E  ####",
        "################",
    ];
    impossible(&rows, "", "from column 12, row 6 is too high");
}

#[test]
fn a_gap_far_too_wide() {
    let rows = ["", "", "", "", "@ o E              E  F", "######           ######"];
    impossible(&rows, "", "the gap after column 6, row 5");
}

#[test]
fn a_sealed_goal_even_for_a_flier() {
    let rows = ["        ###", "@  E o  #F#", "###########"];
    impossible(&rows, "", "\"goal\" at column 10, row 2 is walled off");
    impossible(&rows, "objects: {hero: {gravity: 0}}", "walled off");
}

#[test]
fn a_key_behind_its_own_door() {
    let rows = ["############", "@ o E D k  F", "############"];
    impossible(&rows, KEY_AND_DOOR, "\"door\" at column 7, row 2 blocks the way");
}

#[test]
fn a_camera_faster_than_the_hero() {
    let rows = [format!("  @  o  E{}F", " ".repeat(70)), "#".repeat(80)];
    impossible(&rows, "camera: {mode: 'scroll', speed: 200}", "the camera scrolls faster");
    beatable(&rows, "camera: {mode: 'scroll', speed: 110}");
}

#[test]
fn damage_that_cannot_be_survived() {
    let corridor =
        |spikes| ["#".repeat(40), format!("@ o E {:33}F", "^".repeat(spikes)), "#".repeat(40)];
    impossible(&corridor(28), "", "can't be survived");
    beatable(&corridor(8), "");
    let lava = "legend: {L: 'lava'}, objects: {lava: {type: 'hitbox', onCollide: 'kill'}}";
    impossible(&["########", "@  L   F", "########"], lava, "can't be survived");
}

/// `x` is an object with these keys, before a ledge of so many tiles.
fn before_a_ledge(tiles: usize, x: &str) -> (Vec<String>, String) {
    let mut rows = vec!["             F".to_owned()];
    rows.extend(vec!["           ###".to_owned(); tiles - 1]);
    rows.extend(["@    x     ###", "##############"].map(String::from));
    (
        rows,
        format!(
            "legend: {{x: 'x'}}, objects: {{x: {{{x}}}, tall: {{extends: 'hero', height: 24, jumpHeight: 84}}}}"
        ),
    )
}

#[test]
fn a_ledge_too_high_even_for_what_a_power_up_or_another_body_gives() {
    let boots = "action: 'modify', payload: {stat: 'jumpHeight', plus: 28";
    for x in [
        format!("type: 'item', onCollide: {{once: true, {boots}}}}}"),
        format!(
            "type: 'item', returns: 9, onCollide: {{do: [{{{boots}, seconds: 5}}}}, 'remove']}}"
        ),
        "type: 'item', onCollide: {action: 'become', target: 'other', payload: 'tall'}".into(),
        "type: 'enemy', action: 'patrol', jumpHeight: 84, onCollide: 'control'".into(),
        "extends: 'walker', jumpHeight: 84, onDeath: 'become'".into(),
    ] {
        let (rows, rest) = before_a_ledge(5, &x);
        assert_is_not_ruled_out(&rows, &rest);
        let (rows, rest) = before_a_ledge(8, &x);
        impossible(&rows, &rest, "too high");
    }
}

#[test]
fn becoming_what_is_beaten_helps_only_as_much_as_that_can_jump() {
    let level = |tiles| {
        let (rows, rest) = before_a_ledge(tiles, "extends: 'walker', jumpHeight: 84");
        (rows, rest.replace("objects: {", "objects: {hero: {onKill: 'become'}, "))
    };
    assert_is_not_ruled_out(&level(5).0, &level(5).1);
    impossible(&level(8).0, &level(8).1, "too high");
}

#[test]
fn a_power_up_without_limit_opens_no_wall() {
    let stack = |stat| {
        format!(
            "type: 'item', onCollide: {{action: 'modify', payload: {{stat: '{stat}', times: 1.3}}}}"
        )
    };
    let (mut rows, rest) = before_a_ledge(9, &stack("jumpHeight"));
    assert_is_not_ruled_out(&rows, &rest);
    impossible(&rows, &before_a_ledge(9, &stack("speed")).1, "too high");
    rows.splice(0..1, ["            ##", "            #F"].map(String::from));
    impossible(&rows, &rest, "walled off");
}

#[test]
fn no_creature_that_can_be_caught_opens_a_door() {
    let wild = "wild: {type: 'item', onCollide: {action: 'encounter', payload: 1}}, door:";
    let rest =
        KEY_AND_DOOR.replace("door: {", &format!("{wild} {{")).replace("{k:", "{w: 'wild', k:");
    impossible(&["############", "@ w   D k  F", "############"], &rest, "blocks the way");
    // A creature that jumps off walls or twice gets up here.
    let (rows, rest) =
        before_a_ledge(7, "type: 'item', onCollide: {action: 'encounter', payload: 1}");
    let world = sim::World::new(game(&rows, &rest), &sim::Start::default());
    assert!(
        crate::bound::find(&world, &Default::default())
            .is_some_and(|bound| bound.obstacle.is_none())
    );
}

#[test]
fn a_size_that_is_halved_and_then_lessened_fits_a_crawlway() {
    let shrink = |change| format!("{{action: 'modify', payload: {{stat: 'size', {change}}}}}");
    let rest = format!(
        "legend: {{x: 'x'}}, objects: {{hero: {{height: 60}},
        x: {{type: 'item', onCollide: {{do: [{}, {}, 'remove']}}}}}}",
        shrink("times: 0.5"),
        shrink("plus: -0.3")
    );
    let mut rows = vec!["      ###  "; 9];
    rows.extend(["@  x      F", "###########"]);
    assert_is_not_ruled_out(&rows, &rest);
}

#[test]
fn a_key_that_walks_in_over_a_bridge_of_stops_opens_a_door() {
    let rest = "legend: {k: 'key', D: 'door', l: 'lock'}, objects: {
        door: {type: 'obstacle'},
        lock: {type: 'hitbox', onCollide: {with: 'key', action: 'remove', target: 'door'}},
        key: {type: 'enemy', action: {name: 'patrol', turnAtLedges: false}},
        bridge: {type: 'hitbox', width: 176, locations: [{x: 80, y: 32}],
            onCollide: {with: 'key', every: 0, action: 'stop', target: 'other'}}}";
    let rows = ["#####", "@ D F l         k", "#####          ##", "", "", "#"];
    assert_is_not_ruled_out(&rows, rest);
}

#[test]
fn a_character_that_is_left_behind_can_be_called_back() {
    let rest = "legend: {c: 'cart', x: 'x'}, objects: {
        hero: {action: {name: 'path', speed: 50, points: [{x: 0, y: -400}]}},
        cart: {type: 'enemy', onCollide: 'control'},
        x: {type: 'item', onCollide: {once: true, delay: 4, action: 'control', target: 'other'}}}";
    let mut rows = vec!["", "     F"];
    rows.extend(["     #"; 7]);
    rows.extend(["@x c #", "######"]);
    assert_is_not_ruled_out(&rows, rest);
}

#[test]
fn a_long_chain_of_shots_that_shoot_is_followed_without_recursion() {
    let shooter = |number: usize| {
        format!("o{number}: {{action: {{name: 'shooter', object: 'o{}'}}}},", number + 1)
    };
    let chain: String = (0..4000).map(shooter).collect();
    let rest = format!("legend: {{x: 'o0'}}, objects: {{{chain} o4000: {{onTime: 'win'}}}}");
    let world = sim::World::new(game(&["###", "@#x", "###"], &rest), &sim::Start::default());
    let small_stack = std::thread::Builder::new().stack_size(128 << 10);
    let bound = small_stack
        .spawn(move || crate::bound::find(&world, &Default::default()))
        .unwrap()
        .join()
        .unwrap();
    assert_eq!(bound.unwrap().obstacle, None);
}

#[test]
fn too_few_coins_for_the_goal() {
    let rest = "objects: {goal: {onCollide: {if: {variable: 'coins', atLeast: 3}, action: 'win'}}}";
    impossible(&["       ###", "@ oo F #o#", "##########"], rest, "can never come about");
}

#[test]
fn an_exact_search_shows_what_the_bound_cannot() {
    let rest = "triggers: [{when: {time: 0.05}, action: 'lose'}]";
    impossible(&["@    F", "######"], rest, "states that it can be in");
}

#[test]
fn items_out_of_reach_are_named() {
    let rows = ["  o   ", "", "", "", "", "  o   ", "", "@ o  F", "######"];
    let stranded = Prover::new(game(&rows, ""), BUDGET).unreachable_items(LevelId(0));
    let named: Vec<_> = stranded.iter().map(|it| (&*it.object, &*it.place)).collect();
    assert_eq!(named, [("coin", "column 3, row 1")]);
}
