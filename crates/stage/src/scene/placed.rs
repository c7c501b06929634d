//! A level as it is written, before any rule has run or any player has come.

use sim::Game;
use sim::game::{AnimationName, LevelId, Placement};

use super::figures::{Stance, depth, image_box};
use crate::draw::{DrawList, Paint, Shape, Style, subpixels};

/// The whole of a level, with the picture of each of its placements.
pub fn level_as_placed(game: &Game, level: LevelId) -> DrawList {
    let mut placements: Vec<_> = game[level].placements.iter().collect();
    placements.sort_by_cached_key(|it| placed_depth(game, it));
    let shapes = placements.into_iter().filter_map(|it| placed_shape(game, it)).collect();
    let size = game[level].ground.size();
    DrawList {
        level,
        size: [size.width, size.height].map(subpixels),
        shapes,
        ..DrawList::default()
    }
}

/// A placement's picture, in the level. `None` if it is unseen.
pub fn placed_shape(game: &Game, placement: &Placement) -> Option<Shape> {
    let (object, stance) = (&game[placement.object], Stance::placed(game, placement));
    let sprite = object.sprite?;
    let state = object.state.map(|state| AnimationName::new(&game[state]));
    let animation = state.and_then(|name| game[sprite].number_of(name.as_str())).unwrap_or(0);
    let style = Style::of(&[(Style::MIRRORED, stance.is_mirrored(game[sprite].faces_left))]);
    Some(image_box(game, &stance, Paint::Sprite { sprite, animation, frame: 0, style }))
}

/// A placement with a higher one is drawn over it.
pub fn placed_depth(game: &Game, placement: &Placement) -> u8 {
    depth(&Stance::placed(game, placement))
}
