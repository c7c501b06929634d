//! What a tile or an object of a map is in a game: ground, an object or scenery.

use serde_json::Value;

use crate::geometry::{Flip, Point, Rect, encloses};
use crate::labels::{Label, answer};
use crate::model::{CellSource, Layer, Object, Properties, Shape, Tile};
use crate::names::{Names, is_one_of};

const SOLID_NAMES: [&str; 6] = ["platform", "ground", "wall", "collision", "terrain", "solid"];

/// A kind of tile.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum TileKind {
    #[default]
    Empty,
    Ladder,
    OneWay,
    SlopeUp,
    SlopeDown,
    Solid,
}

impl TileKind {
    const ALL: [Self; 6] =
        [Self::Empty, Self::Ladder, Self::OneWay, Self::SlopeUp, Self::SlopeDown, Self::Solid];

    pub fn name(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::Ladder => "ladder",
            Self::OneWay => "one_way",
            Self::SlopeUp => "slope_up",
            Self::SlopeDown => "slope_down",
            Self::Solid => "solid",
        }
    }

    /// A slope follows the mirroring of its tile. There are no slopes on ceilings.
    fn flipped(self, flip: Flip) -> Self {
        let right_angle = match self {
            Self::SlopeUp => Point::new(1.0, 1.0),
            Self::SlopeDown => Point::new(0.0, 1.0),
            _ => return self,
        };
        slope_with_corner(flip.apply(right_angle))
    }
}

