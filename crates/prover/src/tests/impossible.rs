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
    let stranded = Prover::new(game(&rows, ""), BUDGET).stranded(LevelId(0));
    let named: Vec<_> = stranded.iter().map(|it| (&*it.object, &*it.place)).collect();
    assert_eq!(named, [("coin", "column 3, row 1")]);
}
