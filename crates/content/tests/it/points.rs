//! Spikes on walls and ceilings.

use sim::Game;
use sim::game::Frame;

use crate::support::{game, num, object, refuses};

fn spiked(way: &str) -> Game {
    game(&format!(
        "legend: {{ x: 'it' }}, objects: {{ it: {{ extends: 'spikes', points: '{way}' }} }},
        levels: [{{ rows: ['@x', '##'] }}]"
    ))
}

#[test]
fn the_box_turns_and_is_fixed_to_the_side_that_it_points_away_from() {
    for (way, area) in [
        ("up", [16, 8, 16, 8]),
        ("down", [16, 0, 16, 8]),
        ("right", [16, 0, 8, 16]),
        ("left", [24, 0, 8, 16]),
    ] {
        let it = spiked(way).levels[0].placements[1].clone();
        assert_eq!([it.x, it.y, it.size.width, it.size.height], area.map(num), "{way}");
    }
}

#[test]
fn the_pictures_base_is_on_that_side_too() {
    for (way, base) in [("up", 0), ("down", 1), ("right", 2), ("left", 3)] {
        let game = spiked(way);
        let Frame { picture, x, y, width, height, .. } =
            game[object(&game, "it").sprite.unwrap()].idle.frames[0];
        let is_opaque = |across: u32, down: u32| {
            game[picture].rgba[((y + down) * game[picture].width + x + across) as usize * 4 + 3] > 0
        };
        let row = |down| (0..width).all(|across| is_opaque(across, down));
        let column = |across| (0..height).all(|down| is_opaque(across, down));
        let sides = [row(height - 1), row(0), column(0), column(width - 1)];
        assert_eq!(sides, std::array::from_fn(|side| side == base), "{way}");
    }
}

#[test]
fn a_box_that_is_written_beside_it_is_not_turned() {
    let game = game("objects: { it: { extends: 'spikes', points: 'left', height: 48 } }");
    let size = object(&game, "it").size;
    assert_eq!([size.width, size.height], [8, 48].map(num));
}

#[test]
fn facing_down_is_pointed_to_the_right_key() {
    refuses("objects: { spikes: { facing: »'down' } }", "use \"points\"");
}
