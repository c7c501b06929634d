//! The patches of tiles that turn clear while a player is in them.

use sim::game::{Layer, LayerArt, Piece};
use sim::{Num, Thing, World};

use crate::draw::FadedLayer;
use crate::run::PlayerQueries;

/// Enough is left to tell where the wall was.
const CLEAREST: u8 = 75;
const CHANGE_A_TICK: u8 = 18;

/// The layers that are less than opaque, a tick after `before`.
pub(super) fn faded_layers(world: &World, before: &[FadedLayer]) -> Vec<FadedLayer> {
    let layers = (0..).zip(&world.game()[world.level()].scenery.layers);
    let faded = layers.filter(|(_, layer)| layer.see_through).map(|(place, layer)| {
        let was = before.iter().find(|it| it.place == place).map_or(u8::MAX, |it| it.opacity);
        let mut characters = world.seats().filter_map(|player| world.played(player));
        let opacity = match characters.any(|thing| is_in(layer, &thing)) {
            true => was.saturating_sub(CHANGE_A_TICK).max(CLEAREST),
            false => was.saturating_add(CHANGE_A_TICK),
        };
        FadedLayer { place, opacity }
    });
    faded.filter(|it| it.opacity < u8::MAX).collect()
}

/// By its middle, so that brushing past gives nothing away.
fn is_in(layer: &Layer, thing: &Thing) -> bool {
    let LayerArt::Pieces(pieces) = &layer.art else { return false };
    let (rect, half) = (thing.rect(), Num::ratio(1, 2));
    let [x, y] = [rect.x + rect.width * half, rect.y + rect.height * half].map(Num::round);
    let spans =
        |start: i32, length: u32, at: i64| (0..length.into()).contains(&(at - i64::from(start)));
    pieces.iter().any(|it: &Piece| spans(it.x, it.width, x) && spans(it.y, it.height, y))
}
