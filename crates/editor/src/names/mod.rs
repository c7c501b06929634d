//! The names that a key can take at a path: the game's own, and those that are built in.

mod declared;
mod folder;
mod in_question;

use std::collections::HashSet;

use content::keys::names::{Namespace, SETTING_PREFIX};
use content::syntax::{DEFAULT_LEGEND, Document, built_in_images};
use serde::Serialize;

pub(crate) use self::folder::{FONTS, MAPS, RECORDINGS, ROWS, has_extension};
use crate::{Cursor, Draft, KeyPath, Step};

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct KnownName {
    /// As a use of it is written: `runtime.speed` for a setting, `builtin:bat` for a picture.
    pub name: String,
    /// What it is the name of, such as "object".
    pub noun: &'static str,
    /// What has the name, such as `["objects", "bat"]` or `["levels", 2]`, if the game declares it.
    pub declared: Option<KeyPath>,
    /// It is there in every game, whether or not this one changes it.
    pub is_built_in: bool,
}

/// Looks names up in a main file, which need not load. One serves many questions.
pub struct Names<'d> {
    draft: &'d Draft,
    root: Cursor<'d>,
    declared: declared::Declarations,
}

impl<'d> Names<'d> {
    pub fn new(draft: &'d Draft, document: &'d Document) -> Self {
        Self { draft, root: Cursor::root(document), declared: Default::default() }
    }

    /// The names that a value at `path` can have from `namespace`, each once, the game's own first.
    /// For the keys of a `{…}`, `path` is that of an entry, or of the `{…}` itself.
    pub fn at(&self, namespace: Namespace, path: &[Step]) -> Vec<KnownName> {
        let own = match namespace {
            Namespace::Object
            | Namespace::Tag
            | Namespace::Variable
            | Namespace::Script
            | Namespace::Level
            | Namespace::Theme
            | Namespace::Dialog
            | Namespace::Image
            | Namespace::Sound
            | Namespace::Tune
            | Namespace::Key
            | Namespace::Button => self.all(namespace).to_vec(),
            Namespace::Setting => {
                let used = |it: &KnownName| KnownName {
                    name: [SETTING_PREFIX, &it.name].concat(),
                    ..it.clone()
                };
                self.all(namespace).iter().map(used).collect()
            }
            Namespace::OwnVariable | Namespace::State => {
                self.of_whom(namespace, &self.target_at(path), path)
            }
            Namespace::Choice => self.inside(namespace, self.setting_at(path)),
            Namespace::Response => self.inside(namespace, self.dialog_at(path)),
            Namespace::Legend | Namespace::Palette => self.around(namespace, path),
            Namespace::Animation => self.animations(),
            Namespace::File => undeclared(namespace, self.files_for(path)),
            Namespace::MapLevel | Namespace::MapLayer => {
                undeclared(namespace, self.in_maps(namespace, path))
            }
        };
        let built_in = built_in(namespace);
        let mut seen = HashSet::new();
        (own.into_iter().chain(undeclared(namespace, built_in.clone())))
            .filter(|it| seen.insert(it.name.clone()))
            .map(|it| KnownName { is_built_in: built_in.contains(&it.name), ..it })
            .collect()
    }

    /// Those that images declare, and the tags of the files that they were last read from.
    fn animations(&self) -> Vec<KnownName> {
        let edition = self.draft.edition().ok();
        let sprites = edition.iter().flat_map(|edition| &edition.game.sprites);
        let loaded = sprites.flat_map(|it| &it.animations).map(|(name, _)| name.as_str().into());
        [self.all(Namespace::Animation).to_vec(), undeclared(Namespace::Animation, loaded)].concat()
    }
}

fn built_in(namespace: Namespace) -> Vec<String> {
    let more = match namespace {
        Namespace::Image => built_in_images().to_vec(),
        Namespace::Legend => DEFAULT_LEGEND.iter().map(|(symbol, _)| (*symbol).into()).collect(),
        Namespace::Key => ('a'..='z').chain('0'..='9').map(String::from).collect(),
        _ => Vec::new(),
    };
    namespace.built_in().iter().map(|name| (*name).to_owned()).chain(more).collect()
}

fn undeclared(namespace: Namespace, names: impl IntoIterator<Item = String>) -> Vec<KnownName> {
    let known =
        |name| KnownName { name, noun: namespace.noun(), declared: None, is_built_in: false };
    names.into_iter().map(known).collect()
}
