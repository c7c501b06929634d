use broodling_sim::{Num, Outcome};

use crate::play::{hero, on_floor, play};

#[test]
fn speed_is_reached_reversed_and_lost_within_a_tenth_of_a_second() {
    for (inputs, speed) in [("6 right", 120), ("30 right; 6 left", -120), ("30 right; 6 -", 0)] {
        assert_eq!(on_floor("", "@", inputs).hero().velocity()[0], Num::whole(speed), "{inputs}");
    }
}

#[test]
fn a_held_jump_peaks_at_its_height_under_any_gravity() {
    for gravity in [20, 100, 900, 2777, 60_000] {
        for height in [3, 56, 500] {
            let keys = format!(
                "physics: {{ gravity: {gravity} }}, {}",
                hero(&format!("jumpHeight: {height}"))
            );
            assert_eq!(on_floor(&keys, "@", "600 jump").highest(), 2 - height, "gravity {gravity}");
        }
    }
}

#[test]
fn a_jump_starts_on_the_press_and_is_lower_when_let_go() {
    let held = on_floor("", "@", "100 jump");
    assert!(held.trail[50..].iter().all(|rect| rect.y == Num::whole(2)));
    assert!((-30..-10).contains(&on_floor("", "@", "3 jump; 60 -").highest()));
}

#[test]
fn a_jump_works_for_six_ticks_after_a_ledge() {
    let rows = ["@         ", "##        ", "          ", "          ", "##########"];
    let jumps_after = |keys: &str, ticks: u32| {
        play(keys, &rows, &format!("{ticks} right; 30 right jump")).highest() < 0
    };
    assert!(jumps_after("", 23));
    assert!(!jumps_after("", 24));
    assert!(!jumps_after(&hero("coyoteTime: 0"), 19));
}

#[test]
fn a_jump_pressed_up_to_six_ticks_before_landing_is_kept() {
    let jumps_after =
        |ticks: u32| play("", &["@", " ", " ", "#"], &format!("{ticks} -; 40 jump")).highest() < 0;
    assert!(jumps_after(9));
    assert!(!jumps_after(8));
}

#[test]
fn a_head_slides_past_a_corner_that_it_clips_by_up_to_four_pixels() {
    let rows = ["#  ", "   ", "   ", "###"];
    let from = |x: i32| play(&hero(&format!("locations: [{{ x: {x}, y: 34 }}]")), &rows, "25 jump");
    assert_eq!((from(12).highest(), from(12).at("hero").0), (-22, 16));
    assert_eq!((from(11).highest(), from(11).at("hero").0), (16, 11));
}

#[test]
fn a_double_jump_works_once_until_landing() {
    let keys = hero("actions: ['move', 'jump', 'double_jump']");
    let thrice = "21 jump; 1 -; 21 jump; 1 -; 80 jump";
    assert_eq!(on_floor(&keys, "@", thrice).highest(), -110);
    assert_eq!(
        on_floor(&keys, "@", &format!("{thrice}; 1 -; 21 jump; 1 -; 21 jump")).at("hero").1,
        -110
    );
}

#[test]
fn a_wall_jump_needs_a_wall_and_throws_away_from_it() {
    let keys = hero("actions: ['move', 'jump', 'wall_jump']");
    let at_wall = on_floor(&keys, "@", "21 left jump; 1 left; 22 jump");
    assert_eq!(at_wall.highest(), -110);
    assert!(at_wall.at("hero").0 > 10);
    assert_eq!(on_floor(&keys, "    @", "21 jump; 1 -; 22 jump").highest(), -54);
}

#[test]
fn a_dash_is_three_times_the_speed_for_nine_ticks() {
    let keys = hero("actions: ['move', 'dash']");
    assert_eq!(on_floor(&keys, "@", "9 dash").at("hero").0, 2 + 54);
    assert_eq!(on_floor(&keys, "@", "60 dash").at("hero").0, 2 + 54 + 5);
    assert_eq!(on_floor("", "@", "9 dash").at("hero").0, 2);
}

