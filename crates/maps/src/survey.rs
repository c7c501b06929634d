//! What a level holds, layer by layer, for guessing what each thing is.

use std::collections::{BTreeMap, BTreeSet};

use crate::geometry::{Flip, PixelRect, Point, Rect};
use crate::labels::Label;
use crate::model::{CellSource, Cells, Layer, LayerContent, Level, Map, Object, Shape};
use crate::model::{TileId, WHITE};
use crate::rules::{Classification, Role, RoleRules, SOLID, is_static};
use crate::scene::{Painter, Style};
use crate::slopes::gentle_shape;

#[derive(Debug, Clone)]
pub struct SurveyedLayer {
    pub name: String,
    pub labels: Vec<Label>,
    pub kind: LayerKind,
    pub is_visible: bool,
    /// Whether it has parallax, and so doesn't keep its place under the hero's feet.
    pub is_distant: bool,
    /// Never empty.
    pub members: Vec<Member>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LayerKind {
    Tiles,
    /// An IntGrid.
    Values,
    /// Tiles that LDtk's rules have drawn.
    Auto,
    Objects,
}

/// One object, or all the cells that have one tile or value.
#[derive(Debug, Clone)]
pub struct Member {
    pub labels: Vec<Label>,
    pub form: Form,
    /// In the level's pixels. Never empty.
    pub areas: Vec<PixelRect>,
    /// What the rules make of it.
    pub role: Role,
    /// Whether it is scenery only because nothing has its class's name.
    pub is_unknown: bool,
    /// Whether others in its layer have `bodyType: static`, and it has not.
    pub is_loose: bool,
    tile: Option<TileId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Cells,
    TileObject,
    Entity,
    Rectangle,
    /// A polygon, a line or an ellipse.
    Outline,
    Point,
    Text,
}

impl Map {
    /// The layers that hold tiles, values or objects, from back to front.
    pub fn survey(&self, level: &Level, rules: &RoleRules) -> Vec<SurveyedLayer> {
        let shift = Point::new((-level.bounds.x).into(), (-level.bounds.y).into());
        let surveyed = |layer: &Layer| {
            let offset = layer.offset.plus(shift);
            let (kind, members) = match &layer.content {
                LayerContent::Image { .. } => return None,
                LayerContent::Objects(all) => {
                    (LayerKind::Objects, self.object_members(layer, all, offset, rules))
                }
                LayerContent::Cells(cells) => {
                    let kind = match cells.source {
                        CellSource::Painted => LayerKind::Tiles,
                        CellSource::Values => LayerKind::Values,
                        CellSource::AutoLayer => LayerKind::Auto,
                        CellSource::OverValues => return None,
                    };
                    (kind, self.cell_members(layer, cells, offset, rules))
                }
            };
            (!members.is_empty()).then(|| SurveyedLayer {
                name: layer.name.clone(),
                labels: layer.labels(),
                kind,
                is_visible: layer.visible,
                is_distant: layer.parallax != Point::new(1.0, 1.0),
                members,
            })
        };
        level.layers.iter().filter_map(surveyed).collect()
    }

    fn cell_members(
        &self,
        layer: &Layer,
        cells: &Cells,
        offset: Point,
        rules: &RoleRules,
    ) -> Vec<Member> {
        let mut areas: BTreeMap<TileId, Vec<PixelRect>> = BTreeMap::new();
        let [width, height] = cells.size.map(f64::from);
        for cell in &cells.cells {
            let area = Rect::new(cell.x.into(), cell.y.into(), width, height);
            areas.entry(cell.tile).or_default().push(area.moved(offset).rounded());
        }
        let member = |(id, areas)| {
            let tile = self.tile(id);
            let role = match rules.of_tile(layer, cells.source, tile, Flip::default()).role {
                // A slope that comes from a tile's shape is one way of being solid.
                Role::Tile(kind) if kind.is_slope() && !tile.shapes.is_empty() => SOLID,
                Role::Tile(kind) => Role::Tile(kind.steep()),
                role => role,
            };
            let (labels, form, tile) = (tile.labels(), Form::Cells, Some(id));
            Member { labels, form, areas, role, is_unknown: false, is_loose: false, tile }
        };
        areas.into_iter().map(member).collect()
    }

    fn object_members(
        &self,
        layer: &Layer,
        objects: &[Object],
        offset: Point,
        rules: &RoleRules,
    ) -> Vec<Member> {
        let static_only = objects.iter().any(is_static);
        let member = |object: &Object| {
            let id = object.tile.map(|(id, _)| id);
            let tile = id.map(|id| self.tile(id));
            let classification = rules.of_object(layer, object, tile, static_only);
            Member {
                labels: object.labels(tile),
                form: match object.shape {
                    Shape::Tile => Form::TileObject,
                    Shape::Entity { .. } => Form::Entity,
                    Shape::Rectangle => Form::Rectangle,
                    Shape::Ellipse | Shape::Polygon(_) | Shape::Polyline(_) => Form::Outline,
                    Shape::Point => Form::Point,
                    Shape::Text => Form::Text,
                },
                areas: vec![object.bounds().moved(offset).rounded()],
                role: classification.role(),
                is_unknown: classification == Classification::UnknownClass,
                is_loose: static_only && !is_static(object),
                tile: id,
            }
        };
        objects.iter().map(member).collect()
    }

    /// The names of the layers that have a tile whose shape is half of a gentle slope.
    pub fn layers_with_gentle_shapes(&self) -> BTreeSet<&str> {
        let is_gentle = |tile| gentle_shape(tile, Flip::default()).is_some();
        let gentle: Vec<bool> = self.tiles.iter().map(is_gentle).collect();
        let has_one = |layer: &&Layer| match &layer.content {
            LayerContent::Cells(it) => it.cells.iter().any(|cell| gentle[cell.tile as usize]),
            LayerContent::Objects(_) | LayerContent::Image { .. } => false,
        };
        let layers = self.levels.iter().flat_map(|level| &level.layers);
        layers.filter(has_one).map(|layer| layer.name.as_str()).collect()
    }

    /// Which of the painter's pictures a member's tile is, neither flipped nor tinted.
    pub fn picture(&self, member: &Member, painter: &mut Painter) -> Option<usize> {
        painter.picture(self, Style { tile: member.tile?, flip: Flip::default(), tint: WHITE })
    }

    /// The height of a member's first area, less the clear rows at the top and bottom of its tile.
    pub fn drawn_height(&self, member: &Member, painter: &mut Painter) -> i32 {
        let (picture, area) = (self.picture(member, painter), member.areas[0]);
        picture.map_or(area, |picture| painter.trim(picture, area).1).height
    }
}

impl Level {
    /// In pixels.
    pub fn size(&self) -> [i32; 2] {
        [self.bounds.width, self.bounds.height]
    }
}
