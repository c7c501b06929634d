//! A map as its editor shows it, with nothing left that belongs to one editor or file format.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::geometry::{Flip, PixelRect, Point, Rect};
use crate::images::Image;
use crate::names::same_name;
use crate::neighbours::WorldPlace;
use crate::problem::Warnings;

pub type Properties = serde_json::Map<String, Value>;

/// Red, green, blue and alpha.
pub type Color = [u8; 4];

pub(crate) const WHITE: Color = [255; 4];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Editor {
    Tiled,
    Ldtk,
}

#[derive(Debug)]
pub struct Map {
    pub editor: Editor,
    pub levels: Vec<Level>,
    /// The map's own file, and the tilesets, templates and levels that it led to.
    pub(crate) documents: Vec<String>,
    pub(crate) tiles: Vec<Tile>,
    pub(crate) images: Vec<Image>,
    pub(crate) warnings: Warnings,
}

#[derive(Debug)]
pub struct Level {
    /// Unique in its map: `World/Level` where two worlds use one name.
    pub name: String,
    /// The part of the editor's plane that is the level.
    pub(crate) bounds: PixelRect,
    pub(crate) cell: [i32; 2],
    pub(crate) world: String,
    pub(crate) place: WorldPlace,
    pub(crate) background: Option<Color>,
    /// Where the view is centred when no layer is shifted by its parallax, if the map says.
    pub(crate) parallax_origin: Option<Point>,
    /// From back to front, with groups folded into their members.
    pub(crate) layers: Vec<Layer>,
}

#[derive(Debug, Clone)]
pub(crate) struct Layer {
    pub(crate) name: String,
    pub(crate) class: String,
    /// The names of the groups that it is in, outermost first.
    pub(crate) groups: Vec<String>,
    pub(crate) properties: Properties,
    pub(crate) visible: bool,
    pub(crate) opacity: f64,
    pub(crate) tint: Color,
    pub(crate) offset: Point,
    pub(crate) parallax: Point,
    pub(crate) content: LayerContent,
}

impl Default for Layer {
    fn default() -> Self {
        Self {
            name: String::new(),
            class: String::new(),
            groups: Vec::new(),
            properties: Properties::new(),
            visible: true,
            opacity: 1.0,
            tint: WHITE,
            offset: Point::default(),
            parallax: Point::new(1.0, 1.0),
            content: LayerContent::Objects(Vec::new()),
        }
    }
}

#[derive(Debug, Clone)]
pub(crate) enum LayerContent {
    Cells(Cells),
    Objects(Vec<Object>),
    Image { tile: TileId, place: Rect, repeat: [bool; 2] },
}

