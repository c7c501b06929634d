//! Things that work as they are, and are copied into a game to be changed.

use content::syntax::{Document, JsonType, Node, quoted, value_of};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sim::Num;

use super::fresh_names::FreshNames;
use super::making::{Made, add_symbol};
use crate::{Draft, NewValue, Result, path, respelt};

/// Its opening comment says how each is written.
const THINGS: &str = include_str!("../../assets/ready_made.json");
/// The tile size that their lengths are for.
const USUAL_TILE_SIZE: i64 = 16;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ReadyMade {
    pub id: String,
    pub name: String,
    pub about: String,
    /// Other words that it may be looked for by.
    pub words: String,
    /// As a game would write it. It is `null` for what is unseen.
    #[cfg_attr(feature = "typescript", ts(type = "unknown"))]
    pub picture: Value,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct AddReadyMade {
    pub id: String,
    /// The place of the level that is being worked on.
    pub level: usize,
}

pub fn list(_: &Draft, (): ()) -> Result<Vec<ReadyMade>> {
    let document = parse(&scaled(THINGS, USUAL_TILE_SIZE))?;
    let listed = |(id, thing): (Node, Node)| {
        let thing = value_of(thing);
        let first_object = thing["objects"].as_object().and_then(|all| all.values().next());
        let image = thing.get("picture").or(first_object.and_then(|it| it.get("image")));
        let own = image.and_then(|name| thing["images"].get(name.as_str()?));
        let [name, about, words] =
            ["name", "about", "words"].map(|it| thing[it].as_str().unwrap_or("").to_owned());
        let picture = own.or(image).cloned().unwrap_or_default();
        ReadyMade { id: id.name().to_owned(), name, about, words, picture }
    };
    Ok(document.root().members().map(listed).collect())
}

/// Copies one into the game. Gives what can then be painted, the main part first.
pub fn add(draft: &mut Draft, AddReadyMade { id, level }: AddReadyMade) -> Result<Vec<Made>> {
    let source = fitted(draft, &id, level)?;
    let thing = parse(&source)?;
    let was_good = draft.edition()?.files.differing(draft.files()).next().is_none();
    let copy = |node| NewValue::copy_of(node, thing.text());
    let mut made = Vec::new();
    for (key, part) in thing.root().members().map(|(key, part)| (key.name(), part)) {
        match key {
            "objects" | "variables" | "images" => (part.members())
                .try_for_each(|(name, it)| draft.insert(&path![key, name.name()], copy(it)))?,
            "dialogs" | "triggers" => {
                part.items().try_for_each(|it| draft.push(&path![key], copy(it)).map(drop))?;
            }
            "legend" => {
                for (wanted, meaning) in part.members() {
                    let hint = [wanted.name(), meaning.name()].concat();
                    made.push(add_symbol(draft, &hint, value_of(meaning))?);
                }
            }
            "lives" if has_one_life(draft)? => {
                draft.set(&path![key], value_of(part))?;
                draft.notify("The game had no spare lives, so its lives are now endless.".into());
            }
            _ => {}
        }
    }
    if was_good {
        draft.check_loads()?;
    }
    Ok(made)
}

/// Whether that is only because the author has said nothing about lives.
fn has_one_life(draft: &Draft) -> Result<bool> {
    Ok(draft.edition()?.game.party.is_empty() && draft.value(&path!["lives"])?.is_none())
}

/// Its text, with this game's names, lengths and way of writing.
fn fitted(draft: &Draft, id: &str, level: usize) -> Result<String> {
    let (things, edition) = (parse(THINGS)?, draft.edition()?);
    let found = things.root().members().find(|(name, _)| name.name() == id);
    let (_, thing) =
        found.ok_or_else(|| format!("Nothing ready-made is called {}.", quoted(id)))?;
    let mut source = scaled(thing.source(), edition.game.tile_size.into());

    let is_name = |it: &&str| it.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
    let marked = thing.source().split('<').skip(1).filter_map(|rest| rest.split_once('>'));
    let wanted: Vec<&str> = marked.map(|(name, _)| name).filter(is_name).collect();
    for (name, fresh) in wanted.iter().zip(FreshNames::of(draft)?.take(&wanted)) {
        source = source.replace(&format!("<{name}>"), &fresh);
    }

    let levels = &edition.game.levels;
    let next = &levels[(edition.level(level)?.index() + 1) % levels.len()];
    let source = source.replace("\"(next level)\"", &json!(next.id).to_string());
    Ok(in_the_style_of(&*draft.document()?, &parse(&source)?))
}

/// A text that is indented by two spaces, with a game's own indentation and quotes.
fn in_the_style_of(game: &Document, thing: &Document) -> String {
    fn plain_nodes<'d>(node: Node<'d>, found: &mut impl FnMut(Node<'d>, bool) -> bool) -> bool {
        match node.kind() {
            JsonType::Text => found(node, false),
            JsonType::List => node.items().all(|item| plain_nodes(item, found)),
            _ => node.members().all(|(key, value)| found(key, true) && plain_nodes(value, found)),
        }
    }
    // The game's first text and first key show how it writes each.
    let mut models = [None; 2];
    plain_nodes(game.root(), &mut |node, is_key| {
        models[usize::from(is_key)].get_or_insert(node);
        is_key
    });
    let (mut text, mut copied) = (String::new(), 0);
    plain_nodes(thing.root(), &mut |node, is_key| {
        let model = models[usize::from(is_key)].unwrap_or(node);
        text += &thing.text()[copied..node.range().start];
        text += &respelt(model, node.name(), is_key);
        copied = node.range().end;
        true
    });
    text += &thing.text()[copied..];
    let before_key = models[1].and_then(|key| game.text()[..key.range().start].rsplit_once('\n'));
    let indent = before_key.map(|(_, it)| it).filter(|it| !it.is_empty() && it.trim().is_empty());
    let indented = |line: &str| {
        let rest = line.trim_start_matches(' ');
        indent.unwrap_or("  ").repeat((line.len() - rest.len()) / 2) + rest
    };
    text.split_inclusive('\n').map(indented).collect()
}

/// Turns each text such as `"16px"` into a number.
fn scaled(source: &str, tile_size: i64) -> String {
    let mut pieces: Vec<&str> = source.split("px\"").collect();
    let last = pieces.pop().unwrap_or_default();
    let with_number = |piece: &str| {
        let length = piece.rsplit_once('"').and_then(|(before, number)| {
            Some((before, Num::ratio(number.parse::<i64>().ok()? * tile_size, USUAL_TILE_SIZE)))
        });
        length.map_or(format!("{piece}px\""), |(before, length)| format!("{before}{length}"))
    };
    pieces.into_iter().map(with_number).collect::<String>() + last
}

fn parse(text: &str) -> Result<Document> {
    Document::parse("ready_made.json", text.into()).map_err(|problem| problem.message.into())
}
