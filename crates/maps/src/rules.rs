//! What a tile or an object of a map is in a game: ground, an object or scenery.

use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::geometry::Flip;
use crate::labels::{Label, answer};
use crate::model::{CellSource, Layer, Object, Properties, Shape, Tile};
use crate::names::{Names, is_one_of};
use crate::prefixed::prefixed_keys;
use crate::slopes::{Half, shaped};
use crate::tile_keys::{TileKeys, TileTable};

const SOLID_NAMES: [&str; 6] = ["platform", "ground", "wall", "collision", "terrain", "solid"];

/// A kind of tile.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum TileKind {
    #[default]
    Empty,
    Ladder,
    OneWay,
    GentleUpLow,
    GentleDownLow,
    GentleUpHigh,
    GentleDownHigh,
    SlopeUp,
    SlopeDown,
    Solid,
}

impl TileKind {
    /// Those that have a name of their own.
    const NAMED: [Self; 6] =
        [Self::Empty, Self::Ladder, Self::OneWay, Self::SlopeUp, Self::SlopeDown, Self::Solid];

    pub fn name(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::Ladder => "ladder",
            Self::OneWay => "one_way",
            Self::SlopeUp | Self::GentleUpLow | Self::GentleUpHigh => "slope_up",
            Self::SlopeDown | Self::GentleDownLow | Self::GentleDownHigh => "slope_down",
            Self::Solid => "solid",
        }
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

/// A line of `layers` or `legend`: its place among all of them, and what it says.
type Line = (usize, Role);

/// What the rules make of a tile or an object, with the keys that it has as ground.
pub(crate) struct Reading {
    pub(crate) role: Role,
    pub(crate) gentle: Option<Half>,
    /// It is given as the low half of a gentle slope, but is the high half if it follows one.
    pub(crate) lacks_half: bool,
    pub(crate) keys: TileKeys,
}

/// What a game says about its maps.
#[derive(Debug, Clone)]
pub struct RoleRules {
    ids: Vec<String>,
    objects: Names<Role>,
    kinds: Names<Role>,
    /// With their places, as the first of several that fit decides.
    layers: Names<Line>,
    /// Whether any of `layers` is a `Layer:label`.
    has_labels: bool,
    legend: Names<Line>,
    /// By line.
    tables: FxHashMap<usize, TileTable>,
}

impl RoleRules {
    /// `layers` and `legend` are the level's. Among equal names, the first holds.
    pub fn new(ids: Vec<String>, layers: &[(String, Role)], legend: &[(String, Role)]) -> Self {
        let placed = layers.iter().enumerate();
        Self {
            objects: Names::new(ids.iter().map(String::as_str).zip((0..).map(Role::Object))),
            kinds: Names::new(TileKind::NAMED.map(|kind| (kind.name(), Role::Tile(kind)))),
            layers: Names::new(placed.map(|(place, (name, role))| (name.as_str(), (place, *role)))),
            has_labels: layers.iter().any(|(name, _)| name.contains(':')),
            legend: Names::new(
                (layers.len()..)
                    .zip(legend)
                    .map(|(place, (name, role))| (name.as_str(), (place, *role))),
            ),
            tables: FxHashMap::default(),
            ids,
        }
    }

    pub fn with_tables(self, tables: impl IntoIterator<Item = TileTable>) -> Self {
        Self { tables: tables.into_iter().map(|table| (table.line, table)).collect(), ..self }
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
        self.in_legend(name).or_else(|| self.objects.get(name)).or_else(|| self.kinds.get(name))
    }

    /// The line of the level's `layers` for a layer, or else for a group that it is in.
    fn line_of(&self, layer: &Layer) -> Option<Line> {
        let mut names = [&layer.name].into_iter().chain(layer.groups.iter().rev());
        names.find_map(|name| self.layers.get(name))
    }

    fn given(&self, layer: &Layer) -> Option<Role> {
        self.line_of(layer).map(|(_, role)| role)
    }

    pub(crate) fn of_tile(
        &self,
        layer: &Layer,
        source: CellSource,
        tile: &Tile,
        flip: Flip,
    ) -> Reading {
        let (role, lines) = match source {
            CellSource::OverValues => (SCENERY, [None; 3]),
            CellSource::AutoLayer => {
                (self.given(layer).unwrap_or(SCENERY), [self.line_of(layer), None, None])
            }
            CellSource::Painted | CellSource::Values => {
                let given = self.line_by_label(layer, || tile.labels()).or(self.line_of(layer));
                let by_class = || tile.classes.iter().find_map(|class| self.legend.get(class));
                match given {
                    Some((_, role)) => (role, [given, self.line_of(layer), None]),
                    None => (self.guess(layer, tile), [by_class(), None, None]),
                }
            }
        };
        let mut reading = self.with_keys(role, lines, [&layer.properties, &tile.properties]);
        if let Role::Tile(kind) = reading.role {
            let (kind, lacks_half) = shaped(kind, reading.gentle, tile, flip);
            (reading.role, reading.lacks_half) = (Role::Tile(kind), lacks_half);
        }
        reading
    }

    /// What an object comes to, whose role by [`Self::of_object`] is known.
    pub(crate) fn with_object_keys(
        &self,
        role: Role,
        layer: &Layer,
        object: &Object,
        tile: Option<&Tile>,
    ) -> Reading {
        let by_name = || self.legend.get(&object.class).or_else(|| self.legend.get(&object.name));
        let lines = match self.tables.is_empty() {
            true => [None; 3],
            false => {
                [self.line_by_label(layer, || object.labels(tile)), by_name(), self.line_of(layer)]
            }
        };
        self.with_keys(role, lines, [&layer.properties, &object.properties])
    }

    /// `lines` may have given it its role, the likeliest first. Prefixed properties outrank them.
    fn with_keys(&self, role: Role, lines: [Option<Line>; 3], owners: [&Properties; 2]) -> Reading {
        let mut lines = lines.into_iter().flatten().filter(|(_, given)| *given == role);
        let table = lines.find_map(|(line, _)| self.tables.get(&line).copied());
        let keys = TileKeys { line: table.map(|it| it.line), written: prefixed_keys(owners) };
        let kind = keys.get("tile").and_then(|word| self.kinds.get(word.as_str()?));
        let is_liquid = keys.get("liquid").and_then(answer) == Some(true);
        // A layer's name makes walls of the water in it, and `import` takes shallow water to hurt.
        let gives_way = || role == SOLID || self.name_of(role) == "spikes";
        let role = kind.unwrap_or(if is_liquid && gives_way() { SCENERY } else { role });
        Reading { role, gentle: keys.gentle(table), lacks_half: false, keys }
    }

    /// The first `Layer:label` in the level's `layers` that fits.
    fn line_by_label(&self, layer: &Layer, labels: impl FnOnce() -> Vec<Label>) -> Option<Line> {
        let labels = self.has_labels.then(labels)?;
        let entry = |label: &Label| self.layers.get(&format!("{}:{}", layer.name, label.text));
        labels.iter().filter_map(entry).min()
    }

    fn in_legend(&self, name: &str) -> Option<Role> {
        self.legend.get(name).map(|(_, role)| role)
    }

    fn guess(&self, layer: &Layer, tile: &Tile) -> Role {
        for class in &tile.classes {
            match self.in_legend(class).or_else(|| self.named(class).filter(|it| *it != SOLID)) {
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
        if let Some((_, role)) = self.line_by_label(layer, || object.labels(tile)) {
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
