//! A map's ground as the game's: its tiles with their surfaces, and the boxes that are off the grid.

use std::collections::HashMap;

use maps::{KeysId, Patch, Scene, TileKeys, TileKind};
use serde_json::{Value, json};
use sim::Num;
use sim::game::{
    Collidable, ObjectId, ObjectType, Placement, Size, Surface, Tile, TileDefinition, TileId,
};

use super::things::{MAP_PROPERTY, pixels};
use super::{OpenMap, tile_of};
use crate::json;
use crate::keys::tiles::TILE;
use crate::read::Reader;
use crate::read::legend::{LegendEntry, TileEntry};
use crate::read::partial_object::PartialObject;
use crate::report::Span;
use crate::suggest::quoted;

impl Reader<'_> {
    /// What each of a scene's sets of keys comes to. The scene, and not this, has their kinds.
    pub(super) fn map_tile_entries(
        &mut self,
        open: &mut OpenMap,
        scene: &Scene,
        lines: &[LegendEntry],
    ) -> Vec<TileEntry> {
        let entry = |TileKeys { line, written }: &TileKeys| {
            let base = match line.map(|line| lines[line]) {
                Some(LegendEntry::Tile(tile)) => tile,
                Some(LegendEntry::Object(_)) | None => TileEntry::plain(Tile::Solid),
            };
            written.iter().fold(base, |tile, (name, value)| {
                self.with_key(tile, name, value).unwrap_or_else(|cause| {
                    let name = quoted(&format!("broodling.{name}"));
                    if open.warned.insert(name.clone()) {
                        let message =
                            format!("{MAP_PROPERTY} {name} of a tile is passed over: {cause}");
                        self.report.warn(open.named_at, message);
                    }
                    tile
                })
            })
        };
        scene.keys.iter().map(entry).collect()
    }

    fn with_key(
        &mut self,
        tile: TileEntry,
        name: &str,
        value: &Value,
    ) -> Result<TileEntry, String> {
        let trial = self.report.begin_trial();
        let file = self.report.add_file("a map", json!({ name: value }).to_string());
        let changed = json::parse(file, self.report).map_or(tile, |document| {
            let fields = self.fields(document.root(), &TILE);
            self.tile_keys(&fields, tile)
        });
        self.report.end_trial(trial).map(|()| changed)
    }

    pub(super) fn map_tiles(
        &mut self,
        ground: &maps::Ground,
        entries: &[TileEntry],
        span: Span,
    ) -> Option<Vec<TileId>> {
        let mut tiles: Vec<_> = ground.cells.iter().map(|it| TileId::plain(tile_of(*it))).collect();
        let (errors, mut known) = (self.report.error_count(), HashMap::new());
        for (at, keys) in ground.keys.iter().enumerate().filter(|(_, keys)| **keys != [0; 2]) {
            let kind = tile_of(ground.cells[at]);
            tiles[at] = *known.entry((kind, *keys)).or_insert_with(|| {
                let [own, over] = keys.map(|id| entries[id as usize].surface);
                self.tile_id(TileDefinition { kind, surface: overlaid(kind, own, over) }, span)
            });
            if self.report.error_count() > errors {
                return None;
            }
        }
        Some(tiles)
    }

    /// Ground that is off the grid is made of unseen obstacles.
    pub(super) fn blocks(&mut self, blocks: &[Patch], entries: &[TileEntry]) -> Vec<Placement> {
        let mut placements = Vec::new();
        for (kind, collidable) in
            [(TileKind::Solid, Collidable::Yes), (TileKind::OneWay, Collidable::Top)]
        {
            let mut objects: HashMap<KeysId, ObjectId> = HashMap::new();
            for &Patch { area, keys, .. } in blocks.iter().filter(|block| block.kind == kind) {
                let id = *objects.entry(keys).or_insert_with(|| {
                    self.block_object(kind, collidable, entries[keys as usize].surface)
                });
                placements.push(Placement {
                    size: Size { width: pixels(area.width), height: pixels(area.height) },
                    ..self.placement(id, pixels(area.x), pixels(area.y))
                });
            }
        }
        placements
    }

    fn block_object(
        &mut self,
        kind: TileKind,
        collidable: Collidable,
        surface: Surface,
    ) -> ObjectId {
        let plain = self.add_object(PartialObject::child_of(None, kind.name()));
        let (id, _) = self.variant(plain, &object_keys(surface));
        let object = &mut self.game.objects[id.index()];
        (object.r#type, object.collidable, object.sprite) =
            (ObjectType::Obstacle, collidable, None);
        id
    }
}

/// The keys that make a solid object do what a tile with this surface does.
fn object_keys(Surface { grip, drift, liquid: _, damage }: Surface) -> Vec<(String, Value)> {
    let text = |figure: Num| figure.to_string();
    let harm = json!({"every": 0.5, "cooldown": 0.5, "action": "damage", "payload": text(damage)});
    let keys = [
        ("grip", json!(text(grip)), grip != Num::ONE),
        ("drift", json!(drift.map(text)), drift != [Num::ZERO; 2]),
        ("onCollide", harm, damage > Num::ZERO),
    ];
    keys.into_iter().filter(|key| key.2).map(|(name, value, _)| (name.to_owned(), value)).collect()
}

/// A cell's surface, from that of its ground and that of the scenery in it. A layer of water or
/// wind is often painted behind the walls, and must not make them belts or make them hurt.
fn overlaid(kind: Tile, own: Surface, over: Surface) -> Surface {
    let grip = if own.grip == Num::ONE { over.grip } else { own.grip };
    match kind {
        Tile::Empty => over,
        Tile::Ladder if own == Surface::PLAIN => over,
        _ if over.liquid && kind != Tile::Solid => {
            Surface { grip, liquid: true, damage: own.damage.max(over.damage), ..own }
        }
        _ => Surface { grip, ..own },
    }
}
