//! The words that a form puts on keys and values, and which keys it shows first.

use content::keys::names::Namespace;
use content::keys::object::INHERITANCE;
use content::keys::{DefaultValue, Key, Range, Shape};
use content::syntax::{JsonType, Node, is_comment};
use sim::Num;

use super::help::plain;
use super::look::{self, Look, is_behaviour};
use super::place::{Place, key_of};
use crate::alternatives;

/// The keys whose own names would puzzle a beginner.
const LABELS: [(&str, &str); 18] = [
    ("action", "Behaviour"),
    ("actions", "Abilities"),
    ("extends", "Based on"),
    ("collidable", "Solid"),
    ("locations", "Placed ones"),
    ("runtimeConfiguration", "Settings"),
    ("hud", "On screen (HUD)"),
    ("ui", "Menus and text"),
    ("dialogID", "Id"),
    ("dialog", "Text"),
    ("dependsOn", "Opens only if"),
    ("color", "Colour"),
    ("fps", "Frames a second"),
    ("with", "Who"),
    ("location", "Side"),
    ("of", "Whose"),
    ("payload", "Value"),
    ("tile", "Kind"),
];

/// By table, what is shown even where it is not written. A table that is not here shows all.
const COMMON: [(&str, &[&str]); 8] = [
    (
        "game",
        &[
            "title",
            "levels",
            "objects",
            "variables",
            "dialogs",
            "triggers",
            "hud",
            "ending",
            "background",
            "music",
        ],
    ),
    ("level", &["name", "id", "rows", "background", "music"]),
    ("object", &["type", "image", "action"]),
    ("state", &["image", "action", "speed"]),
    ("location", &["x", "y", "level", "facing", "action"]),
    ("dialog", &["dialog", "speaker", "portrait", "responses"]),
    ("tile", &["tile", "image", "top", "grip", "damage"]),
    ("theme", &["background", "music", "legend"]),
];
/// What an object of a type shows besides.
const COMMON_BY_TYPE: [(&str, &[&str]); 3] = [
    ("character", &["health", "speed", "jumpHeight", "actions"]),
    ("enemy", &["health", "speed"]),
    ("projectile", &["speed"]),
];

/// `r#type` is that of an object.
pub(super) fn is_common(table: &str, r#type: &str, key: &str) -> bool {
    let has = |list: &[(&str, &[&str])], name: &str| {
        list.iter().find(|(it, _)| *it == name).map(|(_, keys)| keys.contains(&key))
    };
    has(&COMMON, table).unwrap_or(true)
        || table == "object" && has(&COMMON_BY_TYPE, r#type) == Some(true)
}

/// Whether it is kept under More even where it is written, since the studio looks after it.
pub(super) fn is_backstage(table: &str, key: &str) -> bool {
    matches!((table, key), ("game", "format" | "id") | ("game" | "level", "legend"))
}

pub(super) fn label(key: &str) -> String {
    let known = LABELS.iter().find(|(name, _)| *name == key);
    known.map_or_else(|| capital(&spaced(key)), |(_, label)| (*label).to_owned())
}

/// `jumpHeight` and `double_jump` as two words each.
pub(super) fn spaced(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() || matches!(letter, '_' | '.') {
            words.push(' ');
        }
        words.extend(letter.to_lowercase().filter(|it| !matches!(it, '_' | '.')));
    }
    words
}

pub(super) fn capital(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(super) fn unit(key: &Key, range: Range) -> &'static str {
    let (name, about) = (key.name.to_lowercase(), key.about.to_lowercase());
    let is_speed = ["speed", "fall"].iter().any(|it| name.contains(it))
        || ["a second", "its speed"].iter().any(|it| about.contains(it));
    match range.scales {
        true if name == "scale" => "×",
        true if about.contains("each second") => "px/s²",
        true if is_speed => "px/s",
        true => "px",
        false if name == "seconds" || about.contains("second") && !about.contains("a second") => {
            "s"
        }
        false if about.contains("percent") => "%",
        false if range.max == Num::whole(3600) || about.contains("degrees") => "°",
        false if about.contains("multipl") => "×",
        false => "",
    }
}

/// A fixed word, as a menu and a sentence say it.
pub(super) fn word(noun: &str, word: &str) -> String {
    match (noun, word) {
        ("target", "self") => "this".into(),
        ("target", "other") => "the other".into(),
        ("target" | "thing to touch", "player") => "the player".into(),
        ("thing to touch", "solid") => "a wall or floor".into(),
        ("thing to touch", "any") => "anything".into(),
        ("side", "any") => "any side".into(),
        ("side", side) => format!("its {side}"),
        ("way to collide", _) => "only from above".into(),
        _ => spaced(word),
    }
}

pub(super) fn truth(shape: Shape, is_true: bool) -> &'static str {
    let has_words = alternatives(shape).iter().any(|it| matches!(it, Shape::Word(_)));
    let words = match () {
        () if look::is_sound(shape) => ["silence", "the usual"],
        () if has_words => ["no", "yes"],
        () => ["false", "true"],
    };
    words[usize::from(is_true)]
}

pub(super) fn count(number: usize, noun: &str) -> String {
    match number {
        0 => "none".to_owned(),
        1 => format!("1 {noun}"),
        _ => format!("{number} {noun}s"),
    }
}