#[derive(Debug, Clone)]
pub(crate) struct Cells {
    pub(crate) source: CellSource,
    pub(crate) size: [i32; 2],
    /// The point that a tile shares with its cell when their sizes differ, (0, 0) to (1, 1).
    pub(crate) anchor: Point,
    /// How much the whole layer is shrunk, to look far away.
    pub(crate) scale: f64,
    /// In the order drawn.
    pub(crate) cells: Vec<Cell>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum CellSource {
    Painted,
    /// The values of an IntGrid.
    Values,
    /// The tiles that rules draw over the values of the same layer.
    OverValues,
    /// The tiles of a layer that has only rules.
    AutoLayer,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Cell {
    pub(crate) x: i32,
    pub(crate) y: i32,
    pub(crate) tile: TileId,
    pub(crate) flip: Flip,
    pub(crate) alpha: u8,
}

/// An index into the tiles that a map uses.
pub(crate) type TileId = u32;

#[derive(Debug, Clone, Default)]
pub(crate) struct Tile {
    pub(crate) classes: Vec<String>,
    /// Its number, if it is an IntGrid value.
    pub(crate) value: Option<u32>,
    /// Its number in its tileset.
    pub(crate) id: Option<u32>,
    /// The name of its image's file, and whether it is all of that image.
    pub(crate) file: Option<(String, bool)>,
    pub(crate) properties: Properties,
    /// Collision shapes, in a square from (0, 0) to (1, 1).
    pub(crate) shapes: Vec<Vec<Point>>,
    /// Empty if the editor's own art stands for it, as with LDtk's icons.
    pub(crate) frames: Vec<Frame>,
    pub(crate) size: Point,
    pub(crate) offset: Point,
    /// Whether it is drawn at the size of a cell, and not at its own.
    pub(crate) fills_cell: bool,
    pub(crate) keeps_shape: bool,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Frame {
    pub(crate) paint: Paint,
    pub(crate) milliseconds: u32,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Paint {
    Image { image: usize, part: PixelRect },
    Color(Color),
}

impl Paint {
    pub(crate) fn still(self) -> Vec<Frame> {
        vec![Frame { paint: self, milliseconds: 0 }]
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Object {
    pub(crate) name: String,
    pub(crate) class: String,
    /// An entity's tags, or the name of a template's file.
    pub(crate) tags: Vec<String>,
    pub(crate) properties: Properties,
    pub(crate) shape: Shape,
    /// Its box before it is turned.
    pub(crate) place: Rect,
    /// Degrees clockwise about the middle of `place`.
    pub(crate) rotation: f64,
    pub(crate) tile: Option<(TileId, Flip)>,
    /// The box that its tile is drawn in, if that is not `place`.
    pub(crate) art: Option<Rect>,
    pub(crate) hidden: bool,
    /// From 0 to 1.
    pub(crate) transparency: f64,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) enum Shape {
    #[default]
    Rectangle,
    Point,
    Ellipse,
    Text,
    Tile,
    /// An LDtk entity, and whether its tile is repeated across it.
    Entity {
        repeats: bool,
    },
    /// Points are in the layer's space, and already turned.
    Polygon(Vec<Point>),
    Polyline(Vec<Point>),
}

impl Object {
    pub(crate) fn outline(&self) -> Vec<Point> {
        match &self.shape {
            Shape::Polygon(points) | Shape::Polyline(points) => points.clone(),
            _ => {
                self.place.corners().map(|at| at.turned(self.place.centre(), self.rotation)).into()
            }
        }
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect::around(self.outline())
    }
}

/// What a map holds, over all of its levels.
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Counts {
    pub levels: usize,
    pub tiles: usize,
    pub objects: usize,
    pub objects_by_class: BTreeMap<String, usize>,
}

impl Map {
    pub fn counts(&self) -> Counts {
        let mut counts = Counts { levels: self.levels.len(), ..Counts::default() };
        for layer in self.levels.iter().flat_map(|level| &level.layers) {
            match &layer.content {
                LayerContent::Cells(cells) if cells.source != CellSource::Values => {
                    counts.tiles += cells.cells.len();
                }
                LayerContent::Objects(objects) => {
                    counts.objects += objects.len();
                    for object in objects {
                        *counts.objects_by_class.entry(object.class.clone()).or_default() += 1;
                    }
                }
                _ => {}
            }
        }
        counts
    }

    /// The files that parsed as part of this map, the map's own first.
    pub fn files(&self) -> Vec<&str> {
        let images = self.images.iter().filter(|image| image.decode().is_ok());
        let images = images.filter_map(|image| image.file.as_deref());
        let mut seen = std::collections::HashSet::new();
        let all = self.documents.iter().map(String::as_str).chain(images);
        all.filter(|path| seen.insert(*path)).collect()
    }

    /// A level by its name, or by `World/Level`. Letter case counts only where it has to.
    pub fn level_named(&self, name: &str) -> Option<&Level> {
        let is_it = |level: &&Level| {
            [&level.name, &format!("{}/{}", level.world, level.name)]
                .iter()
                .any(|it| it.eq_ignore_ascii_case(name))
        };
        self.levels
            .iter()
            .find(|level| level.name == name)
            .or_else(|| self.levels.iter().find(is_it))
    }

    pub(crate) fn tile(&self, id: TileId) -> &Tile {
        &self.tiles[id as usize]
    }
}

impl Level {
    /// The width and height of the editor's grid.
    pub fn tile_size(&self) -> [i32; 2] {
        self.cell
    }

    /// The names of its layers and their groups.
    pub fn layer_names(&self) -> impl Iterator<Item = &str> {
        self.layers
            .iter()
            .flat_map(|layer| layer.groups.iter().chain([&layer.name]))
            .map(String::as_str)
    }

    /// Whether a key of `layers`, which may be `Layer:label`, names one of its layers.
    pub fn has_layer(&self, key: &str) -> bool {
        let mut starts = key.match_indices(':').map(|(end, _)| &key[..end]).chain([key]);
        starts.any(|start| self.layer_names().any(|name| same_name(name, start)))
    }
}

/// Reads `#RRGGBB` or `#AARRGGBB`, with or without the `#`.
pub(crate) fn parse_color(text: &str) -> Option<Color> {
    let digits = text.trim().trim_start_matches('#');
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some([red, green, blue, 255]),
        8 => Some([red, green, blue, alpha]),
        _ => None,
    }
}

/// A colour property as a game writes it, with the alpha last.
pub(crate) fn color_value(text: &str) -> Value {
    let written = |color| format!("#{:08x}", u32::from_be_bytes(color));
    parse_color(text).map_or_else(|| text.to_owned(), written).into()
}

pub(crate) fn multiply(first: Color, second: Color) -> Color {
    std::array::from_fn(|i| ((u32::from(first[i]) * u32::from(second[i]) + 127) / 255) as u8)
}

/// A share from 0 to 1 as a byte.
pub(crate) fn to_alpha(opacity: f64) -> u8 {
    (opacity * 255.0 + 0.5) as u8
}
