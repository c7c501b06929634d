//! Gentle slopes: `u` and `U` are the low and high halves going up, and `D` and `d` going down.

use broodling_maps::{Half, TileTable};

use crate::support::*;

fn properties(keys: &[(&str, &str)]) -> String {
    let property = |(name, value): &(&str, &str)| {
        format!("<property name='broodling.{name}' value='{value}'/>")
    };
    format!("<properties>{}</properties>", keys.iter().map(property).collect::<String>())
}

fn shaped(id: usize, points: &str) -> String {
    format!(
        "<tile id='{id}'><objectgroup><object><polygon points='{points}'/></object></objectgroup></tile>"
    )
}

/// A low half, a high half by a shaky hand, a steep slope and a half block.
fn shapes() -> String {
    let all = ["0,2 2,1 2,2", "0,2 0.05,1.1 1.95,0 2,2", "0,2 2,0 2,2", "0,2 0,1 2,1 2,2"];
    all.iter().enumerate().map(|(id, points)| shaped(id, points)).collect()
}

fn gentle(layer: String) -> String {
    layer.replacen('>', &format!(">{}", properties(&[("gentle", "true")])), 1)
}

#[test]
fn a_shape_makes_a_gentle_slope_only_where_the_layer_or_the_game_asks_for_that() {
    let row = layer("Ground", "1,2,3,4");
    let plain = folder(&tmx([4, 1], &shapes(), &row));
    assert_eq!(plain.open().ground(), ["##/#"]);
    assert_eq!(Vec::from_iter(plain.open().map.layers_with_gentle_shapes()), ["Ground"]);
    let table = TileTable { line: 0, gentle: Some(Half::Either) };
    let asking = rules(&[("Ground", "solid")], &[]).with_tables([table]);
    assert_eq!(plain.open_with(&asking).ground(), ["uU/#"]);
    assert_eq!(folder(&tmx([4, 1], &shapes(), &gentle(row))).open().ground(), ["uU/#"]);
}

#[test]
fn a_gentle_slope_follows_its_flips_but_is_a_wall_on_its_side_or_upside_down() {
    let flips = [0x8000_0002_u32, 0x8000_0001, 0x4000_0001, 0x2000_0002].map(|id| id.to_string());
    let body = gentle(layer("Ground", &flips.join(",")));
    assert_eq!(folder(&tmx([4, 1], &shapes(), &body)).open().ground(), ["Dd##"]);
}

#[test]
fn properties_name_a_half_or_leave_it_to_the_neighbours() {
    let tile = |id, kind, half| {
        format!("<tile id='{id}'>{}</tile>", properties(&[("tile", kind), ("gentle", half)]))
    };
    let tiles =
        tile(0, "slope_up", "true") + &tile(1, "slope_down", "true") + &tile(2, "slope_up", "high");
    let map = tmx([9, 1], &tiles, &layer("any", "1,1,1,2,2,2,3,2147483649,2147483649"));
    assert_eq!(folder(&map).open().ground(), ["uUudDdUDd"]);
}

#[test]
fn boxes_and_outlines_make_gentle_slopes_over_many_cells() {
    let ground = |object| {
        let map = folder(&tmx([5, 2], "", &gentle(objects("Hills", object))));
        map.open_with(&rules(&[("Hills", "solid")], &[])).ground()
    };
    assert_eq!(ground("<object type='slope_up' width='10' height='4'/>"), ["..uU#", "uU###"]);
    assert_eq!(ground("<object type='slope_down' width='8' height='4'/>"), ["Dd...", "##Dd."]);
    assert_eq!(
        ground("<object><polygon points='0,4 8,0 10,2 10,4'/></object>"),
        [r"..uU\", "uU###"]
    );
}

#[test]
fn a_tile_that_is_twice_as_wide_as_tall_is_a_whole_slope() {
    let map = tmx([1, 1], &shapes(), &gentle(layer("Ground", "3")));
    let wide = map.replacen(r#"tilewidth="2""#, r#"tilewidth="4""#, 1);
    assert_eq!(folder(&wide).open().ground(), ["uU"]);
}
