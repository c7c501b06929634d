//! What a thing has from its object's definition, and how it gets a definition of its own.

use std::rc::Rc;
use std::sync::LazyLock;

use content::keys::Shape;
use content::keys::object::{INHERITANCE, OBJECT};
use content::syntax::{BUILT_IN_OBJECTS, Document, Node, id_of, quoted};
use serde_json::json;
use sim::game::ObjectId;

use super::Thing;
use super::locations::Location;
use crate::palette::fresh_names::{FreshNames, as_id};
use crate::{Cursor, Draft, Edition, NewValue, Result, path};

static BUILT_IN: LazyLock<Document> = LazyLock::new(|| {
    Document::parse("built in", BUILT_IN_OBJECTS.into()).expect("every game is read with these")
});

fn built_in(id: &str) -> Option<Node<'static>> {
    BUILT_IN.root().members().find(|(name, _)| name.name() == id).map(|(_, node)| node)
}

pub(super) fn is_built_in(id: &str) -> bool {
    built_in(id).is_some()
}

/// By either of its ids, in its first state.
pub(super) fn object_named(edition: &Edition, name: &str) -> Option<ObjectId> {
    let mut objects = edition.game.objects.iter().zip(&edition.outline.objects);
    let place =
        objects.position(|(it, more)| it.id == name || more.second_id.as_deref() == Some(name));
    place.map(ObjectId::new)
}

/// The definitions that a thing's object is made of, its own first and a built-in one last.
pub(super) struct Lineage<'e> {
    thing: Thing<'e>,
    document: Rc<Document>,
}

/// A value of one of them.
#[derive(Clone, Copy)]
pub(super) struct Written<'d> {
    pub cursor: Cursor<'d>,
    pub is_built_in: bool,
    text: &'d str,
}

impl Written<'_> {
    pub(super) fn copy(self) -> Option<NewValue> {
        Some(NewValue::copy_of(self.cursor.given()?, self.text))
    }

    fn get(self, key: &str) -> Self {
        Self { cursor: self.cursor.get(key), ..self }
    }

    /// Whether it is the word `inherited`, or `not_inherited`. `None` for a rule.
    fn inherits(self) -> Option<bool> {
        INHERITANCE.find(self.cursor.node?.text()?).copied()
    }

    fn items(self) -> impl Iterator<Item = Self> {
        self.cursor.children().into_iter().map(move |(_, cursor)| Self { cursor, ..self })
    }
}

impl<'e> Lineage<'e> {
    pub(super) fn of(draft: &Draft, thing: Thing<'e>) -> Result<Self> {
        Ok(Self { thing, document: draft.document()? })
    }

