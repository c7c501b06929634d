//! One picture alone, as a title screen or a portrait shows it.

use sim::Game;
use sim::game::{Colour, SpriteId};

use crate::draw::{self, DrawList, Paint, Shape, Style};

/// The whole of a sprite, as large as fits `size`, `millis` into its animation.
pub fn poster(
    game: &Game,
    sprite: SpriteId,
    size: [i32; 2],
    backdrop: Colour,
    millis: u32,
) -> DrawList {
    let animation = &game[sprite].idle;
    let frame = draw::frame_at(animation, millis);
    let [across, down] =
        [animation.frames[frame].width, animation.frames[frame].height].map(i64::from);
    let [room_across, room_down] = size.map(i64::from);
    let [width, height] = match (across, down) {
        // A plain colour.
        (1, 1) => size,
        _ if across * room_down > down * room_across => {
            [size[0], (down * room_across / across) as i32]
        }
        _ => [(across * room_down / down) as i32, size[1]],
    };
    let paint =
        Paint::Sprite { sprite, animation: 0, frame: frame as u16, style: Style::default() };
    let shapes = vec![
        Shape { x: 0, y: 0, width: size[0], height: size[1], paint: Paint::Fill(backdrop) },
        Shape { x: (size[0] - width) / 2, y: (size[1] - height) / 2, width, height, paint },
    ];
    DrawList { hides_level: true, size, shapes, ..DrawList::default() }
}
