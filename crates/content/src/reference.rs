//! Keeps the tables of the reference in step with the tables of keys.
//!
//! In a page, what lies between `<!-- keys: NAME -->` and `<!-- end -->` is written from here.
//! `UPDATE_DOCS=1 cargo test -p broodling-content reference` rewrites it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use sim::game::{Facing, Target};

use crate::keys::actions::ACTIONS;
use crate::keys::behaviours::BEHAVIOURS;
use crate::keys::controls::NAMED_KEYS;
use crate::keys::expression::{FUNCTIONS, PROPERTIES};
use crate::keys::movement::MOVEMENT_KEYS;
use crate::keys::names::Namespace;
use crate::keys::object::TYPES;
use crate::keys::rule::STEP;
use crate::keys::tiles::SURFACE_KEYS;
use crate::keys::{DefaultValue, Key, Shape, Table, tables};
use crate::read::fields::peek;
use crate::read::legend::DEFAULT_LEGEND;
use crate::report::Report;
use crate::{art, json};

const PAGES: &[&str] = &[
    "interface.md",
    "words.md",
    "format.md",
    "levels.md",
    "rooms.md",
    "camera.md",
    "objects.md",
    "players.md",
    "rules.md",
    "expressions.md",
    "steps.md",
    "movement.md",
    "dialogs.md",
    "settings.md",
    "images.md",
    "effects.md",
    "sound.md",
];
const OPENING: &str = "<!-- keys: ";
const CLOSING: &str = "<!-- end -->";

fn markdown(header: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let rows: String = rows.map(|cells| format!("| {} |\n", cells.join(" | "))).collect();
    format!("| {} |\n{}|\n{rows}", header.join(" | "), "|---".repeat(header.len()))
}

fn default_of(key: &Key) -> String {
    match key.default {
        DefaultValue::Nothing => String::new(),
        DefaultValue::Json(json) => format!("`{json}`"),
        DefaultValue::Described(words) => words.to_owned(),
    }
}

fn key_rows(keys: impl Iterator<Item = &'static Key>) -> String {
    let row = |key: &Key| {
        let names: Vec<String> = key.spellings().map(|name| format!("`{name}`")).collect();
        vec![names.join(", "), default_of(key), key.about.to_owned()]
    };
    markdown(&["key", "default", "meaning"], keys.map(row))
}

/// Keys on one line, each with its default.
fn inline(keys: impl Iterator<Item = &'static Key>) -> String {
    let with_default = |key: &Key| match default_of(key) {
        default if default.is_empty() => format!("`{}`", key.name),
        default => format!("`{}` ({default})", key.name),
    };
    keys.map(with_default).collect::<Vec<_>>().join(", ")
}

fn actions() -> String {
    let rows = ACTIONS.list.iter().map(|(name, keys)| {
        let payload = match keys.payload.shape {
            Shape::Nothing => String::new(),
            Shape::Table(table) => inline(table.keys()),
            Shape::Amount(_) => format!("an amount ({})", default_of(&keys.payload)),
            Shape::Either(_) if keys.payload.shape.refers_to(Namespace::Tune) => {
                "a tune".to_owned()
            }
            Shape::Either(_) => "an image".to_owned(),
            ref name => {
                let namespaces = name.inner().flat_map(Shape::namespaces).chain(name.namespaces());
                let nouns: Vec<_> = namespaces.map(|it| it.noun()).collect();
                format!("which {} ({})", nouns.join(" or "), default_of(&keys.payload))
            }
        };
        let target = keys
            .target
            .map_or("", |target| if target == Target::Own { "`self`" } else { "`other`" });
        vec![
            format!("`{name}`"),
            payload.replace(" ()", ""),
            target.to_owned(),
            keys.payload.about.to_owned(),
        ]
    });
    markdown(&["action", "payload (default)", "target", "what it does"], rows)
}

fn types() -> String {
    let rows = TYPES.list.iter().map(|(name, default)| {
        let facing = if default.facing == Facing::Left { "left" } else { "right" };
        let size = format!("{} × {}", default.width, default.height);
        vec![
            format!("`{name}`"),
            size,
            default.speed.to_string(),
            default.gravity.to_string(),
            default.is_collidable.to_string(),
            facing.to_owned(),
        ]
    });
    markdown(
        &["type", "`width` × `height`", "`speed`", "`gravity`", "`collidable`", "`facing`"],
        rows,
    )
}