impl Place<'_> {
    pub(super) fn label(&self) -> String {
        match (self.key(), self.id_key()) {
            (Some(key), _) => match (self.table_name(), key.name) {
                ("object", "id") => "Second id".into(),
                ("game", "id") => "Id for saves".into(),
                ("game", "party") => "Spare lives".into(),
                ("level", "side") => "Side room".into(),
                ("hudEntry", "at") => "Where".into(),
                _ => label(key.name),
            },
            (None, _) if self.path.len() == 2 && key_of(&self.path[0]) == "hud" => {
                format!("Line {}", self.step_name())
            }
            (None, Some((key, _))) if self.is_item() => {
                let id = self.get(key).word().unwrap_or_else(|| self.step_name());
                let noun = self.own_table().map_or("", |table| table.name);
                let is_number = id.bytes().all(|it| it.is_ascii_digit());
                let id = if is_number { format!("{} {id}", capital(noun)) } else { id };
                self.get("name").word().unwrap_or(id)
            }
            (None, _) if self.is_item() && self.own_table().is_some_and(is_behaviour) => {
                format!("Behaviour {}", self.step_name())
            }
            (None, _) if self.step_name() == " " => "space".into(),
            (None, _) => self.step_name(),
        }
    }

    /// What one of its items or entries is called.
    pub(super) fn item_noun(&self) -> String {
        let item = match self.look() {
            Look::Map(Shape::NewName(names) | Shape::Name([names, ..])) => {
                return names.noun().split(" of ").next().unwrap_or_default().replace("own ", "");
            }
            Look::List(item) => *item,
            _ => return "item".into(),
        };
        match alternatives(item).last() {
            _ if look::is_colour(item) => "colour".into(),
            Some(Shape::Table(table)) if table.name == "hudEntry" => "line".into(),
            Some(Shape::Table(table)) if table.name == "controls" => "player".into(),
            Some(Shape::Table(table)) => table.noun.rsplit(' ').next().unwrap_or_default().into(),
            _ => self.key_name().strip_suffix('s').unwrap_or("item").into(),
        }
    }

    /// Its value in words, as a menu's button says it.
    pub(super) fn choice_text(&self) -> Option<String> {
        let (text, shape) = (self.holding()?, self.shown.shape);
        if let (Ok(is_true), true) = (text.parse(), shape.takes_truth()) {
            return Some(truth(shape, is_true).into());
        }
        Some(match self.shown.written_shape() {
            Shape::Word(words) if words.words().contains(&&*text) => word(words.noun(), &text),
            Shape::Name([Namespace::Level]) if let Some(name) = self.context.level_name(&text) => {
                name.into()
            }
            _ => text,
        })
    }

    /// What stands in a field that has no value.
    pub(super) fn default_text(&self) -> String {
        match self.key().map(|key| key.default) {
            _ if (self.table_name(), self.key_name()) == ("object", "image") => {
                "its usual picture".into()
            }
            Some(DefaultValue::Described(words)) => plain(words),
            _ => String::new(),
        }
    }

    /// A few words for a value that is not shown in full.
    pub(super) fn summary(&self) -> String {
        match self.look() {
            _ if self.key_name() == "hud" && !self.is_given() => "health, lives and coins".into(),
            _ if self.key_name() == "hud" => count(self.entries().len(), "line"),
            Look::List(_) | Look::Map(_) if self.is_form() || self.key_name() == "states" => {
                count(self.entries().len(), &self.item_noun())
            }
            Look::Rules => count(self.entries().len(), self.key_name().trim_end_matches('s')),
            Look::Steps => count(self.entries().len(), "step"),
            Look::Table(table) if ["layer", "hudEntry"].contains(&table.name) => {
                let parts = ["image", "text"].map(|key| self.get(key).summary());
                parts.join(" ").trim().trim_start_matches("builtin:").to_owned()
            }
            Look::Table(table) if table.name == "exit" => self.get("level").summary(),
            Look::List(Shape::Table(table)) if table.name == "exit" => {
                self.items().take(4).map(|exit| exit.summary()).collect::<Vec<_>>().join(" and ")
            }
            Look::Table(table) if table.name == "exits" => {
                let side = |it: Place| format!("{} to {}", it.key_name(), it.summary());
                self.items().map(side).collect::<Vec<_>>().join(", ")
            }
            Look::Table(table) if table.name == "dialog" => self.get("dialog").summary(),
            Look::Table(table) if table.name == "object" => self.get("type").summary(),
            Look::Table(table) if table.name == "level" => {
                self.get("id").word().filter(|id| *id != self.label()).unwrap_or_default()
            }
            _ if self.key().is_none()
                && self.path.len() == 2
                && key_of(&self.path[0]) == "images" =>
            {
                String::new()
            }
            _ => (self.choice_text().or(self.node().map(|node| in_short(node, 2))))
                .unwrap_or_else(|| self.default_text()),
        }
    }
}

/// The start of a value, looking `depth` brackets into it.
fn in_short(node: Node, depth: usize) -> String {
    const MOST_PARTS: usize = 4;
    let parts: Vec<String> = match node.kind() {
        JsonType::List | JsonType::Map if depth == 0 => return "…".into(),
        JsonType::List if depth == 1 && node.items().any(|it| it.scalar().is_none()) => {
            return format!("({})", node.items().count());
        }
        JsonType::List => (node.items().take(MOST_PARTS))
            .filter(|item| INHERITANCE.find(item.name()).is_none())
            .map(|item| in_short(item, depth - 1))
            .collect(),
        JsonType::Map => (node.members().filter(|(key, _)| !is_comment(key.name())))
            .take(MOST_PARTS)
            .map(|(key, value)| match key.name() {
                "name" => in_short(value, depth - 1),
                key => format!("{} {}", spaced(key), in_short(value, depth - 1)),
            })
            .collect(),
        _ => return node.name().chars().take(80).collect(),
    };
    parts.join(", ")
}
