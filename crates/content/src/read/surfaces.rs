//! What a tile or an object does to the things that stand on it or are in it.

use sim::game::{Surface, TileDefinition, TileId};

use crate::json::JsonType;
use crate::keys::tiles::DRIFT;
use crate::read::Reader;
use crate::read::fields::{Field, Fields};
use crate::report::Span;

impl Reader<'_> {
    /// `base`, with each key that is written in its place. `null` puts back the plain value.
    pub(crate) fn surface(&mut self, fields: &Fields, base: Surface) -> Surface {
        let plain = Surface::PLAIN;
        let drift = |reader: &mut Self, field: Field| {
            let axes = reader.fields(field.node, &DRIFT);
            Some(["x", "y"].map(|axis| reader.number_or_default(&axes, axis)))
        };
        Surface {
            grip: self.replaced(fields.written("grip"), base.grip, plain.grip, Self::number),
            drift: self.replaced(fields.written("drift"), base.drift, plain.drift, drift),
            liquid: self.replaced(fields.written("liquid"), base.liquid, false, Self::boolean),
            // Only a tile's table has this key.
            damage: self.replaced(
                fields.get_if_known("damage"),
                base.damage,
                plain.damage,
                Self::number,
            ),
        }
    }

    fn replaced<T>(
        &mut self,
        written: Option<Field>,
        base: T,
        plain: T,
        read: impl FnOnce(&mut Self, Field) -> Option<T>,
    ) -> T {
        match written {
            Some(field) if field.node.kind() == JsonType::Null => plain,
            Some(field) => read(self, field).unwrap_or(base),
            None => base,
        }
    }

    /// The place of a definition among the game's. Equal ones share it.
    pub(crate) fn tile_id(&mut self, definition: TileDefinition, used_at: Span) -> TileId {
        let tiles = &mut self.game.tiles;
        let place = tiles.iter().position(|known| *known == definition).unwrap_or(tiles.len());
        let Ok(id) = u8::try_from(place) else {
            let message = format!(
                "this game has too many different tiles: the limit is {} with their own \"grip\", \"drift\", \"liquid\" or \"damage\"",
                place - TileDefinition::plain_ones().len()
            );
            self.report.error(used_at, message);
            return TileId::plain(definition.kind);
        };
        if place == tiles.len() {
            tiles.push(definition);
        }
        TileId(id)
    }
}
