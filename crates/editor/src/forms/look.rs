//! Which sort of widget suits a shape.

use content::keys::behaviours::BEHAVIOURS;
use content::keys::names::Namespace;
use content::keys::object::INHERITANCE;
use content::keys::{Shape, Table};
use content::syntax::JsonType;

use super::place::{Place, key_of};
use crate::alternatives;

const ANYTHING: Shape = Shape::Either(&[]);
/// The tables of which each has a form to itself.
const FORM_TABLES: [&str; 7] = ["object", "state", "location", "level", "theme", "dialog", "tile"];

#[derive(Clone, Copy)]
pub(super) enum Look {
    Number,
    Switch,
    Choice,
    Choices,
    Text,
    Lines,
    Colour,
    Picture,
    NewName,
    Table(&'static Table),
    List(&'static Shape),
    /// The shape of its names.
    Map(&'static Shape),
    Conditions,
    Steps,
    /// Triggers or responses.
    Rules,
}

impl Place<'_> {
    pub(super) fn look(&self) -> Look {
        let (shape, written) = (self.shown.shape, self.shown.written_shape());
        let ways = alternatives(shape);
        let is_truth = self.node().is_some_and(|node| node.boolean().is_some());
        match written {
            _ if ways.is_empty() && self.is_kind(JsonType::Map) => Look::Map(&Shape::Text),
            _ if ways.is_empty() && self.is_kind(JsonType::List) => Look::List(&ANYTHING),
            _ if ways.is_empty() => Look::Text,
            _ if is_colour(shape) => Look::Colour,
            Shape::List(Shape::Number(_)) if !is_image(shape) => Look::Colour,
            _ if holds(shape, "trigger") || holds(shape, "response") => Look::Rules,
            _ if holds(shape, "condition") => Look::Conditions,
            _ if holds(shape, "step") => Look::Steps,
            Shape::Table(table) if table.name != "image" => Look::Table(table),
            _ if is_image(shape) && !is_truth => Look::Picture,
            Shape::Table(table) => Look::Table(table),
            Shape::Map(names, _) => Look::Map(names),
            Shape::List(Shape::Text | Shape::Template) => Look::Lines,
            Shape::List(item) if alternatives(*item).into_iter().all(is_chosen) => Look::Choices,
            Shape::List(item) => Look::List(item),
            Shape::NewName(_) => Look::NewName,
            Shape::Text | Shape::Template => Look::Text,
            Shape::Number(_) | Shape::Amount(_) => Look::Number,
            Shape::Name(&[Namespace::Choice]) if ways.iter().any(is_number) => Look::Number,
            Shape::Boolean | Shape::Truth if is_truth || self.node().is_none() => {
                let has_words = ways.iter().any(|it| matches!(it, Shape::Word(_)));
                if has_words || is_sound(shape) { Look::Choice } else { Look::Switch }
            }
            Shape::Boolean
            | Shape::Truth
            | Shape::Word(_)
            | Shape::Name(_)
            | Shape::Nothing
            | Shape::Either(_) => Look::Choice,
        }
    }

    /// Whether it has a form to itself.
    pub(super) fn is_form(&self) -> bool {
        let shape = self.shown.shape;
        match (&self.path[..], self.key()) {
            ([], _) => true,
            ([top, _], _) if key_of(top) == "scripts" => true,
            (_, None) => is_form_table(shape),
            ([_], _) if matches!(shape, Shape::Map(Shape::NewName(_), _)) => true,
            (_, Some(key)) => {
                key.name != "states" && (is_list_of_forms(shape) || holds(shape, "trigger"))
            }
        }
    }

    /// The set of names that an entry's own name is declared in.
    pub(super) fn declares(&self, holder: &Place) -> Option<Namespace> {
        match holder.shown.written_shape() {
            Shape::Map(Shape::NewName(names), _) | Shape::List(Shape::NewName(names)) => {
                Some(*names)
            }
            Shape::List(_) => self.id_key().map(|(_, names)| names),
            _ => None,
        }
    }

    /// The key that holds its id, if it is a table that has one.
    pub(super) fn id_key(&self) -> Option<(&'static str, Namespace)> {
        self.own_table()?.keys().find_map(|key| match key.shape {
            Shape::NewName(names) => Some((key.name, names)),
            _ => None,
        })
    }
}

fn is_table(shape: Shape, name: &str) -> bool {
    alternatives(shape).iter().any(|it| matches!(it, Shape::Table(table) if table.name == name))
}

fn is_form_table(shape: Shape) -> bool {
    FORM_TABLES.iter().any(|name| is_table(shape, name))
}

pub(super) fn is_list_of_forms(shape: Shape) -> bool {
    matches!(shape, Shape::List(item) | Shape::Map(_, item) if is_form_table(*item))
}

/// Whether it is a list of this table.
pub(super) fn holds(shape: Shape, table: &str) -> bool {
    alternatives(shape).iter().any(|it| matches!(it, Shape::List(item) if is_table(**item, table)))
}

pub(super) fn is_rule_list(shape: Shape) -> bool {
    let Shape::List(Shape::Either([Shape::Word(words), _])) = shape else { return false };
    words.noun() == INHERITANCE.noun
}

/// The table of each rule in such a list.
pub(super) fn rule_table(shape: Shape) -> Option<&'static Table> {
    match shape {
        Shape::List(Shape::Either([_, Shape::Table(table)])) if is_rule_list(shape) => Some(table),
        _ => None,
    }
}

/// Whether it holds the options of a behaviour, whose `name` chooses among such tables.
pub(super) fn is_behaviour(table: &Table) -> bool {
    BEHAVIOURS.list.iter().any(|(_, (_, it, _))| it.name == table.name)
}

pub(super) fn is_colour(shape: Shape) -> bool {
    matches!(shape, Shape::Either([Shape::Text, Shape::List(Shape::Number(_))]))
}

pub(super) fn is_image(shape: Shape) -> bool {
    is_table(shape, "image")
}

pub(super) fn is_layer(shape: Shape) -> bool {
    is_table(shape, "layer")
}

pub(super) fn is_sound(shape: Shape) -> bool {
    alternatives(shape).iter().any(|it| it.namespaces().contains(&Namespace::Sound))
}

pub(super) fn is_number(shape: &Shape) -> bool {
    matches!(shape, Shape::Number(_) | Shape::Amount(_))
}

/// Whether a value of this shape is picked from a menu.
pub(super) fn is_chosen(shape: Shape) -> bool {
    matches!(shape, Shape::Word(_) | Shape::Name(_) | Shape::NewName(_))
}

/// The alternatives that need a different widget each, by their place and with their names.
pub(super) fn ways(shape: Shape) -> Vec<(usize, String)> {
    let all = alternatives(shape);
    let has_words = all.iter().any(|it| matches!(it, Shape::Word(_)));
    let name = |way: &Shape| {
        Some(match way {
            _ if is_colour(shape) || holds(shape, "response") => return None,
            // The other way would lose the names that it declares.
            Shape::List(Shape::NewName(_)) => return None,
            Shape::Boolean if has_words || is_sound(shape) => return None,
            Shape::Name([Namespace::Choice]) | Shape::List(Shape::Number(_)) => return None,
            Shape::Boolean | Shape::Truth => "True or false".to_owned(),
            Shape::Number(_) | Shape::Amount(_) => "A number".to_owned(),
            Shape::Text if is_image(shape) => "A colour".to_owned(),
            Shape::Name(_) if is_image(shape) => "A picture".to_owned(),
            Shape::Word(_) | Shape::Name(_) | Shape::NewName(_) => "One from a menu".to_owned(),
            Shape::List(Shape::Text) if is_sound(shape) => "Notes of your own".to_owned(),
            Shape::List(Shape::Text) if is_image(shape) => "Pixel art".to_owned(),
            // A frame needs its neighbours' size and palette, so it is made by duplicating one.
            Shape::List(Shape::Text) => return None,
            Shape::Text | Shape::Template | Shape::List(Shape::Template) => "A text".to_owned(),
            Shape::List(item) if is_layer(**item) => "A list of colours and pictures".to_owned(),
            Shape::List(_) => "A list".to_owned(),
            Shape::Map(..) => "Entries by name".to_owned(),
            // A behaviour's name chooses its table.
            Shape::Table(table) if is_behaviour(table) => return None,
            Shape::Table(table) => match table.name {
                "hudEntry" => "A picture or a text, with options".to_owned(),
                "image" => "An animation or a sprite sheet".to_owned(),
                "layer" => "A picture that drifts or repeats".to_owned(),
                "background" => "A sky with layers".to_owned(),
                _ => format!("{}, with options", super::labels::capital(table.noun)),
            },
            Shape::Nothing | Shape::Either(_) => return None,
        })
    };
    let mut named: Vec<(usize, String)> = Vec::new();
    for (place, name) in all.iter().enumerate().filter_map(|(at, way)| Some((at, name(way)?))) {
        if named.iter().all(|(_, earlier)| *earlier != name) {
            named.push((place, name));
        }
    }
    if named.len() < 2 { Vec::new() } else { named }
}
