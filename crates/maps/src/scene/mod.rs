//! One level of a map as a game takes it: its ground, its objects and its art.

mod cells;
mod grid;
mod ground;
mod objects;
mod open_space;
mod painter;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use self::ground::{Ground, Patch};
pub(crate) use self::painter::Style;
pub use self::painter::{Painter, Picture};
use crate::geometry::{Flip, PixelRect, Point};
use crate::model::{CellSource, Color, Layer, LayerContent, Level, Map, Paint, Properties, TileId};
use crate::model::{multiply, to_alpha};
use crate::problem::{Error, MAX_OBJECTS, Warnings};
use crate::rules::RoleRules;
use crate::tile_keys::{KeysId, TileKeys};

#[derive(Debug)]
pub struct Scene {
    pub ground: Ground,
    /// What the ground has besides its kinds, by [`KeysId`].
    pub keys: Vec<TileKeys>,
    /// In the order of their layers.
    pub objects: Vec<PlacedObject>,
    /// From back to front.
    pub layers: Vec<ArtLayer>,
    pub background: Option<Color>,
    /// Where the view is centred when no layer is shifted by its parallax, if the map says.
    pub parallax_origin: Option<Point>,
    pub warnings: Warnings,
}

/// A game object in its place.
#[derive(Debug, Clone)]
pub struct PlacedObject {
    /// An index into the ids of the [`RoleRules`].
    pub object: usize,
    pub area: PixelRect,
    pub fit: Fit,
    pub look: Appearance,
    /// The size of its picture, which stands on the area's bottom centre, if not the area's.
    pub picture_size: Option<[i32; 2]>,
    /// Whether its tile is flipped sideways. Its picture already is.
    pub mirrored: bool,
    pub properties: Option<Arc<Properties>>,
    /// Its art layer's index.
    pub layer: usize,
}

/// How a thing's box follows from its area.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    /// The area is its box.
    Exact,
    /// The area is its box, unless it is a player's character.
    Marker,
    /// It keeps its own size, and stands on the bottom centre of the area.
    Standing,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Appearance {
    /// As the game draws that object, or that kind of tile.
    Plain,
    Unseen,
    /// Its tile is hidden in the editor.
    Hidden,
    /// An index into the [`Painter`]'s pictures.
    Picture(usize),
}

#[derive(Debug, Clone)]
pub struct ArtLayer {
    pub parallax: Point,
    pub repeat: [bool; 2],
    /// Each is an index into the [`Painter`]'s pictures, and the box that it is stretched over.
    pub pieces: Vec<(usize, PixelRect)>,
    /// Ground that has no art of its own, for the game's plain tiles to show.
    pub plain: Vec<Patch>,
    /// The boxes of those pieces that the game says more of, and the ground that each is.
    pub keyed: Vec<(PixelRect, Patch)>,
}

struct Builder<'a> {
    map: &'a Map,
    rules: &'a RoleRules,
    painter: &'a mut Painter,
    scene: Scene,
    /// From the editor's coordinates to the level's.
    shift: Point,
    /// Whether the level has so little art that its ground needs plain tiles to be seen.
    is_bare: bool,
    /// The art of the layer in hand.
    art: ArtLayer,
    keys: FxHashMap<TileKeys, KeysId>,
}

impl Map {
    /// Lays out one of this map's levels. Use one `painter` for all of them.
    pub fn scene(
        &self,
        level: &Level,
        rules: &RoleRules,
        painter: &mut Painter,
    ) -> Result<Scene, Error> {
        let shift = Point::new((-level.bounds.x).into(), (-level.bounds.y).into());
        let scene = Scene {
            ground: self.empty_ground(level, rules),
            keys: vec![TileKeys::default()],
            objects: Vec::new(),
            layers: Vec::new(),
            background: level.background,
            parallax_origin: level.parallax_origin.map(|origin| origin.plus(shift)),
            warnings: self.warnings.clone(),
        };
        let (is_bare, art) = (self.is_bare(level), ArtLayer::for_layer(&Layer::default()));
        let mut builder = Builder {
            map: self,
            rules,
            painter,
            scene,
            shift,
            is_bare,
            art,
            keys: FxHashMap::default(),
        };
        for layer in &level.layers {
            builder.layer(layer).map_err(|cause| {
                let error = Error::new(&self.documents[0], cause).within("layer", &layer.name);
                if self.is_tiled_world() { error.within("map", &level.name) } else { error }
            })?;
        }
        let mut scene = builder.scene;
        scene.warnings.extend(&std::mem::take(&mut painter.warnings));
        Ok(scene)
    }

