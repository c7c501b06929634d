//! All that an author has written on a tile, an object or a layer. `Layer:label` picks by these.

use serde_json::Value;

use crate::model::{Layer, Object, Properties, Tile};
use crate::prefixed;

/// A longer text is something to show, and no kind of thing.
const LONGEST_VALUE: usize = 40;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Label {
    pub kind: LabelKind,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum LabelKind {
    /// A class, a tile's tag or an IntGrid value's name.
    Class,
    Name,
    /// An entity's tag, a template's file or a layer's group.
    Tag,
    /// The name of a property that is true, or of a tile's that is blank.
    Property,
    /// The name of a property that is a number other than 0 and 1.
    Amount,
    /// A property as `name=text`, or as `name=false`.
    Setting,
    /// The file of an image that is this one tile.
    Image,
    /// The file of an image that the tile is a part of.
    Sheet,
    /// `shaped`, for a tile that has collision shapes.
    Shapes,
    /// An IntGrid value, or a tile's id in its tileset.
    Number,
}

fn labels<'a>(
    kind: LabelKind,
    texts: impl IntoIterator<Item = &'a String>,
) -> impl Iterator<Item = Label> {
    let texts = texts.into_iter().filter(|text| !text.trim().is_empty());
    texts.map(move |text| Label { kind, text: text.trim().to_owned() })
}

/// What a property says as a yes or a no. Old maps have only text.
pub(crate) fn answer(value: &Value) -> Option<bool> {
    match value {
        Value::Bool(answer) => Some(*answer),
        Value::Number(number) => Some(number.as_f64() != Some(0.0)),
        Value::String(text) => match text.trim().to_lowercase().as_str() {
            "true" | "yes" | "1" => Some(true),
            "false" | "no" | "0" => Some(false),
            _ => None,
        },
        _ => None,
    }
}

/// Many engines only ask whether a tile has a property, so there a blank one is a yes.
fn of_properties(properties: &Properties, blank_is_yes: bool) -> impl Iterator<Item = Label> {
    // `broodling.damage` has its meaning already, and is no hint of some other.
    properties.iter().filter(|(name, _)| prefixed::path(name).is_none()).filter_map(
        move |(name, value)| {
            let (kind, text) = match (answer(value), value.as_str().map(str::trim)) {
                (Some(true), _) if value.as_f64().is_some_and(|it| it != 1.0) => {
                    (LabelKind::Amount, name.clone())
                }
                (Some(true), _) => (LabelKind::Property, name.clone()),
                (Some(false), _) => (LabelKind::Setting, format!("{name}=false")),
                (_, Some("")) if blank_is_yes => (LabelKind::Property, name.clone()),
                (_, Some(text)) if (1..=LONGEST_VALUE).contains(&text.len()) => {
                    (LabelKind::Setting, format!("{name}={text}"))
                }
                _ => return None,
            };
            Some(Label { kind, text })
        },
    )
}

impl Tile {
    pub(crate) fn labels(&self) -> Vec<Label> {
        let mut all: Vec<_> = labels(LabelKind::Class, &self.classes).collect();
        all.extend(of_properties(&self.properties, true));
        all.extend(self.file_label().filter(|_| self.value.is_none()));
        if !self.shapes.is_empty() {
            all.push(Label { kind: LabelKind::Shapes, text: "shaped".to_owned() });
        }
        let number = self.value.or(self.id);
        all.extend(number.map(|it| Label { kind: LabelKind::Number, text: it.to_string() }));
        all
    }

    fn file_label(&self) -> Option<Label> {
        let (name, is_whole) = self.file.as_ref()?;
        let kind = if *is_whole { LabelKind::Image } else { LabelKind::Sheet };
        Some(Label { kind, text: name.clone() })
    }
}

impl Object {
    pub(crate) fn labels(&self, tile: Option<&Tile>) -> Vec<Label> {
        let names =
            labels(LabelKind::Class, [&self.class]).chain(labels(LabelKind::Name, [&self.name]));
        let mut all: Vec<_> = names.chain(labels(LabelKind::Tag, &self.tags)).collect();
        all.extend(of_properties(&self.properties, false));
        all.extend(tile.and_then(Tile::file_label));
        all
    }
}

impl Layer {
    pub(crate) fn labels(&self) -> Vec<Label> {
        let names =
            labels(LabelKind::Class, [&self.class]).chain(labels(LabelKind::Name, [&self.name]));
        let groups = labels(LabelKind::Tag, self.groups.iter().rev());
        names.chain(of_properties(&self.properties, false)).chain(groups).collect()
    }
}
