//! A place in a game, in plain words.

use content::keys::Shape;
use content::keys::names::Namespace;
use content::syntax::quoted;

use super::Declaration;
use crate::Step;
use crate::forms::label_of;
use crate::tree::Tree;

/// Such as `a rule of the object "bat", under "It is touched"`. Keys have the Inspector's words.
pub(super) fn describe(tree: &Tree, path: &[Step]) -> String {
    let Some((step, parent)) = path.split_last() else { return "the game".to_owned() };
    let named =
        (2..path.len()).rev().find(|depth| title(tree, &path[..*depth]).is_some()).unwrap_or(0);
    let owner = describe(tree, &path[..named]);
    if let Some(title) = title(tree, path) {
        return if path.len() > 2 { format!("{title} of {owner}") } else { title };
    }
    let what = match (step, tree.at(path).written_shape()) {
        (Step::Key(side), _) if parent.last() == Some(&"exits".into()) => {
            return format!("the exit at the {side} of {owner}");
        }
        (Step::Key(key), _) => format!("the {}", quoted(&label_of(key))),
        (_, Shape::Table(table)) => {
            table.noun.split(" in ").next().unwrap_or("").replace("this ", "a ")
        }
        (_, Shape::Template) => "a line".to_owned(),
        _ => "an entry".to_owned(),
    };
    // A location is in "locations" without saying.
    let noun = what.rsplit(' ').next().unwrap_or("");
    let list = (named + 1..path.len()).find_map(|depth| tree.at(&path[..depth]).key);
    match list.filter(|list| !list.name.starts_with(noun)) {
        Some(list) => format!("{what} of {owner}, under {}", quoted(&label_of(list.name))),
        None => format!("{what} of {owner}"),
    }
}

/// Of something that has a name, or a number in a list of the game's.
fn title(tree: &Tree, path: &[Step]) -> Option<String> {
    match (Declaration::at(tree, path).filter(|it| *it.path == *path), path) {
        (Some(Declaration { name, written, .. }), _) => {
            let noun = match name.namespace {
                // A "character" would sound like a person.
                Namespace::Legend => "legend's entry",
                other => other.noun().split(" of ").next()?,
            };
            // The studio shows a level by its name, where it has one.
            let shown =
                tree.at(path).get("name").given().filter(|_| name.namespace == Namespace::Level);
            Some(format!("the {noun} {}", quoted(shown.map_or(&written, |it| it.name()))))
        }
        (None, [Step::Key(list), Step::Index(place)]) if list == "triggers" => {
            Some(format!("trigger {}", place + 1))
        }
        _ => None,
    }
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
