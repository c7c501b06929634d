//! A place in a game, in plain words.

use content::keys::Shape;
use content::syntax::quoted;

use super::Declaration;
use crate::Step;
use crate::tree::Tree;

/// Such as `a rule in "onCollide" of the object "bat"`.
pub(super) fn describe(tree: &Tree, path: &[Step]) -> String {
    let Some((step, parent)) = path.split_last() else { return "the game".to_owned() };
    let owner = || {
        let named = (2..path.len()).rev().find(|depth| title(tree, &path[..*depth]).is_some());
        describe(tree, &path[..named.unwrap_or(0)])
    };
    if let Some(title) = title(tree, path) {
        return if path.len() > 2 { format!("{title} of {}", owner()) } else { title };
    }
    let keys = (1..path.len()).filter_map(|depth| tree.at(&path[..depth]).key).map(|it| it.name);
    let list = keys.skip(usize::from(path.len() > 2)).filter(|it| *it != "states").next();
    let place = list.map_or(String::new(), |key| format!(" in {}", quoted(key)));
    let cursor = tree.at(path);
    let what = match (step, cursor.written_shape()) {
        (Step::Key(key), _) => format!("the {}", quoted(key)),
        (_, Shape::Table(table)) => {
            table.noun.split(" in ").next().unwrap_or("").replace("this ", "a ")
        }
        (_, Shape::Template) if tree.at(parent).key.is_some() => "a line".to_owned(),
        _ => "an entry".to_owned(),
    };
    format!("{what}{place} of {}", owner())
}

/// Of something that has a name, or a number in a list of the game's.
fn title(tree: &Tree, path: &[Step]) -> Option<String> {
    match (Declaration::at(tree, path).filter(|it| *it.path == *path), path) {
        (Some(Declaration { name, written, .. }), _) => {
            let noun = name.namespace.noun().split(" of ").next()?;
            Some(format!("the {noun} {}", quoted(&written)))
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