    /// Whether no more than half of the tiles that the editor would show have an image to show.
    fn is_bare(&self, level: &Level) -> bool {
        let has_image = |tile: TileId| match self.tile(tile).frames.first().map(|it| it.paint) {
            Some(Paint::Image { image, .. }) => self.images[image].size.is_some(),
            _ => false,
        };
        let mut balance = 0_i64;
        let mut count = |tile| balance += if has_image(tile) { 1 } else { -1 };
        for layer in level.layers.iter().filter(|layer| layer.visible) {
            match &layer.content {
                LayerContent::Cells(it) if it.source == CellSource::Values => {}
                LayerContent::Cells(it) => it.cells.iter().for_each(|cell| count(cell.tile)),
                LayerContent::Objects(all) if self.editor == crate::Editor::Tiled => {
                    all.iter().filter_map(|it| it.tile).for_each(|(tile, _)| count(tile));
                }
                LayerContent::Objects(_) => {}
                // Some levels are one painting, with unseen boxes over it.
                LayerContent::Image { tile, repeat, .. } => {
                    if layer.parallax == Point::new(1.0, 1.0)
                        && *repeat == [false; 2]
                        && self.editor == crate::Editor::Tiled
                    {
                        count(*tile);
                    }
                }
            }
        }
        balance <= 0
    }
}

impl ArtLayer {
    fn for_layer(layer: &Layer) -> Self {
        Self {
            parallax: layer.parallax,
            repeat: [false; 2],
            pieces: Vec::new(),
            plain: Vec::new(),
            keyed: Vec::new(),
        }
    }
}

impl Builder<'_> {
    fn layer(&mut self, layer: &Layer) -> Result<(), &'static str> {
        self.art = ArtLayer::for_layer(layer);
        let offset = layer.offset.plus(self.shift);
        match &layer.content {
            LayerContent::Cells(cells) => self.cells(layer, cells, offset)?,
            LayerContent::Objects(objects) => self.objects(layer, objects, offset)?,
            LayerContent::Image { tile, place, repeat } if layer.visible => {
                self.art.repeat = *repeat;
                let picture = self.picture(layer, *tile, Flip::default(), 255);
                self.art
                    .pieces
                    .extend(picture.map(|picture| (picture, place.moved(offset).rounded())));
            }
            LayerContent::Image { .. } => {}
        }
        let mut art = std::mem::replace(&mut self.art, ArtLayer::for_layer(layer));
        art.pieces.retain(|(_, area)| !area.is_empty());
        self.scene.layers.push(art);
        Ok(())
    }

    fn picture(&mut self, layer: &Layer, tile: TileId, flip: Flip, alpha: u8) -> Option<usize> {
        let opacity = to_alpha(layer.opacity * f64::from(alpha) / 255.0);
        let tint = multiply(layer.tint, [255, 255, 255, opacity]);
        self.painter.picture(self.map, Style { tile, flip, tint })
    }

    fn keys_id(&mut self, keys: TileKeys) -> KeysId {
        if keys.is_empty() {
            return 0;
        }
        *self.keys.entry(keys).or_insert_with_key(|keys| {
            self.scene.keys.push(keys.clone());
            self.scene.keys.len() as KeysId - 1
        })
    }

    fn check_limits(&self) -> Result<(), &'static str> {
        if self.scene.objects.len() + self.scene.ground.blocks.len() > MAX_OBJECTS {
            return Err("it makes more objects than the limit of 200,000");
        }
        if self.scene.ground.effort_left < 0 {
            return Err("its solid shapes cover the level more times over than can be worked out");
        }
        Ok(())
    }
}

impl Scene {
    /// The index of the first art layer that is drawn over the objects, given the thing that is
    /// played. An editor shows markers whatever their layer, so one under all the art says nothing.
    pub fn first_in_front(&self, played: Option<&PlacedObject>) -> usize {
        let is_over_art =
            |it: &&PlacedObject| self.layers[..it.layer].iter().any(|it| !it.pieces.is_empty());
        let drawn = played.filter(|thing| thing.fit == Fit::Exact || is_over_art(thing));
        drawn.map_or(self.layers.len(), |thing| thing.layer + 1)
    }
}