fn built_in_pictures() -> String {
    let mut report = Report::default();
    let art = json::parse(report.add_file("art", art::BUILT_IN), &mut report).unwrap();
    let names =
        peek(art.root(), "images").unwrap().members().map(|(name, _)| format!("`{}`", name.name()));
    names.collect::<Vec<_>>().join(" ") + "\n"
}

fn engine_texts() -> String {
    let texts: Vec<_> = crate::engine_texts().collect();
    let rows = texts.chunk_by(|one, other| one.0 == other.0).map(|group| {
        let quoted: Vec<_> = group.iter().map(|(_, text)| format!("`{text}`")).collect();
        vec![group[0].0.to_owned(), quoted.join(" · ")]
    });
    markdown(&["where", "texts"], rows)
}

fn block(name: &str, tables: &BTreeMap<&str, &'static Table>) -> String {
    match name {
        "actions" => actions(),
        "types" => types(),
        "behaviours" => {
            let rows = BEHAVIOURS.list.iter().map(|(name, (_, options, about))| {
                vec![format!("`{name}`"), inline(options.keys().skip(1)), (*about).to_owned()]
            });
            markdown(&["behaviour", "options (default)", "what it does"], rows)
        }
        "properties" => {
            let rows = PROPERTIES
                .list
                .iter()
                .map(|(name, (_, about))| vec![format!("`{name}`"), (*about).to_owned()]);
            markdown(&["name", "meaning"], rows)
        }
        "functions" => {
            let rows = FUNCTIONS
                .list
                .iter()
                .map(|(_, (_, example, about))| vec![format!("`{example}`"), (*about).to_owned()]);
            markdown(&["function", "gives"], rows)
        }
        "object" => key_rows(tables[name].parts[..2].iter().copied().flatten()),
        "words" => engine_texts(),
        "screens" => key_rows(crate::keys::interface::INTERFACE_KEYS.iter()),
        "mapIcon" => key_rows(crate::keys::interface::MAP_KEYS.iter()),
        "movement" => key_rows(MOVEMENT_KEYS.iter()),
        "surface" => key_rows(SURFACE_KEYS.iter()),
        "aim" => key_rows(crate::keys::actions::AIM_KEYS.iter()),
        "step" => key_rows(STEP.parts[1].iter()),
        "legend" => {
            let rows = DEFAULT_LEGEND.iter().map(|(symbol, word)| {
                vec![format!("`{symbol}`").replace("` `", "space"), format!("`{word}`")]
            });
            markdown(&["character", "is"], rows)
        }
        "keyboard" => NAMED_KEYS.map(|key| format!("`{key}`")).join(" ") + "\n",
        "art.json" => built_in_pictures(),
        "objects.json" => format!("```js\n{}```\n", include_str!("../assets/objects.json")),
        // Every kind of rule begins with the keys of a step, and then those that all rules share.
        "rule" => key_rows(tables["touchRule"].parts[..2].iter().copied().flatten()),
        _ if tables[name].parts[0].as_ptr() == STEP.parts[0].as_ptr() => {
            key_rows(tables[name].parts[2].iter())
        }
        _ => key_rows(tables[name].keys()),
    }
}

#[test]
fn the_reference_has_every_key_as_the_reader_has_it() {
    let tables: BTreeMap<_, _> = tables().into_iter().map(|table| (table.name, table)).collect();
    let mut quoted_words = BTreeSet::new();
    for page in PAGES {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/reference").join(page);
        let old = fs::read_to_string(&path).unwrap();
        let mut parts = old.split(OPENING);
        let mut new = parts.next().unwrap().to_owned();
        for part in parts {
            let (name, rest) = part.split_once(" -->").unwrap();
            new += &format!(
                "{OPENING}{name} -->\n{}{}",
                block(name, &tables),
                &rest[rest.find(CLOSING).unwrap()..]
            );
        }
        if std::env::var_os("UPDATE_DOCS").is_some() {
            fs::write(&path, &new).unwrap();
        } else {
            assert!(new == old, "{page} is out of date; run this test with UPDATE_DOCS=1");
        }
        quoted_words.extend(new.split('`').map(str::to_owned));
    }
    for key in tables.values().flat_map(|table| table.keys()) {
        assert!(quoted_words.contains(key.name), "no page tells of {}", key.name);
    }
}
