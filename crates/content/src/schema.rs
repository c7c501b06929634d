//! The JSON Schema that editors complete from, written from the tables of keys.

use serde_json::{Map, Value, json};
use sim::Num;

use crate::keys::actions::ACTIONS;
use crate::keys::game::GAME;
use crate::keys::names::Namespace;
use crate::keys::{ANY_NUMBER, DefaultValue, Key, Range, Shape, Shorthand, Table, Vocabulary};
use crate::suggest::fold;

const NUMBER_AS_TEXT: &str = r"^\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\s*$";
const SETTING: &str = r"^runtime\.";
const COMMENT_KEY: &str = "^[$_]";

/// A JSON Schema (draft 7) for game files, with a description of every key.
pub fn schema() -> String {
    let mut writer = Writer::default();
    let mut root = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A Broodling game",
        "allowComments": true,
        "allowTrailingCommas": true,
        "required": ["levels"],
    });
    extend(&mut root, writer.keys(&GAME));
    root["definitions"] = writer.definitions.into();
    // Only editors read it, and indenting would make it several times the size.
    format!("{root}\n")
}

fn extend(schema: &mut Value, more: Value) {
    if let (Value::Object(schema), Value::Object(more)) = (schema, more) {
        schema.extend(more);
    }
}

#[derive(Default)]
struct Writer {
    definitions: Map<String, Value>,
}

impl Writer {
    /// A reference to what `define` gives, which is written only once and may refer to itself.
    fn shared(&mut self, name: &str, define: impl FnOnce(&mut Self) -> Value) -> Value {
        if !self.definitions.contains_key(name) {
            self.definitions.insert(name.to_owned(), Value::Null);
            self.definitions[name] = define(self);
        }
        json!({ "$ref": format!("#/definitions/{name}") })
    }

    fn shape(&mut self, shape: &Shape) -> Value {
        let text_like = |pattern| json!({ "type": "string", "pattern": pattern });
        match shape {
            Shape::Nothing => json!({ "enum": [null, "", [], {}] }),
            Shape::Boolean => {
                json!({ "anyOf": [{ "type": "boolean" }, text_like("^(true|false)$")] })
            }
            Shape::Truth => json!({ "type": ["boolean", "string"] }),
            Shape::Number(range) => json!({ "anyOf": [number(*range), text_like(NUMBER_AS_TEXT)] }),
            Shape::Amount(range) => json!({ "anyOf": [number(*range), { "type": "string" }] }),
            Shape::Text | Shape::Template => json!({ "type": ["string", "number"] }),
            Shape::Name(namespaces) => {
                let nouns: Vec<_> = namespaces.iter().map(|it| it.noun()).collect();
                self.shared(&format!("{}Name", fold(&nouns.join("or"))), |_| name(namespaces))
            }
            Shape::NewName(namespace) => {
                json!({ "type": ["string", "number"], "x-declares": namespace.noun() })
            }
            Shape::Word(words) => {
                self.shared(&format!("{}Word", fold(words.noun())), |_| word(*words))
            }
            Shape::List(item) => {
                let item = self.shape(item);
                json!({ "anyOf": [{ "type": "array", "items": item }, item, { "type": "string", "maxLength": 0 }] })
            }
            Shape::Map(keys, value) => json!({
                "type": "object",
                "propertyNames": if let Shape::Word(_) = keys { json!({}) } else { self.shape(keys) },
                "patternProperties": { "^[$_].": {} },
                "additionalProperties": self.shape(value),
            }),
            Shape::Table(table) => self.shared(table.name, |writer| writer.table(table)),
            Shape::Either([]) => json!({}),
            Shape::Either(shapes) => {
                json!({ "anyOf": shapes.iter().map(|shape| self.shape(shape)).collect::<Vec<_>>() })
            }
        }
    }

    fn table(&mut self, table: &Table) -> Value {
        let mut whole = self.keys(table);
        if table.keys().any(|key| key.name == "payload") {
            whole["allOf"] = json!([self.shared("payloadByAction", Self::payload_by_action)]);
        }
        let first = table.keys().next().map(|key| self.shape(&key.shape));
        match table.short {
            Shorthand::No => whole,
            Shorthand::FirstKey => json!({ "anyOf": [whole, first] }),
            Shorthand::Pair => {
                json!({ "anyOf": [whole, { "type": "array", "items": first, "minItems": 2, "maxItems": 2 }] })
            }
        }
    }

    fn keys(&mut self, table: &Table) -> Value {
        let mut properties = Map::new();
        for key in table.keys() {
            let mut schema = self.key(key);
            for spelling in key.spellings() {
                properties.insert(spelling.to_owned(), schema.clone());
                schema["doNotSuggest"] = true.into();
            }
        }
        json!({
            "type": "object",
            "properties": properties,
            "patternProperties": { COMMENT_KEY: {} },
            "additionalProperties": false,
        })
    }

    fn key(&mut self, key: &Key) -> Value {
        let mut schema = match key.default {
            DefaultValue::Nothing => json!({ "description": key.about }),
            DefaultValue::Described(words) => {
                json!({ "description": format!("{} Default: {words}.", key.about) })
            }
            DefaultValue::Json(text) => json!({
                "description": format!("{} Default: {text}.", key.about),
                "default": text.parse::<Value>().expect("a default is written as JSON"),
            }),
        };
        // Draft 7 ignores all that stands beside a reference.
        let shape = self.shape(&key.shape);
        extend(
            &mut schema,
            if shape.get("$ref").is_some() { json!({ "allOf": [shape] }) } else { shape },
        );
        schema
    }

    fn payload_by_action(&mut self) -> Value {
        let cases = ACTIONS.list.iter().map(|(name, keys)| {
            json!({
                "if": { "required": ["action"], "properties": { "action": { "const": name } } },
                "then": { "properties": {
                    "action": { "description": keys.payload.about },
                    "payload": self.key(&keys.payload),
                } },
            })
        });
        json!({ "allOf": cases.collect::<Vec<_>>() })
    }
}

fn number(range: Range) -> Value {
    let mut schema = json!({ "type": if range.is_whole { "integer" } else { "number" } });
    let figure = |bound: Num| Value::from(bound.round());
    if range.max != ANY_NUMBER.max {
        schema[if range.min == Range::ABOVE_ZERO { "exclusiveMinimum" } else { "minimum" }] =
            figure(range.min);
        schema["maximum"] = figure(range.max);
    }
    schema
}

/// `x-names` says what it is the name of, as `x-declares` does where a name is given.
fn name(namespaces: &[Namespace]) -> Value {
    let nouns: Vec<_> = namespaces.iter().map(|it| it.noun()).collect();
    let examples: Vec<_> = namespaces.iter().flat_map(|it| it.built_in()).collect();
    json!({ "type": ["string", "number"], "x-names": nouns, "examples": examples })
}

/// The words to offer, and the looser spellings of them that are read too.
fn word(words: &dyn Vocabulary) -> Value {
    let loose = |word: &str| -> String {
        fold(word)
            .chars()
            .map(|letter| format!("[{letter}{}][ _-]*", letter.to_ascii_uppercase()))
            .collect()
    };
    let spellings: Vec<String> = words.words().into_iter().map(loose).collect();
    let pattern = format!("^[ _-]*({})$|{SETTING}", spellings.join("|"));
    json!({ "anyOf": [{ "enum": words.words() }, { "type": "string", "pattern": pattern }] })
}