#[test]
fn a_character_does_only_what_its_actions_allow() {
    assert_eq!(on_floor(&hero("actions: ''"), "@", "20 right jump shoot").at("hero"), (2, 2));
}

const TOWER: [&str; 8] = ["   ", "#H#", " H ", "#H#", " H ", " H ", " H ", "###"];

#[test]
fn a_ladder_is_climbed_at_half_speed_and_holds_a_climber() {
    let keys = hero("locations: [{ x: 18, y: 98 }]");
    assert_eq!(play(&keys, &TOWER, "20 up; 60 -").at("hero"), (18, 78));
    assert_eq!(play(&keys, &TOWER, "200 up; 200 down").at("hero"), (18, 98));
}

#[test]
fn a_climber_off_centre_is_eased_through_the_opening() {
    let end = play(&hero("locations: [{ x: 25, y: 98 }]"), &TOWER, "200 up");
    assert_eq!(end.at("hero"), (20, 2));
    assert!(end.hero().is_standing());
}

#[test]
fn a_ladder_holds_where_it_passes_through_a_floor_but_not_beside_a_wall() {
    assert_eq!(play(&hero("locations: [{ x: 18, y: 20 }]"), &TOWER, "60 -").at("hero").1, 34);
    let beside = ["#H", "#H", "#H", "#H", "##"];
    assert_eq!(play(&hero("locations: [{ x: 18, y: 1 }]"), &beside, "60 -").at("hero").1, 50);
}

#[test]
fn down_with_jump_drops_only_through_one_way_ground() {
    assert_eq!(play("", &["@", "=", " ", "=", " ", "#"], "5 down jump; 60 -").at("hero").1, 34);
    assert_eq!(on_floor("", "@", "30 down jump").highest(), -54);
}

#[test]
fn slopes_are_walked_both_ways_without_leaving_the_ground() {
    let rows = ["    /#\\     ", "   /###\\    ", "@ /#####\\   ", "############"];
    for speed in [40, 120, 900] {
        let (mut world, mut playback) = crate::play::begin(
            &crate::play::game(&hero(&format!("speed: {speed}")), &rows),
            "300 right\n300 left",
        );
        let mut furthest = Num::ZERO;
        let watch = |world: &broodling_sim::World| {
            let hero = world.party(0).next().unwrap();
            assert!(hero.is_standing(), "speed {speed}, tick {}", world.tick());
            furthest = furthest.max(hero.rect().x);
        };
        playback.run(&mut world, None, watch).unwrap();
        assert_eq!(
            (furthest, world.party(0).next().unwrap().rect().x),
            (Num::whole(180), Num::ZERO)
        );
    }
}

#[test]
fn a_thing_without_gravity_flies_in_all_four_directions() {
    let rows = ["     ", "     ", "  @  ", "     ", "#####"];
    assert_eq!(play(&hero("gravity: 0"), &rows, "10 up left; 30 -").at("hero"), (14, 14));
    assert_eq!(play(&hero("gravity: 0"), &rows, "60 down right").at("hero"), (68, 50));
}

#[test]
fn falling_is_held_to_max_fall_and_a_pit_kills_only_when_wholly_below() {
    let falling = play("physics: { maxFall: 60 }", &["@", " ", " "], "47 -");
    assert_eq!(falling.hero().velocity()[1], Num::whole(60));
    assert_eq!(
        play("physics: { maxFall: 60 }", &["@", " ", " "], "48 -").world.outcome(),
        Outcome::Lost
    );
}

#[test]
fn nothing_passes_through_a_floor_or_wall_at_any_speed() {
    let keys =
        format!("physics: {{ gravity: 900000, maxFall: 900000 }}, {}", hero("speed: 900000"));
    assert_eq!(
        play(&keys, &["@    #  ", "     #  ", "     #  ", "===#####", "        "], "30 right")
            .at("hero"),
        (68, 34)
    );
}

#[test]
fn a_hero_placed_a_little_in_the_floor_stands_on_it() {
    assert_eq!(on_floor(&hero("locations: [{ x: 20, y: 5 }]"), " ", "30 -").at("hero"), (20, 2));
}
