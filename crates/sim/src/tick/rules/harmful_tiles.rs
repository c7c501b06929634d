//! Tiles with `damage`, which hurt the players as spikes do.

use crate::Num;
use crate::game::Tile;
use crate::physics::TILE_DAMAGE_TICKS;
use crate::tables::{NONE, RuleContext};
use crate::tick::Tick;
use crate::tick::contact::first_overlap;
use crate::units::Aabb;

impl Tick<'_> {
    #[inline]
    pub(crate) fn take_damage_from_tiles(&mut self) {
        if !self.engine.has_harmful_tiles {
            return;
        }
        for number in 0..self.state.players.len() {
            let player = &mut self.state.players[number];
            player.tile_cooldown = player.tile_cooldown.saturating_sub(1);
            let (thing, is_ready) = (player.thing, player.tile_cooldown == 0);
            let damage =
                if is_ready && self.is_present(thing) { self.harm(thing) } else { Num::ZERO };
            if damage > Num::ZERO {
                self.state.players[number].tile_cooldown = TILE_DAMAGE_TICKS as u8;
                self.damage(thing, damage, RuleContext::between(thing, NONE));
                self.run_hurt_rules();
            }
        }
    }

    /// The worst of the tiles that it has passed through in this tick, or is flush with.
    fn harm(&self, thing: u32) -> Num {
        let (from, to) = (self.area_at_start(thing), self.body(thing).area);
        let is_flush = |cell: Aabb| {
            to.grown(1).overlaps(cell) && (to.shares_columns(cell) || to.shares_rows(cell))
        };
        let touched = self.tiles_in(from.union(to).grown(1)).filter(|(tile, cell)| {
            let passed =
                || !from.overlaps(*cell) && first_overlap([from, to], [*cell; 2]).is_some();
            tile.surface.damage > Num::ZERO
                && (to.overlaps(*cell) || passed() || tile.kind != Tile::Empty && is_flush(*cell))
        });
        touched.map(|(tile, _)| tile.surface.damage).fold(Num::ZERO, Num::max)
    }
}
