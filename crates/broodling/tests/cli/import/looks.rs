//! What `import` makes of a tile's picture.

use bitmap::{Bitmap, CLEAR};

use super::samples::{FLOOR, classes, object, objects, squeezed, tiles};
use super::{desk, import};

const GREY: [u8; 4] = [180, 180, 190, 255];
const GREEN: [u8; 4] = [40, 180, 40, 255];

/// A tile with even teeth in its lower half.
fn teeth(count: u32, color: [u8; 4]) -> Bitmap {
    let pitch = 16 / count;
    let height = |x: u32| (2 * (x % pitch).min(pitch - 1 - x % pitch) + 1) * 12 / pitch;
    Bitmap::from_fn(16, 16, |x, y| if 16 - y <= height(x) { color } else { CLEAR })
}

fn block() -> Bitmap {
    Bitmap::filled(16, 16, GREY)
}

/// The account of a map whose tile 1 is a block, and whose tile 2 is `second`.
fn report(second: &Bitmap, body: &str) -> String {
    let map = format!(
        r#"<map width="12" height="6" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0"><image source="a.png"/></tile>
<tile id="1"><image source="b.png"/></tile></tileset>{body}</map>"#
    );
    let [first, second] = [&block(), second].map(|it| it.to_png().unwrap());
    let desk = desk(&[("a", map.as_bytes()), ("a.png", &first), ("b.png", &second)]);
    squeezed(&import(&desk, "a --into game").out)
}

fn floor_of_boxes() -> String {
    objects("Ground", r#"<object x="0" y="80" width="192" height="16"/>"#)
}

#[test]
fn pale_teeth_on_the_ground_are_spikes_and_grass_is_not() {
    let ground = tiles("Ground", &["...22", FLOOR]);
    for count in [1, 2, 4] {
        assert!(report(&teeth(count, GREY), &ground).contains("Ground:1 2 spikes"), "{count}");
        assert!(!report(&teeth(count, GREEN), &ground).contains("spikes"), "{count}");
    }
    let placed = objects("Stuff", r#"<object gid="2" x="48" y="80" width="16" height="16"/>"#);
    assert!(report(&teeth(2, GREY), &(tiles("Ground", &[FLOOR]) + &placed)).contains("1 spikes"));
}

#[test]
fn teeth_in_a_background_or_in_the_air_or_under_a_marked_hazard_are_only_a_picture() {
    let on_floor = |name| tiles(name, &["...2", ""]);
    for body in [on_floor("Background"), tiles("Stuff", &["...2", "", ""])] {
        assert!(!report(&teeth(2, GREY), &(tiles("Ground", &[FLOOR]) + &body)).contains("spikes"));
    }
    let marked = tiles("Ground", &[FLOOR]) + &on_floor("Stuff") + &classes(&[("Trap", 3)]);
    assert!(!report(&teeth(2, GREY), &marked).contains("Stuff:1"));
}

#[test]
fn a_box_of_coins_around_a_square_picture_is_a_block() {
    let body =
        tiles("Art", &["...2", FLOOR]) + &floor_of_boxes() + &objects("Coins", &object("", 3, ""));
    assert!(report(&block(), &body).contains("Coins 1 solid"));
    assert!(report(&teeth(1, GREEN), &body).contains("Coins 1 coin"));
}

#[test]
fn boxes_are_ground_where_blocks_are_painted_under_them() {
    let pair = object("", 3, "") + &object("", 5, "");
    for (name, row, is_solid) in [
        ("Rim", "...1.1", true),
        ("Rim", "", false),
        ("Obstacles", "...1.1", true),
        ("Obstacles", "", false),
        ("Crates", "", true),
    ] {
        let body = tiles("Art", &[row, FLOOR])
            + &floor_of_boxes()
            + &objects(name, &pair)
            + &classes(&[("Enemy", 4)]);
        assert_eq!(report(&block(), &body).contains(" 2 solid"), is_solid, "{name} {row}");
    }
}

#[test]
fn grass_that_stands_on_the_ground_in_its_layer_is_no_wall() {
    let grass = teeth(4, GREEN);
    assert!(report(&grass, &tiles("Ground", &["...2", FLOOR])).contains("Ground 12 solid"));
    assert!(report(&grass, &tiles("Ground", &["...2", "", FLOOR])).contains("Ground 13 solid"));
}

#[test]
fn a_layer_of_thin_strips_of_blocks_in_the_air_is_one_way() {
    for (rows, is_ledge) in [(["...22", "", ""], true), (["...22", "...22", ""], false)] {
        let body = tiles("Ground", &[FLOOR]) + &tiles("Extras", &rows);
        assert_eq!(report(&block(), &body).contains("one_way"), is_ledge);
    }
}