    /// The nearest that writes a key, if only as `null`.
    pub(super) fn key(&self, key: &str) -> Option<Written<'_>> {
        self.definitions().map(|it| it.get(key)).find(|it| it.cursor.node.is_some())
    }

    pub(super) fn state(&self, name: &str) -> Option<Written<'_>> {
        self.definitions().map(|it| it.get("states").get(name)).find(|it| it.cursor.node.is_some())
    }

    /// The same as [`Self::key`], unless the state that it begins in has the key.
    pub(super) fn key_in_first_state(&self, key: &str) -> Option<Written<'_>> {
        let state = self.thing.object().state.map(|it| &self.thing.edition.game[it]);
        let of_state = state.and_then(|name| self.state(name)).map(|it| it.get(key));
        of_state.filter(|it| it.cursor.node.is_some()).or_else(|| self.key(key))
    }

    /// A list of rules, with the parents' in the place of `inherited`.
    pub(super) fn rules(&self, event: &str) -> Vec<Written<'_>> {
        let lists = self.definitions().map(|it| it.get(event));
        let lists: Vec<_> = lists.filter(|it| it.cursor.node.is_some()).collect();
        lists.into_iter().rev().fold(Vec::new(), |mut inherited, list| {
            let mut rules = Vec::new();
            for item in list.items() {
                match item.inherits() {
                    Some(true) => rules.append(&mut inherited),
                    Some(false) => {}
                    None => rules.push(item),
                }
            }
            rules
        })
    }

    /// Whether a change to this key of its object would reach nothing else in the game.
    pub(super) fn is_alone_with(&self, key: &str) -> bool {
        let Thing { edition, .. } = self.thing;
        let (game, id) = (&edition.game, &self.thing.object().id);
        let is_kin: Vec<bool> = game.objects.iter().map(|it| it.id == *id).collect();
        let has_own_key = |child: &str| {
            let written = self.own(child).get(key);
            let is_whole = written.items().all(|it| it.inherits() != Some(true));
            written.cursor.node.is_some() && is_whole && key != "states"
        };
        let has_heir = game.objects.iter().zip(&edition.outline.objects).any(|(child, outline)| {
            outline.parent.is_some_and(|it| is_kin[it.index()]) && !has_own_key(&child.id)
        });
        let by_rules =
            game.rules.iter().flat_map(|it| it.actions()).flat_map(|it| it.access().makes);
        let shots = game.conducts.iter().flatten().flat_map(|it| it.access().makes);
        let weapons = game.objects.iter().map(|it| it.weapon.object);
        let mut made = by_rules.chain(shots).chain(weapons).chain(game.party.iter().copied());
        let mut things = (0..game.levels.len())
            .flat_map(|level| Thing::all_in(edition, sim::game::LevelId::new(level)));
        !has_heir
            && !made.any(|it| is_kin[it.index()])
            && things
                .all(|it| !is_kin[it.placement().object.index()] || it.is_written_with(self.thing))
    }

    /// Makes the thing the only one of a new object, which extends its old one. Returns its id.
    pub(super) fn make_child(&self, draft: &mut Draft) -> Result<String> {
        let Thing { edition, .. } = self.thing;
        let parent = &self.thing.object().id;
        let stem = parent.rsplit_once('_').filter(|(_, end)| end.parse::<u32>().is_ok());
        let id = free_id(draft, stem.map_or(parent, |(stem, _)| stem))?;
        let mut child = json!({ "extends": parent });
        // A rule that names the parent doesn't mean its children, unless they have that as a tag.
        let second_id = &edition.outline.objects[self.thing.placement().object.index()].second_id;
        let is_named = |name: &&String| edition.game.groups.iter().any(|it| it.name == **name);
        let names: Vec<&String> = [parent].into_iter().chain(second_id).filter(is_named).collect();
        if !names.is_empty() {
            let tags = self.key("tags").and_then(|it| it.cursor.node);
            let tags = tags.into_iter().flat_map(Node::items).filter_map(id_of).map(String::from);
            child["tags"] = tags.chain(names.into_iter().cloned()).collect();
        }
        draft.insert(&path!["objects", &*id], child)?;
        Location::under(draft, self.thing, &id)?;
        let (id_shown, parent) = (quoted(&id), quoted(parent));
        draft.notify(format!(
            "This one is now {id_shown}, a kind of {parent}, so the others stay as they are."
        ));
        Ok(id)
    }

    fn own(&self, id: &str) -> Written<'_> {
        let cursor = Cursor::root(&self.document).get("objects").get(id);
        Written { cursor, is_built_in: false, text: self.document.text() }
    }

    fn definitions(&self) -> impl Iterator<Item = Written<'_>> {
        let edition = self.thing.edition;
        let parent_of = |id: ObjectId| edition.outline.objects[id.index()].parent;
        let ids =
            std::iter::successors(Some(self.thing.placement().object), move |id| parent_of(*id));
        ids.flat_map(move |id| {
            let name = &edition.game[id].id;
            let built_in = built_in(name).filter(|_| parent_of(id).is_none()).map(|node| Written {
                cursor: Cursor::new(Some(node), Shape::Table(&OBJECT)),
                is_built_in: true,
                text: BUILT_IN_OBJECTS,
            });
            [self.own(name)].into_iter().chain(built_in)
        })
    }
}

/// `stem` as an id, with a number after it if that is taken.
pub(super) fn free_id(draft: &Draft, stem: &str) -> Result<String> {
    Ok(FreshNames::of(draft)?.take(&[&as_id(stem)]).concat())
}
