//! The names that a game declares and the places that use them: renaming, and deleting.
//!
//! The table of keys says where a name is declared, and the loader notes each use as it resolves
//! it. After an edit the game is loaded again, and the edit is refused if that went wrong.

mod cells;
mod delete;
mod doomed;
mod rename;
mod respell;
mod sameness;
mod spread;
mod words;

use content::Mention;
use content::keys::Shape;
use content::keys::names::Namespace;
use content::syntax::{Document, id_of, quoted, same_word};
use serde::Serialize;
use sim::game::AnimationName;

pub use self::delete::{Use, Uses, delete, uses};
pub use self::rename::{Rename, rename};
use crate::names::Names;
use crate::tree::Tree;
use crate::{Draft, KeyPath, Result, Step};

/// What is declared at a path.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Declared {
    pub name: String,
    pub noun: &'static str,
    /// Why it can't have another name.
    pub fixed: Option<String>,
}

pub fn declared(draft: &Draft, path: KeyPath) -> Result<Option<Declared>> {
    let document = draft.document()?;
    Ok(Declaration::at(&Tree::of(&document), &path).map(|it| Declared {
        noun: it.name.namespace.noun(),
        fixed: it.why_fixed(),
        name: it.written,
    }))
}

/// The path of everything in a game that has a name, in one of these sets.
pub fn declarations(draft: &Draft, namespace: Namespace) -> Result<Vec<KeyPath>> {
    let document = draft.document()?;
    let all = Names::new(draft, &document).all(namespace);
    Ok(all.iter().filter_map(|known| known.declared.clone()).collect())
}

/// The sets of names that a game can add to, and that can be renamed.
pub const DECLARABLE: [Namespace; 17] = {
    use Namespace::*;
    [
        Object,
        Tag,
        Variable,
        OwnVariable,
        State,
        Script,
        Setting,
        Choice,
        Level,
        Theme,
        Dialog,
        Response,
        Image,
        Animation,
        Sound,
        Button,
        Legend,
    ]
};

/// What a use of a name refers to. Several objects can declare one state, tag or own variable.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Name {
    namespace: Namespace,
    /// The setting of a choice, or the dialog of a response.
    within: String,
    text: String,
}

impl Name {
    fn new(namespace: Namespace, within: &str, text: &str) -> Self {
        let text = match namespace {
            Namespace::Animation => AnimationName::new(text).as_str().to_owned(),
            _ => text.to_owned(),
        };
        Self { namespace, within: within.to_owned(), text }
    }

    fn of(mention: &Mention) -> Self {
        Self::new(mention.namespace, &mention.within, &mention.name)
    }

    /// The engine knows it by this name, whether or not the game declares it.
    fn is_built_in(&self) -> bool {
        match self.namespace {
            Namespace::Sound => [Namespace::Sound, Namespace::Tune]
                .iter()
                .flat_map(|it| it.built_in())
                .any(|known| same_word(known, &self.text)),
            namespace => namespace.built_in().contains(&&*self.text),
        }
    }
}

#[derive(Debug, Clone)]
struct Declaration {
    name: Name,
    /// The name as its author spells it.
    written: String,
    /// That of what has the name.
    path: KeyPath,
    spelt: Spelt,
    is_written: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Spelt {
    /// As the key of an entry.
    Key,
    /// As the value itself, like a tag.
    Value,
    /// Under this key of a list's item, which goes by its place if it has none.
    Id(&'static str),
}

impl Declaration {
    fn at(tree: &Tree, path: &[Step]) -> Option<Self> {
        let (step, parent) = path.split_last()?;
        let cursor = tree.at(path);
        let shapes = (tree.at(parent).shape_for(step).0, cursor.written_shape());
        let (namespace, written, spelt) = match (shapes, step) {
            ((Shape::Map(Shape::NewName(namespace), _), _), Step::Key(name)) => {
                (*namespace, name.clone(), Spelt::Key)
            }
            (
                (_, Shape::NewName(Namespace::Level | Namespace::Dialog | Namespace::Response)),
                _,
            ) => {
                return Self::at(tree, parent);
            }
            ((_, Shape::NewName(namespace)), _) => {
                (namespace, id_of(cursor.given()?)?.into_owned(), Spelt::Value)
            }
            ((_, Shape::Table(table)), Step::Index(place)) if cursor.node.is_some() => {
                let (key, namespace) = table.keys().find_map(|key| match key.shape {
                    Shape::NewName(namespace) => Some((key.name, namespace)),
                    _ => None,
                })?;
                let id = cursor.get(key).given().and_then(id_of);
                (namespace, id.map_or_else(|| (place + 1).to_string(), Into::into), Spelt::Id(key))
            }
            _ => return None,
        };
        let within = match namespace {
            Namespace::Choice | Namespace::Response => Self::at(tree, path.get(..2)?)?.written,
            _ if DECLARABLE.contains(&namespace) => String::new(),
            _ => return None,
        };
        let (name, path) = (Name::new(namespace, &within, &written), KeyPath(path.to_vec()));
        Some(Self { name, written, path, spelt, is_written: cursor.node.is_some() })
    }

    fn all(draft: &Draft, document: &Document, tree: &Tree) -> Vec<Self> {
        let names = Names::new(draft, document);
        let of = |namespace: Namespace| -> Vec<Self> {
            let known = names.all(namespace);
            known.iter().filter_map(|it| Self::at(tree, it.declared.as_ref()?)).collect()
        };
        DECLARABLE.into_iter().flat_map(of).collect()
    }

    fn why_fixed(&self) -> Option<String> {
        let name = quoted(&self.written);
        match self.name.namespace {
            Namespace::Object if self.name.is_built_in() => Some(format!(
                "{name} is a built-in object, which the engine knows by that id. Change its \"name\", which players see, or make a new object that extends it."
            )),
            Namespace::Animation | Namespace::Sound if self.name.is_built_in() => {
                Some(format!("{name} is played by the engine itself, which knows it by that name."))
            }
            _ if self.name.is_built_in() || !self.is_written => {
                Some(format!("{name} is built in, so it keeps its name."))
            }
            _ => None,
        }
    }
}

/// Where a name is used. One text can be a use of several, as of an object and a tag.
fn spot(mention: &Mention) -> (&content::MentionedIn, usize, Option<usize>) {
    (&mention.file, mention.start, mention.part.as_ref().map(|part| part.start))
}

/// The mentions at each spot, with none repeated.
fn by_spot(mentions: &[Mention]) -> Vec<Vec<&Mention>> {
    let mut sorted: Vec<&Mention> = mentions.iter().collect();
    sorted.sort_by_key(|it| (spot(it), it.namespace, &it.name));
    sorted.dedup();
    sorted.chunk_by(|one, next| spot(one) == spot(next)).map(<[_]>::to_vec).collect()
}

/// Where a setting stands for a name, what is really spelt is one of the setting's choices.
fn choice_behind(mention: &Mention, at_its_spot: &[&Mention]) -> Option<Name> {
    let setting = at_its_spot.iter().find(|it| it.namespace == Namespace::Setting)?;
    (mention.namespace != Namespace::Setting)
        .then(|| Name::new(Namespace::Choice, &setting.name, &mention.name))
}
