//! Which of the shapes that a value may have is the one that the reader takes it for.

use content::keys::art::CHANNEL;
use content::keys::behaviours::BEHAVIOURS;
use content::keys::names::Namespace;
use content::keys::rule::{CONDITION, RESPONSE};
use content::keys::{Shape, Table};
use content::syntax::{
    JsonType, Node, is_channels, is_comment, is_lone_response, number_of, same_word,
};

use super::{alternatives, key_named, shorthand};

static CONDITIONS: Shape = Shape::List(&Shape::Table(&CONDITION));
const CHANNELS: Shape = Shape::List(&Shape::Number(CHANNEL));
const FRAMES_OF_ROWS: Shape = Shape::List(&Shape::List(&Shape::Text));

/// The shape of a list that the reader takes, though the table of keys doesn't spell it out.
pub(super) fn unlisted_shape(shape: Shape, list: Node) -> Option<Shape> {
    let has = |shape, is_it: fn(&Shape) -> bool| alternatives(shape).iter().any(is_it);
    let is_colour = |it: &Shape| matches!(it, Shape::List(Shape::Number(_)));
    let is_image = |it: &Shape| matches!(it, Shape::Table(table) if table.name == "image");
    let has_colours = |it: &Shape| matches!(it, Shape::List(item) if has(**item, is_colour));
    let begins_with_list = || list.items().next().is_some_and(|it| it.kind() == JsonType::List);
    match shape {
        // No finite shape can say that a condition may be a list of conditions.
        Shape::Table(table) if table.name == CONDITION.name => Some(CONDITIONS),
        Shape::Map(Shape::NewName(Namespace::Palette), colour) => Some(Shape::List(colour)),
        _ if is_channels(list) && alternatives(shape).iter().any(has_colours) => Some(CHANNELS),
        _ if begins_with_list() && has(shape, is_image) => Some(FRAMES_OF_ROWS),
        _ => None,
    }
}

/// Whether a table is that of the behaviour that a value names. `None` if either is no behaviour's.
fn is_of_behaviour(table: &Table, node: Node) -> Option<bool> {
    BEHAVIOURS.list.iter().find(|(_, (_, it, _))| it.name == table.name)?;
    let name = node.members().find(|(key, _)| same_word(key.name(), "name"));
    let (_, its_table, _) = BEHAVIOURS.find(name.map_or(node, |(_, name)| name).text()?)?;
    Some(its_table.name == table.name)
}

/// How surely a value is meant as this shape, where it could be one of several. 0 is not at all.
pub(super) fn fit(shape: Shape, node: Node) -> u32 {
    let kind = node.kind();
    let is_plain = matches!(kind, JsonType::Text | JsonType::Number);
    match shape {
        Shape::Either(shapes) => shapes.iter().map(|it| fit(*it, node)).max().unwrap_or(1),
        Shape::Boolean | Shape::Truth if node.boolean().is_some() => 18,
        Shape::Number(_) | Shape::Amount(_) if is_plain && number_of(node).is_ok() => 18,
        Shape::Word(words) if words.words().iter().any(|it| same_word(it, node.name())) => 16,
        Shape::Name(_) | Shape::NewName(_) if is_plain => 8,
        Shape::Text | Shape::Template | Shape::Amount(_) | Shape::Truth if is_plain => 6,
        Shape::Word(_) if is_plain => 2,
        // Rows of digits are pixel art, and a lone number is a name.
        Shape::List(Shape::Number(_)) if !is_channels(node) => (kind == JsonType::List).into(),
        Shape::List(item) if kind == JsonType::List => {
            node.items().next().map_or(6, |first| 1 + fit(*item, first))
        }
        // Whatever takes the value as it stands comes before a list of one.
        Shape::List(item) if kind == JsonType::Map => fit(*item, node).saturating_sub(1).min(9),
        Shape::List(item) => fit(*item, node).saturating_sub(1),
        Shape::Map(_, Shape::Table(it)) if it.name == RESPONSE.name && is_lone_response(node) => 0,
        Shape::Map(..) if kind == JsonType::Map => 10,
        Shape::Table(table) if let Some(is_its) = is_of_behaviour(table, node) => {
            if is_its {
                18
            } else {
                0
            }
        }
        Shape::Table(table) if kind == JsonType::Map => {
            let names = || node.members().map(|(name, _)| name.name()).filter(|it| !is_comment(it));
            match names().filter(|name| key_named(table, name).is_some()).count() {
                known if known == names().count() => 18,
                0 => 4,
                _ => 8,
            }
        }
        Shape::Table(table) => shorthand(table, node)
            .first()
            .map_or(0, |(key, node)| fit(key.shape, *node).saturating_sub(1)),
        Shape::Nothing
        | Shape::Boolean
        | Shape::Truth
        | Shape::Number(_)
        | Shape::Amount(_)
        | Shape::Word(_)
        | Shape::Name(_)
        | Shape::NewName(_)
        | Shape::Text
        | Shape::Template
        | Shape::Map(..) => 0,
    }
}
