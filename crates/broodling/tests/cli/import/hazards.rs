//! What `import` takes to hurt.

use super::samples::{
    FLOOR, PLAIN, classes, hero, imported, map, object, objects, on_a_floor, property, tiles,
};

#[test]
fn a_box_around_painted_lava_hurts_and_adds_no_picture() {
    let body = tiles("art", &["...2", ""]) + &objects("Damage", &object("", 3, ""));
    let (desk, report) = on_a_floor(&body);
    assert!(report.contains("Damage 1 unseen_spikes"), "{report}");
    assert_eq!(hero(&desk, "40 right")["health"], 75);
}

#[test]
fn marked_water_hurts_unless_it_is_deep_enough_to_swim_in() {
    let wet = format!("<tile id='1'>{}</tile>", property("water", "true"));
    let (pool, lake) = (["...2", ""], ["...2", "...2", "...2", "...2", ""]);
    for (mark, body, health) in [
        (&wet[..], tiles("art", &pool), 75),
        (&wet, tiles("art", &lake), 100),
        (&wet, tiles("Background", &pool), 100),
        ("", tiles("Water", &pool), 100),
        ("", objects("Water", &object("", 3, "")), 75),
        ("", classes(&[("Water", 3)]), 75),
    ] {
        let (desk, _) = imported(&map(["", mark, ""], &(tiles("Ground", &[FLOOR]) + &body)));
        assert_eq!(hero(&desk, "40 right")["health"], health, "{body}");
    }
}

#[test]
fn a_pool_of_tile_objects_that_collide_is_no_ground() {
    let collides = format!("<tile id='1'>{}</tile>", property("collides", "true"));
    let pool = r#"<object name="water" gid="2" x="48" y="80" width="16" height="16"/>"#;
    let body = tiles("Ground", &[FLOOR]) + &objects("Water", pool);
    let (_, report) = imported(&map(["", &collides, ""], &body));
    assert!(report.contains("Water:water 1 spikes"), "{report}");
}

#[test]
fn deep_water_with_no_bed_hurts_unless_something_is_in_it() {
    let water = format!("<tile id='1'>{}</tile>", property("water", "true"));
    let body = tiles("Ground", &["111...111111"]) + &tiles("Water", &["...222"; 5]);
    for (things, hurts) in [(String::new(), true), (classes(&[("Coin", 4)]), false)] {
        let (_, report) = imported(&map(["", &water, ""], &(body.clone() + &things)));
        assert_eq!(report.contains("15 spikes"), hurts, "{report}");
    }
}

#[test]
fn a_stretch_that_resets_the_level_hurts_but_a_spot_does_not() {
    for (width, hurts) in [(64, true), (16, false)] {
        let zone =
            format!(r#"<object name="ResetZone" x="64" y="64" width="{width}" height="16"/>"#);
        assert_eq!(on_a_floor(&objects("Things", &zone)).1.contains("spikes"), hurts);
    }
}

#[test]
fn a_layer_of_water_hurts_where_it_can_only_be_fallen_into() {
    for (rows, hurts) in [(&["...22"][..], true), (&["..222", "...22"], false)] {
        let (_, report) =
            imported(&map(PLAIN, &(tiles("Ground", &["111..1111111"]) + &tiles("Water", rows))));
        assert_eq!(report.contains("spikes"), hurts, "{report}");
    }
}