fn slope_with_corner(right_angle: Point) -> TileKind {
    match (right_angle.x > 0.5, right_angle.y > 0.5) {
        (true, true) => TileKind::SlopeUp,
        (false, true) => TileKind::SlopeDown,
        (_, false) => TileKind::Solid,
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Role {
    Tile(TileKind),
    /// An index into the ids given to [`RoleRules::new`].
    Object(usize),
}

pub(crate) const SCENERY: Role = Role::Tile(TileKind::Empty);
pub(crate) const SOLID: Role = Role::Tile(TileKind::Solid);

/// What a game says about its maps.
#[derive(Debug, Clone)]
pub struct RoleRules {
    ids: Vec<String>,
    objects: Names<Role>,
    kinds: Names<Role>,
    /// With their places, as the first of several that fit decides.
    layers: Names<(usize, Role)>,
    /// Whether any of `layers` is a `Layer:label`.
    has_labels: bool,
    legend: Names<Role>,
}

impl RoleRules {
    /// `layers` and `legend` are the level's. Among equal names, the first holds.
    pub fn new(ids: Vec<String>, layers: &[(String, Role)], legend: &[(String, Role)]) -> Self {
        let placed = layers.iter().enumerate();
        Self {
            objects: Names::new(ids.iter().map(String::as_str).zip((0..).map(Role::Object))),
            kinds: Names::new(TileKind::ALL.map(|kind| (kind.name(), Role::Tile(kind)))),
            layers: Names::new(placed.map(|(place, (name, role))| (name.as_str(), (place, *role)))),
            has_labels: layers.iter().any(|(name, _)| name.contains(':')),
            legend: Names::new(legend.iter().map(|(name, role)| (name.as_str(), *role))),
            ids,
        }
    }

    /// The tile kind or the object id that a role is.
    pub fn name_of(&self, role: Role) -> &str {
        match role {
            Role::Tile(kind) => kind.name(),
            Role::Object(index) => &self.ids[index],
        }
    }

    /// What a class or a name stands for.
    pub fn named(&self, name: &str) -> Option<Role> {
        self.legend.get(name).or_else(|| self.objects.get(name)).or_else(|| self.kinds.get(name))
    }

    /// What the level's `layers` says of a layer, or else of a group that it is in.
    fn given(&self, layer: &Layer) -> Option<Role> {
        let mut names = [&layer.name].into_iter().chain(layer.groups.iter().rev());
        names.find_map(|name| self.layers.get(name)).map(|(_, role)| role)
    }

    pub(crate) fn of_tile(
        &self,
        layer: &Layer,
        source: CellSource,
        tile: &Tile,
        flip: Flip,
    ) -> Role {
        let role = match source {
            CellSource::OverValues => SCENERY,
            CellSource::AutoLayer => self.given(layer).unwrap_or(SCENERY),
            CellSource::Painted | CellSource::Values => {
                let given =
                    self.given_by_label(layer, || tile.labels()).or_else(|| self.given(layer));
                given.unwrap_or_else(|| self.guess(layer, tile))
            }
        };
        match role {
            SOLID => Role::Tile(slope(tile, flip).unwrap_or(TileKind::Solid)),
            Role::Tile(kind) => Role::Tile(kind.flipped(flip)),
            Role::Object(_) => role,
        }
    }

    /// What the first `Layer:label` in the level's `layers` that fits says.
    fn given_by_label(&self, layer: &Layer, labels: impl FnOnce() -> Vec<Label>) -> Option<Role> {
        let labels = self.has_labels.then(labels)?;
        let entry = |label: &Label| self.layers.get(&format!("{}:{}", layer.name, label.text));
        labels.iter().filter_map(entry).min().map(|(_, role)| role)
    }

    fn guess(&self, layer: &Layer, tile: &Tile) -> Role {
        for class in &tile.classes {
            match self.legend.get(class).or_else(|| self.named(class).filter(|it| *it != SOLID)) {
                Some(role) => return role,
                None if tile.value.is_some() && is_one_of(class, &["water"]) => return SCENERY,
                None => {}
            }
        }
        let solid_classes = if tile.value.is_some() { &SOLID_NAMES[..] } else { &["solid"] };
        let is_solid = tile.classes.iter().any(|class| is_one_of(class, solid_classes))
            || !tile.shapes.is_empty()
            || has_solid_name(layer);
        self.by_layer_name(layer)
            .or_else(|| self.by_properties([&tile.properties, &layer.properties]))
            .unwrap_or(if is_solid { SOLID } else { SCENERY })
    }

    fn by_layer_name(&self, layer: &Layer) -> Option<Role> {
        let role = |name| self.objects.get(name).or_else(|| self.kinds.get(name));
        [&layer.name, &layer.class].into_iter().filter_map(|it| role(it)).find(|it| *it != SOLID)
    }

    /// The nearer properties come first.
    fn by_properties(&self, owners: [&Properties; 2]) -> Option<Role> {
        let answer = |names: &[&str]| owners.iter().find_map(|it| truth(it, names));
        let spikes = self.objects.get("spikes");
        let spikes = spikes.filter(|_| answer(&["spike", "isspike", "hazard"]) == Some(true));
        spikes.or_else(|| answer(&["solid", "collides"]).map(|it| if it { SOLID } else { SCENERY }))
    }

    /// The role that an object has by its own class or name.
    fn by_own_name(&self, object: &Object) -> Option<Role> {
        self.named(&object.class).or_else(|| self.named(&object.name))
    }

    /// `static_only` says that some object of the layer has `bodyType: static`.
    pub(crate) fn of_object(
        &self,
        layer: &Layer,
        object: &Object,
        tile: Option<&Tile>,
        static_only: bool,
    ) -> Classification {
        if let Some(role) = self.given_by_label(layer, || object.labels(tile)) {
            return Classification::ByLayer(role);
        }
        let given = self.given(layer);
        let is_body = !static_only || is_static(object);
        match (given, self.by_own_name(object)) {
            (Some(SCENERY), _) => return Classification::Is(SCENERY),
            (_, Some(role)) => return Classification::Is(role),
            (Some(SOLID), _) if !is_body => return Classification::Is(SCENERY),
            (Some(role), _) => return Classification::ByLayer(role),
            (None, None) => {}
        }
        let is_classless = object.class.is_empty();
        if let Some(role) = self.by_layer_name(layer).filter(|_| is_classless) {
            return Classification::ByLayer(role);
        }
        let by_properties = self.by_properties([&object.properties, &layer.properties]);
        let is_boxed =
            matches!(object.shape, Shape::Rectangle | Shape::Tile | Shape::Entity { .. });
        match by_properties {
            Some(SOLID) if !is_boxed => Classification::NotABox,
            Some(role) => Classification::ByLayer(role),
            None if !is_classless => Classification::UnknownClass,
            None if !has_solid_name(layer) || !is_body => Classification::Is(SCENERY),
            None if is_boxed => Classification::ByLayer(SOLID),
            None => Classification::NotABox,
        }
    }
}

/// An object's role, and what decided it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Classification {
    /// By its class or name. A tile kind then fills its box.
    Is(Role),
    /// By its layer, `layers` or a property. A tile kind then follows its outline.
    ByLayer(Role),
    /// Scenery that would be solid if it were a rectangle.
    NotABox,
    UnknownClass,
}

impl Classification {
    pub(crate) fn role(self) -> Role {
        match self {
            Self::Is(role) | Self::ByLayer(role) => role,
            Self::NotABox | Self::UnknownClass => SCENERY,
        }
    }
}

fn has_solid_name(layer: &Layer) -> bool {
    is_one_of(&layer.name, &SOLID_NAMES) || is_one_of(&layer.class, &SOLID_NAMES)
}

pub(crate) fn is_static(object: &Object) -> bool {
    let says_static = |value: &Value| value.as_str().is_some_and(|it| is_one_of(it, &["static"]));
    object
        .properties
        .iter()
        .any(|(name, value)| says_static(value) && is_one_of(name, &["bodytype"]))
}

/// The answer of the properties with these names: yes if any says so.
fn truth(properties: &Properties, names: &[&str]) -> Option<bool> {
    let named = properties.iter().filter(|(name, _)| is_one_of(name, names));
    named.filter_map(|(_, value)| answer(value)).max()
}

/// What a tile is whose one shape is half of it, cut corner to corner, give or take a shaky hand.
fn slope(tile: &Tile, flip: Flip) -> Option<TileKind> {
    const SLACK: f64 = 0.13;
    let [shape] = &tile.shapes[..] else { return None };
    let square = Rect::new(0.0, 0.0, 1.0, 1.0).corners();
    let is_near = |a: Point, b: Point| (a.x - b.x).abs() <= SLACK && (a.y - b.y).abs() <= SLACK;
    let mut unused = (0..4).filter(|&i| !shape.iter().any(|at| is_near(*at, square[i])));
    let (Some(cut_off), None) = (unused.next(), unused.next()) else { return None };
    let (outer, right_angle) = (square[cut_off], square[(cut_off + 2) % 4]);
    let toward_outer = |share: f64| {
        let between = |from: f64, to: f64| from + (to - from) * share;
        Point::new(between(right_angle.x, outer.x), between(right_angle.y, outer.y))
    };
    let is_half =
        encloses(shape, toward_outer(0.5 - SLACK)) && !encloses(shape, toward_outer(0.5 + SLACK));
    is_half.then(|| slope_with_corner(flip.apply(right_angle)))
}
